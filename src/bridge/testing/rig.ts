import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir, userInfo } from 'node:os';
import { join } from 'node:path';
import { shellQuote } from '../../formats/shell.ts';
import { makeKey, startSshd } from './sshd.ts';
import { standInHost, startBootstrap, usualPaths, writePrograms } from './stand-ins.ts';

export type Rig = Awaited<ReturnType<typeof startRig>>;

const hosts = ['127.0.0.11', '127.0.0.12', '127.0.0.13'] as const;
const bastion = '127.0.0.10';

/** Three agents and a bastion on a real sshd, and a stand-in bootstrap node, all in one temporary folder. */
export async function startRig({ sshdConfig = [] as string[] } = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'kindling-rig-'));
  const addresses = [bastion, ...hosts];
  const host = (address: string) => standInHost(join(folder, 'hosts', address));
  const { bin, withoutCurl } = writePrograms(folder);
  const key = makeKey(join(folder, 'user_key'));

  const authority = makeKey(join(folder, 'authority'));

  const session = join(folder, 'session');
  writeFileSync(
    session,
    `#!/bin/sh
set -- $SSH_CONNECTION
export HOME=${shellQuote(folder)}/hosts/$3 PATH=${shellQuote(`${bin}:${process.env.PATH}`)}
cd "$HOME" || exit
[ ! -e no-curl ] || PATH=${shellQuote(`${bin}:${withoutCurl}`)}
echo $PPID >sshd-pid
[ ! -e profile ] || . ./profile
exec /bin/sh -c "$SSH_ORIGINAL_COMMAND"
`,
    { mode: 0o755 },
  );
  mkdirSync(join(folder, 'hosts'));
  const sshd = await startSshd(folder, addresses, key.file, [
    ...sshdConfig,
    // The default, post-quantum exchange takes most of a short connection's time.
    'KexAlgorithms curve25519-sha256',
    `TrustedUserCAKeys ${authority.file}.pub`,
    `SetEnv HOME=${folder}`,
    `ForceCommand exec ${session}`,
  ]);
  const bootstrap = await startBootstrap();

  const knownHosts = join(folder, 'known_hosts');
  const sshConfig = join(folder, 'ssh_config');
  const clientConfig = [
    `UserKnownHostsFile ${knownHosts}`,
    'GlobalKnownHostsFile /dev/null',
    'IdentityAgent none',
    `IdentityFile ${join(folder, 'unauthorized_key')}`,
    'UpdateHostKeys no',
    // Any number of names for the first agent.
    'Host agent-*',
    `HostName ${hosts[0]}`,
  ];
  makeKey(join(folder, 'unauthorized_key'));

  /** Rewrites the client's configuration, with these lines first, where they win. */
  function configure(...lines: string[]) {
    writeFileSync(sshConfig, `${[...lines, ...clientConfig].join('\n')}\n`);
  }

  /** Rewrites known_hosts, with only these addresses in it. */
  function know(known: readonly string[], { publicKey } = sshd.hostKey) {
    writeFileSync(knownHosts, known.map((address) => `[${address}]:${sshd.port} ${publicKey}\n`).join(''));
  }

  function reset() {
    for (const address of addresses) host(address).reset();
    know(addresses);
    configure();
    bootstrap.answer = undefined;
    bootstrap.paths = usualPaths;
  }
  reset();

  return {
    folder,
    hosts,
    bastion,
    host,
    sshd,
    /** The key whose user certificates sshd accepts. */
    authority,
    sshConfig,
    bootstrap,
    configure,
    know,
    reset,
    knownHosts: () => readFileSync(knownHosts, 'utf8'),
    /** A dcos-agents resource's values that lead here. */
    values: (changes: Record<string, unknown> = {}) => ({
      agent_ips: [...hosts],
      bootstrap_private_ip: '127.0.0.1',
      bootstrap_port: bootstrap.port,
      os_user: userInfo().username,
      ssh_port: sshd.port,
      identity_file: key.file,
      ...changes,
    }),
    /** Kills the sshd process that serves a host's latest session. */
    killSession: (address: string) => process.kill(Number(host(address).read('sshd-pid')), 'SIGKILL'),
    stop() {
      sshd.kill();
      bootstrap.stop();
      rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
    },
  };
}
