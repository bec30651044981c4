import type { Values } from '../formats/path.ts';
import type { Scope } from './field.ts';

// A row that is a file or a unit tells the editors inside it which, so that they can help in its language.

export function fileScope({ path }: Values, outer: Scope): Scope {
  return { ...outer, file: { path: String(path ?? '') } };
}

export function localFileScope({ path }: Values, outer: Scope): Scope {
  return { ...outer, file: { local: String(path ?? '') } };
}

export function unitScope({ name }: Values, outer: Scope): Scope {
  return { ...outer, file: { unit: String(name ?? '') } };
}

export function dropinScope(_: Values, outer: Scope): Scope {
  return outer.file && 'unit' in outer.file ? { ...outer, file: { ...outer.file, isDropin: true } } : outer;
}
