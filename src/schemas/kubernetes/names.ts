import { z } from 'zod';

const dnsPart = /^[a-z\d]([-a-z\d]*[a-z\d])?$/;
const labelWord = /^[a-z\d]([-\w.]{0,61}[a-z\d])?$/i;

export function isDnsSubdomain(name: string): boolean {
  return name.length <= 253 && name.split('.').every((part) => dnsPart.test(part));
}

/** The nearest name that Kubernetes accepts; empty where nothing of it can stay. */
export function toDnsSubdomain(name: string): string {
  return name
    .toLowerCase()
    .slice(0, 253)
    .split('.')
    .map((part) => part.replace(/[^a-z\d]+/g, '-').replace(/^-|-$/g, ''))
    .filter((part) => part !== '')
    .join('.');
}

function isQualifiedName(name: string): boolean {
  const slash = name.indexOf('/');
  return labelWord.test(name.slice(slash + 1)) && (slash < 0 || isDnsSubdomain(name.slice(0, slash)));
}

const qualifiedNameMessage =
  'Use up to 63 letters, digits, "-", "_" and ".", starting and ending with a letter or digit. A domain and "/" may come first.';

export const qualifiedName = z.string().refine(isQualifiedName, qualifiedNameMessage);

export const annotationKey = z
  .string()
  .refine((key) => isQualifiedName(key.toLowerCase()), qualifiedNameMessage);

export const labelValue = z
  .string()
  .refine(
    (value) => value === '' || labelWord.test(value),
    'Use up to 63 letters, digits, "-", "_" and ".", starting and ending with a letter or digit. An annotation can hold any text.',
  );

export const namespaceName = z
  .string()
  .refine(
    (name) => name === '' || (name.length <= 63 && dnsPart.test(name)),
    'Use up to 63 lower-case letters, digits and "-", starting and ending with a letter or digit.',
  );

/** Kubernetes counts characters, not UTF-16 units. */
export function atMost(length: number): z.ZodType<string, string> {
  return z.string().refine((text) => [...text].length <= length, `Use at most ${length} characters.`);
}
