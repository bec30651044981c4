import { existsSync } from 'node:fs';
import type { Command } from 'commander';
import { presets } from '../project/presets/presets.ts';
import { newProject } from '../project/resources.ts';
import { InputError, print } from './io.ts';
import { saveProject } from './project-io.ts';

interface Options {
  output?: string;
  list?: boolean;
  force?: boolean;
}

export function addNewCommand(program: Command): void {
  program
    .command('new')
    .description('write a project file from a preset')
    .argument('[preset]', 'an id from --list')
    .option('-o, --output <project>', 'the project file to write, or - for standard output')
    .option('--list', 'list the presets')
    .option('--force', 'replace a file that is already there')
    .action(async (id: string | undefined, { output, list, force }: Options, command: Command) => {
      if (list) return listPresets();
      if (!id || !output) return command.error('error: give a preset and -o PROJECT, or --list.');
      const preset = presets.find((candidate) => candidate.id === id);
      if (!preset) return command.error(`error: there is no preset "${id}". See kindling new --list.`);
      if (!force && output !== '-' && existsSync(output))
        throw new InputError(`${output} already exists. --force replaces it.`);
      await saveProject(output, newProject(preset.title, preset.resources));
    });
}

function listPresets(): void {
  const width = Math.max(...presets.map(({ id }) => id.length));
  print(presets.map(({ id, title }) => `${id.padEnd(width)}  ${title}\n`).join(''));
}
