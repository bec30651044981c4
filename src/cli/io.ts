import { createReadStream, fstatSync, readFileSync, statSync, writeSync } from 'node:fs';
import { DiskError, reasonOf } from '../disk/disk-error.ts';
import { toText } from '../formats/bytes.ts';
import { type Diagnostic, placeText } from '../formats/diagnostic.ts';
import { describeBytes } from '../importers/encoding.ts';

/** A fault in what the user gave. It is printed without a stack, and the command exits with 1. */
export class InputError extends Error {}

/** An `InputError`, or the system's word on a path that the user gave. */
export function isInputError(error: unknown): error is Error {
  return (
    error instanceof InputError ||
    error instanceof DiskError ||
    (error instanceof Error && 'syscall' in error)
  );
}

/** Node's "ENOENT: no such file or directory, stat 'a.bu'" as "a.bu: no such file or directory". */
export function messageOf({ message }: Error): string {
  return message.replace(/^E[A-Z]+: (.+?), \w+ '(.+)'$/, '$2: $1.');
}

/** Reads a file, or standard input for `-`, and stops at the limit rather than at its end. */
export async function readBytes(path: string, limit: number): Promise<Uint8Array> {
  const tooLarge = new InputError(`${path}: it is over the limit of ${limit / 2 ** 20} MB.`);
  const stats = path === '-' ? undefined : statSync(path);
  if (stats?.isDirectory()) throw new InputError(`${path}: it is a folder, not a file.`);
  if (stats?.isFile()) {
    if (stats.size > limit) throw tooLarge;
    return readFileSync(path);
  }
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of path === '-' ? process.stdin : createReadStream(path)) {
    size += (chunk as Buffer).length;
    if (size > limit) throw tooLarge;
    chunks.push(chunk as Buffer);
  }
  return Buffer.concat(chunks);
}

export async function readText(path: string, limit: number): Promise<string> {
  const bytes = await readBytes(path, limit);
  const text = toText(bytes);
  if (text === undefined) throw new InputError(`${path}: ${describeBytes(bytes)}`);
  return text;
}

/**
 * Writes a command's result, or fails the command. Where it can, it goes round `process.stdout`, which takes
 * long to load and drops the rest of a short write to a file without a word.
 */
export function print(text: string): void {
  const bytes = Buffer.from(text);
  let written = 0;
  try {
    // Windows' console takes no UTF-8, and bytes mustn't overtake those that the stream still holds.
    const isWindowsConsole = process.platform === 'win32' && fstatSync(1).isCharacterDevice();
    const isDirect = !guarded.has('stdout') && !isWindowsConsole;
    while (isDirect && written < bytes.length) written += writeSync(1, bytes, written);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EAGAIN') return void outputFailed(error as Error);
  }
  if (written < bytes.length) stream('stdout').write(bytes.subarray(written));
}

export function say(message: string): void {
  stream('stderr').write(`${message}\n`);
}

const guarded = new Set<string>();

/** A standard stream whose failure doesn't crash the command. For messages, there is nowhere to report it. */
export function stream(name: 'stdout' | 'stderr'): NodeJS.WriteStream {
  if (!guarded.has(name)) process[name].on('error', name === 'stdout' ? outputFailed : () => {});
  guarded.add(name);
  return process[name];
}

function outputFailed(error: NodeJS.ErrnoException): void {
  // A reader such as `head` may leave before the output ends.
  if (error.code === 'EPIPE') return;
  say(`error: standard output: not written: ${reasonOf(error)}.`);
  process.exitCode = 1;
}

/** Prints diagnostics as compilers do, so that editors and CI link them to their lines. */
export function report(diagnostics: readonly Diagnostic[]): void {
  for (const { file, line, column, severity, message, code } of diagnostics) {
    const place = placeText({ file, line, column });
    say(onOneLine(`${place && `${place}: `}${severity}: ${message} [${code}]`));
  }
}

/** A message may quote a value, whose control characters mustn't start a line or drive the terminal. */
function onOneLine(text: string): string {
  return text.replace(/(?!\t)\p{Cc}/gu, (char) =>
    char === '\n' ? '\\n' : `\\x${char.charCodeAt(0).toString(16).padStart(2, '0')}`,
  );
}
