import type { CallNode, ExpressionNode, ForNode, HclSource, LoopHeader, TemplatePart } from '../hcl/ast.ts';
import { dottedName } from '../hcl/references.ts';
import { sourceOf } from '../hcl/values.ts';
import type { Range } from '../spans.ts';
import { Budget, faultSteps } from './budget.ts';
import { binding, type Environment, type Scope } from './environment.ts';
import { Fault, invalid, missingVariable, unsupported } from './faults.ts';
import { anyValue, type Converter } from './functions/define.ts';
import { functions } from './functions/table.ts';
import { Guesses } from './guesses.ts';
import { applyOperator } from './operators.ts';
import { printString } from './print.ts';
import type { TemplateValue } from './types.ts';
import { dependingOn, Unknown, unknownIn } from './unknown.ts';
import {
  asList,
  asText,
  isObject,
  kindOf,
  loopEntries,
  own,
  toArray,
  toBoolean,
  toNumber,
  unify,
} from './values.ts';

/** Stands for a splat's current element; no variable can have this name. */
const splatElement = '*';

export class Evaluator {
  private readonly source: HclSource;
  private readonly environment: Environment;
  readonly budget: Budget;
  readonly guesses: Guesses;

  constructor(source: HclSource, environment: Environment) {
    this.source = source;
    this.environment = environment;
    this.budget = environment.budget ?? new Budget();
    this.guesses = new Guesses(this.budget);
  }

  sampleFor({ from, to }: Range): TemplateValue | undefined {
    return own(this.environment.samples ?? {}, this.source.text.slice(from, to));
  }

  evaluate(node: ExpressionNode, scope?: Scope): TemplateValue {
    return this.blaming(node, () => this.compute(node, scope));
  }

  /** For what is inserted into text: a value that can't be is this node's fault. */
  evaluateAsText(node: ExpressionNode, scope?: Scope): TemplateValue {
    return this.blaming(node, () => {
      const value = this.compute(node, scope);
      return value instanceof Unknown ? value : asText(value);
    });
  }

  /** Ties a fault to `node`, unless the user has a sample for it. What rests on a guess comes out unknown. */
  private blaming(node: ExpressionNode, compute: () => TemplateValue): TemplateValue {
    const outer = this.guesses.unknown;
    this.guesses.unknown = undefined;
    try {
      this.budget.enter();
      const value = compute();
      return this.sampled(node, this.guesses.unknown ? dependingOn(this.guesses.unknown, value) : value);
    } catch (fault) {
      if (!(fault instanceof Fault)) throw fault;
      return this.recover(node, fault);
    } finally {
      this.budget.leave();
      this.guesses.unknown = outer;
    }
  }

  private recover(node: ExpressionNode, fault: Fault): TemplateValue {
    const sample = fault.wantsSample ? this.sampleFor(node) : undefined;
    const isUnsupported = fault.code === 'template-function';
    // The fault may be the guess's, and not the code's.
    const guess = isUnsupported || fault.code === 'template-value' ? this.guesses.unknown : undefined;
    if (sample !== undefined || guess || (isUnsupported && this.environment.allowsUnknowns)) {
      this.budget.spend(faultSteps / 4);
      if (sample !== undefined) return sample;
      return guess ? this.sampled(node, dependingOn(guess)) : Unknown.named(sourceOf(node, this.source));
    }
    // One sample for `var.disks[0].size` is easier to give than one for `var`.
    if (!fault.range || (fault.wantsSample && 'object' in node && node.object === fault.range))
      fault.range = node;
    throw fault;
  }

  private sampled(node: ExpressionNode, value: TemplateValue): TemplateValue {
    if (!(value instanceof Unknown)) return value;
    const byName = value.isSource ? own(this.environment.samples ?? {}, value.name) : undefined;
    const sample = byName === undefined ? this.sampleFor(node) : byName;
    return sample === undefined ? value : sample;
  }

