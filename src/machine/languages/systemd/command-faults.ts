import { fileNameOf } from '../../../formats/file-path.ts';
import type { Fault, TextFix, ValueType } from '../language.ts';
import type { Word } from '../words.ts';
import { type Command, commandsOf } from './command-line.ts';
import { specifierFault } from './specifiers.ts';

export const commandLine: ValueType = {
  takes: 'a program and its arguments. No shell reads them',
  repeats: true,
  hasWords: true,
  expandsSpecifiers: true,
  expandsVariables: true,
  check(value) {
    const commands = commandsOf(value);
    const isFatal = !commands[0]?.prefixes.includes('-');
    const unreadable = commands.map(unreadableFault).find(Boolean);
    if (unreadable) return { isFatal, ...unreadable };
    return specifierFault(value, isFatal) ?? commands.map((one) => shellFault(one, commands)).find(Boolean);
  },
};

const operator = /^(?:\|\|?|&&?|<<?<?|[\d&]?>>?(?:&[\d-]|[/$%][^>]*)?)$/;
const substitution = /^(?:[^"'\\]*|")(?:\$\$?\(|`)/;
const fileTools = /^(rm|cp|mv|ln|ls|cat|chmod|chown|chgrp|mkdir|rmdir|touch|install|echo|sleep)$/;
const builtins = /^(cd|source|export|exec|eval|set|if|for|while|until|\.)$/;
/** These take operators as arguments, or join their arguments and hand them to a shell. */
const readsOperators = /^(ssh|sshpass|watch|expr|test|\[|tmux|screen|parallel|nft|at|su)$/;

function unreadableFault({ program, words }: Command): Fault | undefined {
  const unclosed = words.find(({ isUnclosed }) => isUnclosed);
  if (unclosed) return { part: unclosed, reason: 'A quote isn’t closed.' };
  if (/^\w+=/.test(program)) {
    const reason = `No shell reads this line, so \`${program}\` is taken for the program. Set it with Environment=.`;
    return { code: 'shell-syntax', part: words[0], reason };
  }
  if (/^[^/%].*\/|\/$/.test(program)) {
    return { part: words[0], reason: `\`${program}\` is neither a program’s absolute path nor a bare name.` };
  }
  return undefined;
}

function shellFault(command: Command, all: Command[]): Fault | undefined {
  const { prefixes, program, words } = command;
  if (prefixes.includes('|') || words.some(({ text }) => readsOperators.test(fileNameOf(text))))
    return undefined;
  const comment = words.findIndex(({ raw }) => raw === '#');
  const code = comment < 0 ? words : words.slice(0, comment);
  const fix = all.length === 1 && comment < 0 ? throughShell(command) : undefined;
  if (builtins.test(program)) {
    const reason = `\`${program}\` is a shell’s command, and no shell reads this line.`;
    return { code: 'shell-syntax', part: words[0], reason, isFatal: !prefixes.includes('-'), fix };
  }
  const isScript = (at: number): boolean => /^-\w*c$/.test(code[at - 1]?.text ?? '');
  const found = code.find(
    ({ raw }, at) => at > 0 && (operator.test(raw) || (substitution.test(raw) && !isScript(at))),
  );
  if (found) {
    const sign = operator.test(found.raw) ? found.raw : found.raw.includes('`') ? 'a backquote' : '$(…)';
    return {
      code: 'shell-syntax',
      part: found,
      reason: 'No shell reads this line.',
      outcome: `${fileNameOf(program)} gets ${sign.includes(' ') ? sign : `\`${sign}\``} as an argument.`,
      fix,
    };
  }
  const unexpanded = unexpandedWord(program, code);
  if (unexpanded) {
    const outcome = `${fileNameOf(program)} gets \`${unexpanded.raw}\` as it stands.`;
    return { code: 'shell-syntax', part: unexpanded, reason: 'No shell reads this line.', outcome, fix };
  }
  const [, option, script, extra] = code;
  if (
    /^(ba)?sh$/.test(fileNameOf(program)) &&
    option?.raw === '-c' &&
    script &&
    extra &&
    /^[\w/.-]+$/.test(script.raw)
  ) {
    const end = (code.at(-1) as Word).to;
    const splices = [script.from, end].map((at) => ({ from: at, to: at, insert: "'" }));
    return {
      code: 'shell-syntax',
      part: script,
      reason: 'The script after `-c` is one word, unless it is in quotes.',
      outcome: `The shell runs \`${script.raw}\` with no arguments.`,
      fix: fix && { title: 'Put the script in quotes', splices },
    };
  }
  return comment > 0
    ? { part: words[comment], outcome: `${fileNameOf(program)} gets it as arguments.` }
    : undefined;
}

/** Many programs read `*`, `~` or `;` by themselves, so this looks only at the plain file tools, which don't. */
function unexpandedWord(program: string, words: Word[]): Word | undefined {
  if (!fileTools.test(fileNameOf(program))) return undefined;
  const isPath = (raw: string): boolean => /^(~\/|\/[^"'\\]*\*)/.test(raw) && !program.endsWith('echo');
  return words
    .slice(1)
    .find(
      ({ raw }, at) =>
        isPath(raw) || /^[^"'\\]*\w>>?\//.test(raw) || (/^[^"'\\]+;$/.test(raw) && at + 2 < words.length),
    );
}

/** Only where one pair of quotes keeps the line as it is, and it doesn't end in the background. */
function throughShell({ prefixes, words }: Command): TextFix | undefined {
  const [first, last] = [words[0], words.at(-1) as Word];
  const isPlain = words.every(({ raw }) => !/['\\]/.test(raw) && raw !== '&');
  if (!isPlain || prefixes.includes('@') || !first.raw.startsWith(prefixes)) return undefined;
  const start = first.from + prefixes.length;
  return {
    title: 'Run it with /bin/sh -c',
    splices: [
      { from: start, to: start, insert: "/bin/sh -c '" },
      { from: last.to, to: last.to, insert: "'" },
    ],
  };
}
