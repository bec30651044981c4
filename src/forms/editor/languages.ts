import { guessLanguage, languageOf, unitPath } from '../../machine/languages/choose.ts';
import type { Language } from '../../machine/languages/language.ts';
import type { EditedFile } from '../../schemas/field.ts';

export { helpAt, suggestionsAt, tokensIn } from '../../machine/languages/assist.ts';

export function languageFor(file: EditedFile, text: string): Language | undefined {
  if ('path' in file) return languageOf(file.path);
  if ('local' in file) return guessLanguage(file.local, text);
  return languageOf(unitPath(file.unit, file.isDropin ? 'any.conf' : undefined));
}