  private evaluateAs<Type>(converter: Converter<Type>, node: ExpressionNode, scope?: Scope): Type {
    return converter(this.guesses.assume(this.evaluate(node, scope), converter));
  }

  private compute(node: ExpressionNode, scope?: Scope): TemplateValue {
    const evaluate = (child: ExpressionNode): TemplateValue => this.evaluate(child, scope);
    switch (node.type) {
      case 'literal':
        return node.value;
      case 'group':
        return evaluate(node.inner);
      case 'variable':
      case 'member':
        return this.reference(node, scope);
      case 'element':
        return this.variable(splatElement, scope);
      case 'index':
        return this.guesses.partOf(evaluate(node.object), evaluate(node.key));
      case 'splat':
        return this.splat(evaluate(node.object), node.each, scope);
      case 'list':
        return node.items.map(evaluate);
      case 'object':
        return Object.fromEntries(
          node.entries.map(({ key, value }) => [this.evaluateAs(asText, key, scope), evaluate(value)]),
        );
      case 'template':
        return this.string(node.parts, scope);
      case 'call':
        return this.call(node, scope);
      case 'for':
        return this.comprehend(node, scope);
      case 'unary':
        return node.operator === '!'
          ? !this.evaluateAs(toBoolean, node.operand, scope)
          : -this.evaluateAs(toNumber, node.operand, scope);
      case 'binary':
        return this.binary(node, scope);
      case 'conditional':
        return this.evaluateAs(toBoolean, node.condition, scope)
          ? this.choose(node.yes, node.no, scope)
          : this.choose(node.no, node.yes, scope);
    }
  }

  private reference(node: ExpressionNode & { type: 'variable' | 'member' }, scope?: Scope): TemplateValue {
    const { resolve } = this.environment;
    const names = resolve && dottedName(node)?.names;
    const resolved = names && !binding(names[0], scope) ? resolve(names) : undefined;
    if (resolved !== undefined) return resolved;
    return node.type === 'variable'
      ? this.variable(node.name, scope)
      : this.guesses.partOf(this.evaluate(node.object, scope), node.name);
  }

  private variable(name: string, scope?: Scope): TemplateValue {
    const bound = binding(name, scope);
    const value = bound ? bound.value : own(this.environment.variables ?? {}, name);
    if (value === undefined) throw missingVariable(name);
    return value;
  }

  private splat(collection: TemplateValue, each: ExpressionNode, outer?: Scope): TemplateValue {
    const source = this.guesses.assume(collection, (value) => value);
    if (source === null) return [];
    const elements = Array.isArray(source) ? source : [source];
    const results = elements.map((value) => this.evaluate(each, { name: splatElement, value, outer }));
    return kindOf(elements) === 'tuple' ? results : asList(results);
  }

  private string(parts: readonly TemplatePart[], scope?: Scope): TemplateValue {
    const [only, second] = parts;
    if (only?.type === 'interpolation' && !second) return this.evaluate(only.expression, scope);
    return printString(this, parts, scope);
  }

  private binary(
    { operator, left, right }: ExpressionNode & { type: 'binary' },
    scope?: Scope,
  ): TemplateValue {
    if (operator === '&&' || operator === '||') return this.logic(operator === '||', left, right, scope);
    const isComparison = operator === '==' || operator === '!=';
    const [a, b] = [this.evaluate(left, scope), this.evaluate(right, scope)];
    if (isComparison) this.budget.spendOn([a, b]);
    const converter = isComparison ? anyValue : toNumber;
    return applyOperator(
      operator,
      this.guesses.assumeWhole(a, converter),
      this.guesses.assumeWhole(b, converter),
      this.source.syntax,
    );
  }

