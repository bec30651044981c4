/** Whether a name or a path still waits for some tool to fill it in: `${a}`, `$A`, `{{ a }}`, `<a>`, `%a%` or `__A__`. */
export function hasPlaceholder(text: string): boolean {
  return /[$%<{]|__\w+__/.test(text);
}
