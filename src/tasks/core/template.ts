import { escapeTemplate } from '../../formats/expression.ts';
import { isRecord } from '../../formats/path.ts';

// Terraform reads a template before any program on the machine does. So that quoting and splitting leave
// `${join(" ", x)}` alone, tasks see each such part as private-use characters, and `$${` as the `${` it becomes.

const privateUse = 0xf0000;
const templatePart = /([$%])\1\{|[$%]\{(?:[^{}\n]|\{(?:[^{}\n]|\{[^{}\n]*\})*\})*\}?/g;
const maskedUnit = /[\u{f0000}-\u{fffff}]/gu;

export function masked<Value>(value: Value): Value {
  return withTexts(value, (text) =>
    text.replace(templatePart, (part, escapedSign?: string) =>
      escapedSign
        ? `${escapedSign}{`
        : part.replace(/./gs, (unit) => String.fromCodePoint(privateUse + unit.charCodeAt(0))),
    ),
  );
}

export function unmasked<Value>(value: Value): Value {
  return withTexts(value, (text) =>
    escapeTemplate(text).replace(maskedUnit, (unit) =>
      String.fromCharCode((unit.codePointAt(0) ?? 0) - privateUse),
    ),
  );
}

export function hasMask(text: string): boolean {
  return text.search(maskedUnit) >= 0;
}

/** An open `${` would swallow whatever the file has after it. */
export function hasUnclosedPart(value: unknown): boolean {
  let isUnclosed = false;
  withTexts(value, (text) => {
    for (const [part, escapedSign] of text.matchAll(templatePart))
      isUnclosed ||= !escapedSign && !/[^{]\}$/.test(part);
    return text;
  });
  return isUnclosed;
}

function withTexts<Value>(value: Value, change: (text: string) => string): Value {
  if (typeof value === 'string') return change(value) as Value;
  if (Array.isArray(value)) return value.map((item) => withTexts(item, change)) as Value;
  if (!isRecord(value) || 'expr' in value) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, child]) => [key, withTexts(child, change)]),
  ) as Value;
}
