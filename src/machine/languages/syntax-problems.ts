import { type ParseError, parseTree, printParseErrorCode } from 'jsonc-parser';
import { lineEnd, lineStart } from '../../formats/lines.ts';
import { settingsIn } from './choose.ts';
import type { Range, StrayLine } from './ini.ts';
import type { Language, Problem, TextFix } from './language.ts';
import { parseToml, tomlString, tomlValue } from './toml.ts';

/** Text that the program can't read as its syntax at all. */
export function syntaxProblems(language: Language, text: string): Problem[] {
  const dropsFolder = language.syntax === 'quadlet' && !language.isFragment;
  const outcome = dropsFolder
    ? 'Podman then makes no service of any Quadlet in this folder.'
    : language.refusal.outcome;
  const refused = (range: Range, reason: string, fix?: TextFix): Problem => ({
    code: 'file-syntax',
    ...range,
    message: `${reason} ${outcome}`,
    effect: language.refusal.effect,
    fix,
  });
  const { syntax, isLoose } = language;
  if (text.startsWith('\uFEFF') && (syntax === 'quadlet' || syntax === 'keyfile')) {
    const mark = { from: 0, to: 1 };
    return [
      refused(mark, 'The file starts with a byte order mark.', {
        title: 'Remove the mark',
        splices: [{ ...mark, insert: '' }],
      }),
    ];
  }
  if (syntax === 'json' || syntax === 'toml') {
    const error = syntax === 'json' ? jsonError(text, isLoose) : tomlError(text);
    return error ? [refused(lineAround(text, error.offset), error.reason, error.fix)] : [];
  }
  if (isLoose) return [];
  return settingsIn(language, text).strays.map((stray) => {
    const { reason, fix } = explainStray(stray, text, language);
    const isFatal = syntax === 'quadlet' || syntax === 'keyfile' || stray.fault === 'bad-header';
    const problem = refused({ from: stray.from, to: stray.to }, reason, fix);
    return isFatal
      ? problem
      : { ...problem, message: `${reason} ${language.reader} ignores it.`, effect: 'no-effect' };
  });
}

function lineAround(text: string, offset: number): Range {
  const at = Math.max(Math.min(offset, text.trimEnd().length - 1), 0);
  const [start, to] = [lineStart(text, at), lineEnd(text, at)];
  return { from: start + text.slice(start, to).search(/\S|$/), to };
}

function explainStray(
  { fault, from, to, text: line }: StrayLine,
  text: string,
  language: Language,
): { reason: string; fix?: TextFix } {
  if (fault === 'no-section') return { reason: 'This setting stands above the first [Section].' };
  if (fault === 'bad-header') {
    const fix = /^\[[\w-]+$/.test(line)
      ? { title: 'Add the ]', splices: [{ from: to, to, insert: ']' }] }
      : undefined;
    return { reason: 'A section’s line must end with its `]`.', fix };
  }
  if (/^(;|\/\/)/.test(line)) {
    const splices = [{ from, to: from + (line.startsWith(';') ? 1 : 2), insert: '#' }];
    return { reason: 'A comment in this file starts with `#`.', fix: { title: 'Start it with #', splices } };
  }
  const above = text.slice(0, lineStart(text, from)).replace(/\r?\n$/, '');
  const spaces = language.syntax === 'systemd' ? /\\([ \t]+)$/.exec(above.slice(-200))?.[1] : undefined;
  if (spaces) {
    const splices = [{ from: above.length - spaces.length, to: above.length, insert: '' }];
    return {
      reason: 'A space follows the `\\` above, so that line doesn’t go on here.',
      fix: { title: 'Remove the space', splices },
    };
  }
  const [head, name = ''] = /^([\w-]+): +/.exec(line) ?? [];
  if (head && [...language.sections.values()].some(({ keys }) => keys.has(name))) {
    const splices = [{ from: from + name.length, to: from + head.length, insert: '=' }];
    return { reason: `A setting is written \`${name}=value\`.`, fix: { title: 'Change : to =', splices } };
  }
  const hint =
    language.syntax === 'systemd' || language.syntax === 'quadlet'
      ? ' To go on from the line above, end that with `\\`.'
      : '';
  return { reason: `This line is no \`Key=value\`.${hint}` };
}

interface TextError {
  offset: number;
  reason: string;
  fix?: TextFix;
}

function tomlError(text: string): TextError | undefined {
  const { error } = parseToml(text);
  if (!error) return undefined;
  const line = lineAround(text, error.offset);
  const [, head, bare] =
    /^([\w.-]+ *= *)([^\s"'[{#](?:[^"'#]*[^\s"'#])?)\s*(?:#.*)?$/.exec(text.slice(line.from, line.to)) ?? [];
  if (!head || !bare || tomlValue(bare) !== undefined)
    return { offset: error.offset, reason: `This isn’t TOML: ${error.message.toLowerCase()}.` };
  const truth = /^(true|yes)$/i.test(bare) ? 'true' : /^(false|no)$/i.test(bare) ? 'false' : undefined;
  const insert = truth ?? tomlString(bare);
  const from = line.from + head.length;
  return {
    offset: error.offset,
    reason: truth ? `TOML writes this as \`${truth}\`.` : 'A string in TOML needs quotes.',
    fix: { title: `Change it to ${insert}`, splices: [{ from, to: from + bare.length, insert }] },
  };
}

function jsonError(text: string, isLoose = false): TextError | undefined {
  const errors: ParseError[] = [];
  try {
    parseTree(text.replace(/^\uFEFF/, ' '), errors, {
      disallowComments: !isLoose,
      allowTrailingComma: isLoose,
      allowEmptyContent: true,
    });
  } catch (error) {
    // It is nested deeper than the parser can follow.
    if (error instanceof RangeError) return undefined;
    throw error;
  }
  const [first] = errors;
  if (!first) return undefined;
  const kind = printParseErrorCode(first.error);
  if (isLoose && kind === 'EndOfFileExpected' && text[first.offset] === '{') return undefined;
  const end = text.slice(0, first.offset).trimEnd().length;
  if (text[end - 1] === ',' && /[\]}]/.test(text[first.offset] ?? '')) {
    const splices = [{ from: end - 1, to: end, insert: '' }];
    return {
      offset: end - 1,
      reason: 'JSON allows no comma after the last item.',
      fix: { title: 'Remove the comma', splices },
    };
  }
  if (kind === 'CommaExpected' && text.slice(end, first.offset).includes('\n')) {
    const splices = [{ from: end, to: end, insert: ',' }];
    return {
      offset: end - 1,
      reason: 'A comma is missing at the end of this line.',
      fix: { title: 'Add the comma', splices },
    };
  }
  const what =
    kind === 'InvalidCommentToken' ? 'it has no comments' : kind.replace(/\B[A-Z]/g, ' $&').toLowerCase();
  return { offset: first.offset, reason: `This isn’t JSON: ${what}.` };
}
