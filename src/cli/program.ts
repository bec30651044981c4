import { Command, CommanderError } from 'commander';
import { description, version } from '../../package.json' with { type: 'json' };
import { isInputError, messageOf, print, say } from './io.ts';

export type AddCommand = (program: Command) => void;

/** Runs the process's arguments, and sets its exit code. */
export async function runProgram(commands: readonly AddCommand[]): Promise<void> {
  const program = new Command('kindling')
    .description(description)
    .version(version)
    .showHelpAfterError('Add --help to see how it is used.')
    .configureOutput({ writeOut: print })
    .exitOverride();
  for (const add of commands) add(program);
  try {
    await program.parseAsync();
  } catch (error) {
    if (error instanceof CommanderError) {
      process.exitCode ||= error.exitCode === 0 ? 0 : 2;
    } else if (isInputError(error)) {
      say(`error: ${messageOf(error)}`);
      process.exitCode = 1;
    } else throw error;
  }
}
