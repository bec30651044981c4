#!/usr/bin/env node
import { Command, CommanderError } from 'commander';
import { description, version } from '../../package.json' with { type: 'json' };
import { reasonOf } from '../disk/disk-error.ts';
import { isInputError, messageOf, say } from './io.ts';

/** A command loads only its own code, so that a quick one starts quickly. */
const commands = new Map<string, () => Promise<(program: Command) => void>>([
  ['serve', async () => (await import('./serve.ts')).addServeCommand],
  ['new', async () => (await import('./new.ts')).addNewCommand],
  ['render', async () => (await import('./render.ts')).addRenderCommand],
  ['import', async () => (await import('./import.ts')).addImportCommand],
  ['upgrade', async () => (await import('./upgrade.ts')).addUpgradeCommand],
  ['check', async () => (await import('./check.ts')).addCheckCommand],
  ['ignition', async () => (await import('./ignition.ts')).addIgnitionCommand],
  ['install', async () => (await import('./install.ts')).addInstallCommand],
]);

async function main(): Promise<void> {
  const program = new Command('kindling')
    .description(description)
    .version(version)
    .showHelpAfterError('Add --help to see how it is used.')
    .exitOverride();
  const asked = commands.get(process.argv[2] ?? '');
  for (const load of asked ? [asked] : commands.values()) (await load())(program);
  await program.parseAsync();
}

// A reader such as `head` may leave before the output ends.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code === 'EPIPE') return;
  say(`error: standard output: not written: ${reasonOf(error)}.`);
  process.exitCode = 1;
});
// There is nowhere left to say that messages can't be written.
process.stderr.on('error', () => {});

main().catch((error: unknown) => {
  if (error instanceof CommanderError) {
    process.exitCode ||= error.exitCode === 0 ? 0 : 2;
  } else if (isInputError(error)) {
    say(`error: ${messageOf(error)}`);
    process.exitCode = 1;
  } else throw error;
});
