import { lineEnd, lineStart, newlineOf, nextLine } from '../../formats/lines.ts';
import type { Path } from '../../formats/path.ts';
import type { Range } from '../../formats/spans.ts';
import { type Splice, sharedEnds, spliced } from '../../formats/splice.ts';
import { type Config, Unwritable } from './config.ts';
import type { File } from './file.ts';
import { hasMask } from './template.ts';

/** A place in a config that holds some texts: a key of a file, an option of a command, a list of the spec. */
export interface Slot {
  read(): string[];
  write(texts: readonly string[]): void;
  /** Why the program on the machine would refuse a text. */
  problem?(text: string): string | undefined;
}

/** One of a slot's texts, where it stands in a file. */
export interface Item extends Range {
  text: string;
  /** Set where the machine replaces a part, such as `%h`. It writes a text so that this goes on. */
  encodeVerbatim?(text: string): string | undefined;
  /** What its range has before the text, inside the same quotes. */
  lead?: string;
  removal(): Splice;
  /** Adds an encoded text after this one. */
  follower(written: string): Splice;
}

/** How one file's text holds a slot. */
export interface Layout {
  items: Item[];
  encode(text: string): string | undefined;
  /** Adds an encoded text where there is none yet. */
  first(written: string): Splice;
}

/** The steps from one list to another, which leave alone what the two begin and end with. */
export function editList(
  old: readonly string[],
  next: readonly string[],
  steps: {
    replace(at: number, text: string): void;
    insert(at: number, text: string): void;
    remove(at: number): void;
  },
): void {
  const [start, end] = sharedEnds(old, next);
  for (const [offset, text] of next.slice(start, next.length - end).entries()) {
    const at = start + offset;
    if (at >= old.length - end) steps.insert(at, text);
    else if (old[at] !== text) steps.replace(at, text);
  }
  for (let at = old.length - end - 1; at >= next.length - end; at--) steps.remove(at);
}

/** A slot in a file's text. A change touches only the characters of the texts that differ. */
export function slotIn(file: File, layoutOf: (text: string) => Layout): Slot {
  const read = (): string[] => layoutOf(file.text).items.map(({ text }) => text);
  return {
    read,
    write(texts) {
      let source = file.text;
      const original = layoutOf(source);
      const step = (splice: (layout: Layout) => Splice | undefined): void => {
        const change = splice(layoutOf(source));
        if (change) source = spliced(source, [change]);
      };
      const encoded = (text: string, item?: Item): string => {
        // A text that only moves keeps its meaning.
        const same = original.items.find((other) => other.text === text);
        const written = ((same ?? item)?.encodeVerbatim ?? original.encode)((item?.lead ?? '') + text);
        if (written === undefined) throw new Unwritable(unwritable(text, file));
        return written;
      };
      const replace = (at: number, text: string): void =>
        step(({ items: { [at]: item } }) => item && { ...item, insert: encoded(text, item) });
      const insert = (at: number, text: string): void => {
        const [head] = layoutOf(source).items;
        if (at === 0 && head) {
          insert(1, head.text);
          replace(0, text);
        } else step(({ items, first }) => (items[at - 1]?.follower ?? first)(encoded(text)));
      };
      editList(read(), texts, { replace, insert, remove: (at) => step(({ items }) => items[at]?.removal()) });
      // With the line that counted gone, one that it overrode counts again.
      while (texts.length === 0 && layoutOf(source).items.length > 0)
        step(({ items }) => items[0]?.removal());
      if (source !== file.text) file.text = source;
    },
  };
}

function unwritable(text: string, { name }: File): string {
  if (/[\r\n]/.test(text)) return `${name} has no way to hold a line break here.`;
  return `${name} has no way to hold this text. Look for an open quote, or a space or \\ at its end.`;
}

