import { execFileSync, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { dirname, join } from 'node:path';

/* A host is a folder. It is the session's HOME, and the stand-in sudo moves system paths into it.
   A script that takes the root directory as an argument gets the folder `root` in there. */

const sudo = `#!/usr/bin/env bash
if [[ -e ~/sudo-wants-password ]]; then echo 'sudo: a password is required' >&2; exit 1; fi
[[ $1 == -n ]] || { echo 'sudo would have waited for a password' >&2; exit 1; }
shift
words=()
for word; do
  case $word in /) words+=("$HOME/root") ;; /opt/* | /etc/* | /var/*) words+=("$HOME$word") ;; *) words+=("$word") ;; esac
done
exec "\${words[@]}"
`;

const installer = `#!/bin/bash
echo "\${0##*/}\${*:+ $*}" >>~/calls
echo "Stand-in installer on \${HOME##*/}"
if [[ -e ~/behaviour ]]; then source ~/behaviour; fi
mkdir -p ~/opt/mesosphere/bin
echo 'Stand-in installer finished'
`;

/** Installer behaviour: starts a child, and waits until the host's `release` is called. */
export const held = `sleep 600 >/dev/null 2>&1 & echo "$$ $!" >~/pids
echo Holding
until [[ -e ~/released ]]; do sleep 0.05; done
kill $!`;

/** Writes the stand-in sudo, and a folder of programs that has no curl. */
export function writePrograms(folder: string) {
  const [bin, withoutCurl] = [join(folder, 'bin'), join(folder, 'without-curl')];
  mkdirSync(bin);
  mkdirSync(withoutCurl);
  writeFileSync(join(bin, 'sudo'), sudo, { mode: 0o755 });
  for (const name of ['bash', 'ls', 'test', 'true']) {
    symlinkSync(
      execFileSync('bash', ['-c', `type -P ${name}`], { encoding: 'utf8' }).trim(),
      join(withoutCurl, name),
    );
  }
  return { bin, withoutCurl };
}

export function standInHost(home: string) {
  const read = (path: string) => (existsSync(join(home, path)) ? readFileSync(join(home, path), 'utf8') : '');
  const write = (path: string, text = '') => {
    mkdirSync(dirname(join(home, path)), { recursive: true });
    writeFileSync(join(home, path), text, { mode: 0o755 });
  };
  return {
    home,
    read,
    write,
    has: (path: string) => existsSync(join(home, path)),
    /** How the installer was run, each time. */
    calls: () => read('calls').split('\n').filter(Boolean),
    /** Shell code that the installer runs before it installs. */
    behave: (code: string) => write('behaviour', code),
    isLocked: () => spawnSync('flock', ['-n', join(home, 'var/run/kindling.lock'), 'true']).status === 1,
    release: () => write('released'),
    preinstall: () => write('opt/mesosphere/bin/pkgpanda', '#!/bin/sh\necho "pkgpanda $*" >>~/calls\n'),
    /** The processes of a `held` installer that are still alive. */
    processes: () => read('pids').split(/\s+/).filter(Boolean).map(Number).filter(isAlive),
    reset() {
      rmSync(home, { recursive: true, force: true });
      mkdirSync(home, { recursive: true });
    },
  };
}

/** A zombie counts as gone: in a container, nothing may be there to reap it. */
function isAlive(pid: number) {
  try {
    return !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
  } catch {
    return false;
  }
}

export const usualPaths = ['/dcos_install.sh', '/upgrade/current/dcos_node_upgrade.sh'];

/** A bootstrap node. Set `answer` to have it give something other than the installer. */
export async function startBootstrap() {
  const node = {
    port: 0,
    answer: undefined as { status: number; body: string } | undefined,
    requests: 0,
    paths: usualPaths,
  };
  const server = createServer((request, response) => {
    node.requests++;
    const usual = node.paths.includes(request.url ?? '')
      ? { status: 200, body: installer }
      : { status: 404, body: '' };
    const { status, body } = node.answer ?? usual;
    response.writeHead(status).end(body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  node.port = (server.address() as AddressInfo).port;
  return Object.assign(node, { stop: () => server.close().closeAllConnections() });
}
