import { certainInstancesOf } from '../../checks/coder-template/workspace/instances.ts';
import type { Diagnostic } from '../../formats/diagnostic.ts';
import { readModule } from '../../formats/hcl/module.ts';
import { expressionProblem, parseHcl } from '../../formats/hcl/parse.ts';
import { getIn } from '../../formats/path.ts';
import { offsetsIn, spanAt } from '../../formats/spans.ts';
import type { RepoFile } from '../../formats/terraform/repo.ts';
import { coder06, error } from '../../schemas/coder-template/common.ts';
import {
  isBetweenTargets,
  isPastTargets,
  providerVersionFor,
} from '../../schemas/coder-template/provider-version.ts';
import type { Template } from '../../schemas/coder-template/template.ts';
import { expressionsIn } from '../../schemas/expressions.ts';
import type { RenderedFile } from '../renderer.ts';
import { checkBlocks, checkDuplicates } from './validate-blocks.ts';
import { checkDefaults } from './validate-defaults.ts';
import { checkModuleCalls } from './validate-modules.ts';
import { checkNames } from './validate-names.ts';
import { checkReferences } from './validate-references.ts';
import { checkRelease } from './validate-release.ts';
import { checkVariableTypes } from './validate-types.ts';
import { checkValues } from './validate-values.ts';

/** What Terraform would refuse in the finished text, which includes the parts that have no form. */
export function validate(
  template: Template,
  target: string,
  sources: readonly RenderedFile[],
  fetched: readonly RepoFile[],
): Diagnostic[] {
  const unreadable = [...checkExpressions(template), ...checkRaw(template.raw)];
  if (unreadable.length > 0) return unreadable;
  const module = readModule(sources, { syntax: 'current' });
  if (module.failures.length > 0) return module.failures;

  const files = [...sources, ...fetched];
  const all = certainInstancesOf(files);
  const { whole } = all.root.declarations;
  if (whole.failures.length > 0) return whole.failures;

  const pin = template.layout?.provider_version;
  const isOld = target === coder06 || isBetweenTargets(pin);
  const exactTarget = isBetweenTargets(pin) || isPastTargets(pin) ? undefined : target;
  const found = [
    ...checkDuplicates(whole),
    ...checkBlocks(module, target, pin),
    ...(exactTarget === coder06 ? [] : checkRelease(module, pin ?? providerVersionFor(target), sources)),
    ...checkModuleCalls(all),
    ...checkNames(all),
    ...(isOld ? [] : checkValues(all)),
    ...checkVariableTypes(module),
    ...checkReferences(module, all.root.evaluation.repo, exactTarget),
  ];
  if (!isOld) found.push(...checkDefaults(files, found));
  // Each instance of a block would report the same.
  const distinct = new Map(found.map((one) => [[one.file, one.line, one.column, one.message].join(), one]));
  return Array.from(distinct.values(), (diagnostic) => atValue(diagnostic, template, sources));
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