/** The lines that match, with the pattern's first group as their text. */
export function lineSlot(file: File, pattern: RegExp, lineOf = (text: string): string => text): Slot {
  return slotIn(file, (source) => {
    const newline = newlineOf(source);
    const items = [...source.matchAll(new RegExp(pattern, 'dgm'))].map(({ 1: text = '', indices }): Item => {
      const [from, to] = indices?.[1] ?? [0, 0];
      const end = lineEnd(source, to);
      return {
        text,
        from,
        to,
        removal: () => ({ from: lineStart(source, from), to: nextLine(source, to), insert: '' }),
        follower: (written) => ({ from: end, to: end, insert: newline + lineOf(written) }),
      };
    });
    const lead = source === '' || source.endsWith('\n') ? '' : newline;
    return {
      items,
      encode: (text) =>
        pattern.exec(lineOf(text))?.[1] === text && !/[\r\n\0]/.test(text) ? text : undefined,
      first: (written) => ({
        from: source.length,
        to: source.length,
        insert: lead + lineOf(written) + newline,
      }),
    };
  });
}

/** A list of texts in the spec. */
export function listSlot(config: Config, list: Path): Slot {
  const read = (): string[] => config.rows(list).map((row) => config.text(row) ?? '');
  return {
    read,
    write: (texts) =>
      editList(read(), texts, {
        replace: (at, text) => config.set([...list, at], text),
        insert: (at, text) => config.add(list, text, at),
        remove: (at) => config.remove([...list, at]),
      }),
  };
}

/** A slot for one text. */
export function single(read: () => string | undefined, write: (text: string | undefined) => void): Slot {
  return { read: () => [read() ?? []].flat(), write: ([text]) => write(text) };
}

export function valueSlot(config: Config, path: Path): Slot {
  return single(
    () => config.text(path),
    (text) => config.set(path, text),
  );
}

/** The part of a slot whose texts `pick` knows, as it gives them. The others stay where they are. */
export function within(
  slot: Slot,
  pick: (whole: string) => string | undefined,
  wholeOf: (text: string) => string,
): Slot {
  const read = (): string[] => slot.read().flatMap((whole) => pick(whole) ?? []);
  return {
    read,
    problem: (text) => slot.problem?.(wholeOf(text)),
    write(texts) {
      const all = slot.read();
      const wanted = texts.map((text) => all.find((whole) => pick(whole) === text) ?? wholeOf(text));
      const kept = all.flatMap((whole) => (pick(whole) === undefined ? whole : wanted.splice(0, 1)));
      slot.write([...kept, ...wanted]);
    },
  };
}

/** The value of one name among `NAME=value` texts. */
export function variable(slot: Slot, name: string): Slot {
  const lead = `${name}=`;
  return within(
    slot,
    (whole) => (whole.startsWith(lead) ? whole.slice(lead.length) : undefined),
    (text) => lead + text,
  );
}

/** The same slot, with more to do on each change. */
export function followedBy(slot: Slot, then: (texts: readonly string[], old: string[]) => void): Slot {
  return {
    ...slot,
    write(texts) {
      const old = slot.read();
      slot.write(texts);
      then(texts, old);
    },
  };
}

export function checked(slot: Slot, isRight: RegExp | ((text: string) => boolean), message: string): Slot {
  const passes = (text: string): boolean => (isRight instanceof RegExp ? isRight.test(text) : isRight(text));
  return { ...slot, problem: (text) => (passes(text) ? undefined : message) };
}

/** Refuses a new text that has a problem, where writing it would name a file or break one. */
export function strict(slot: Slot): Slot {
  return {
    ...slot,
    write(texts) {
      const fresh = texts.filter((text) => !hasMask(text) && !slot.read().includes(text));
      const problem = fresh.map((text) => slot.problem?.(text)).find(Boolean);
      if (problem) throw new Unwritable(problem);
      slot.write(texts);
    },
  };
}

export function firstOf(slot: Slot): string | undefined {
  return slot.read()[0] || undefined;
}

export function replaceIn(slot: Slot, old: string, next: string): void {
  slot.write(slot.read().map((text) => (text === old ? next : text)));
}
