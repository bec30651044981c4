import { type Module, readModule } from '../../formats/hcl/module.ts';
import { inlineInputs } from '../../formats/terraform/readers.ts';
import { repoOf } from '../../formats/terraform/repo.ts';
import { type CloudInit, configNameOf } from '../../renderers/cloud-init/files.ts';
import {
  findInline,
  type InlineConfig,
  inCode,
  inlineConfigsIn,
} from '../../renderers/cloud-init/heredocs.ts';
import { type CloudInitValues, cloudInitTarget } from '../../schemas/cloud-init/definition.ts';
import { isCloud } from '../../schemas/templating/clouds.ts';
import type { Evaluation, InputFile } from '../importer.ts';
import { type Outcome, relativeTo } from '../outcome.ts';
import { evaluateBlock } from '../templating/evaluate.ts';
import { cloudOf } from '../templating/machines.ts';
import { modulesWith } from '../templating/readers.ts';
import { inArchive } from './archive.ts';
import { readConfig } from './read-config.ts';

const heredocConfig = /<<-?[\w-]+\s+#cloud-config\s|text\/cloud-config"[^}]*<<|<<[^}]*text\/cloud-config"/;

export function mayHoldConfig(code: string): boolean {
  return heredocConfig.test(code) && !/^\s*coreos *:/m.test(code);
}

export function discoverInline(files: readonly InputFile[]): Outcome<CloudInitValues>[] {
  return modulesWith(files, /#cloud-config|text\/cloud-config/).flatMap((module) => [
    ...module.failures
      .filter(({ file = '' }) => mayHoldConfig(repoOf(files).file(file)?.text ?? ''))
      .map((failure) => ({ failure })),
    ...module.files.flatMap(inlineConfigsIn).map((config) => fromHeredoc(config, module)),
  ]);
}

export function rereadInline(files: readonly InputFile[], { values }: CloudInit): Outcome<CloudInitValues> {
  const { file = '', block } = values.inline ?? {};
  const module = readModule(files);
  const failure = module.failures.find((fault) => fault.file === file);
  if (failure) return { failure };
  const config = findInline(values, repoOf(files).file(file)?.text ?? '');
  const message = `No heredoc in ${block} starts with #cloud-config.`;
  return config
    ? fromHeredoc(config, module, values)
    : { failure: { severity: 'error', code: 'unread', message, file } };
}

export function evaluateInline(
  { values }: CloudInit,
  files: readonly InputFile[],
  root: string,
): Evaluation | undefined {
  const config = findInline(values, repoOf(files).file(root + values.inline?.file)?.text ?? '', root);
  if (!config) return undefined;
  const { block, node } = config;
  return evaluateBlock(files, root, values.template, {
    block,
    inputsIn: (scope) => ({
      templates: { [configNameOf(values)]: inlineInputs({ node, file: block.file }, scope) },
    }),
  });
}

function fromHeredoc(
  { address, block, node, heredoc }: InlineConfig,
  module: Module,
  previous?: CloudInitValues,
): Outcome<CloudInitValues> {
  const { path } = block.file;
  const reading = readConfig(path, heredoc.text, true, previous);
  if (reading.failure) return { failure: inCode(reading.failure, path, heredoc) };
  const kept = reading.kept.map((part) => ({
    ...part,
    line: heredoc.positionInCode({ line: part.line ?? 1 }).line,
  }));
  const cloud = cloudOf(module);
  const values = {
    ...reading.values,
    template: { enabled: true },
    inline: { file: path.slice(module.folder.length), block: address },
    ...(isCloud(cloud) && { cloud }),
  };
  return {
    found: {
      name: address.replace(/^(data\.)?[^.]*\./, ''),
      target: cloudInitTarget,
      values: inArchive(values, block, node),
      summary: `Read a cloud-init config in a heredoc of ${address}.`,
      ...relativeTo(module.folder, { sources: module.files.map((file) => file.path), kept }),
    },
  };
}
