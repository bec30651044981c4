import { lineEnd, newlineOf } from '../../formats/lines.ts';
import type { Range } from '../../formats/spans.ts';
import type { Splice } from '../../formats/splice.ts';
import { addition, type KeyAddress, linesOf, removal } from '../../machine/languages/edit.ts';
import { type Setting as Line, valueRange } from '../../machine/languages/ini.ts';
import { keyIn, type Language, type ValueType } from '../../machine/languages/language.ts';
import { quotingOf } from '../../machine/languages/quoting.ts';
import { unitNames } from '../../machine/languages/systemd/values.ts';
import { parseToml } from '../../machine/languages/toml.ts';
import { quoteWord, wordsOf } from '../../machine/languages/words.ts';
import { Unwritable } from './config.ts';
import type { File } from './file.ts';
import { type Item, type Slot, slotIn } from './slot.ts';
import { hasMask } from './template.ts';

/** Between a text and the way that a file has it. */
export interface Codec {
  /** `undefined` where the machine replaces a part, such as `%h`. That value is shown, and edited, as written. */
  read(written: string): string | undefined;
  write(text: string): string | undefined;
}

interface KeyOptions {
  nth?: number;
  /** A line holds several texts, with this between them. */
  separator?: ' ' | ';';
  /** A new text gets a line of its own all the same. */
  oneOnEachLine?: boolean;
  codec?: Codec;
}

const oneLine = (text: string): string | undefined => (/[\r\n\0]|\\$/.test(text) ? undefined : text.trim());

export const asWritten: Codec = { read: (written) => written, write: oneLine };

/** A command keeps its quotes, which group its words. Only `%` and `$` would mean more than they say. */
export const commandCodec: Codec = {
  read(written) {
    const isLiteral = !/%[A-Za-z]|\$[{\w]/.test(written.replace(/%%|\$\$/g, ''));
    return isLiteral ? written.replace(/([%$])\1/g, '$1') : undefined;
  },
  write: (text) =>
    wordsOf(text).some(({ isUnclosed }) => isUnclosed) ? undefined : oneLine(text.replace(/[%$]/g, '$&$&')),
};

/** One key of a file, quoted and checked as its language's table says. */
export function keySlot(file: File, section: string, key: string, options: KeyOptions = {}): Slot {
  const { language } = file;
  const address = { section, key, nth: options.nth };
  const type = keyIn(language.sections.get(section), key)?.type ?? {};
  const codec = options.codec ?? codecOf(language, address);
  const hasWords = type.hasWords || type === unitNames;
  const separator = options.separator ?? (hasWords && !options.codec ? ' ' : undefined);
  const lead = key + (language.syntax === 'toml' ? ' = ' : '=');

  const slot = slotIn(file, (source) => {
    const lines = linesOf(language, source, address);
    const itemsOf = (line: Line): Item[] => {
      const words = splitValue(line.value, separator);
      const ranges = words.map((word) => valueRange(line, word));
      return words.map((word, index) => {
        const written = line.value.slice(word.from, word.to);
        const range = valueRange(line, word);
        const text = codec.read(written);
        const nextLine = (more: string): Splice =>
          at(lineEnd(source, line.to), newlineOf(source) + lead + more);
        return {
          ...range,
          text: text ?? (separator === ' ' ? (wordsOf(written)[0]?.text ?? '') : written),
          encodeVerbatim: text !== undefined ? undefined : separator === ' ' ? quoteWord : oneLine,
          removal: () => (words.length === 1 ? removal(source, line) : wordRemoval(source, ranges, index)),
          follower: (more) =>
            separator && !options.oneOnEachLine ? at(range.to, separator + more) : nextLine(more),
        };
      });
    };
    const [empty] = lines;
    return {
      items: lines.flatMap(itemsOf),
      encode: (text) => (separator === ';' && text.includes(';') ? undefined : codec.write(text)),
      first(written) {
        const value = written + (separator === ';' ? ';' : '');
        if (empty) return { ...valueRange(empty), insert: value };
        if (language.syntax === 'toml' && parseToml(source).error)
          throw new Unwritable(`${file.name} isn’t valid TOML. Fix its text first.`);
        return addition(language, source, section, [lead + value], options.nth);
      },
    };
  });
  return { ...slot, problem: (text) => problemOf(type, codec.write(text)) };
}

export function codecOf(language: Language, address: KeyAddress): Codec {
  const { read, write } = quotingOf(language, address);
  const hasWords = keyIn(language.sections.get(address.section), address.key)?.type.hasWords;
  return {
    read: (written) => read(written)?.join(' '),
    write(text) {
      const written = write(text);
      // What a template fills in may have spaces.
      const needsQuotes = hasWords && hasMask(text) && text.includes('=') && !written?.startsWith('"');
      return written && needsQuotes ? `"${written}"` : written;
    },
  };
}

export function problemOf({ check, takes }: ValueType, written: string | undefined): string | undefined {
  const fault = written ? check?.(written) : undefined;
  return (
    fault && (fault.reason ?? `Enter ${takes?.replace(/, in quotes$|, or several$/, '') ?? 'another value'}.`)
  );
}

/** Takes out one of several words, with the gap before it unless that holds a comment. */
export function wordRemoval(source: string, words: readonly Range[], index: number): Splice {
  const { [index - 1]: before, [index]: word = { from: 0, to: 0 }, [index + 1]: after } = words;
  const wide = before ? { from: before.to, to: word.to } : { from: word.from, to: after?.from ?? word.to };
  const { from, to } = /\n\s*[#;]/.test(source.slice(wide.from, wide.to)) ? word : wide;
  return { from, to, insert: '' };
}

export function at(offset: number, insert: string): Splice {
  return { from: offset, to: offset, insert };
}

function splitValue(value: string, separator: KeyOptions['separator']): Range[] {
  if (separator === ' ') return wordsOf(value);
  return [...value.matchAll(separator ? /[^;]+/g : /.+/gs)].map(({ 0: text, index }) => ({
    from: index,
    to: index + text.length,
  }));
}
