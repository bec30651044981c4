import { descendants, type ExpressionNode } from '../hcl/ast.ts';
import type { ModuleBlock } from '../hcl/module.ts';
import { dottedName, referencesOf } from '../hcl/references.ts';
import { argumentsOf, sourceOf, unwrap } from '../hcl/values.ts';
import type { TemplateObject, TemplateValue } from '../template/types.ts';
import { Unknown } from '../template/unknown.ts';
import { isObject } from '../template/values.ts';
import type { Code, Declarations } from './declarations.ts';
import { filesLike, pathInRepo } from './file-functions.ts';
import { templateFileVariables } from './module-instance.ts';
import { repetitionAt } from './repetition.ts';
import { Scope } from './scope.ts';

const maxLocalsFollowed = 20;

/** Code that reads a file: `file`, `templatefile` or a `template_file` data source. */
export interface Reader {
  path: Code;
  isTemplate: boolean;
  /** Terraform 0.11 may have a `vars { … }` block in the data source instead. */
  variables?: Code;
  /** The local whose value the call is. */
  local?: string;
  /** `index` picks one of its instances. */
  dataSource?: { block: ModuleBlock; index?: Code };
}

/** The reader that some code is, or names by way of locals. */
export function readerOf(code: Code, declarations: Declarations): Reader | undefined {
  const { node, file, local } = throughLocals(code, declarations);
  const at = (inner: ExpressionNode): Code => ({ node: inner, file });
  const [read] = argumentsOf(node, 'file') ?? [];
  if (read) return { path: at(read), isTemplate: false, local };
  const [path, variables] = argumentsOf(node, 'templatefile') ?? [];
  if (path) return { path: at(path), isTemplate: true, variables: variables && at(variables), local };

  // `data.template_file.x.rendered`, with any index, splat or `element(…)` around it.
  const [list = node, position] = argumentsOf(node, 'element') ?? [];
  if (!['member', 'index', 'splat'].includes(list.type)) return undefined;
  const [address] = referencesOf(list).map(({ names }) => names.slice(0, 3).join('.'));
  const block = address?.startsWith('data.template_file.') ? declarations.block(address) : undefined;
  const template = block && declarations.argument(block, 'template');
  const text = template && throughLocals(template, declarations);
  const [templatePath] = (text && argumentsOf(text.node, 'file')) ?? [];
  if (!block || !text || !templatePath) return undefined;
  const index = position ?? descendants(list).find((inner) => inner.type === 'index')?.key;
  return {
    path: { node: templatePath, file: text.file },
    isTemplate: true,
    variables: declarations.argument(block, 'vars'),
    dataSource: { block, index: index && at(index) },
  };
}

function throughLocals(code: Code, { locals }: Declarations): Code & { local?: string } {
  let current: Code & { local?: string } = { ...code, node: unwrap(code.node) };
  for (let count = 0; count < maxLocalsFollowed; count++) {
    const [first, name = '', more] = dottedName(current.node)?.names ?? [];
    const local = first === 'local' && more === undefined ? locals.get(name) : undefined;
    if (!local) break;
    current = { ...local, node: unwrap(local.node), local: name };
  }
  return current;
}

/** The files that a reader may read in one instance of its block: one, unless a part of the path is unknown. */
export function pathsRead(reader: Reader, scope: Scope): string[] {
  const { evaluation, root } = scope.module;
  const path = readingScope(reader, scope).evaluate(reader.path);
  if (path instanceof Unknown) return filesLike(evaluation, root, path);
  const inRepo = typeof path === 'string' ? pathInRepo(root, path) : undefined;
  return inRepo === undefined ? [] : [inRepo];
}

/** What a reader gives its template in one instance of its block: an object, or an unknown one. */
export function variablesPassed(reader: Reader, scope: Scope): TemplateValue {
  const { dataSource, variables } = reader;
  const passed = dataSource
    ? templateFileVariables(readingScope(reader, scope))
    : variables
      ? scope.evaluateByEntry(variables)
      : {};
  if (scope.exists !== 'no' || !isObject(passed)) return passed;
  // A block is often switched off by a null, which its template would refuse.
  return Object.fromEntries(
    Object.entries(passed).map(([name, value]) => [name, value ?? scope.module.evaluation.unknown(name)]),
  );
}

function readingScope({ dataSource }: Reader, scope: Scope): Scope {
  if (!dataSource) return scope;
  const { module } = scope;
  const index = dataSource.index && scope.evaluate(dataSource.index);
  const repetitions = module.repetitionsOf(dataSource.block);
  if (typeof index === 'string' || typeof index === 'number') {
    const key =
      repetitions.by === 'count'
        ? Number(index) % (repetitions.unknown ? Infinity : repetitions.all.length) || 0
        : index;
    return new Scope(module, dataSource.block, repetitionAt(repetitions, key));
  }
  const instances = module.instancesOf(dataSource.block);
  return instances.find(({ key }) => key === scope.key) ?? instances[0] ?? scope;
}

/** What a template that stands inside the code refers to, and what its calls that read files give, by their source. */
export function inlineInputs(
  { node, file }: Code,
  scope: Scope,
): { variables: TemplateObject; calls: TemplateObject } {
  const variables: TemplateObject = Object.create(null);
  for (const { names } of referencesOf(node)) {
    const prefix = names.slice(0, scope.lengthOfName(names));
    // Terraform refuses a bare name, such as the shell's `${HOME}`.
    if (prefix.length < scope.lengthOfName(names)) continue;
    let holder = variables;
    for (const name of prefix.slice(0, -1)) {
      holder[name] ??= Object.create(null);
      holder = holder[name] as TemplateObject;
    }
    holder[prefix.at(-1) ?? ''] = scope.resolve(prefix) ?? null;
  }
  const calls = descendants(node, (inner) => !readsFiles(inner))
    .filter(readsFiles)
    .map((call) => [sourceOf(call, file), scope.evaluate({ node: call, file })]);
  return { variables, calls: Object.fromEntries(calls) };
}

export function readsFiles(node: { type: string; name?: string }): node is ExpressionNode & { type: 'call' } {
  return node.type === 'call' && /^(template)?file/.test(node.name ?? '');
}
