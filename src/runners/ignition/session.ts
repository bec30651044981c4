import { fromBase64, toBytes } from '../../formats/bytes.ts';
import { addTo } from '../../formats/groups.ts';
import { asRoot, shellQuote } from '../../formats/shell.ts';
import { LineSplitter } from '../lines.ts';
import type { Host, Outcome, Script, ScriptEnd } from '../runner.ts';
import { scripts } from './scripts.ts';

const recordPrefix = '::';
const stepPrefix = '==> ';
const mostRecordBytes = 16 * 1024 * 1024;
const noSudo =
  'sudo wants a password, or refuses this user. Log in as root, or give the user a NOPASSWD rule.';

/** What a script has told us, by `record` and `attach`. */
export class Records {
  private readonly lists = new Map<string, string[][]>();
  private readonly attachments = new Map<string, string[]>();
  private size = 0;

  get isOverfull(): boolean {
    return this.size > mostRecordBytes;
  }

  add(line: string): void {
    this.size += line.length;
    if (this.isOverfull) return;
    const [name = '', ...words] = line.split(' ');
    if (name === 'attach') addTo(this.attachments, words[0] ?? '', words[1] ?? '');
    else addTo(this.lists, name, words);
  }

  /** The words of each record of a name. */
  all(name: string): string[][] {
    return this.lists.get(name) ?? [];
  }

  has(name: string): boolean {
    return this.lists.has(name);
  }

  text(name: string): string | undefined {
    return this.all(name)[0]?.join(' ');
  }

  /** An attachment that is a list of names, each ended by NUL. */
  names(name: string): string[] {
    return new TextDecoder().decode(this.attachment(name)).split('\0').filter(Boolean);
  }

  attachment(name: string): Uint8Array {
    return fromBase64(this.attachments.get(name)?.join('') ?? '') ?? new Uint8Array();
  }
}

export interface Session {
  records: Records;
  end: ScriptEnd;
  /** Unset where the script got to its end, even though it was cancelled or cut off on the way. */
  failure?: Outcome;
}

/** Runs an action's script as root. A string in its input is one field, and bytes go as they are. */
export async function runScript(
  host: Host,
  action: keyof typeof scripts,
  input: (string | Uint8Array)[],
  options: Pick<Script, 'changesHost' | 'afterReinstall'> = {},
): Promise<Session> {
  if (input.some((part) => typeof part === 'string' && part.includes('\0')))
    throw new Error('A path or a name in the config has a NUL character.');
  const [lines, records] = [new LineSplitter(), new Records()];
  const end = await host.run({
    ...options,
    text: elevated(scripts[action]),
    input: await new Blob(input.map(encode) as BlobPart[])
      .arrayBuffer()
      .then((buffer) => new Uint8Array(buffer)),
    onOutput(chunk) {
      for (const line of lines.push(chunk)) {
        if (line.startsWith(recordPrefix)) records.add(line.slice(recordPrefix.length));
        else if (line) host.log(`${line}\n`);
        if (line.startsWith(stepPrefix)) host.report({ step: line.slice(stepPrefix.length, 200) });
      }
    },
  });
  return { records, end, failure: records.has('finished') ? undefined : failureOf(records, end) };
}

/** The first line is ended, in case the user's shell has printed half of one. */
export function elevated(script: string): string {
  return `#!/usr/bin/env bash
${asRoot}
echo
as_root true || { echo '${recordPrefix}failed ${noSudo}' && exit 1; }
as_root bash -c ${shellQuote(script)} kindling /
`;
}

/** Adds what the failure leaves on the host. */
export function leaving(failure: Outcome, remains: string): Outcome {
  return { ...failure, message: `${failure.message} ${remains}` };
}

/** Whether the host is sure not to have begun to write. A line may be lost with its connection. */
export function isUntouched({ records, end }: Session): boolean {
  return (
    !records.has('writing') && (end.exitStatus !== undefined || !end.started || end.isConfirmed === true)
  );
}

function failureOf(records: Records, end: ScriptEnd): Outcome {
  if (end.exitStatus === undefined) return end.outcome;
  if (records.isOverfull) return { state: 'failed', message: 'The host has over 16 MB to report.' };
  const message = records.text('failed')?.slice(0, 500);
  return {
    state: 'failed',
    message: message ?? `The script failed with exit status ${end.exitStatus}. Its output says why.`,
  };
}

function encode(part: string | Uint8Array): Uint8Array {
  return typeof part === 'string' ? toBytes(`${part}\0`) : part;
}
