import { structuredPatch } from 'diff';
import { mayHoldSecrets } from '../../project/secrets.ts';

const mask = '••••';
const mostLines = 200;
const longestLine = 300;

const secretPath = /secret|passw|shadow|token|credential|auth\.json|netrc|\.(key|p12|pem)$|_key$/i;
/** A name that promises a secret, and what parts it from its value. */
const secretName =
  /(?:pass|pwd|secret|token|key|psk|auth|credential|cookie|bearer|dsn|webhook)[\w.-]{0,40}["']?(?:\s*[=:>]\s*|\s+)/i;
const urlLogin = /(?<=:\/\/)([^\s/]{1,200}|[^\s/:]{1,100}:\S{1,100})(?=@)/g;
const userOption = /(?<=\s(?:-u|--user)[ =]["']?[^\s:]{1,64}:)\S+/g;
/** Long runs of letters and digits, but for an image's digest. */
const longWord = /(?<![\w+/=-]|sha256:)[\w+/=-]{20,}/g;

/** The changed lines from one text to another. A file that only its owner may read shows no value at all. */
export function maskedDiff(
  path: string,
  before: string,
  after: string,
  isPrivate: boolean,
): string[] | undefined {
  const patch = structuredPatch('', '', before, after, '', '', { context: 2, maxEditLength: 2000 });
  if (!patch) return undefined;
  const hidesAll =
    isPrivate || secretPath.test(path) || mayHoldSecrets(path) || (before + after).includes('PRIVATE KEY');
  const [old = [], next = []] = [before, after].map((text) => {
    // What is shown of a line is masked by more than that, so that no secret is cut off from its signs.
    const lines = text.split('\n').map((line) => line.slice(0, 3 * longestLine));
    const masked = hidesAll ? lines.map(withNameOnly) : withoutSecrets(lines);
    return masked.map((line) => (line.length > longestLine ? `${line.slice(0, longestLine)}…` : line));
  });
  const lines = patch.hunks.flatMap(({ oldStart, newStart, lines }) => {
    let [oldAt, newAt] = [Math.max(oldStart - 1, 0), Math.max(newStart - 1, 0)];
    const shown = lines.map((line) => {
      if (line.startsWith('-')) return `-${old[oldAt++]}`;
      if (line.startsWith('+')) return `+${next[newAt++]}`;
      if (!line.startsWith(' ')) return line;
      const [left, right] = [old[oldAt++], next[newAt++]];
      return ` ${left === right ? left : mask}`;
    });
    return [`@@ line ${Math.max(oldStart, 1)}`, ...shown];
  });
  return lines.length > mostLines
    ? [...lines.slice(0, mostLines), `@@ ${lines.length - mostLines} more lines`]
    : lines;
}

function withNameOnly(line: string): string {
  return line && `${/^(export )?[A-Z][A-Z_]{0,39}=(?=[^=])/.exec(line)?.[0] ?? ''}${mask}`;
}

function withoutSecrets(lines: string[]): string[] {
  /** A value may go on below its name: indented further, or after a backslash. */
  let open: { indent: number; isContinued: boolean } | undefined;
  return lines.map((line) => {
    const indent = line.search(/\S|$/);
    if (open && (open.isContinued || indent > open.indent || line.trim() === '')) {
      open.isContinued = false;
      return line.trim() && line.slice(0, indent) + mask;
    }
    const name = secretName.exec(line);
    const shown = name ? line.slice(0, name.index + name[0].length) : line;
    const value = line.slice(shown.length).trim();
    open = name && /^([|>][+-]?|\\|)$/.test(value) ? { indent, isContinued: value === '\\' } : undefined;
    const rest = shown.replace(urlLogin, mask).replace(userOption, mask).replace(longWord, maskIfRandom);
    if (mayHoldSecrets('', rest.replaceAll(mask, '$'))) return withNameOnly(line);
    return value ? rest + mask : rest;
  });
}

/** Paths and names are long too, but seldom mix digits into a stretch of sixteen characters. */
function maskIfRandom(word: string): string {
  const isRandom = word
    .split(/[/_=-]/)
    .some((part) => part.length >= 16 && /\d|[a-z][A-Z].*[a-z][A-Z]/.test(part));
  return isRandom ? `${/^[A-Z_]+=/.exec(word)?.[0] ?? ''}${mask}` : word;
}
