import type { Diagnostic } from '../../../formats/diagnostic.ts';
import { isObject } from '../../../formats/template/values.ts';
import type { SourceValues } from '../../../schemas/ignition/source.ts';
import { terraform011Targets } from '../../../schemas/ignition/targets.ts';
import { badExpressions } from '../../bad-expressions.ts';
import type { RenderedFile } from '../../renderer.ts';
import { nodesOf } from '../../templating/nodes.ts';
import { scopesOf } from '../../templating/scope.ts';
import {
  badTemplateValues,
  codeIn,
  incompleteInstance,
  strayEach,
} from '../../templating/terraform-problems.ts';
import { labelFor, usesTemplateFile } from './ct-config.ts';
import { type IgnitionResource, isWrapped, partsOf } from './parts.ts';

/** What Terraform would refuse in the code, before the provider ever sees the config. */
export function terraformProblems(
  resource: IgnitionResource,
  sources: readonly RenderedFile[],
): Diagnostic[] {
  const { target, values } = resource;
  const code = codeIn(sources);
  const syntax = terraform011Targets.includes(target) ? '0.11' : 'current';
  const inTemplate = badTemplateValues(resource, syntax);
  if (!code) return inTemplate;
  return [
    ...inTemplate,
    ...badExpressions(valuesInCode(resource), syntax),
    // Terraform renders no template for Butane.
    ...(target === 'butane' ? [] : strayEach(values.template, code)),
    ...valuesThatAreNotText(resource),
    ...(syntax === '0.11' ? nodesWithOneLabel(resource, sources) : []),
    ...incompleteInstance(values.terraform?.instance, code),
    ...instanceOfManifest(resource),
  ];
}

/** The values that are written as arguments. Some fields hold their code as plain text. */
function valuesInCode({ values }: IgnitionResource): unknown {
  const {
    platform,
    strict,
    pretty_print,
    expression,
    moreVariables,
    snippets = [],
    terraform: { instance, moreSnippets } = {},
  } = values;
  const asCode = (source: SourceValues): object => ({
    expression: { expr: source.expression },
    moreVariables: { expr: source.moreVariables },
  });
  return {
    platform,
    strict,
    pretty_print,
    ...asCode({ expression, moreVariables }),
    snippets: snippets.map(asCode),
    terraform: { instance, moreSnippets: { expr: moreSnippets } },
  };
}

function instanceOfManifest(resource: IgnitionResource): Diagnostic[] {
  if (!resource.values.terraform?.instance || !isWrapped(resource)) return [];
  const message =
    "An instance can't boot from a MachineConfig. Give it raw Ignition, or leave the instance out.";
  const fix = { title: 'Give it raw Ignition', edits: [{ path: ['raw'], value: true }] };
  return [{ severity: 'error', code: 'wrapped-user-data', message, path: ['terraform', 'instance'], fix }];
}

function valuesThatAreNotText(resource: IgnitionResource): Diagnostic[] {
  const { template } = resource.values;
  const templates = partsOf(resource).filter(({ isTemplate }) => isTemplate);
  if (!template || templates.length === 0 || !templates.every((part) => usesTemplateFile(resource, part)))
    return [];
  const given = scopesOf(template, resource.evaluated).flatMap(({ variablesOf }) =>
    templates.map(({ file }) => variablesOf(file, () => [])),
  );
  return (template.variables ?? []).flatMap(({ name = '' }, index): Diagnostic[] => {
    const isCollection = given.some(({ [name]: value = null }) => Array.isArray(value) || isObject(value));
    const message = `\`template_file\` takes only text, and ${name} is a list or a map. Pass it through \`jsonencode\` or \`join\`.`;
    const path = ['template', 'variables', index, 'value'];
    return isCollection ? [{ severity: 'error', code: 'template-file-value', message, path }] : [];
  });
}

/** Without `for_each`, each node has blocks of its own, and a label has fewer characters than a name. */
function nodesWithOneLabel(resource: IgnitionResource, sources: readonly RenderedFile[]): Diagnostic[] {
  const owners = new Map<string, string>();
  return nodesOf(resource.values.template).flatMap((node): Diagnostic[] => {
    const label = labelFor(resource, node);
    const other = owners.get(label);
    owners.set(label, node.name);
    if (!other) return [];
    const message = `This node and ${other} would both be called ${label} in Terraform. Rename one.`;
    const file = sources.find(({ language, text }) => language === 'hcl' && text.includes(label))?.path;
    return [{ severity: 'error', code: 'duplicate-label', message, file, path: [...node.field, 'name'] }];
  });
}
