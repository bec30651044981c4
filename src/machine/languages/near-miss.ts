import { closestWord } from '../../formats/closest-word.ts';

/**
 * The name that an unknown one is a slip for. Later releases add names that are close to old ones too
 * (`UseDNR` to `UseDNS`, `MemoryZSwapMax` to `MemorySwapMax`), but those differ in a capital or a digit.
 */
export function nearMiss(name: string, known: readonly string[]): string | undefined {
  const [typed, landmarks, words] = [lettersOf(name), landmarksOf(name), sortedWords(name)];
  const same = known.find((other) => lettersOf(other) === typed || sortedWords(other) === words);
  if (same || typed.length < 4) return same;
  const hasInnerCapital = /.[A-Z]/.test(name) && /[a-z]/.test(name);
  const alike = known.filter((other) =>
    hasInnerCapital ? landmarksOf(other) === landmarks : digitsOf(other) === digitsOf(name),
  );
  const closest = closestWord(typed, alike.map(lettersOf), typed.length < 10 ? 1 : 2);
  return alike.find((other) => lettersOf(other) === closest);
}

function lettersOf(name: string): string {
  return name.toLowerCase().replace(/[-_ ]/g, '');
}

function landmarksOf(name: string): string {
  return name.charAt(0).toUpperCase() + name.slice(1).replace(/[^A-Z\d]/g, '');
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
