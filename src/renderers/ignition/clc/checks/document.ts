import type { Diagnostic } from '../../../../formats/diagnostic.ts';
import type { Path } from '../../../../formats/path.ts';
import { nodeAt, type YamlNode } from '../../../../formats/yaml/nodes.ts';
import type { ClcConfig } from '../../../../schemas/ignition/clc/config.ts';
import type { Report } from '../../report.ts';
import type { Dialect } from '../dialects.ts';
import { checkUrl, checkVerification } from './common.ts';

/** What concerns the config as a whole, and its `ignition` section. */
export function checkDocument(
  config: ClcConfig,
  root: YamlNode | undefined,
  dialect: Dialect,
  report: Report,
): void {
  if (!root) report.warn('empty-config', 'The config is empty.');
  if (config.version)
    report.at('version').error('invalid-version', 'The only format version is 0. Leave this out.');

  const { append, replace } = config.ignition?.config ?? {};
  const checkReference = ({ source, verification }: NonNullable<typeof replace>, report: Report): void => {
    checkUrl(source, dialect, report.at('source'));
    checkVerification(verification, report.at('verification'));
  };
  const authorities = config.ignition?.security?.tls?.certificate_authorities;
  report.at('ignition', 'config', 'append').each(append, checkReference);
  report.at('ignition', 'security', 'tls', 'certificate_authorities').each(authorities, checkReference);
  if (replace) checkReference(replace, report.at('ignition', 'config', 'replace'));

  if (dialect.spec === 0) return;
  report.at('storage', 'files').each(config.storage?.files, ({ contents }, report) => {
    const url = [...report.path, 'contents', 'remote', 'url'];
    if (contents?.remote?.url && isSpelledOut(root, report.path) && !isSpelledOut(root, url)) {
      const message =
        'The provider crashes on a download that comes from an alias or a merge. Write the URL out here.';
      report.error('aliased-download', message);
    }
  });
}

/** Provider 0.11 has Butane look for a `variant` first, and Butane refuses a key that comes twice. */
export function checkSections(root: YamlNode | undefined, report: Report): void {
  const seen = new Set<string>();
  for (const { key } of root?.type === 'map' ? root.entries : []) {
    if (seen.has(key)) report.at(key).error('duplicate-key', `\`${key}\` is set twice. Join the two.`);
    seen.add(key);
  }
}

/** Makes the first complaint about a Butane config say what is really wrong. */
export function nameButane(root: YamlNode | undefined, diagnostics: Diagnostic[]): void {
  if (!nodeAt(root, 'variant')) return;
  const complaint = diagnostics.find(({ path }) => path?.length === 1 && path[0] === 'variant');
  if (!complaint) return;
  complaint.code = 'wrong-dialect';
  complaint.message =
    'This is Butane, but it is read as a Container Linux Config here, and much of it is ignored or misread. Choose a Butane target.';
  complaint.fix = { title: 'Switch to provider 0.14', target: 'ct-0.14' };
}

/** Whether the text has a path without going through an alias or a merge. */
function isSpelledOut(root: YamlNode | undefined, path: Path): boolean {
  let node = root;
  for (const step of path) {
    if (!node || node.alias || node.type === 'scalar') return false;
    node =
      node.type === 'list'
        ? node.items[step as number]
        : node.entries.findLast(({ key }) => key === step)?.value;
  }
  return node !== undefined;
}
