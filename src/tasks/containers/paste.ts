import { boolCoreTag, FAILSAFE_SCHEMA, load, mergeTag, nullCoreTag } from 'js-yaml';
import { split } from 'shlex';
import { withoutByteOrderMark } from '../../formats/lines.ts';
import { isRecord, type Values } from '../../formats/path.ts';
import { parseOptions, runSyntax } from '../../machine/languages/command-options.ts';
import { quoteWord } from '../../machine/languages/words.ts';
import { type Property, properties } from './container.ts';

/** A container as a `docker run` line or a compose file describes it. */
export interface Described {
  name: string;
  image: string;
  command?: string;
  restart?: string;
  /** The names of others in the same paste. */
  after: string[];
  values: Partial<Record<Property, string[]>>;
}

export interface Pasted {
  containers: Described[];
  /** What didn't carry over, a line each. */
  left: string[];
  /** In a compose file, `$$` stands for `$`. */
  doublesDollars?: true;
}

const maxLength = 200_000;
const maxExpandedLength = 1_000_000;

/** Throws an error whose message is for the user. */
export function readPaste(pasted: string): Pasted {
  if (pasted.length > maxLength) throw new Error(`Paste up to ${maxLength.toLocaleString('en')} characters.`);
  const text = withoutByteOrderMark(pasted).replace(/\r\n?/g, '\n');
  return /^["']?services["']?:/m.test(text) ? readCompose(text) : readCommands(text);
}

function readCommands(text: string): Pasted {
  const result: Pasted = { containers: [], left: [] };
  for (const line of text.replace(/\\[ \t]*\n/g, ' ').split('\n')) {
    const command = line.trim().replace(/^(\$\s+)?(sudo\s+)?/, '');
    if (/^(#|$)/.test(command)) continue;
    // Documentation often has remarks in backquotes, which a shell runs as empty commands.
    const words = /^\S*(docker|podman)\s/.test(command) ? shellWords(command.replace(/`#[^`]*`/g, '')) : [];
    if (runSyntax.startOf(words) < 0) result.left.push(`\`${command}\` is no \`docker run\` command.`);
    else result.containers.push(readRun(words, result.left));
  }
  if (result.containers.length === 0)
    throw new Error('Paste a `docker run` command, or a compose file with `services:`.');
  return result;
}

function shellWords(command: string): string[] {
  try {
    return split(command);
  } catch {
    throw new Error('A quote in the command isn’t closed.');
  }
}

function readRun(all: string[], left: string[]): Described {
  const cut = all.findIndex((word) => /^(&&?|\|\|?|;|\d?>.*|#.*)$/.test(word));
  const words = cut < 0 ? all : all.slice(0, cut);
  const { options, end } = parseOptions(words, runSyntax);
  const [image, ...command] = words.slice(end);
  if (!image) throw new Error('The command names no image.');
  const name =
    options.find(({ flag }) => flag === '--name')?.value ?? /([^/:@]+)[^/]*$/.exec(image)?.[1] ?? 'app';
  const container: Described = { name, image, command: commandLine(command), after: [], values: {} };
  for (const { flag, value } of options) {
    const property = (Object.keys(properties) as Property[]).find((key) =>
      properties[key].some((other) => other === flag),
    );
    if (flag === '--restart') container.restart = value;
    else if (property && value !== undefined)
      container.values[property] = [...(container.values[property] ?? []), value];
    // systemd does the work of these.
    else if (!/^(-[dit]|--(detach|rm|interactive|tty|replace))$/.test(flag))
      left.push(`${name}: \`${[flag, value].join(' ').trim()}\` has no field.`);
  }
  if (cut >= 0) left.push(`${name}: \`${all.slice(cut).join(' ')}\` is for a shell.`);
  return container;
}

const composeKeys: Record<string, Property> = {
  container_name: 'name',
  ports: 'ports',
  volumes: 'volumes',
  environment: 'environment',
  env_file: 'environmentFiles',
  networks: 'networks',
  network_mode: 'networks',
  labels: 'labels',
  devices: 'devices',
  cap_add: 'capabilities',
  user: 'user',
  hostname: 'hostname',
  working_dir: 'folder',
};

function readCompose(text: string): Pasted {
  const { services, version: _, name: project, ...others } = composeFile(text);
  if (sizeOf([services, others], maxExpandedLength) > maxExpandedLength)
    throw new Error(
      `With its aliases filled in, the file has over ${maxExpandedLength.toLocaleString('en')} characters.`,
    );
  const result: Pasted = { containers: [], left: [], doublesDollars: true };
  for (const [name, written] of Object.entries(isRecord(services) ? services : {})) {
    const defaults = new Set<string>();
    const service = withDefaults(written, defaults);
    for (const variable of defaults) result.left.push(`${name}: \`${variable}\` became its default.`);
    if (isRecord(service) && typeof service.image === 'string')
      result.containers.push(readService(name, service.image, service, result.left));
    else result.left.push(`${name} has no \`image\`, and nothing is built on the machine.`);
  }
  if (result.containers.length === 0) throw new Error('None of its services has an `image`.');
  for (const [key, value] of Object.entries(others)) {
    const areOnlyNames =
      /^(volumes|networks)$/.test(key) &&
      Object.values(value ?? {}).every((item) => Object.keys(item ?? {}).length === 0);
    if (!areOnlyNames && !key.startsWith('x-'))
      result.left.push(`The settings under the top-level \`${key}\` have no field.`);
  }
  // Compose puts services on one network, where they find each other by name.
  const shared = typeof project === 'string' ? project : result.containers[0]?.name;
  for (const { values } of result.containers.length > 1 ? result.containers : [])
    values.networks = (values.networks ?? ['default']).map((network) =>
      network === 'default' ? `${shared}-net` : network,
    );
  return result;
}

/** As Compose reads `${TAG:-latest}` where nothing sets `TAG`. Each such variable is added to `used`. */
function withDefaults(value: unknown, used: Set<string>): unknown {
  if (Array.isArray(value)) return value.map((item) => withDefaults(item, used));
  if (isRecord(value))
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, withDefaults(item, used)]));
  if (typeof value !== 'string') return value;
  return value.replace(/\$\$|\$\{\w+:?-([^${}]*)\}/g, (variable, fallback?: string) => {
    if (fallback !== undefined) used.add(variable);
    return fallback ?? variable;
  });
}

/** With no numbers, `1.10` and `0755` stay as they were typed. */
const composeSchema = FAILSAFE_SCHEMA.withTags(nullCoreTag, boolCoreTag, mergeTag);

function composeFile(text: string): Values {
  try {
    const file = load(text, { schema: composeSchema });
    return isRecord(file) ? file : {};
  } catch (error) {
    throw new Error(`The compose file isn’t valid YAML: ${(error as Error).message.split('\n')[0]}`);
  }
}

/** About how long a value is when it is written out. It stops counting past `limit`, so a cycle ends too. */
function sizeOf(value: unknown, limit: number): number {
  let size = 0;
  for (const pending = [value]; pending.length > 0 && size <= limit; ) {
    const next = pending.pop();
    const children = next && typeof next === 'object' ? Object.values(next) : [];
    size += typeof next === 'string' ? next.length + 1 : children.length + 1;
    for (const child of children) pending.push(child);
  }
  return size;
}

function readService(name: string, image: string, service: Values, left: string[]): Described {
  const container: Described = { name, image, after: [], values: {} };
  for (const [key, value] of Object.entries(service)) {
    const property = Object.hasOwn(composeKeys, key) ? composeKeys[key] : undefined;
    const texts = (): string[] =>
      itemsOf(key, value).flatMap((item) => {
        if (item === undefined) left.push(`${name}: an entry of \`${key}\` has settings with no field.`);
        return item ?? [];
      });
    if (property) container.values[property] = texts();
    else if (key === 'depends_on') container.after = texts();
    else if (key === 'restart') container.restart = String(value);
    else if (key === 'command')
      container.command = commandLine(Array.isArray(value) ? value.map(String) : shellWords(String(value)));
    else if (key !== 'image') left.push(`${name}: \`${key}\` has no field.`);
  }
  return container;
}

/** Compose takes most lists as maps too, and ports and volumes in a long form. */
function itemsOf(key: string, value: unknown): (string | undefined)[] {
  if (!isRecord(value))
    return [value ?? []].flat().map((item) => (isRecord(item) ? shortForm(key, item) : String(item)));
  return Object.entries(value).flatMap(([name, item]) => {
    if (key === 'environment' || key === 'labels') return item === null ? name : `${name}=${item}`;
    const isPlain =
      Object.keys(item ?? {}).length === 0 || (isRecord(item) && item.condition === 'service_started');
    return isPlain ? name : [name, undefined];
  });
}

function shortForm(key: string, item: Values): string | undefined {
  const { host_ip, published, target, protocol, source, read_only, type, ...others } = item;
  if (Object.keys(others).length > 0 || target === undefined || type === 'tmpfs') return undefined;
  const parts =
    key === 'ports'
      ? [host_ip, published, protocol ? `${target}/${protocol}` : target]
      : [source, target, read_only === true && 'ro'];
  return parts.filter(Boolean).join(':');
}

function commandLine(words: string[]): string | undefined {
  return words.map(quoteWord).join(' ') || undefined;
}
