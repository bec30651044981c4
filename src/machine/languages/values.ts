import { alternatives } from '../../formats/prose.ts';
import { wordList } from '../../formats/word-list.ts';
import type { Fault, ValueType } from './language.ts';
import { nearMiss } from './near-miss.ts';
import { wordsOf } from './words.ts';

/** One of a closed set of words. `alsoTaken` are spellings that work but aren't offered. */
export function oneOf(list: string, alsoTaken?: RegExp): ValueType {
  const options = wordList(list);
  return {
    takes: alternatives(options.map((option) => `\`${option}\``)),
    options,
    check(value) {
      if (options.includes(value) || alsoTaken?.test(value)) return undefined;
      return { instead: nearMiss(value.replace(/^(["'])(.*)\1$/, '$2'), options) };
    },
  };
}

/** The same type, with a fix for the words that people bring from other tools. */
export function mistakenFor(type: ValueType, habits: Record<string, string>): ValueType {
  return {
    ...type,
    check(value) {
      const fault = type.check?.(value);
      return fault && Object.hasOwn(habits, value) ? { ...fault, instead: habits[value] } : fault;
    },
  };
}

/** One of a set that grows from release to release, so only a near miss is wrong. */
export function usually(list: string, alsoTaken?: RegExp): ValueType {
  const { check, takes, options } = oneOf(list, alsoTaken);
  return {
    takes: `a value such as ${takes}`,
    options,
    check(value) {
      const fault = check?.(value);
      return fault?.instead || /[\s"']/.test(value) ? fault : undefined;
    },
  };
}

export function matching(pattern: RegExp, takes: string, options?: string[]): ValueType {
  return { takes, options, check: (value) => (pattern.test(value) ? undefined : {}) };
}

export function wholeNumber(least: number, most: number): ValueType {
  return {
    takes: most < 2 ** 31 - 1 ? `a whole number from ${least} to ${most}` : 'a whole number',
    check(value) {
      const isWhole = /^([-+]?\d+|0[xob][\da-f]+)$/i.test(value);
      return isWhole && Number(value) >= least && Number(value) <= most ? undefined : {};
    },
  };
}

export const count = wholeNumber(0, 2 ** 32 - 1);

/** The same type, where a wrong value has the whole file refused. */
export function fatal(type: ValueType): ValueType {
  return {
    ...type,
    check(value) {
      const fault = type.check?.(value);
      return fault && { isFatal: true, ...fault };
    },
  };
}

export function repeated(type: ValueType): ValueType {
  return { ...type, repeats: true };
}

/** Several values on a line, with spaces between them, on any number of lines. */
export function listOf(item: ValueType, takes = item.takes && `${item.takes}, or several`): ValueType {
  return {
    ...item,
    takes,
    repeats: true,
    hasWords: true,
    check(value): Fault | undefined {
      for (const word of wordsOf(value)) {
        // A comment after a list is a few more wrong words, which do no harm.
        if (word.raw.startsWith('#')) break;
        const fault = item.check?.(word.text);
        if (fault) return { part: { from: word.from, to: word.to }, ...fault };
      }
      return undefined;
    },
  };
}

/** Whether a zone is in the time zone database, as far as this JavaScript engine knows it. */
export function isTimeZone(name: string): boolean {
  try {
    return /^[A-Z]/.test(name) && Boolean(new Intl.DateTimeFormat('en', { timeZone: name }));
  } catch {
    return false;
  }
}
