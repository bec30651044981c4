import type { Diagnostic } from '../diagnostic.ts';
import type { ModuleBlock } from '../hcl/module.ts';
import { findBlocks } from '../hcl/values.ts';
import type { FunctionTable } from '../template/functions/define.ts';
import type { TemplateObject, TemplateValue } from '../template/types.ts';
import { dependingOn, stepTo, Unknown } from '../template/unknown.ts';
import { asText, own } from '../template/values.ts';
import { cleanPath } from '../unix-path.ts';
import { attributesOf, type Code, type Declarations } from './declarations.ts';
import type { Evaluation, Memos } from './evaluation.ts';
import { moduleFunctions, renderText } from './file-functions.ts';
import { anyRepetition, type Repetitions, repetitionsOf } from './repetition.ts';
import { calledFolder, localSource } from './repo.ts';
import { Scope } from './scope.ts';
import { asSampleOf, convert, readType } from './types.ts';
import { type Assignments, readAssignments } from './variable-files.ts';

/** A module with its variables set: by one instance of a `module` block or, for a root module, by its files. */
export class ModuleInstance {
  readonly evaluation: Evaluation;
  readonly folder: string;
  readonly declarations: Declarations;
  readonly call?: Scope;
  /** The root module's folder, where relative paths start. */
  readonly root: string;
  readonly functions: FunctionTable;
  readonly top = new Scope(this);
  /** `path.module` */
  private readonly path: string;
  private readonly values: Memos<TemplateValue> = new Map();
  private readonly repetitions: Memos<Repetitions> = new Map();
  private readonly children: Memos<ModuleInstance[]> = new Map();
  private assignments?: Assignments;

  constructor(evaluation: Evaluation, folder: string, call?: Scope) {
    this.evaluation = evaluation;
    this.folder = folder;
    this.declarations = evaluation.repo.declarations(folder);
    this.call = call;
    this.root = call?.module.root ?? folder;
    this.functions = call?.module.functions ?? moduleFunctions(evaluation, folder);
    const source = call?.block && localSource(call.block);
    this.path = cleanPath(source ? `${call.module.path}/${source}` : `./${folder.slice(this.root.length)}`);
    for (const { path } of this.declarations.whole.files) evaluation.noteRead(path);
  }

  repetitionsOf(block: ModuleBlock): Repetitions {
    const inCycle = (): Repetitions => ({ all: [{}], unknown: cycle(block.labels.join('.'), block) });
    return this.evaluation.remember(this.repetitions, block, () => repetitionsOf(block, this.top), inCycle);
  }

  /** A block's instances. One that is switched off gets one all the same, so that it can be previewed. */
  instancesOf(block: ModuleBlock): Scope[] {
    const repetitions = this.repetitionsOf(block);
    const all = repetitions.all.length > 0 ? repetitions.all : [anyRepetition(repetitions, this.top)];
    return all.map((repetition) => new Scope(this, block, repetition));
  }

  /** What one of this module's `module` blocks makes, where its code is at hand and doesn't lead back here. */
  calledBy(block: ModuleBlock): ModuleInstance[] {
    const call = (): ModuleInstance[] => {
      const folder = calledFolder(block) ?? this.remoteFolder(block);
      if (folder === undefined || this.isWithin(folder)) return [];
      if (this.evaluation.repo.declarations(folder).whole.files.length === 0) return [];
      const { all } = this.repetitionsOf(block);
      return all.map(
        (repetition) => new ModuleInstance(this.evaluation, folder, new Scope(this, block, repetition)),
      );
    };
    return this.evaluation.remember(this.children, block, call, () => []);
  }

  /** The value of a name such as `var.region`. What isn't declared is unknown, as some of the module's files may be missing. */
  resolve(names: readonly string[]): TemplateValue {
    const [first, name = ''] = names;
    const address = names.join('.');
    if (first === 'path' && name === 'module') return this.path;
    if (first === 'path') return name === 'root' ? '.' : this.evaluation.unknown(address, '.');
    if (address === 'terraform.workspace') return this.evaluation.unknown(address, 'default');

    const isSampled = first === 'local' || (first === 'var' && !this.call?.module.declares(address));
    const sample = isSampled ? own(this.evaluation.samples, address) : undefined;
    const local = first === 'local' ? this.declarations.locals.get(name) : undefined;
    if (local) return sample ?? this.once(address, local, () => this.top.evaluate(local, address));
    const block = this.declarations.block(address);
    if (!block || first === 'output') return this.evaluation.unknown(address);
    return this.once(address, block, () =>
      first === 'var' ? this.variable(address, block, sample) : this.blockValue(address, block),
    );
  }

  output(name: string): TemplateValue | undefined {
    const address = `output.${name}`;
    const block = this.declarations.block(address);
    const code = block && this.declarations.argument(block, 'value');
    return code && this.once(address, code, () => this.top.evaluate(code));
  }

  private remoteFolder(call: ModuleBlock): string | undefined {
    const { repo, options } = this.evaluation;
    const fetched = repo.fetchedFor(call, this.root, this.keyOf(call));
    return fetched ? this.root + fetched.folder : options.standInFor?.(call);
  }

  private keyOf({ labels: [label = ''] }: ModuleBlock): string {
    return this.call?.block ? `${this.call.module.keyOf(this.call.block)}.${label}` : label;
  }

