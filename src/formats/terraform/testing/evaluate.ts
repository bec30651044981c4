import { readModuleFile } from '../../hcl/module.ts';
import type { TemplateValue } from '../../template/types.ts';
import { attributesOf } from '../declarations.ts';
import { Evaluation, type EvaluationOptions } from '../evaluation.ts';
import { Repo, type RepoFile } from '../repo.ts';

export function asFiles(files: Record<string, string>): RepoFile[] {
  return Object.entries(files).map(([path, text]) => ({ path, text }));
}

/** The value of an expression in each instance of a module. */
export function evaluateIn(
  files: Record<string, string>,
  expression: string,
  { folder = '', ...options }: EvaluationOptions & { folder?: string } = {},
): TemplateValue[] {
  const file = readModuleFile('asked.tf', `asked = ${expression}\n`, 'current');
  if ('severity' in file) throw new Error(file.message);
  const instances = new Evaluation(new Repo(asFiles(files)), options).instancesOf(folder);
  return attributesOf(file).flatMap(({ value }) =>
    instances.map(({ top }) => top.evaluate({ node: value, file })),
  );
}
