import type { Diagnostic } from '../../formats/diagnostic.ts';
import { readModule } from '../../formats/hcl/module.ts';
import { expressionProblem, parseHcl } from '../../formats/hcl/parse.ts';
import { getIn } from '../../formats/path.ts';
import { offsetsIn, spanAt } from '../../formats/spans.ts';
import { repoOf } from '../../formats/terraform/repo.ts';
import { error } from '../../schemas/coder-template/common.ts';
import {
  isBetweenTargets,
  isPastTargets,
  providerVersionFor,
} from '../../schemas/coder-template/provider-version.ts';
import type { Template } from '../../schemas/coder-template/template.ts';
import { expressionsIn } from '../../schemas/expressions.ts';
import type { RenderedFile } from '../renderer.ts';
import { checkBlocks } from './validate-blocks.ts';
import { checkModuleCalls } from './validate-modules.ts';
import { checkModuleNames } from './validate-names.ts';
import { checkReferences } from './validate-references.ts';
import { checkRelease } from './validate-release.ts';
import { checkVariableTypes } from './validate-types.ts';

/** What Terraform would refuse in the finished text, which includes the parts that have no form. */
export function validate(template: Template, target: string, sources: readonly RenderedFile[]): Diagnostic[] {
  const unreadable = [...checkExpressions(template), ...checkRaw(template.raw)];
  if (unreadable.length > 0) return unreadable;
  const module = readModule(sources, { syntax: 'current' });
  if (module.failures.length > 0) return module.failures;

  const version = template.layout?.provider_version;
  const exactTarget = isBetweenTargets(version) || isPastTargets(version) ? undefined : target;
  // Whatever a JSON file declares is unknown here.
  const isWhole = !sources.some(({ path }) => /^[^/]+\.tf\.json$/.test(path));
  const found = [
    ...checkBlocks(module, exactTarget),
    ...checkRelease(module, version ?? providerVersionFor(target), sources),
    ...checkModuleCalls(module, repoOf(sources)),
    ...checkModuleNames(module, sources),
    ...checkVariableTypes(module),
    ...(isWhole ? checkReferences(module, exactTarget) : []),
  ];
  return found.map((diagnostic) => atValue(diagnostic, template, sources));
}

function checkExpressions(template: Template): Diagnostic[] {
  return expressionsIn(template).flatMap(({ source, field }) => {
    const problem = expressionProblem(source);
    return problem
      ? [error('invalid-expression', `Terraform can't read this expression. ${problem}`, field)]
      : [];
  });
}

function checkRaw(raw = ''): Diagnostic[] {
  const problem = parseHcl(raw, 'current').error;
  return problem ? [error('hcl-syntax', `Line ${problem.line}: ${problem.message}`, ['raw'])] : [];
}

/** A line such as `NAME = value` is a whole row, and it is the row's value that holds references. */
function atValue(diagnostic: Diagnostic, template: Template, sources: readonly RenderedFile[]): Diagnostic {
  const { line = 1, column = 1 } = diagnostic;
  const file = sources.find(({ path }) => path === diagnostic.file);
  const row = file && spanAt(file.spans, offsetsIn(file.text)({ line, column }))?.path;
  const path = row && [...row, 'value'];
  return path && expressionsIn(getIn(template, path)).length > 0 ? { ...diagnostic, path } : diagnostic;
}
