import { type Diagnostic, hasErrors } from '../formats/diagnostic.ts';
import { dialectByText } from '../importers/dialect.ts';
import { validate } from '../renderers/cloud-init/validate.ts';
import type { Rendering } from '../renderers/renderer.ts';
import { cloudInitMark } from '../schemas/user-data.ts';
import { homePathOf, type Project, type View } from './project.ts';

/** Whether a config that was found in a folder is CoreOS's only by default. */
export function isUndecided({ files }: Project, view: View): boolean {
  if (view.kind !== 'cloud-config' || !view.home || !view.isImported || view.dialect) return false;
  const path = homePathOf(view);
  return dialectByText({ path, text: files.get(path)?.text }, true) === 'either';
}

/** What only CoreOS objects to is no error, and isn't fixed unasked, while the file may be cloud-init's. */
export function withBenefitOfDoubt(rendering: Rendering): Rendering {
  const theirs = rendering.files.flatMap(({ userData, path, text }) =>
    userData ? validate(path, text).diagnostics : [],
  );
  if (hasErrors(theirs)) return rendering;
  const doubted = (found: Diagnostic): Diagnostic => ({
    ...found,
    ...(found.fix &&
      theirs.length === 0 &&
      found.severity !== 'advice' && { fix: { ...found.fix, guess: true } }),
    ...(found.severity === 'error' &&
      !found.file?.endsWith('.tf') && {
        severity: 'warning',
        message: `If this is for CoreOS: ${found.message}`,
      }),
  });
  // A template that can't be rendered is broken for both.
  return rendering.blocked?.length
    ? rendering
    : { ...rendering, diagnostics: rendering.diagnostics.map(doubted) };
}

/** What a command says of such files. */
export function undecidedNotice(paths: readonly string[]): string {
  const more = paths.length > 3 ? ` and ${paths.length - 3} more` : '';
  return `${paths.slice(0, 3).join(', ')}${more}: read as CoreOS's cloud-config, but could be cloud-init's. If so, put the line "${cloudInitMark}" under the header.`;
}
