/** `stem`, or else the first of `stem2`, `stem3`… that is free. A `separator` goes before the number. */
export function freeName(stem: string, isTaken: (name: string) => boolean, separator = ''): string {
  let name = stem;
  for (let count = 2; isTaken(name); count++) name = `${stem}${separator}${count}`;
  return name;
}
