import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';

const folder = mkdtempSync(join(tmpdir(), 'kindling-bench-'));
// Extra certificates are parsed as Node starts, which would flatter every ratio to a bare `node`.
const { NODE_EXTRA_CA_CERTS: _, ...env } = { ...process.env, XDG_CACHE_HOME: join(folder, 'cache') };
const hasButane = !spawnSync('butane', ['--version']).error;

interface Job {
  name: string;
  command: string[];
  before?(): void;
}

const kindling = (line: string, before?: () => void): Job => ({
  name: `kindling ${line}`,
  command: [process.execPath, resolve('dist/node/kindling.js'), ...line.split(' ')],
  before,
});
const shell = (name: string, line: string): Job => ({ name, command: ['sh', '-ec', line] });
const bareNode: Job = { name: 'a bare node', command: [process.execPath, 'empty.cjs'] };

function write(path: string, text: string): void {
  mkdirSync(dirname(join(folder, path)), { recursive: true });
  writeFileSync(join(folder, path), text);
}

function milliseconds({ name, command: [program = '', ...args], before }: Job): number {
  before?.();
  const start = performance.now();
  const { status, stderr } = spawnSync(program, args, { cwd: folder, env, maxBuffer: 2 ** 26 });
  if (status !== 0) throw new Error(`${name} failed: ${stderr}`);
  return performance.now() - start;
}

/** The two take turns, so that both meet the same load. Each first runs once to fill the caches. */
function compare(measure: string, ours: Job, peer: Job, runs: number): object {
  const rounds = Array.from({ length: runs + 1 }, () => [ours, peer].map(milliseconds)).slice(1);
  const [time = 0, peerTime = 0] = [0, 1].map(
    (side) => rounds.map((round) => round[side] ?? 0).sort((a, b) => a - b)[runs >> 1],
  );
  const ratio = Number((time / peerTime).toFixed(2));
  return { measure, ms: Math.round(time), peer: peer.name, 'peer ms': Math.round(peerTime), ratio };
}

function host(number: number): string {
  return `variant: fcos
version: 1.5.0
passwd:
  users:
    - name: core
      ssh_authorized_keys:
        - ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIOMqqnkVzrm0SdG6UOoqKLsabgH5C9okWi0dh2l9GKJl ops
storage:
  files:
    - path: /etc/hostname
      mode: 0644
      contents:
        inline: host-${number}
systemd:
  units:
    - name: app.service
      enabled: true
      contents: |
        [Unit]
        Description=App ${number}
        Wants=network-online.target
        After=network-online.target

        [Service]
        ExecStart=/usr/bin/podman run --rm --name app-${number} quay.io/example/app:1

        [Install]
        WantedBy=multi-user.target
`;
}

/** Each mode is written in decimal, which has one right fix. */
function withFixes(count: number): () => void {
  const files = Array.from(
    { length: count },
    (_, file) => `    - path: /etc/app/${file}.conf\n      mode: 644\n      contents:\n        inline: a\n`,
  );
  return () => write('fixes.bu', `variant: fcos\nversion: 1.5.0\nstorage:\n  files:\n${files.join('')}`);
}

try {
  write('empty.cjs', '');
  write('monorepo/host.bu', host(0));
  for (let number = 0; number < 200; number++) write(`hosts/${number}.bu`, host(number));
  for (let number = 0; number < 100_000; number++) write(`monorepo/src/${number % 2000}/${number}.ts`, '');

  const ignition = kindling('ignition hosts/0.bu');
  const forget = (): void => rmSync(env.XDG_CACHE_HOME, { recursive: true, force: true });
  const fix = (count: number): Job => kindling('check --fix fixes.bu', withFixes(count));
  const loop = shell('a loop of butane', 'for f in hosts/*.bu; do butane --check "$f"; done');
  console.log('Whole processes, as medians.');
  console.table([
    compare('ignition, a small file', ignition, bareNode, 31),
    compare('the same, with an empty cache', { ...ignition, before: forget }, bareNode, 5),
    ...(hasButane ? [compare('check, 200 configs', kindling('check hosts'), loop, 5)] : []),
    compare('check --fix, 300 fixes', fix(300), kindling('check fixes.bu', withFixes(300)), 3),
    compare('check --fix, 3,000 fixes', fix(3000), { ...fix(300), name: '300 fixes' }, 1),
    compare('check, among 100,000 files', kindling('check monorepo'), shell('find', 'find monorepo'), 3),
  ]);
  if (!hasButane) console.log('There is no butane on PATH, so 200 configs have nothing to be compared with.');
} finally {
  rmSync(folder, { recursive: true });
}
