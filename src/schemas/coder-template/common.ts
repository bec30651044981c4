import { z } from 'zod';
import type { Diagnostic, Fix } from '../../formats/diagnostic.ts';
import type { Expression } from '../../formats/expression.ts';
import { isExpression } from '../../formats/expression.ts';
import { parseGoUrl } from '../../formats/go-url.ts';
import type { Path, Values } from '../../formats/path.ts';
import { isSame } from '../../formats/path.ts';
import { number, text } from '../builders.ts';

export const coder2 = 'coder-2';
export const coder06 = 'coder-0.6';
export const only2 = [coder2];
export const only06 = [coder06];

export const identifier = z
  .string()
  .regex(
    /^[\p{ID_Start}_][\p{ID_Continue}-]*$/u,
    'Use letters, digits, "_" and "-", and start with a letter.',
  );

/** For a name that is written as code. One that is in error must still not become more than a name. */
export function toIdentifier(name: string): string {
  return name.replace(/[^\p{ID_Continue}-]/gu, '_').replace(/^(?![\p{ID_Start}_])/u, '_');
}

/** What a field holds where the text leaves out an attribute that Kindling would write. To Terraform, they are the same. */
export const leftOut: Expression = { expr: 'null' };

export function isLeftOut(value: unknown): boolean {
  return isSame(value, leftOut);
}

export const absolutePath = z.string().startsWith('/', 'Enter an absolute path, starting with "/".');

export const notEmpty = z.string().min(1, "This can't be empty.");

export const iconUrl = z
  .string()
  .refine((text) => parseGoUrl(text) !== undefined, "The provider can't read this as a URL or a path.");

export function atLeast(least: number): z.ZodType<number, number> {
  return z.int('Enter a whole number.').min(least, `Enter ${least} or more.`);
}

export const labelField = text({
  label: 'Name',
  help: 'What Terraform calls this block. References to it follow when you change it.',
  required: true,
  common: true,
  renames: true,
  check: identifier,
});

export const fileField = text({
  label: 'File',
  help: 'The Terraform file that holds this.',
  default: 'main.tf',
  inherited: true,
  check: z.string().regex(/^[^/\\]+\.tf$/, 'Enter a file name that ends in .tf, with no folder.'),
});

export const countField = number({
  label: 'Count',
  help: 'Makes the block conditional. `data.coder_workspace.me.start_count` is 1 while the workspace runs, else 0.',
  expression: true,
  check: atLeast(0),
});

export const agentField = text({
  label: 'Agent',
  help: "The name of the agent that this belongs to: the first one, if left out. An expression gives the agent's ID.",
  expression: true,
  widget: 'agent',
});

export const iconField = text({
  label: 'Icon',
  help: 'A URL, or the path of an icon that Coder ships, under `/icon/` or `/emojis/`.',
  example: '/icon/code.svg',
  suggestions: ['code', 'docker', 'k8s', 'aws', 'git', 'memory', 'database', 'folder', 'terminal'].map(
    (name) => `/icon/${name}.${name === 'k8s' ? 'png' : 'svg'}`,
  ),
  expression: true,
  check: iconUrl,
});

export const orderField = number({
  label: 'Order',
  help: 'Lower numbers come first in the dashboard.',
  expression: true,
});

/** The text that a value is known to stand for. A bare number or boolean is known; `var.x` is not. */
export function literalOf(value: unknown): string | undefined {
  if (!isExpression(value)) return typeof value === 'string' ? value : undefined;
  return /^(-?\d+(\.\d+)?|true|false)$/.test(value.expr) ? value.expr : undefined;
}

/** Terraform treats an attribute that is `null` as one that isn't there. */
export function isSet(value: unknown): boolean {
  return value !== undefined && !(isExpression(value) && value.expr === 'null');
}

export function error(code: string, message: string, path: Path, fix?: Fix): Diagnostic {
  return { severity: 'error', code, message, path, ...(fix && { fix }) };
}

export function setTo(title: string, path: Path, value: unknown): Fix {
  return { title, edits: [{ path, value }] };
}

const nouns: Readonly<Record<string, string>> = { label: 'name', resource_id: 'resource' };

/** An error at each row of a list whose `key` an earlier row has. Rows where it isn't known are left out. */
export function duplicates(
  code: string,
  list: string,
  rows: readonly Values[] | undefined,
  key: string,
): Diagnostic[] {
  const firstAt = new Map<string, number>();
  return (rows ?? []).flatMap((row, index) => {
    const name = literalOf(row[key]);
    if (name === undefined) return [];
    const first = firstAt.get(name);
    if (first === undefined) {
      firstAt.set(name, index);
      return [];
    }
    const message = `The ${nouns[key] ?? key} "${name}" is used twice. Change or remove one.`;
    return [{ ...error(code, message, [list, index, key]), related: [[list, first, key]] }];
  });
}
