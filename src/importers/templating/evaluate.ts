import { folderOf } from '../../formats/file-path.ts';
import type { ModuleBlock } from '../../formats/hcl/module.ts';
import { evaluationOf, maxInstances } from '../../formats/terraform/evaluation.ts';
import { inlineInputs, pathsRead, variablesPassed } from '../../formats/terraform/readers.ts';
import { repetitionAt } from '../../formats/terraform/repetition.ts';
import { repoOf } from '../../formats/terraform/repo.ts';
import { Scope } from '../../formats/terraform/scope.ts';
import { samplesOf } from '../../renderers/templating/scope.ts';
import type { EvaluatedInstance, TemplateInputs } from '../../schemas/templating/evaluated.ts';
import type { TemplateValues } from '../../schemas/templating/template.ts';
import type { Evaluation, InputFile } from '../importer.ts';
import type { Content } from './contents.ts';

/** The block that reads a resource's configs. */
export interface Previewed {
  block: ModuleBlock;
  /** The resource is for the instances that read this file, where the block's instances read several. */
  main?: { content: Content; path: string; eachKey?: string };
  inputsIn(instance: Scope): Pick<EvaluatedInstance, 'templates' | 'texts'>;
}

/** Evaluates each instance of a block, in each call of its module. */
export function evaluateBlock(
  files: readonly InputFile[],
  root: string,
  template: TemplateValues | undefined,
  { block, main, inputsIn }: Previewed,
): Evaluation {
  const evaluation = evaluationOf(repoOf(files), samplesOf(template));
  const { answer, files: context } = evaluation.ask(() => {
    const all: Scope[] = [];
    for (const module of evaluation.instancesOf(folderOf(block.file.path))) {
      if (all.length > maxInstances) break;
      const key = main?.eachKey;
      if (key !== undefined)
        all.push(new Scope(module, block, repetitionAt(module.repetitionsOf(block), key)));
      else all.push(...thoseReading(main, module.instancesOf(block)).slice(0, maxInstances + 1));
    }
    const scopes = all.slice(0, maxInstances);
    const names = namesOf(scopes, block.labels.at(-1) ?? 'machine');
    const instances = scopes.map((scope, at) => ({
      name: names[at] ?? '',
      key: scope.key,
      ...inputsIn(scope),
    }));
    return { instances, ...(all.length > maxInstances && { isCut: true }) };
  });
  return { evaluated: { ...answer, root }, context };
}

export function templateInputs({ reader, code }: Content, scope: Scope): TemplateInputs {
  return reader ? { variables: variablesPassed(reader, scope) } : inlineInputs(code, scope);
}

function thoseReading(main: Previewed['main'], instances: Scope[]): Scope[] {
  const reader = main?.content.reader;
  if (!reader || main.content.candidates.length < 2) return instances;
  const reading = instances.filter((scope) => pathsRead(reader, scope).includes(main.path));
  return reading.length > 0 ? reading : instances.slice(0, 1);
}

/** Such as `prod-workers-0`: the block's label and key, after the root modules and the calls that differ. */
function namesOf(scopes: readonly Scope[], label: string): string[] {
  const callsOf = ({ module: { call, folder } }: Scope): string[] =>
    call
      ? [...callsOf(call), call.block?.labels[0] ?? '', String(call.key ?? '')]
      : [folder.split('/').at(-2) ?? ''];
  const chains = scopes.map(callsOf);
  const differs = (step: string, at: number): boolean => chains.some((chain) => chain[at] !== step);
  const taken = new Set<string>();
  return scopes.map(({ key = '' }, index) => {
    const steps = [...(chains[index] ?? []).filter(differs), label, String(key)].filter(Boolean);
    const plain = steps
      .join('-')
      .replace(/[^\w.-]+/g, '-')
      .replace(/^[.-]+/, '')
      .slice(0, 100);
    let name = plain;
    // Names that differ only in case are one file on macOS and Windows.
    for (let count = 2; taken.has(name.toLowerCase()); count++) name = `${plain}-${count}`;
    taken.add(name.toLowerCase());
    return name;
  });
}