  private once(address: string, at: Code | ModuleBlock, compute: () => TemplateValue): TemplateValue {
    return this.evaluation.remember(this.values, address, compute, () => cycle(address, at));
  }

  /** A sample is for the outermost variable of its name, as callers often pass one on changed. */
  private declares(address: string): boolean {
    return this.declarations.block(address) !== undefined || (this.call?.module.declares(address) ?? false);
  }

  private isWithin(folder: string): boolean {
    return folder === this.folder || (this.call?.module.isWithin(folder) ?? false);
  }

  private variable(address: string, block: ModuleBlock, sample: TemplateValue | undefined): TemplateValue {
    const [name = ''] = block.labels;
    const declaration = new Scope(this, block);
    const typeCode = declaration.code('type');
    const type = readType(typeCode?.node, (node) =>
      this.top.evaluate({ node, file: typeCode?.file ?? block.file }),
    );
    const given = sample === undefined ? this.given(name, address) : { value: asSampleOf(type, sample) };
    const usesDefault = !given || (given.value === null && declaration.argument('nullable') === false);
    const value = usesDefault ? declaration.argument('default') : given.value;
    const code = (usesDefault ? declaration.code('default') : given.code) ?? typeCode;
    const typed = (): TemplateValue =>
      convert(value === undefined ? Unknown.named(address) : value, type, this.evaluation.samples);
    return code ? this.top.guarded(code, address, typed) : typed();
  }

  /** What the caller or a `.tfvars` file gives a variable. */
  private given(name: string, address: string): { value: TemplateValue; code?: Code } | undefined {
    if (this.call) {
      const code = this.call.code(name);
      return code && { value: this.call.evaluate(code), code };
    }
    if (this.evaluation.options.hasOpenVariables) return { value: Unknown.named(address) };
    const files = this.evaluation.repo.variableFiles(this.folder);
    for (const { path } of files) this.evaluation.noteRead(path);
    this.assignments ??= readAssignments(files);
    const { values, failure = this.evaluation.repo.brokenCallOf(this.folder) } = this.assignments;
    if (failure?.file) this.evaluation.noteRead(failure.file);
    if (failure)
      return { value: new Unknown({ name: address, causes: [{ name: address, problem: failure }] }) };
    const assigned = values.get(name);
    return assigned && 'code' in assigned
      ? { ...assigned, value: this.top.evaluate(assigned.code, address) }
      : assigned;
  }

  /** A resource, data source or module call: one value, or a list or an object of them. */
  private blockValue(address: string, block: ModuleBlock): TemplateValue {
    const { by, all, unknown } = this.repetitionsOf(block);
    const called = block.name === 'module' ? this.calledBy(block) : [];
    const values = all.map((repetition, at) => {
      const { key } = repetition;
      const value =
        called[at]?.outputs() ?? this.evaluation.unknown(key === undefined ? address : address + stepTo(key));
      const attributes = this.provided(new Scope(this, block, repetition));
      return attributes && value instanceof Unknown ? new Unknown({ ...value, attributes }) : value;
    });
    const whole =
      by === 'count'
        ? values
        : by
          ? Object.fromEntries(all.map(({ key }, at) => [key, values[at]]))
          : values[0];
    return unknown ? dependingOn(unknown, whole) : whole;
  }

  /** Each is worked out when it is read, as two modules may use each other's outputs without a cycle. */
  private outputs(): TemplateObject {
    const outputs: TemplateObject = {};
    for (const name of this.declarations.outputNames) {
      Object.defineProperty(outputs, name, { enumerable: true, get: () => this.output(name) ?? null });
    }
    return outputs;
  }

  private provided(instance: Scope): TemplateObject | undefined {
    const template = instance.block?.labels[0] === 'template_file' ? instance.code('template') : undefined;
    if (!template) return this.evaluation.options.provide?.(instance);
    const name = `data.template_file.${instance.block?.labels[1]}`;
    const rendered = instance.guarded(template, `${name}.rendered`, () => {
      const text = instance.evaluate(template);
      if (text instanceof Unknown) return dependingOn(text);
      return renderText(this.evaluation, name, asText(text), templateFileVariables(instance));
    });
    return { rendered };
  }
}

/** `template_file` passes every value as text. Terraform 0.11 also takes `vars { … }`, without the equals sign. */
export function templateFileVariables(instance: Scope): TemplateValue {
  const { block } = instance;
  const [nested] = block ? findBlocks(block, 'vars') : [];
  const vars = instance.code('vars');
  const passed =
    block && nested
      ? Object.fromEntries(
          attributesOf(nested).map(({ name, value }) => [
            name,
            instance.evaluate({ node: value, file: block.file }),
          ]),
        )
      : vars && instance.evaluateByEntry(vars);
  if (passed instanceof Unknown) return passed;
  const asPassed = (value: TemplateValue): TemplateValue =>
    typeof value === 'number' || typeof value === 'boolean' ? String(value) : value;
  return Object.fromEntries(Object.entries(passed ?? {}).map(([name, value]) => [name, asPassed(value)]));
}

function cycle(name: string, at: Code | ModuleBlock): Unknown {
  const problem: Diagnostic = {
    severity: 'error',
    code: 'terraform-cycle',
    message: `\`${name}\` depends on itself, so Terraform can't work it out.`,
    ...at.file.place(('node' in at ? at.node : at).from),
  };
  return new Unknown({ name, causes: [{ name, problem }] });
}
