import { type Command, Option } from 'commander';
import { type Diagnostic, type Effect, effects, isAtLeast, type Severity } from '../formats/diagnostic.ts';
import { crossChecks, renderTogether } from '../project/cross-checks.ts';
import { isAutomatic } from '../project/fix-all.ts';
import { type Imported, importFiles } from '../project/import.ts';
import { kinds } from '../project/kinds/registry.ts';
import { fixBatch } from './fix.ts';
import { formats } from './formats.ts';
import { type Batch, displayPath, faultsOf, gather } from './gather.ts';
import { isInputError, messageOf, print, report, say } from './io.ts';

interface Options {
  json?: boolean;
  format: 'text' | keyof typeof formats;
  strict?: boolean;
  failOn?: Effect;
  fix?: boolean;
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
    .action(async (paths: string[], options: Options, command: Command) => {
      const { json, strict, failOn, fix } = options;
      if (fix && paths.includes('-'))
        command.error("error: --fix rewrites files, so it can't take standard input.");
      const diagnostics = await checkPaths(paths, fix).catch((error: unknown): Diagnostic[] => {
        if (!isInputError(error)) throw error;
        return [{ severity: 'error', code: 'unreadable', message: messageOf(error) }];
      });
      const format = json ? 'json' : options.format;
      if (format !== 'text') print(formats[format](diagnostics, rules));
      if (format === 'text') report(diagnostics);
      if (format === 'text' || format === 'github') say(summaryOf(diagnostics));
      const fails = (found: Diagnostic) =>
        strict || found.severity === 'error' || (failOn && isAtLeast(found, failOn));
      if (diagnostics.some(fails)) process.exitCode = 1;
    });
}

async function checkPaths(paths: string[], fix: boolean | undefined): Promise<Diagnostic[]> {
  const diagnostics: Diagnostic[] = [];
  for (const batch of await gather(paths))
    diagnostics.push(...checkBatch(fix ? await fixBatch(batch) : batch));
  // Two resources may share a file, and with it a problem.
  return [
    ...new Map(
      diagnostics.map((found) => [JSON.stringify([found.file, found.line, found.message]), found]),
    ).values(),
  ];
}

function checkBatch(batch: Batch): Diagnostic[] {
  const result = importFiles(batch.files);
  const projects = new Set(result.imported.map(({ project }) => project?.path));
  const found = [...projects].flatMap((project) => {
    const together = result.imported.filter((item) => item.project?.path === project);
    return renderTogether(together.map(({ resource }) => resource)).flatMap(({ rendering }, at) =>
      rendering.diagnostics.map((diagnostic) => inInput(diagnostic, together[at] as Imported)),
    );
  });
  const diagnostics = [...faultsOf(batch, result), ...found];
  if (diagnostics.length === 0 && result.imported.length === 0) {
    diagnostics.push({
      severity: 'error',
      code: 'nothing-to-check',
      message: 'It holds no config that Kindling knows.',
      file: batch.name,
    });
  }
  return diagnostics
    .map((diagnostic) => ({ ...diagnostic, file: diagnostic.file && displayPath(batch, diagnostic.file) }))
    .sort((a, b) => (a.file ?? '').localeCompare(b.file ?? '') || (a.line ?? 0) - (b.line ?? 0));
}

/** Ignition JSON is checked as the source that it stands for, whose lines the user has never seen. */
function inInput(diagnostic: Diagnostic, { root, inputs, project }: Imported): Diagnostic {
  const file = root + (diagnostic.file ?? '');
  if (project !== undefined || inputs.includes(file)) return { ...diagnostic, file };
  return { ...diagnostic, file: inputs[0], line: undefined, column: undefined, fix: undefined };
}

function summaryOf(diagnostics: Diagnostic[]): string {
  if (diagnostics.length === 0) return 'No problems.';
  const count = (severity: Severity): number =>
    diagnostics.filter((found) => found.severity === severity).length;
  const fixable = diagnostics.filter(isAutomatic).length;
  const tally = `Errors: ${count('error')}. Warnings: ${count('warning')}. Advice: ${count('advice')}.`;
  return fixable > 0 ? `${tally} --fix mends ${fixable}.` : tally;
}
