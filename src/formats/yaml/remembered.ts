import { type ReadOptions, readYaml, type YamlReading } from './read.ts';

/** A `readYaml` that keeps its last few readings. They are shared, so nobody may change one. */
export function rememberingReader(count: number): typeof readYaml {
  let recent: { text: string; optionsKey: string; reading: YamlReading }[] = [];
  return (text, options = {}) => {
    const optionsKey = optionsKeyOf(text, options);
    const known = recent.find((entry) => entry.optionsKey === optionsKey && entry.text === text);
    const entry = known ?? { text, optionsKey, reading: readYaml(text, options) };
    recent = [entry, ...recent.filter((other) => other !== entry)].slice(0, count);
    return entry.reading;
  };
}

/** One text is imported, patched, transpiled and advised on in turn, and each step has to read it. */
export const readWhileRendering = rememberingReader(4);

/** The options that can make a difference to this text. */
function optionsKeyOf(text: string, { library = 'v3', template, allDocuments }: ReadOptions): string {
  const isMasked = template === true && /[$%]\{|[\uFDD0-\uFDDB]/.test(text);
  const readsOn = allDocuments === true && /[\r\n](---|\.\.\.)/.test(text);
  return [library, isMasked, readsOn].join();
}
