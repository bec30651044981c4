/** What stands around the words, in the order that it is taken away. */
const notations = [
  /(?<=^|\s)#.*/g,
  // A name, as in `hosts = [` or `hosts:` above a YAML list.
  /^\s*"?[\w-]+"?(\s*=(?=\s)|:(?=\s+(\[|-\s)))/,
  /\bto(list|set)\((?=\[)|(?<=\])\)/g,
  /^[ \t]*-\s/gm,
];

/** The words of a list as people paste one: from `terraform output`, YAML, JSON, a spreadsheet or a shell. */
export function wordsOfList(text: string): string[] {
  const bare = notations.reduce((rest, notation) => rest.replace(notation, ' '), text);
  return (bare.match(/[^\s,;"[\]]+/g) ?? []).map((word) => word.replace(/^'(.+)'$/, '$1'));
}

/** A program's arguments as people paste them. Unlike words, they may hold commas and quoted spaces. */
export function argumentsOfList(text: string): string[] {
  const [, inBrackets] = /^\s*\[(.*)\]\s*$/s.exec(text) ?? [];
  const found =
    inBrackets === undefined
      ? text.replace(/^[ \t]*-\s|\\\r?$/gm, ' ').match(/#.*|(?:"[^"]*"|'[^']*'|\S)+/g)
      : inBrackets.match(/#.*|(?:"[^"]*"|'[^']*'|[^\s,])+/g);
  return (found ?? [])
    .filter((word) => !word.startsWith('#'))
    .map((word) => word.replace(/^(["'])(.*)\1$/, '$2'));
}

/** The words of a table in the source, which is shorter and easier to compare than an array of strings. */
export function wordList(text: string): string[] {
  return text.trim().split(/\s+/);
}
