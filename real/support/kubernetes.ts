import { type ChildProcess, spawn, spawnSync } from 'node:child_process';
import { generateKeyPairSync, randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';

async function freePorts(count: number) {
  const servers = Array.from({ length: count }, () => createServer().listen(0, '127.0.0.1'));
  await Promise.all(servers.map((server) => once(server, 'listening')));
  const ports = servers.map((server) => (server.address() as AddressInfo).port);
  await Promise.all(servers.map((server) => once(server.close(), 'close')));
  return ports;
}

/** A real etcd and kube-apiserver on loopback. Nothing here reads the user's kubeconfig. */
export async function startCluster() {
  const folder = mkdtempSync(join(tmpdir(), 'kindling-cluster-'));
  const file = (name: string, contents: string) => {
    writeFileSync(join(folder, name), contents);
    return join(folder, name);
  };
  const [client, peer, port] = await freePorts(3);
  const token = randomUUID();
  const { privateKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });
  const key = file('accounts.key', privateKey.export({ type: 'pkcs1', format: 'pem' }) as string);

  const children: ChildProcess[] = [];
  let log = '';
  let failure: string | undefined;
  const start = (program: string, flags: Record<string, string | number>) => {
    const args = Object.entries(flags).map(([flag, value]) => `--${flag}=${value}`);
    const child = spawn(program, args, { stdio: ['ignore', 'ignore', 'pipe'] });
    child.stderr.on('data', (chunk) => {
      log = (log + chunk).slice(-2000);
    });
    child.on('error', (error) => {
      failure = `${program} could not be started: ${error.message}`;
    });
    child.on('exit', () => {
      failure = `${program} ended:\n${log}`;
    });
    children.push(child);
  };
  start('etcd', {
    'data-dir': join(folder, 'etcd'),
    'listen-client-urls': `http://127.0.0.1:${client}`,
    'advertise-client-urls': `http://127.0.0.1:${client}`,
    'listen-peer-urls': `http://127.0.0.1:${peer}`,
  });
  start('kube-apiserver', {
    'etcd-servers': `http://127.0.0.1:${client}`,
    'bind-address': '127.0.0.1',
    'advertise-address': '127.0.0.1',
    'secure-port': port,
    'authorization-mode': 'RBAC',
    'cert-dir': folder,
    'endpoint-reconciler-type': 'none',
    'token-auth-file': file('tokens.csv', `${token},test,test,system:masters\n`),
    'service-account-issuer': 'https://example.com',
    'service-account-key-file': key,
    'service-account-signing-key-file': key,
    'service-cluster-ip-range': '10.96.0.0/24',
  });

  const connection = [
    `--kubeconfig=${file('kubeconfig', '')}`,
    `--cache-dir=${join(folder, 'cache')}`,
    `--server=https://127.0.0.1:${port}`,
    `--certificate-authority=${join(folder, 'apiserver.crt')}`,
    `--token=${token}`,
  ];
  const kubectl = (args: string[], input?: string) => {
    const result = spawnSync('kubectl', [...connection, ...args], { input, encoding: 'utf8' });
    if (result.error) throw result.error;
    return result;
  };
  const stop = async () => {
    const running = children.filter(
      (child) => child.pid && child.exitCode === null && child.signalCode === null,
    );
    await Promise.all(running.map((child) => child.kill('SIGKILL') && once(child, 'exit')));
    rmSync(folder, { recursive: true, force: true });
  };

  try {
    const deadline = Date.now() + 120_000;
    while (kubectl(['get', '--raw=/readyz']).status !== 0) {
      await setTimeout(500);
      if (failure || Date.now() > deadline)
        throw new Error(failure ?? `kube-apiserver never got ready:\n${log}`);
    }
  } catch (error) {
    await stop();
    throw error;
  }
  return { folder, kubectl, stop };
}
