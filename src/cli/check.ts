import { type Command, Option } from 'commander';
import {
  type Diagnostic,
  type Effect,
  effects,
  isAtLeast,
  placeText,
  type Severity,
} from '../formats/diagnostic.ts';
import { crossChecks } from '../project/cross-checks.ts';
import type { ExportedProject } from '../project/exported-project.ts';
import { isAutomatic } from '../project/fix-all.ts';
import type { Imported } from '../project/import.ts';
import { kinds } from '../project/kinds/registry.ts';
import { renderResource } from '../project/render.ts';
import { fixBatch } from './fix.ts';
import { formats } from './formats.ts';
import { type Batch, displayed, displayPath, gather } from './gather.ts';
import { isInputError, messageOf, print, report, say } from './io.ts';
import {
  diagnosticsOf,
  inOrder,
  openBatch,
  renderOnDisk,
  renderProject,
  sayUndecided,
} from './open-batch.ts';
import { excludeOption } from './options.ts';

interface Options {
  json?: boolean;
  format: 'text' | keyof typeof formats;
  strict?: boolean;
  failOn?: Effect;
  fix?: boolean;
  exclude?: string[];
}

const rules = [...Object.values(kinds).flatMap(({ adviser }) => adviser?.rules ?? []), ...crossChecks];

export function addCheckCommand(program: Command): void {
  program
    .command('check')
    .description('check configs or projects for errors, and for mistakes that the real tools accept')
    .argument('<paths...>', 'files, folders or project files, or - for standard input')
    .addOption(
      new Option('--format <format>', 'how to print what is found')
        .choices(['text', ...Object.keys(formats)])
        .default('text'),
    )
    .addOption(new Option('--json', 'the same as --format json').conflicts('format'))
    .option('--strict', 'fail on warnings and advice too')
    .addOption(
      new Option('--fail-on <effect>', 'fail on advice with this effect or a worse one').choices(effects),
    )
    .option('--fix', 'apply the fixes that have one right answer, in place')
    .addOption(excludeOption())
    .action(async (paths: string[], options: Options, command: Command) => {
      const { json, strict, failOn, fix } = options;
      if (fix && paths.includes('-'))
        command.error("error: --fix rewrites files, so it can't take standard input.");
      const diagnostics = await checkPaths(paths, options).catch((error: unknown): Diagnostic[] => {
        if (!isInputError(error)) throw error;
        return [{ severity: 'error', code: 'unreadable', message: messageOf(error) }];
      });
      const format = json ? 'json' : options.format;
      if (format !== 'text') print(formats[format](diagnostics, rules));
      if (format === 'text') report(diagnostics);
      if (format === 'text' || format === 'github') say(summaryOf(diagnostics));
      const fails = (found: Diagnostic) =>
        (strict && !found.isRemark) || found.severity === 'error' || (failOn && isAtLeast(found, failOn));
      if (diagnostics.some(fails)) process.exitCode = 1;
    });
}

async function checkPaths(paths: string[], { fix, exclude }: Options): Promise<Diagnostic[]> {
  const diagnostics: Diagnostic[] = [];
  for (const found of await gather(paths, { exclude })) {
    const { batch, failures } = fix ? await fixBatch(found) : { batch: found, failures: [] };
    diagnostics.push(...displayed(batch, [...failures, ...checkBatch(batch)]));
  }
  return inOrder(diagnostics);
}

function checkBatch(batch: Batch): Diagnostic[] {
  const opened = openBatch(batch);
  sayUndecided(batch, opened);
  const onDisk = renderOnDisk(opened);
  // What `render` left in the folder has been checked in its source, where its advice can also be dismissed.
  const derived = new Set(
    onDisk.flatMap(({ rendering }) =>
      rendering.files.flatMap(({ role, text }) => (role === 'derived' ? text.trimEnd() : [])),
    ),
  );
  const texts = new Map(batch.files.map(({ path, text }) => [path, text]));
  const isOutput = (path = ''): boolean => derived.has(texts.get(path)?.trimEnd() ?? '');
  const isPreview = ({ file = '' }: Diagnostic): boolean => /(^|\/)rendered\//.test(file) && isOutput(file);

  const beside = onDisk.flatMap(diagnosticsOf).filter((found) => !isPreview(found));
  return [
    ...opened.faults,
    ...beside,
    ...opened.projects.flatMap((exported) => inProjectFile(batch, exported, beside)),
    ...opened.outputs
      .filter(({ inputs: [path = ''] }) => batch.named.includes(path) || !isOutput(path))
      .flatMap(inOutput),
  ];
}

/** What is wrong in a project file's own text, where the files beside it have another. */
function inProjectFile(batch: Batch, exported: ExportedProject, beside: readonly Diagnostic[]): Diagnostic[] {
  const { path, stored, changed, folderOf } = exported;
  if (changed.length === 0) return [];
  const files = changed.map((file) => displayPath(batch, file)).join(', ');
  say(`${displayPath(batch, path)} differs from ${files}, so both are checked.`);
  const isKnown = ({ file, code, message }: Diagnostic): boolean =>
    !changed.includes(file ?? '') &&
    beside.some((other) => other.file === file && other.code === code && other.message === message);
  return renderProject(stored, folderOf)
    .flatMap(diagnosticsOf)
    .filter((found) => !isKnown(found))
    .map(({ file = '', line, column: _, ...found }) => {
      const place = placeText({ file: file.slice(path.lastIndexOf('/') + 1), line });
      return { ...found, file: path, message: `In ${place}: ${found.message}` };
    });
}

/** Ignition JSON is checked as the source that it stands for, whose lines the user has never seen. */
function inOutput({ resource, inputs: [file] }: Imported): Diagnostic[] {
  return renderResource({ ...resource, isImported: true })
    .diagnostics.map(withJsonMode)
    .map(({ line: _line, column: _column, fix: _fix, ...found }) => ({ ...found, file }));
}

function withJsonMode(found: Diagnostic): Diagnostic {
  const meant = found.code === 'decimal-mode' ? found.fix?.edits?.[0]?.value : undefined;
  if (typeof meant !== 'number') return found;
  return { ...found, message: `${found.message} JSON has no octal, so there that is ${meant}.` };
}

function summaryOf(diagnostics: Diagnostic[]): string {
  if (diagnostics.length === 0) return 'No problems.';
  const count = (severity: Severity): number =>
    diagnostics.filter((found) => found.severity === severity).length;
  const fixable = diagnostics.filter(isAutomatic).length;
  const tally = `Errors: ${count('error')}. Warnings: ${count('warning')}. Advice: ${count('advice')}.`;
  return fixable > 0 ? `${tally} ${fixable} can be fixed with --fix.` : tally;
}
