/** One shell word that means exactly `text`. Words that need no quotes get none. */
export function shellQuote(text: string): string {
  return /^[\w@%+:,./-]+$/.test(text) ? text : `'${text.replaceAll("'", `'\\''`)}'`;
}

/** A bash function that runs a command as root, and never waits for a password. */
export const asRoot = `as_root() {
  if ((EUID == 0)) && ! command -v sudo >/dev/null; then "$@"; else sudo -n "$@"; fi
}`;
