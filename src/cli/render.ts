import { join } from 'node:path';
import type { Command } from 'commander';
import { hasErrors } from '../formats/diagnostic.ts';
import { renderTogether } from '../project/cross-checks.ts';
import { exportByName } from '../project/export.ts';
import { openAll } from '../project/open.ts';
import { report, say } from './io.ts';
import { reportDrift, writeOutput } from './output.ts';
import { loadProject } from './project-io.ts';

export function addRenderCommand(program: Command): void {
  program
    .command('render')
    .description("write a project's files, in a folder for each resource")
    .argument('<project>', 'a kindling.json, or - for standard input')
    .requiredOption('--out <dir>', 'the folder to write to')
    .option('--check', 'write nothing; show how the folder differs, and fail if it does')
    .action(async (path: string, { out, check }: { out: string; check?: boolean }) => {
      const project = await loadProject(path);
      const all = renderTogether(openAll(project));
      for (const { resource, rendering } of all) {
        const { diagnostics, blocked = [] } = rendering;
        report(diagnostics.map((found) => ({ ...found, file: join(out, resource.name, found.file ?? '') })));
        const previews = rendering.files.flatMap(({ path, hasPlaceholders }) =>
          hasPlaceholders ? [path] : [],
        );
        for (const name of [...blocked, ...previews])
          say(`${join(out, resource.name, name)}: not written, for the reasons above.`);
        if (hasErrors(diagnostics)) process.exitCode = 1;
      }
      const files = exportByName(
        project,
        (view) => all[project.resources.indexOf(view)]?.rendering.files ?? [],
      );
      await (check ? reportDrift(out, files, 'the project') : writeOutput(out, files));
    });
}
