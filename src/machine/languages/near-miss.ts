import { closestWord } from '../../formats/closest-word.ts';

/**
 * The name that an unknown one is a slip for. Later releases add names that are close to old ones too
 * (`UseDNR` to `UseDNS`, `MemoryZSwapMax` to `MemorySwapMax`), but those bring a new capital or digit.
 */
export function nearMiss(name: string, known: readonly string[]): string | undefined {
  const [typed, words] = [lettersOf(name), sortedWords(name)];
  const same = known.find((other) => lettersOf(other) === typed || sortedWords(other) === words);
  if (same || typed.length < 3) return same;
  // The names of variables are all capitals.
  const capitals = /^[A-Z_]{5,}$/.test(name) ? [] : (name.match(/[A-Z]/g) ?? []);
  const alike = known.filter(
    (other) =>
      digitsOf(other) === digitsOf(name) &&
      capitals.every((capital) => other.includes(capital) || other.startsWith(capital.toLowerCase())),
  );
  const closest = closestWord(typed, alike.map(lettersOf), typed.length < 10 ? 1 : 2);
  return alike.find((other) => lettersOf(other) === closest);
}

function lettersOf(name: string): string {
  return name.toLowerCase().replace(/[-_ ]/g, '');
}

function digitsOf(name: string): string {
  return name.replace(/\D/g, '');
}

/** The same for `ExecPreStart` and `ExecStartPre`. */
function sortedWords(name: string): string {
  return name
    .split(/(?<=[a-z])(?=[A-Z])|[-_]/)
    .sort()
    .join(' ');
}
