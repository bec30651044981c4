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
