import type { ParsedFiles } from '../schemas/resource.ts';
import { type OpenResource, pathsOf } from './open.ts';

const comment = /(?:^|[ \t])((?:#|\/\/)(?!cloud-config).*\S)/gm;

/** The comments and kept parts that an edit took out of a resource's files, though the user didn't remove them. */
export function lossesBetween(before: OpenResource, after: OpenResource): string[] {
  const [old, now] = [before.parsed, after.parsed];
  const texts = Object.values(now.files);
  const [kept, stillKept] = [old.kept ?? [], now.kept ?? []];
  const parts =
    kept.length > stillKept.length
      ? kept.filter(({ what }) => !stillKept.some((part) => part.what === what))
      : [];
  const isGone = ({ file, line = 1 }: (typeof kept)[number]): boolean => {
    const text = old.files[file]?.split('\n')[line - 1]?.trim() ?? '';
    return !texts.some((other) => other.includes(text));
  };
  return [...new Set([...lostComments(old, now.files), ...parts.filter(isGone).map(({ what }) => what)])];
}

export function lostComments(old: ParsedFiles, files: ParsedFiles['files']): string[] {
  const changed = pathsOf(old).filter((path) => old.files[path] !== files[path]);
  const texts = Object.values(files);
  const missing = changed
    .flatMap((path) => Array.from(old.files[path]?.matchAll(comment) ?? [], ([, text = '']) => text))
    .filter((text) => !texts.some((other) => other.includes(text)));
  // What looks like a comment inside a script is a part of a value, which the form still has or the user replaced.
  const values = missing.length > 0 ? JSON.stringify(old.values) : '';
  return missing.filter((text) => !values.includes(JSON.stringify(text.replace(/["']$/, '')).slice(1, -1)));
}
