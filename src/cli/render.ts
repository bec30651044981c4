import { statSync } from 'node:fs';
import { join } from 'node:path';
import type { Command } from 'commander';
import { pathInside } from '../disk/paths.ts';
import { sameBytes } from '../formats/bytes.ts';
import { hasErrors } from '../formats/diagnostic.ts';
import { folderOf } from '../formats/file-path.ts';
import type { Rendered } from '../project/cross-checks.ts';
import { type ExportedFile, exportByName, exportedFiles } from '../project/export.ts';
import { openAll } from '../project/open.ts';
import { secretNamesOf } from '../project/secret-values.ts';
import { displayed, folderBatch } from './gather.ts';
import { report, say } from './io.ts';
import {
  diagnosticsOf,
  inOrder,
  openBatch,
  renderOnDisk,
  renderProject,
  sayUndecided,
} from './open-batch.ts';
import { excludeOption } from './options.ts';
import { reportDrift, writeOutput } from './output.ts';
import { loadProject } from './project-io.ts';
import { askForSecrets } from './secrets.ts';

interface Options {
  out: string;
  check?: boolean;
  exclude?: string[];
}

export function addRenderCommand(program: Command): void {
  program
    .command('render')
    .description("write a project's files, or what is derived from the configs in a folder")
    .argument('<source>', 'a folder, a kindling.json, or - for one on standard input')
    .requiredOption('--out <dir>', 'the folder to write to')
    .option('--check', 'write nothing; show how the folder differs, and fail if it does')
    .addOption(excludeOption())
    .action(async (path: string, options: Options) => {
      const isFolder = path !== '-' && statSync(path).isDirectory();
      const files = await (isFolder ? derivedIn(path, options) : filesOfProject(path, options));
      if (options.check) reportDrift(options.out, files, isFolder ? 'the sources' : 'the project');
      else if (files.length > 0) await writeOutput(options.out, files);
      else say('Nothing was written.');
    });
}

/** Sources and derived files alike, in a folder for each resource. */
async function filesOfProject(path: string, { out }: Options): Promise<ExportedFile[]> {
  const project = await loadProject(path);
  const all = renderProject(project, ({ name }) => `${name}/`, await askForSecrets(openAll(project)));
  for (const placed of all) {
    report(diagnosticsOf(placed).map((found) => ({ ...found, file: join(out, found.file ?? '') })));
    sayWithheld(join(out, placed.folder), placed);
    if (hasErrors(placed.rendering.diagnostics)) process.exitCode = 1;
  }
  const files = new Map(all.map(({ view, rendering }) => [view, rendering.files]));
  return exportByName(project, (view) => files.get(view) ?? []);
}

/** Only derived files, in the folder's own layout. */
async function derivedIn(folder: string, { out, exclude }: Options): Promise<ExportedFile[]> {
  const outInside = pathInside(folder, out);
  const skip = (path: string): boolean => Boolean(outInside) && path.startsWith(`${outInside}/`);
  const batch = await folderBatch(folder, { exclude, skip });
  const opened = openBatch(batch);
  sayUndecided(batch, opened);
  const projects = [opened.loose, ...opened.projects.map(({ current }) => current)];
  const all = renderOnDisk(opened, await askForSecrets(projects.flatMap(openAll)));
  const diagnostics = [...opened.faults, ...all.flatMap(diagnosticsOf)];
  report(inOrder(displayed(batch, diagnostics)));
  // The output would lack a config that wasn't read, with nothing to show for it.
  if (hasErrors(diagnostics) || batch.unread.length > 0) process.exitCode = 1;

  const files = new Map<string, ExportedFile>();
  for (const placed of all) {
    const { view, rendering } = placed;
    // A config with no Terraform code starts above its own folder only to reach its local files.
    const isLoose = !rendering.files.some(({ path }) => path.endsWith('.tf'));
    const own = placed.folder + (isLoose ? folderOf(view.home?.file ?? '') : '');
    sayWithheld(join(out, own), placed);
    const derived = rendering.files.filter(({ role }) => role === 'derived');
    for (const file of exportedFiles('', derived)) {
      const other = files.get(own + file.path);
      const isTaken = other && !sameBytes(other.bytes, file.bytes);
      const path = isTaken ? `${own}${view.name}/${file.path}` : own + file.path;
      files.set(path, { ...file, path });
    }
  }
  return [...files.values()];
}

function sayWithheld(folder: string, { resource, rendering: { files, blocked = [] } }: Rendered): void {
  const unset = secretNamesOf(resource).filter((name) => !resource.secrets?.has(name));
  const secrets = unset.length > 0 ? ` Set ${unset.map((name) => `TF_VAR_${name}`).join(' and ')}.` : '';
  for (const path of blocked) say(`${join(folder, path)}: not written, for the reasons above.`);
  const previews = files.filter(({ hasPlaceholders }) => hasPlaceholders);
  // A template's preview says nothing that the user data made from it doesn't.
  const worthSaying = previews.some(({ userData }) => userData)
    ? previews.filter(({ userData }) => userData)
    : previews;
  for (const { path, placeholders = [] } of worthSaying) {
    const names = placeholders.join(', ') || 'some values';
    say(
      `${join(folder, path)}: not written, as it would hold placeholders for ${names}, which only Terraform knows.${secrets}`,
    );
  }
}
