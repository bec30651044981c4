import { type Diagnostic, hasErrors } from '../../formats/diagnostic.ts';
import { freeVariables, renderTemplate } from '../../formats/template/render.ts';
import type { TemplateProblem } from '../../formats/template/types.ts';
import { own } from '../../formats/template/values.ts';
import type { Field } from '../../schemas/field.ts';
import type { Resource } from '../../schemas/resource.ts';
import type { EvaluatedInstance } from '../../schemas/templating/evaluated.ts';
import type { TemplateValues } from '../../schemas/templating/template.ts';
import type { RenderedFile } from '../renderer.ts';
import { type Expansion, expansionOf } from './expansion.ts';
import { acrossNodes, nodesOf } from './nodes.ts';
import { placeholderIn } from './placeholder-shapes.ts';
import { scopesOf } from './scope.ts';

export interface NodeTexts {
  /** Unset where there is only one machine. */
  node?: string;
  /** One for each source. Unset where any of them can't be rendered. */
  texts?: Expansion[];
  instance?: EvaluatedInstance;
}

export interface ExpandOptions {
  isTemplate?(source: RenderedFile): boolean;
  /** The form of a source's config, which shapes the placeholders in it. */
  configOf(source: RenderedFile): Field;
}

/** Renders the sources once for each node or instance. While the template switch is off, they stand as they are. */
export function expandSources(
  sources: readonly RenderedFile[],
  { values: { template = {} }, evaluated, secrets }: Resource<{ template?: TemplateValues }>,
  { isTemplate = () => true, configOf }: ExpandOptions,
): { nodes: NodeTexts[]; diagnostics: Diagnostic[] } {
  // Running into a limit is slow, so the nodes after the first to do so aren't tried.
  let isOverLimit = false;
  const results = scopesOf(template, evaluated, secrets).map(
    ({ node, variablesOf, samples, instance, diagnostics }) => {
      const texts = sources.map((source) => {
        const { path, text } = source;
        if (!template.enabled || !isTemplate(source)) return expansionOf(source);
        if (isOverLimit) return undefined;
        const variables = variablesOf(path, () => freeVariables(text));
        const standIns = { ...own(instance?.templates ?? {}, path)?.calls, ...samples };
        const rendered = renderTemplate(
          text,
          variables,
          standIns,
          'current',
          placeholderIn(configOf(source)),
        );
        isOverLimit = rendered.problems.some(({ code }) => code === 'template-limit');
        diagnostics.push(...rendered.problems.map((problem) => explain(problem, source, template)));
        return rendered.text === undefined ? undefined : expansionOf(source, rendered);
      });
      const isWhole = texts.every((text) => text !== undefined);
      return { node, instance, texts: isWhole && !hasErrors(diagnostics) ? texts : undefined, diagnostics };
    },
  );
  const isCut = evaluated?.isCut && results.length > 1 && nodesOf(template).length === 0;
  const message = `Terraform makes more instances of this than the ${results.length} that are previewed.`;
  const cut: Diagnostic[] = isCut
    ? [{ severity: 'advice', code: 'instance-limit', message, path: ['template'] }]
    : [];
  return {
    nodes: results.map(({ node, texts, instance }) => ({ node, texts, instance })),
    diagnostics: [...acrossNodes(results), ...cut],
  };
}

function explain(problem: TemplateProblem, source: RenderedFile, template: TemplateValues): Diagnostic {
  const { code, message, line, column, expression } = problem;
  const found: Diagnostic = { severity: 'error', code, message, file: source.path, line, column };
  if (expression === undefined) return found;
  const row = template.samples?.findIndex(({ key }) => key === expression) ?? -1;
  if (row < 0)
    return { ...found, ...undeclared(expression, problem, source, template.variables?.length ?? 0) };
  // Its row says that Terraform has the value, so nothing is wrong with the files; only the preview is missing.
  return {
    ...found,
    severity: 'advice',
    code: 'needs-sample',
    message: `Only Terraform knows the value of \`${expression}\`. Give it a sample to see the result.`,
    path: ['template', 'samples', row, 'value'],
  };
}

/** A name in capitals is taken for the shell's or systemd's, and any other for the template's. */
function undeclared(
  name: string,
  { from }: TemplateProblem,
  { path: file, text }: RenderedFile,
  count: number,
): Pick<Diagnostic, 'message' | 'fix'> {
  const message = `There is no template variable \`${name}\`. Add it, or write \`$\${${name}}\` to leave it to the machine.`;
  if (name === name.toUpperCase() && text.startsWith('${', from - 2)) {
    const textEdits = [{ file, from: from - 2, to: from - 2, insert: '$' }];
    return { message, fix: { title: `Write $\${${name}}`, textEdits } };
  }
  const edits = [{ path: ['template', 'variables', count], value: { name } }];
  return { message, fix: { title: `Add the variable ${name}`, edits } };
}
