import { type Word, wordsOf } from '../words.ts';

export interface Command {
  /** Signs before the program, such as `-`, which forgives a failure. */
  prefixes: string;
  /** A path, or a name that systemd looks up. It may hold `%` specifiers. */
  program: string;
  /** The program as it was written, then its arguments. */
  words: [Word, ...Word[]];
}

/** The commands of an `ExecStart=` or the like. A `;` that stands alone starts another. */
export function commandsOf(value: string): Command[] {
  const commands: Command[] = [];
  let open: Command | undefined;
  for (const word of wordsOf(value)) {
    if (word.raw === ';') open = undefined;
    else if (open) open.words.push(word);
    else {
      const prefixes = /^[-@:+!|]*/.exec(word.text)?.[0] ?? '';
      open = { prefixes, program: word.text.slice(prefixes.length), words: [word] };
      commands.push(open);
    }
  }
  return commands;
}
