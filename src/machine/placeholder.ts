import { touchesPlaceholder } from './languages/placeholders.ts';

/** Whether a name or a path still waits for some tool, or systemd, to fill it in: `${a}`, `{{ a }}`, `%i`, `__A__`. */
export function hasPlaceholder(text: string): boolean {
  return /[$%<{]/.test(text) || (/[@_]/.test(text) && touchesPlaceholder(text, { from: 0, to: text.length }));
}
