/* What `terraform init` leaves in `.terraform/`. Only the modules' code is ever read, and nothing is written. */

export const manifestPath = '.terraform/modules/modules.json';

/** A file of a module that Terraform has fetched, or the list of those. It is no part of what is saved or exported. */
export function isFetched(path: string): boolean {
  return /(^|\/)\.terraform\/modules\/(modules\.json|.+\.tf(\.json)?)$/.test(path) && leadsToFetched(path);
}

/** `.terraform/`, and what is in its `modules/`, but for a clone's `.git/`. */
export function leadsToFetched(path: string): boolean {
  return /(^|\/)\.terraform(\/?$|\/modules(\/|$))/.test(path) && !/(^|\/)\.git(\/|$)|\.tfstate/i.test(path);
}

/** The fetched ones of some texts by path. */
export function fetchedAmong(texts: Readonly<Record<string, string>> = {}): { path: string; text: string }[] {
  return Object.entries(texts).flatMap(([path, text]) => (isFetched(path) ? [{ path, text }] : []));
}
