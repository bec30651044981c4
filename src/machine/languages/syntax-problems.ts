import { type ParseError, parseTree, printParseErrorCode } from 'jsonc-parser';
import { lineEnd, lineStart, newlineOf } from '../../formats/lines.ts';
import type { Range } from '../../formats/spans.ts';
import { settingsIn } from './choose.ts';
import type { StrayLine } from './ini.ts';
import { keyIn, type Language, type Problem, type TextFix } from './language.ts';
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
  if (fault === 'no-section') {
    const homes = [...language.sections].filter(([, { keys }]) => keys.has(line.replace(/\s*=.*/s, '')));
    const header = homes.length === 1 && `[${homes[0]?.[0]}]`;
    const splices = [{ from, to: from, insert: `${header}${newlineOf(text)}` }];
    return {
      reason: 'This setting stands above the first [Section].',
      fix: header ? { title: `Put ${header} above it`, splices } : undefined,
    };
  }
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
  const [head, name = ''] = /^([\w-]+): +/.exec(line) ?? [];
  if (head && [...language.sections.values()].some(({ keys }) => keys.has(name))) {
    const splices = [{ from: from + name.length, to: from + head.length, insert: '=' }];
    return { reason: `A setting is written \`${name}=value\`.`, fix: { title: 'Change : to =', splices } };
  }
  return brokenCommand(language, text, from) ?? { reason: 'This line is no `Key=value`.' };
}

/** A line that was meant to go on from the command above it. */
export function brokenCommand(
  language: Language,
  text: string,
  from: number,
): { reason: string; fix: TextFix } | undefined {
  const above = settingsIn(language, text).settings.findLast(({ to }) => to < from);
  const isCommand = above && keyIn(language.sections.get(above.section), above.key)?.type.hasWords;
  const gap = text.slice(above?.to, from);
  if (!isCommand || !/^[ \t]*\r?\n[ \t]*$/.test(gap)) return undefined;
  const end = { from: above.to, to: lineEnd(text, above.to) };
  if (above.value.endsWith('\\')) {
    const fix = { title: 'Remove the space', splices: [{ ...end, insert: '' }] };
    return { reason: 'A space follows the `\\` above, so that line doesn’t go on here.', fix };
  }
  // A bare word is as likely the start of a key that is still being typed.
  const isArgument = text[from] === '-';
  if (!isArgument && !/[ \t]$/.test(gap)) return undefined;
  const fix = {
    title: 'End the line above with \\',
    splices: [{ ...end, insert: ' \\' }],
    guess: !isArgument,
  };
  return { reason: 'The line above doesn’t end with `\\`, so this one is no part of it.', fix };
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
