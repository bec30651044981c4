import { lineStart, newlineOf } from '../../formats/lines.ts';
import type { Range } from '../../formats/spans.ts';
import { linesOf } from '../../machine/languages/edit.ts';
import { valueRange } from '../../machine/languages/ini.ts';
import { quoteWord, type Word, wordsOf } from '../../machine/languages/words.ts';
import type { File } from './file.ts';
import { at, codecOf, wordRemoval } from './keys.ts';
import { type Item, type Slot, slotIn } from './slot.ts';

/** One option among a command's words. */
export interface Option {
  flag: string;
  value?: string;
  /** The indices of its first and last word. */
  first: number;
  last: number;
  /** What its last word has before the value, such as `--env=`. */
  lead: string;
}

export interface Syntax {
  /** The index of the word after which options begin, or -1 where this is another command. */
  startOf(words: readonly string[]): number;
  takesValue(flag: string, next: string | undefined): boolean;
}

/** The options of a command, and the index of the first word after them. */
export function parseOptions(
  words: readonly string[],
  { startOf, takesValue }: Syntax,
): { options: Option[]; end: number } {
  const options: Option[] = [];
  let first = startOf(words) + 1;
  for (; first < words.length; first++) {
    const word = words[first] ?? '';
    // systemd splits `$OPTIONS` into words that we can't see.
    if (/^\$\w+$/.test(word) && first < words.length - 1) continue;
    if (!/^-./.test(word)) break;
    const isLong = word.startsWith('--');
    const flags = isLong
      ? [word.replace(/=.*/s, '')]
      : [...word.slice(1).replace(/=.*/s, '')].map((letter) => `-${letter}`);
    for (const [index, flag] of flags.entries()) {
      const rest = word.slice(isLong ? flag.length : index + 2);
      if (!rest.startsWith('=') && !takesValue(flag, words[first + 1])) {
        options.push({ flag, first, last: first, lead: word });
        continue;
      }
      const value = rest.replace(/^=/, '');
      if (rest)
        options.push({ flag, value, first, last: first, lead: word.slice(0, word.length - value.length) });
      else options.push({ flag, value: words[first + 1], first, last: ++first, lead: '' });
      break;
    }
  }
  return { options, end: Math.min(first, words.length) };
}

const execStart = { section: 'Service', key: 'ExecStart' };

/** A service's command with this syntax. The ranges of its words are in the file's text. */
export function commandIn(file: File, syntax: Syntax, source = file.text) {
  for (const line of linesOf(file.language, source, execStart)) {
    const words: Word[] = wordsOf(line.value).map((word) => ({ ...word, ...valueRange(line, word) }));
    const texts = words.map(({ text }) => text);
    if (syntax.startOf(texts) >= 0) return { line, words, ...parseOptions(texts, syntax) };
  }
  return undefined;
}

/** What goes between two options: a continued line, in a command that has those. */
export function gapIn(source: string, words: readonly Range[]): string {
  const wrapped = words
    .slice(1)
    .find(({ from }) => source.slice(lineStart(source, from), from).trim() === '');
  return wrapped
    ? ` \\${newlineOf(source)}${source.slice(lineStart(source, wrapped.from), wrapped.from)}`
    : ' ';
}

/** The values of one option in a service's command. A new one is written with the first of `flags`. */
export function optionSlot(file: File, syntax: Syntax, flags: readonly string[]): Slot {
  const codec = codecOf(file.language, execStart);
  return slotIn(file, (source) => {
    const { words = [], options = [], end = 0 } = commandIn(file, syntax, source) ?? {};
    const after = (index: number, written: string) =>
      at(words[index]?.to ?? 0, `${gapIn(source, words)}${flags[0]} ${written}`);
    const items = options.flatMap(({ flag, value, first, last, lead }): Item[] => {
      const [head, word] = [words[first], words[last]];
      if (!flags.includes(flag) || value === undefined || !head || !word) return [];
      const literal = codec.read(word.raw);

      // `-it` and the like may share their word with this option's letter.
      const others = /^-(?!-)/.test(head.text) ? head.text.slice(0, head.text.indexOf(flag.slice(1))) : '-';
      const whole = { from: head.from, to: word.to };
      return [
        {
          from: word.from + (word.raw.startsWith(lead) ? lead.length : 0),
          to: word.to,
          text: literal?.slice(lead.length) ?? value,
          encodeVerbatim: literal === undefined ? quoteWord : undefined,
          lead: word.raw.startsWith(lead) ? '' : lead,
          removal: () =>
            others === '-'
              ? wordRemoval(
                  source,
                  words.map((other, index) => (index === first ? whole : other)),
                  first,
                )
              : { ...whole, insert: others },
          follower: (written) => after(last, written),
        },
      ];
    });
    return { items, encode: codec.write, first: (written) => after(end - 1, written) };
  });
}
