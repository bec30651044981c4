import { lineStart, newlineOf } from '../../formats/lines.ts';
import type { Range } from '../../formats/spans.ts';
import type { Splice } from '../../formats/splice.ts';
import { type Setting, valueRange } from './ini.ts';
import type { Fault, Language, Problem, TextFix, ValueType } from './language.ts';

/** A problem before its consequence is worked out. */
export type DraftProblem = Omit<Problem, 'message' | 'effect'> &
  Pick<Fault, 'isFatal' | 'outcome'> & { reason: string };

/** Puts a value's fault into words, and moves it and its fix from the value's offsets to the text's. */
export function explainFault(
  language: Language,
  text: string,
  setting: Setting,
  type: ValueType,
  fault: Fault,
): DraftProblem {
  const { key, value, section } = setting;
  const { isFatal, outcome, instead, isGuess: guess } = fault;
  const loses = outcome ? undefined : { section, key };
  const comment = language.syntax === 'toml' ? null : /(?<!\s)\s+#.*$/.exec(value);
  if (comment && !type.check?.(value.slice(0, comment.index))) {
    const range = valueRange(setting, { from: comment.index, to: value.length });
    const start = lineStart(text, setting.from);
    const above = text.slice(start, setting.from) + comment[0].trim() + newlineOf(text);
    const splices = [
      { from: start, to: start, insert: above },
      { ...range, insert: '' },
    ];
    const reason = 'A comment must have a line of its own, so this one is part of the value.';
    const fix =
      setting.pieces.length === 1 ? { title: 'Move the comment above the line', splices } : undefined;
    const from = range.from + comment[0].indexOf('#');
    return { code: 'trailing-comment', from, to: range.to, reason, isFatal, outcome, fix, loses };
  }
  const part = fault.part ?? { from: 0, to: value.length };
  const range = valueRange(setting, part);
  const found = value.slice(part.from, part.to);
  const moved = ({ from, to, insert }: Splice): Splice => ({
    // Text that is added at the end of a word stays on that word's line.
    ...(from === to && from > 0
      ? endOf(valueRange(setting, { from: from - 1, to }))
      : valueRange(setting, { from, to })),
    insert,
  });
  const isAsWritten = text.slice(range.from, range.to) === found;
  const replacement =
    instead && instead !== found && isAsWritten ? { ...change(range, instead), guess } : undefined;
  const fix = fault.fix ? { ...fault.fix, splices: fault.fix.splices.map(moved) } : replacement;
  const usual = /\s$/.test(found)
    ? `The space after \`${found.trim()}\` is part of the value.`
    : `\`${key}\` takes ${type.takes}, not \`${found}\`.`;
  return {
    code: fault.code ?? 'invalid-setting',
    ...range,
    reason: fault.reason ?? usual,
    isFatal,
    outcome,
    fix,
    loses,
  };
}

function endOf({ to }: Range): Range {
  return { from: to, to };
}

export function change({ from, to }: Range, insert: string): TextFix {
  return { title: `Change it to ${insert}`, splices: [{ from, to, insert }] };
}
