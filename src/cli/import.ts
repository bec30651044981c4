import type { Command } from 'commander';
import { hasErrors, placeText } from '../formats/diagnostic.ts';
import { importFiles } from '../project/import.ts';
import { mergeProjects } from '../project/merge.ts';
import { inOwnFolders } from '../project/own-folders.ts';
import type { Project } from '../project/project.ts';
import { undecidedNotice } from '../project/undecided.ts';
import { type Batch, displayed, displayPath, faultsOf, gather } from './gather.ts';
import { InputError, report, say } from './io.ts';
import { extendProject } from './project-io.ts';

export function addImportCommand(program: Command): void {
  program
    .command('import')
    .description('read existing files into a project')
    .argument('<paths...>', 'files, folders or zips, or - for standard input')
    .requiredOption('-o, --output <project>', 'the project file to write, or to add to if it exists')
    .action(async (paths: string[], { output }: { output: string }) => {
      const batches = await gather(paths, { isImport: true });
      await extendProject(output, (existing) => {
        const project = withImports(existing, batches);
        if (!project) throw new InputError(`Nothing was imported, and ${output} is as it was.`);
        return project;
      });
    });
}

/** Unset where nothing was found, or a file that was named is no config. */
function withImports(existing: Project | undefined, batches: readonly Batch[]): Project | undefined {
  let project = existing;
  let namedFileFailed = false;
  for (const batch of batches) {
    const result = importFiles(
      batch.files,
      project?.resources.map(({ name }) => name),
    );
    const faults = faultsOf(batch, result, result.imported.length === 0);
    const skipped = result.skipped.filter(({ file }) => !faults.some((fault) => fault.file === file));
    report(displayed(batch, [...faults, ...skipped]));
    if (hasErrors(faults)) process.exitCode = 1;
    namedFileFailed ||= batch.named.length > 0 && hasErrors(faults);
    for (const { resource, summary } of result.imported) {
      say(`${resource.name} (${resource.kind}, ${resource.target}): ${summary}`);
      for (const { file, line, what } of resource.parsed?.kept ?? [])
        say(`  kept as written: ${what} (${placeText({ file, line })})`);
    }
    if (result.undecided?.length)
      say(undecidedNotice(result.undecided.map((path) => displayPath(batch, path))));
    const [first] = result.imported;
    const found = first && inOwnFolders(first.resource.name, result.imported);
    if (found) project = project ? mergeProjects(project, found) : found;
  }
  return project === existing || namedFileFailed ? undefined : project;
}
