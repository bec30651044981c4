import type { Path } from '../../../formats/path.ts';
import { effectiveEntries, placeOf, type YamlNode } from '../../../formats/yaml/nodes.ts';
import { type DiagnosticLog, Report } from '../report.ts';

/** The checks see the config as it was written, so a problem's path is also its path in the YAML. */
export function reportOn(root: YamlNode | undefined, file: string, log: DiagnosticLog): Report {
  return new Report(({ severity, code, message, path, fix, related }) =>
    log.add(severity, { file, path, offset: offsetOf(root, path) }, code, message, {
      fix: fix && { title: fix.title, edits: [{ path, value: fix.value }] },
      related,
    }),
  );
}

/** Where the value is; for a key that is missing, where its nearest parent is. */
function offsetOf(root: YamlNode | undefined, path: Path): number {
  let node = root;
  let offset = node?.from ?? 0;
  for (const step of path) {
    let key: YamlNode | undefined;
    if (node?.type === 'map') {
      const entry = effectiveEntries(node, 'v1').find((candidate) => candidate.key === step);
      key = entry?.keyNode;
      node = entry?.value;
    } else {
      node = node?.type === 'list' ? node.items[step as number] : undefined;
    }
    if (!node) break;
    // A block's own start is a line further down, at its first child.
    offset = placeOf(key && node.type !== 'scalar' ? key : node).from;
  }
  return offset;
}
