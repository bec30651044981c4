import { rememberByText } from '../../formats/remember.ts';
import type { Range } from '../../formats/spans.ts';

/** The three programs agree on `[Section]` and `Key=value`, and differ on comments and continued lines. */
export type IniSyntax = 'systemd' | 'quadlet' | 'keyfile';

export interface Header extends Range {
  name: string;
}

/** One `Key=value`. Its range runs from the key to the end of the value, over any continued lines. */
export interface Setting extends Range {
  header: Header;
  section: string;
  key: string;
  /** As the program reads it, with continued lines joined and quotes still in place. */
  value: string;
  /** Where each line's share of `value` starts: its index in the value, and its offset in the text. */
  pieces: { index: number; offset: number }[];
}

/** A line that is no header, setting or comment, or a setting above the first header. */
export interface StrayLine extends Range {
  text: string;
  fault: 'bad-header' | 'no-equals' | 'no-section';
}

export interface Ini {
  headers: Header[];
  settings: Setting[];
  strays: StrayLine[];
  comments: Range[];
}

const parsers: Record<IniSyntax, (text: string) => Ini> = {
  systemd: rememberByText((text) => parse(text, 'systemd')),
  quadlet: rememberByText((text) => parse(text, 'quadlet')),
  keyfile: rememberByText((text) => parse(text, 'keyfile')),
};

/** Reads a text as the program on the machine does. It never fails: what it can't read is in `strays`. */
export function parseIni(text: string, syntax: IniSyntax = 'systemd'): Ini {
  return parsers[syntax](text);
}

/** Where some characters of a setting's value stand in the text. Without `part`, the whole value. */
export function valueRange({ value, pieces }: Pick<Setting, 'value' | 'pieces'>, part?: Range): Range {
  const offsetOf = (at: number): number => {
    const piece = pieces.findLast(({ index }) => index <= at) ?? { index: 0, offset: 0 };
    return piece.offset + at - piece.index;
  };
  const { from, to } = part ?? { from: 0, to: value.length };
  return { from: offsetOf(from), to: to > from ? offsetOf(to - 1) + 1 : offsetOf(from) };
}

export function keyRange({ from, key }: Setting): Range {
  return { from, to: from + key.length };
}

/** The settings of one key that count, in order: an empty value drops those before it. */
export function inEffect<Line extends Setting>(
  settings: readonly Line[],
  section: string,
  key: string,
): Line[] {
  const all = settings.filter((setting) => setting.key === key && setting.section === section);
  return all.slice(all.findLastIndex(({ value }) => value === '') + 1);
}

type JoinedLine = Pick<Setting, 'value' | 'pieces'>;

function parse(text: string, syntax: IniSyntax): Ini {
  const ini: Ini = { headers: [], settings: [], strays: [], comments: [] };
  let open: JoinedLine | undefined;
  for (const { 0: whole, index } of text.matchAll(/(?<=^|\n)[^\n]*/g)) {
    // Only systemd skips a byte order mark.
    const skipped = syntax === 'systemd' && index === 0 && whole.startsWith('\uFEFF') ? 1 : 0;
    const line = whole.slice(skipped).replace(/\r$/, '');
    const margin = line.search(/[^ \t]|$/);
    const start = index + skipped;
    if (line[margin] === '#' || (line[margin] === ';' && syntax !== 'keyfile')) {
      ini.comments.push({ from: start + margin, to: start + line.length });
      continue;
    }
    // A blank line ends a continued line for systemd, but not for Podman.
    if (margin === line.length && (!open || syntax === 'quadlet')) continue;
    const from = open && syntax === 'systemd' ? 0 : margin;
    const share = syntax === 'quadlet' ? line.slice(from).trimEnd() : line.slice(from);
    open ??= { value: '', pieces: [] };
    open.pieces.push({ index: open.value.length, offset: start + from });
    if (continues(share, syntax)) {
      open.value += share.slice(0, -1) + (syntax === 'systemd' ? ' ' : '');
      continue;
    }
    open.value += share;
    addLine(ini, open, syntax);
    open = undefined;
  }
  if (open) addLine(ini, open, syntax);
  return ini;
}

function continues(line: string, syntax: IniSyntax): boolean {
  if (syntax === 'keyfile' || !line.endsWith('\\')) return false;
  let backslashes = 1;
  while (line.at(-1 - backslashes) === '\\') backslashes++;
  return syntax === 'quadlet' || backslashes % 2 === 1;
}

function addLine(ini: Ini, line: JoinedLine, syntax: IniSyntax): void {
  const text = line.value.trimEnd();
  if (text === '') return;
  const range = valueRange(line, { from: 0, to: text.length });
  const [header, equals] = [ini.headers.at(-1), text.indexOf('=')];
  const stray = (fault: StrayLine['fault']): void => void ini.strays.push({ ...range, text, fault });
  if (text.startsWith('[')) {
    if (text.endsWith(']')) ini.headers.push({ ...range, name: text.slice(1, -1) });
    else stray('bad-header');
  } else if (equals < 1) stray('no-equals');
  else if (!header) stray('no-section');
  else {
    // A keyfile's value keeps the spaces after it.
    const rest = (syntax === 'keyfile' ? line.value : text).slice(equals + 1);
    const start = equals + 1 + rest.search(/[^ \t]|$/);
    const value = rest.slice(start - equals - 1);
    const pieces = line.pieces.map(({ index, offset }) => ({ index: index - start, offset }));
    const to = Math.max(range.to, valueRange({ value, pieces }).to);
    const key = text.slice(0, equals).trimEnd();
    ini.settings.push({ from: range.from, to, header, section: header.name, key, value, pieces });
  }
}
