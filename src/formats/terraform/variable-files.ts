import type { Diagnostic } from '../diagnostic.ts';
import { readModuleFile } from '../hcl/module.ts';
import { parseJson } from '../json.ts';
import { withoutByteOrderMark } from '../lines.ts';
import type { TemplateValue } from '../template/types.ts';
import { isObject } from '../template/values.ts';
import { attributesOf, type Code } from './declarations.ts';
import type { RepoFile } from './repo.ts';

/** What a root module's `.tfvars` files give its variables. */
export interface Assignments {
  values: Map<string, { code: Code } | { value: TemplateValue }>;
  /** A file that can't be read may set any variable. */
  failure?: Diagnostic;
}

/** The later file wins. */
export function readAssignments(files: readonly RepoFile[]): Assignments {
  const values: Assignments['values'] = new Map();
  for (const { path, text } of files) {
    if (text === undefined) return { values, failure: unreadable(path, "This file isn't UTF-8 text.") };
    if (path.endsWith('.json')) {
      const object = (parseJson(withoutByteOrderMark(text)) ?? null) as TemplateValue;
      if (!isObject(object)) return { values, failure: unreadable(path, "This file isn't a JSON object.") };
      for (const [name, value] of Object.entries(object)) values.set(name, { value });
      continue;
    }
    const file = readModuleFile(path, text);
    if ('severity' in file) return { values, failure: file };
    for (const { name, value } of attributesOf(file)) values.set(name, { code: { node: value, file } });
  }
  return { values };
}

function unreadable(file: string, message: string): Diagnostic {
  return { severity: 'error', code: 'tfvars-syntax', message, file };
}
