import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { shellQuote } from '../formats/shell.ts';
import type { SshSettings } from '../runners/job.ts';

/** Set by whoever starts the bridge, never by a page. */
export interface SshOptions {
  /** Read in place of `~/.ssh/config`. */
  sshConfig?: string;
  /** For each hop to answer. */
  connectSeconds?: number;
  /** From the start of ssh to that of the script. */
  loginSeconds?: number;
}

/** How ssh gets to a host. */
export interface Route {
  /** All that goes before the host's name. */
  options: string[];
  /** The hosts on the way, first to last. */
  jumps: string[];
  /** The user's files in which ssh looks for the host's key. */
  knownHostsFiles: string[];
  caveats: string[];
}

/** ssh refuses its configuration, or that leads nowhere. */
export class RouteError extends Error {}

interface Hop {
  host: string;
  user?: string;
  port?: number | string;
  identityFile?: string;
  /** Takes the place of any proxy that the configuration gives this host. */
  via?: Hop;
}

/** What `ssh -G` prints, by option in lower case. */
type Config = ReadonlyMap<string, string>;

/** The few things that a run decides itself, on every hop. All else comes from the user's own configuration. */
const forced = {
  StrictHostKeyChecking: 'ask',
  NoHostAuthenticationForLocalhost: 'no',
  BatchMode: 'no',
  PasswordAuthentication: 'no',
  KbdInteractiveAuthentication: 'no',
  // A shared connection ends with whoever opened it, and takes the other hosts' scripts along.
  ControlMaster: 'no',
  ControlPath: 'none',
  ServerAliveInterval: 15,
  ServerAliveCountMax: 4,
  ClearAllForwardings: 'yes',
  RemoteCommand: 'none',
  PermitLocalCommand: 'no',
  LogLevel: 'INFO',
};

/** An ssh before 8.7 refuses these, so they are set only where it lists them. */
const forcedWhereKnown = { ForkAfterAuthentication: 'no', StdinNull: 'no' };

const mostJumps = 5;

const caveats = {
  proxyCommand:
    "Your ssh config has a ProxyCommand. Each host's key is checked, but Kindling can't vouch for what that command connects through.",
  noKnownHosts:
    "Your ssh config keeps no known_hosts file. A key that you trust isn't remembered, so a changed one looks only unknown.",
};

export function routeTo(
  host: string,
  ssh: SshSettings,
  options: SshOptions,
  signal: AbortSignal,
): Promise<Route> {
  const { os_user: user, ssh_port: port, identity_file: identityFile, bastion } = ssh;
  // A bastion's user and port default as Terraform's do.
  const via = bastion && {
    host: bastion.host,
    user: bastion.user ?? user,
    port: bastion.port ?? port,
    identityFile,
  };
  const { sshConfig, connectSeconds = 15, loginSeconds = 120 } = options;

  /** ssh hands none of its command line to a ProxyJump, so each jump becomes a ProxyCommand that has it all. */
  async function routeOf(hop: Hop, depth: number): Promise<Route> {
    if (depth > mostJumps)
      throw new RouteError(`Your ssh config leads through more than ${mostJumps} jump hosts.`);
    const login = [
      ...(sshConfig ? ['-F', sshConfig] : []),
      ...(hop.identityFile ? ['-i', hop.identityFile] : []),
      ...(hop.port ? ['-p', String(hop.port)] : []),
      ...(hop.user ? ['-l', hop.user] : []),
    ];
    const unproxied = hop.via ? asOptions({ ProxyCommand: 'none' }) : [];
    const config = await readConfig([...login, ...unproxied, '--', hop.host], loginSeconds, signal);
    const jump = hop.via ?? lastJump(config, hop.host);
    const before = jump && (await routeOf(jump, depth + 1));
    const jumps = jump && before ? [...before.jumps, jump.host] : [];
    const ownProxy = config.get('proxycommand');
    const knownHostsFiles = (config.get('userknownhostsfile') ?? '')
      .split(/ (?=[/~])/)
      .filter((file) => !['', 'none', '/dev/null'].includes(file));
    const settings = {
      ...forced,
      ...known(config, { ...forcedWhereKnown, ...(depth === 0 && { SessionType: 'default' }) }),
      ConnectTimeout: connectSeconds * (jumps.length + 1),
      ...(jump && before && { ProxyCommand: proxyThrough(jump, before), ProxyUseFdpass: 'no' }),
      ...(ownProxy && { ProxyCommand: withForcedOptions(ownProxy) }),
    };
    return {
      options: [...login, ...asOptions(settings), '-T'],
      jumps,
      knownHostsFiles,
      caveats: [
        ...(before?.caveats ?? []),
        ...(ownProxy ? [caveats.proxyCommand] : []),
        ...(knownHostsFiles.length === 0 ? [caveats.noKnownHosts] : []),
      ],
    };
  }

  return routeOf({ host, user, port, identityFile, via }, 0);
}

export function asOptions(settings: Record<string, string | number>): string[] {
  return Object.entries(settings).flatMap(([name, value]) => ['-o', `${name}=${value}`]);
}

function known(config: Config, settings: Record<string, string>): Record<string, string> {
  return Object.fromEntries(Object.entries(settings).filter(([name]) => config.has(name.toLowerCase())));
}

async function readConfig(args: string[], seconds: number, signal: AbortSignal): Promise<Config> {
  try {
    const { stdout } = await promisify(execFile)('ssh', ['-G', '-T', ...args], {
      signal,
      timeout: seconds * 1000,
    });
    return new Map([...stdout.matchAll(/^(\S+) (.*)$/gm)].map(([, name = '', value = '']) => [name, value]));
  } catch (error) {
    const { syscall, stderr = '' } = error as NodeJS.ErrnoException & { stderr?: string };
    if (syscall) throw error;
    throw new RouteError(
      `ssh can't use its configuration: ${stderr.trim().split(/\r?\n/)[0] || 'it hangs on it.'}`,
    );
  }
}

/** The last of a `ProxyJump a,b,c`, which is reached by way of those before it. */
function lastJump(config: Config, name: string): Hop | undefined {
  const tokens = {
    '%%': '%',
    '%n': name,
    '%h': config.get('hostname'),
    '%p': config.get('port'),
    '%r': config.get('user'),
  };
  const jumps = config.get('proxyjump')?.replace(/%[%nhpr]/g, (token) => tokens[token as '%h'] ?? token);
  return jumps?.split(',').reduce<Hop | undefined>((via, jump) => {
    const [, user, address, host, port] =
      /^(?:ssh:\/\/)?(?:(.+)@)?(?:\[(.+)\]|([^:]+))(?::(\w+))?$/.exec(jump) ?? [];
    return { host: address ?? host ?? jump, user, port, via };
  }, undefined);
}

function proxyThrough({ host }: Hop, { options }: Route): string {
  const quoted = (words: string[]): string => words.map(shellQuote).join(' ').replaceAll('%', '%%');
  return `ssh ${quoted(options)} -W '[%h]:%p' -- ${quoted([host])}`;
}

/** `ProxyCommand ssh -W %h:%p bastion` is the older way to write a jump. The first value of an option wins. */
function withForcedOptions(command: string): string {
  return command.replace(/^(\S*\/)?ssh(?=\s)/, (ssh) => [ssh, ...asOptions(forced)].join(' '));
}