  /** Either side can settle the answer, even when the other is in error or unknown. */
  private logic(
    decisive: boolean,
    left: ExpressionNode,
    right: ExpressionNode,
    scope?: Scope,
  ): TemplateValue {
    const read = (side: ExpressionNode): boolean | Unknown => {
      const value = this.evaluate(side, scope);
      return value instanceof Unknown ? value : toBoolean(value);
    };
    const first = this.budget.attempt(() => read(left));
    if (first === decisive) return decisive;
    const second = first instanceof Unknown ? (this.budget.attempt(() => read(right)) ?? first) : read(right);
    if (second === decisive) return decisive;
    const sides = [first ?? read(left), second].map((side) =>
      toBoolean(this.guesses.assume(side, toBoolean)),
    );
    return sides.includes(decisive) ? decisive : !decisive;
  }

  /** The result not taken still has a say in the type: `true ? 1 : "a"` is text. */
  private choose(taken: ExpressionNode, other: ExpressionNode, scope?: Scope): TemplateValue {
    const value = this.evaluate(taken, scope);
    const rival = this.budget.attempt(
      () => this.evaluate(other, scope),
      (fault) => fault.code !== 'template-limit',
    );
    if (rival === undefined) return value;
    this.budget.spendOn([value, rival]);
    const [result = null] = unify([value, rival]);
    return result;
  }

  private call({ name, args, spread }: CallNode, scope?: Scope): TemplateValue {
    if (name === 'try' || name === 'can') {
      for (const arg of args) {
        const value = this.budget.attempt(() => this.evaluate(arg, scope));
        if (value === undefined) continue;
        // An unknown may yet turn out to be an error.
        this.guesses.unknown = unknownIn(value);
        return name === 'try' ? value : true;
      }
      return name === 'try' ? invalid('Every argument of `try` is in error.') : false;
    }
    const callee = own(this.environment.functions ?? {}, name) ?? own(functions, name);
    // In a module the arguments count even so, for the files that they read.
    if (!callee && this.environment.resolve)
      for (const arg of args) this.budget.attempt(() => this.evaluate(arg, scope));
    if (!callee) unsupported(`the function \`${name}\``);
    const values = args.flatMap((arg, index) =>
      spread && index === args.length - 1
        ? this.evaluateAs(toArray, arg, scope)
        : [this.evaluate(arg, scope)],
    );
    this.budget.spendOnCall(name, values);
    try {
      const result = this.guesses.call(callee, values);
      this.budget.spendOn(result);
      return typeof result === 'string' ? result.normalize() : result;
    } catch (fault) {
      if (fault instanceof Fault && fault.code === 'template-value')
        fault.message = `In \`${name}\`: ${fault.message}`;
      throw fault;
    }
  }

  private comprehend(node: ForNode, scope?: Scope): TemplateValue {
    const { key, value, condition, grouped } = node;
    const kept = this.iterate(node, this.evaluate(node.collection, scope), scope).filter(
      (inner) => !condition || this.evaluateAs(toBoolean, condition, inner),
    );
    if (!key) return kept.map((inner) => this.evaluate(value, inner));
    const groups = new Map<string, TemplateValue[]>();
    for (const inner of kept) {
      const name = this.evaluateAs(asText, key, inner);
      const group = groups.get(name) ?? [];
      if (group.length > 0 && !grouped)
        invalid(`Two items give the key \`${name}\`. Put \`...\` after the value to group them.`);
      group.push(this.evaluate(value, inner));
      groups.set(name, group);
    }
    return Object.fromEntries(
      [...groups].map(([name, group]) => [name, grouped ? group : (group[0] ?? null)]),
    );
  }

  /** The scope of each turn of a loop. */
  iterate({ keyName, valueName }: LoopHeader, collection: TemplateValue, outer?: Scope): Scope[] {
    const source = this.guesses.assume(collection, loopEntries);
    const entries = loopEntries(source);
    this.budget.spend(entries.length * (isObject(source) ? 4 : 1));
    const bound = (value: TemplateValue): TemplateValue =>
      collection instanceof Unknown ? dependingOn(collection, value) : value;
    return entries.map(([key, value]) => ({
      name: valueName,
      value: bound(value),
      outer: { name: keyName, value: bound(key), outer },
    }));
  }
}
