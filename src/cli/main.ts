import { Command, CommanderError } from 'commander';
import { description, version } from '../../package.json' with { type: 'json' };
import { isInputError, messageOf, print, say } from './io.ts';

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
    .configureOutput({ writeOut: print })
    .exitOverride();
  const asked = commands.get(process.argv[2] ?? '');
  for (const load of asked ? [asked] : commands.values()) (await load())(program);
  await program.parseAsync();
}

main().catch((error: unknown) => {
  if (error instanceof CommanderError) {
    process.exitCode ||= error.exitCode === 0 ? 0 : 2;
  } else if (isInputError(error)) {
    say(`error: ${messageOf(error)}`);
    process.exitCode = 1;
  } else throw error;
});
