import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { chromium, type Page } from '@playwright/test';
import { launchOptions } from '../e2e/support/browser.ts';
import { serve } from '../e2e/support/cli.ts';
import { startRig } from '../src/bridge/testing/rig.ts';
import { planInstall, scriptOf } from '../src/runners/dcos-agents/plan.ts';

interface TraceEvent {
  tid: number;
  /** Microseconds on a processor. */
  tdur?: number;
  args?: { name?: string };
}

// One round is too noisy to trust, so the one with the median ratio counts.
const cases = [
  { name: '100 hosts, 20 at once', hosts: 100, rounds: 3, installer: '' },
  {
    name: '1 host, 100 MB',
    hosts: 1,
    rounds: 3,
    installer: `yes '${'0123456789'.repeat(7)}' | head -c 100000000`,
  },
];
const parallel = 20;
// OpenSSH's own choice of key exchange, in place of the tests' quicker one.
const rig = await startRig({ sshdConfig: ['KexAlgorithms +curve25519-sha256'] });
// A hundred names lead to one host here, and each needs a lock of its own.
rig.host(rig.hosts[0]).write('profile', 'HOME=$(mktemp -d "$HOME/name-XXXXXX") && cp behaviour "$HOME"');

/** An upgrade, since an install would find all but the first of these names installed. */
const valuesFor = (hosts: number) =>
  rig.values({
    dcos_install_mode: 'upgrade',
    agent_ips: Array.from({ length: hosts }, (_, at) => `agent-${at}`),
  });

/** The same script under `xargs -P`, with its output thrown away. */
async function plainSsh(values: ReturnType<typeof valuesFor>): Promise<number> {
  const script = join(rig.folder, 'script.sh');
  writeFileSync(script, scriptOf(planInstall(values, {}).install).text);
  const ssh = `ssh -F ${rig.sshConfig} -i ${values.identity_file} -p ${values.ssh_port} {} bash -s <${script}`;
  const start = performance.now();
  const xargs = spawn('xargs', ['-P', String(parallel), '-I{}', 'sh', '-c', ssh], {
    stdio: ['pipe', 'ignore', 'inherit'],
  });
  xargs.stdin.end(values.agent_ips.join('\n'));
  const [status] = await once(xargs, 'close');
  if (status !== 0) throw new Error('Plain ssh failed on a host.');
  return performance.now() - start;
}

/** From the confirming click to the page's summary, with the terminal open. */
async function throughThePage(page: Page, url: string, values: ReturnType<typeof valuesFor>) {
  const resources = [{ kind: 'dcos-agents', name: 'agents', target: 'terraform-1.4', values }];
  const buffer = Buffer.from(JSON.stringify({ formatVersion: 1, name: 'Bench', resources }));
  await page.goto(url);
  const chooser = page.waitForEvent('filechooser');
  await page.getByRole('button', { name: 'Open kindling.json' }).click();
  await (await chooser).setFiles({ name: 'kindling.json', mimeType: 'application/json', buffer });
  await page.locator('.view-line').first().waitFor();
  await page.getByRole('tab', { name: 'Run' }).click();
  await page.getByRole('button', { name: 'Upgrade…' }).click();
  await page.getByLabel('Hosts at once').fill(String(parallel));
  await browser.startTracing(page, { categories: ['toplevel'] });
  return page.evaluate<{ ms: number; longestTask: number }>(`new Promise((resolve, reject) => {
    let longestTask = 0;
    new PerformanceObserver((tasks) => {
      for (const { duration } of tasks.getEntries()) longestTask = Math.max(longestTask, duration);
    }).observe({ type: 'longtask' });
    const start = performance.now();
    document.querySelector('[role=dialog] [type=submit]').click();
    new MutationObserver((_, observer) => {
      const summary = document.querySelector('.run-summary')?.textContent ?? '';
      if (summary.includes('failed')) reject(new Error(summary));
      if (summary !== '${values.agent_ips.length} upgraded') return;
      const ms = performance.now() - start;
      observer.disconnect();
      // The terminal is still drawing the end of the output.
      setTimeout(() => resolve({ ms, longestTask }), 1000);
    }).observe(document.querySelector('.run'), { subtree: true, childList: true, characterData: true });
  })`);
}

/** A task's length includes waiting for a core, which the hosts' logins hold here. Its processor time doesn't. */
async function costliestTask(): Promise<number> {
  const events: TraceEvent[] = JSON.parse(String(await browser.stopTracing())).traceEvents;
  const threads = events.filter(({ args }) => args?.name === 'CrRendererMain').map(({ tid }) => tid);
  const costs = events.flatMap(({ tid, tdur }) => (tdur && threads.includes(tid) ? tdur / 1000 : []));
  if (costs.length === 0) throw new Error('The trace has no task of the page.');
  return costs.reduce((a, b) => Math.max(a, b));
}

/** Plain ssh, and then Kindling with a new bridge and a new page. */
async function round(values: ReturnType<typeof valuesFor>) {
  const peer = await plainSsh(values);
  const bridge = await serve({}, ['--ssh-config', rig.sshConfig]);
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, serviceWorkers: 'block' });
  try {
    const { ms, longestTask } = await throughThePage(page, bridge.url, values);
    const [, peakKb] = /VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${bridge.pid}/status`, 'utf8')) ?? [];
    return { peer, ms, longestTask, taskCpu: await costliestTask(), peakMb: Number(peakKb) / 1024 };
  } finally {
    bridge.stop();
    await page.close();
  }
}

const browser = await chromium.launch(launchOptions('chromium'));
const rows = [];
try {
  for (const { name, hosts, installer, rounds } of cases) {
    rig.host(rig.hosts[0]).behave(installer);
    const results = [];
    while (results.length < rounds) results.push(await round(valuesFor(hosts)));
    const { peer, ms } = results.toSorted((a, b) => a.ms / a.peer - b.ms / b.peer)[(rounds - 1) / 2];
    rows.push({
      case: name,
      'ssh ms': Math.round(peer),
      'Kindling ms': Math.round(ms),
      'Kindling / ssh': Number((ms / peer).toFixed(2)),
      'bridge peak MB': Math.round(Math.max(...results.map(({ peakMb }) => peakMb))),
      "page's longest task ms": Math.max(...results.map(({ longestTask }) => longestTask)) || 'under 50',
      'costliest task, CPU ms': Math.round(Math.max(...results.map(({ taskCpu }) => taskCpu))),
    });
  }
} finally {
  await browser.close();
  rig.stop();
}
console.log('SSH runs on a loopback sshd. Aims: 1.2 times plain ssh, 200 MB, and no task over 100 ms.');
console.table(rows);
