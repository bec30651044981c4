import type { KeyAddress } from './edit.ts';
import { environmentText, environmentValue } from './environment.ts';
import { keyIn, type Language, type ValueType } from './language.ts';
import { unquoted } from './quadlet/values.ts';
import { tomlString, tomlValue } from './toml.ts';
import { quoteWord, wordsOf } from './words.ts';

/** Between a user's text and the way that one key has to have it written. */
export interface Quoting {
  /**
   * What gives the program exactly this text. For a key whose type `hasWords` that is one word, and words are
   * joined with spaces. `undefined` where the format has no way to say it, as for a line break in a path.
   */
  write(text: string): string | undefined;
  /** The texts in a written value: its words, or one. `undefined` where systemd would replace a part, such as `%h`. */
  read(value: string): string[] | undefined;
}

const keyfileEscapes: Record<string, string> = { s: ' ', n: '\n', t: '\t', r: '\r', '\\': '\\' };

const keyfile: Quoting = {
  write: (text) =>
    text.includes('\0')
      ? undefined
      : text.replace(
          /[\\\n\t\r]|^ | $/g,
          (char) => `\\${Object.keys(keyfileEscapes).find((letter) => keyfileEscapes[letter] === char)}`,
        ),
  read: (value) => [value.replace(/\\([sntr\\])/g, (_, letter: string) => keyfileEscapes[letter] ?? '')],
};

const toml: Quoting = {
  write: tomlString,
  read(value) {
    const texts = [tomlValue(value)].flat();
    return texts.every((text) => typeof text === 'string') ? texts : undefined;
  },
};

const environment: Quoting = {
  write: (text) => (/[\0\r]/.test(text) ? undefined : environmentValue(text)),
  read: (value) => [environmentText(value)],
};

export function quotingOf(language: Language, { section, key }: KeyAddress): Quoting {
  const { syntax, sections } = language;
  if (syntax === 'keyfile') return keyfile;
  if (syntax === 'environment') return environment;
  if (syntax === 'toml' || syntax === 'json') return toml;
  const type = keyIn(sections.get(section), key)?.type ?? {};
  return unitQuoting(type, Boolean(sections.get(section)?.refusesUnknownKeys) && !type.repeats);
}

/** `losesQuotes`: Podman's generator takes a pair of double quotes off the whole value. */
function unitQuoting(
  { hasWords, expandsSpecifiers, expandsVariables }: ValueType,
  losesQuotes: boolean,
): Quoting {
  const signs = `${expandsSpecifiers ? '%' : ''}${expandsVariables ? '$' : ''}`;
  const doubled = (text: string): string =>
    text.replace(/[%$]/g, (sign) => (signs.includes(sign) ? sign + sign : sign));
  return {
    write(text) {
      if (text.includes('\0')) return undefined;
      if (hasWords) return quoteWord(doubled(text));
      if (/[\r\n]/.test(text)) return undefined;
      const needsQuotes = /^\s|[\s\\]$/.test(text) || (losesQuotes && /^".*"$/s.test(text));
      if (!needsQuotes) return doubled(text);
      return losesQuotes ? `"${doubled(text)}"` : undefined;
    },
    read(value) {
      const texts = hasWords
        ? wordsOf(value).map(({ text }) => text)
        : [losesQuotes ? unquoted(value) : value];
      let isLiteral = true;
      const literal = texts.map((text) =>
        text.replace(/%[%A-Za-z\d]|\$[${]|^\$(?=\w+$)/g, (found) => {
          if (!signs.includes(found.charAt(0))) return found;
          isLiteral &&= found[0] === found[1];
          return found.charAt(0);
        }),
      );
      return isLiteral ? literal : undefined;
    },
  };
}
