import { posix } from 'node:path';
import type { Command } from 'commander';
import { hasErrors } from '../formats/diagnostic.ts';
import type { Project, View } from '../project/project.ts';
import { renderResource } from '../project/render.ts';
import { upgradeInProject } from '../project/upgrade.ts';
import { report, say } from './io.ts';
import { loadProject, saveProject, whileChanging } from './project-io.ts';

export function addUpgradeCommand(program: Command): void {
  program
    .command('upgrade')
    .description('move each resource to its newest target, and report what changed')
    .argument('<project>', 'a kindling.json, or - for standard input')
    .requiredOption('-o, --output <project>', 'the project file to write, or - for standard output')
    .action(async (path: string, { output }: { output: string }) => {
      await whileChanging(output, async () => {
        const project = await loadProject(path);
        await saveProject(output, project.resources.reduce(upgradeAloud, project));
      });
    });
}

function upgradeAloud(project: Project, old: View): Project {
  const upgrade = upgradeInProject(project, old.id);
  if (!upgrade) {
    say(`${old.name}: stays on ${old.target}, which is current.`);
    return project;
  }
  const { resource, notes } = upgrade;
  if (!resource) {
    say(`${old.name}: not upgraded. ${notes.map(({ why }) => why).join(' ')}`);
    process.exitCode = 1;
    return project;
  }
  say(`${old.name}: ${old.kind} on ${old.target} → ${resource.kind} on ${resource.target}`);
  for (const { outcome, what, why } of notes) say(`  ${outcome}: ${what}. ${why}`);
  const { diagnostics } = renderResource(resource);
  report(diagnostics.map((found) => ({ ...found, file: posix.join(resource.name, found.file ?? '') })));
  if (hasErrors(diagnostics)) process.exitCode = 1;
  return upgrade.project ?? project;
}
