import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { InvalidArgumentError, Option } from 'commander';

export function sshConfigOption(): Option {
  return new Option('--ssh-config <file>', 'what ssh reads in place of ~/.ssh/config').argParser((file) => {
    if (!existsSync(file)) throw new InvalidArgumentError('There is no such file.');
    return resolve(file);
  });
}

export function excludeOption(): Option {
  const help = 'in a folder, pass over the paths that this .gitignore pattern matches; may repeat';
  return new Option('--exclude <pattern>', help).argParser(append);
}

export function wholeNumber(least: number, most: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`Give a number from ${least} to ${most}.`);
  };
}

export function append(text: string, earlier: string[] = []): string[] {
  return [...earlier, text];
}

/** For an option that is repeated with a `name=value` each time. */
export function assign<Value>(
  read: (text: string) => Value,
): (text: string, earlier?: Record<string, Value>) => Record<string, Value> {
  return (text, earlier) => {
    const at = text.indexOf('=');
    if (at < 1) throw new InvalidArgumentError('Write it as name=value.');
    return { ...earlier, [text.slice(0, at)]: read(text.slice(at + 1)) };
  };
}
