import { lineStart, newlineOf } from '../../formats/lines.ts';
import type { Range } from '../../formats/spans.ts';
import { type OptionSyntax, parseOptions } from '../../machine/languages/command-options.ts';
import { linesOf } from '../../machine/languages/edit.ts';
import { valueRange } from '../../machine/languages/ini.ts';
import { quoteWord, type Word, wordsOf } from '../../machine/languages/words.ts';
import type { File } from './file.ts';
import { at, codecOf, wordRemoval } from './keys.ts';
import { type Item, type Slot, slotIn } from './slot.ts';

const execStart = { section: 'Service', key: 'ExecStart' };

/** A service's command with this syntax. The ranges of its words are in the file's text. */
export function commandIn(file: File, syntax: OptionSyntax, source = file.text) {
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
export function optionSlot(file: File, syntax: OptionSyntax, flags: readonly string[]): Slot {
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
