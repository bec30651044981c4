import type { Diagnostic, Fix } from '../../formats/diagnostic.ts';
import { lineStart, newlineOf, nextLine } from '../../formats/lines.ts';
import { octal } from '../../formats/mode.ts';
import { offsetsIn } from '../../formats/spans.ts';
import { type MapEntry, nodeAt, placeOf } from '../../formats/yaml/nodes.ts';
import { readYaml } from '../../formats/yaml/read.ts';
import { plainKey } from '../../schemas/cloud-config/document.ts';
import { addHeader } from '../add-header.ts';
import type { RenderedFile } from '../renderer.ts';

/** Adds the fix to what the validator said about a source file, where there is one right answer. */
export function withFix(diagnostic: Diagnostic, source: RenderedFile): Diagnostic {
  const { code, line, column = 1 } = diagnostic;
  const offset = (): number => offsetsIn(source.text)({ line: line ?? 1, column });
  const fix =
    (code === 'missing-header' && addHeader(source)) ||
    (code === 'misplaced-key' && moveToTop(source, offset())) ||
    (code === 'invalid-value' && restoreValue(source, offset(), diagnostic)) ||
    (code === 'deprecated-key' && /^(etcd2?|fleet) /.test(diagnostic.message) && upgrade);
  return fix ? { ...diagnostic, fix } : diagnostic;
}

const upgrade: Fix = { title: 'Upgrade to Butane for Flatcar', upgrade: true };

/** Moves a key out of `coreos`. Where the top level has that list already, its items join it. */
function moveToTop({ path: file, text }: RenderedFile, offset: number): Fix | undefined {
  const { root } = readYaml(text, { library: 'v1', template: true });
  const coreos = root?.type === 'map' ? root.entries.find(({ key }) => key === 'coreos') : undefined;
  const siblings = nodeAt(root, 'coreos');
  if (root?.type !== 'map' || !coreos || siblings?.type !== 'map' || siblings.flow) return undefined;
  const entry = siblings.entries.find(({ keyNode }) => placeOf(keyNode).from === offset);
  if (!entry) return undefined;

  const columnOf = (at: number): number => at - lineStart(text, at);
  const end = ({ value }: MapEntry): number => nextLine(text, placeOf(value).to);
  const shifted = (from: number, column: number): string =>
    text
      .slice(lineStart(text, from), end(entry))
      .replace(new RegExp(`^ {0,${columnOf(from)}}(?=.)`, 'gm'), ' '.repeat(column))
      .replace(/(?<!\n)$/, newlineOf(text));

  const twin = root.entries.find(({ key }) => plainKey(key) === plainKey(entry.key));
  const isJoinable = [twin?.value, entry.value].every(
    (node) => node?.type === 'list' && !node.flow && !node.alias,
  );
  if (twin && !isJoinable) return undefined;
  // A `coreos` with nothing left in it would be a warning of its own.
  const gone = siblings.entries.length === 1 ? coreos : entry;
  const cut = { from: lineStart(text, placeOf(gone.keyNode).from), to: end(entry) };
  const at = end(twin ?? coreos);
  const moved = twin
    ? shifted(entry.value.from, columnOf(twin.value.from))
    : shifted(offset, columnOf(placeOf(coreos.keyNode).from));
  const insert = at === cut.to || text[at - 1] === '\n' ? moved : newlineOf(text) + moved;
  const [from, to] = [Math.min(cut.from, at), Math.max(cut.to, at)];
  const replacement = at >= cut.to ? text.slice(cut.to, at) + insert : insert + text.slice(at, cut.from);
  return {
    title: `Move ${entry.key} to the top level`,
    textEdits: [{ file, from, to, insert: replacement }],
  };
}

/** Undoes what a YAML tool did to `0744` and `off`, and replaces the strategy that is gone. */
function restoreValue(
  { path: file, text }: RenderedFile,
  offset: number,
  { path }: Diagnostic,
): Fix | undefined {
  const [pair, lead = '', key = '', value = ''] =
    /^(([\w-]+) *: *)["']?([\w-]+)["']?/.exec(text.slice(offset, offset + 80)) ?? [];
  const meant = pair && meantBy(plainKey(key), value, /\betcd(2|-member)?(:|\.service)/.test(text));
  if (!meant) return undefined;
  const title = `Change it to "${meant}"`;
  const isInForm = key !== 'permissions' && path && plainKey(String(path.at(-1))) === plainKey(key);
  if (isInForm) return { title, edits: [{ path, value: meant }] };
  return {
    title,
    textEdits: [{ file, from: offset + lead.length, to: offset + pair.length, insert: `"${meant}"` }],
  };
}

function meantBy(key: string, value: string, runsEtcd: boolean): string | undefined {
  if (key === 'permissions') {
    if (/^0o[0-7]{3,4}$/.test(value)) return value.replace('o', '');
    return /^[1-9]\d\d$/.test(value) && Number(value) <= 0o777 ? octal(Number(value)) : undefined;
  }
  if (value === 'false' && (key === 'reboot_strategy' || key === 'proxy')) return 'off';
  if (value === 'true' && key === 'proxy') return 'on';
  if (value !== 'best-effort' || key !== 'reboot_strategy') return undefined;
  // It took the lock where etcd ran, and otherwise rebooted at once.
  return runsEtcd ? 'etcd-lock' : 'reboot';
}
