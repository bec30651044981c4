import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { createServer, type IncomingMessage, request } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { afterEach, beforeEach, describe, expect, onTestFinished, test } from 'vitest';
import { setIn } from '../formats/path.ts';
import { makeMachine } from '../runners/ignition/testing/machines.ts';
import { limits } from './protocol.ts';
import { type Bridge, startBridge } from './server.ts';
import { connectPage, socketAddress, upgradeStatus } from './testing/page.ts';
import { orderFor, until, withRig } from './testing/runs.ts';
import { held } from './testing/stand-ins.ts';

const { rig } = withRig();
const first = () => rig.host(rig.hosts[0]);

/** In the shape of the first release, which names no kind and no owner. */
function startMessage(changes = {}, values = {}) {
  const { agent_ips, os_user, ssh_port, identity_file, ...bootstrap } = rig.values({
    agent_ips: [rig.hosts[0]],
    ...values,
  });
  const settings = {
    agent_role: 'private',
    dcos_install_mode: 'install',
    dcos_version: '1.13.5',
    dcos_skip_checks: false,
    bootstrap_wait: 300,
    ...bootstrap,
  };
  const install = { hosts: agent_ips, ssh: { os_user, ssh_port, identity_file }, settings };
  return { type: 'start', name: 'agents', action: 'run', parallel: 3, install, ...changes };
}

const ownedStart = (project: string, changes = {}, values = {}) => ({
  type: 'start',
  ...orderFor(rig.values({ agent_ips: [rig.hosts[0]], ...values }), {
    owner: { project, resource: 'r1' },
    ...changes,
  }),
});

let bridge: Bridge;
beforeEach(async () => {
  const appFolder = join(rig.folder, 'app');
  mkdirSync(appFolder, { recursive: true });
  writeFileSync(join(appFolder, 'index.html'), 'the app');
  writeFileSync(join(rig.folder, 'app-private'), 'not the app');
  bridge = await startBridge({ appFolder, port: 0, sshConfig: rig.sshConfig, connectSeconds: 60 });
});
afterEach(() => bridge.close());

async function get(path: string, headers = {}, method = 'GET') {
  const sent = request({ host: '127.0.0.1', port: new URL(bridge.url).port, path, headers, method }).end();
  const [response] = (await once(sent, 'response')) as [IncomingMessage];
  return { status: response.statusCode, headers: response.headers, body: await text(response) };
}

describe('the app', () => {
  test('is served under a policy that allows no other origin and no eval', async () => {
    const { body, headers } = await get('/');
    expect(body).toBe('the app');
    expect(headers['content-security-policy']).toMatch(/^default-src 'self';.*frame-ancestors 'none'$/);
    expect(headers['content-security-policy']).not.toMatch(/eval|\*/);
  });

  test('is served only under its own name', async () => {
    const { port } = new URL(bridge.url);
    expect((await get('/', { host: `localhost:${port}` })).status).toBe(200);
    for (const host of [`example.com:${port}`, `127.0.0.1.example.com:${port}`, '127.0.0.1:1', '127.0.0.1']) {
      expect((await get('/', { host })).status).toBe(403);
    }
  });

  test.each(['/../app-private', '/%2e%2e/app-private', '/..%2fapp-private', '/%00', '/%', '//'])(
    'has nothing but itself at %s',
    async (path) => expect((await get(path)).body).toMatch(/^(the app|There is no such file\.\n)$/),
  );

  test('survives a backward range, and refuses other methods', async () => {
    expect((await get('/', { range: 'bytes=5-2' })).body).toBe('the app');
    expect((await get('/', {}, 'POST')).status).toBe(405);
  });
});

test('the socket wants the right Host, Origin, path and token together', async () => {
  const { url, origin } = socketAddress(bridge.url);
  const host = `example.com:${new URL(origin).port}`;
  expect(await upgradeStatus(url, { origin })).toBe(101);
  expect(await upgradeStatus(url, {})).toBe(403);
  for (const other of [
    'null',
    'http://example.com',
    `${origin}.example.com`,
    origin.replace('http', 'https'),
  ]) {
    expect(await upgradeStatus(url, { origin: other })).toBe(403);
  }
  expect(await upgradeStatus(url, { host, origin: `http://${host}` })).toBe(403);
  expect(await upgradeStatus(url.replace('bridge', 'other'), { origin })).toBe(404);
  for (const wrong of [url.slice(0, -1), `${url}0`, url.replace(/=.*/, '='), url.replace(/\?.*/, '')]) {
    expect(await upgradeStatus(wrong, { origin })).toBe(401);
  }
});

test('it listens on 127.0.0.1 alone, and each launch has its own token', async () => {
  const port = Number(new URL(bridge.url).port);
  const beside = createServer().listen(port, '127.0.0.2');
  await once(beside, 'listening');
  beside.close();
  await expect(startBridge({ appFolder: rig.folder, port })).rejects.toThrow('EADDRINUSE');

  const other = await startBridge({ appFolder: rig.folder, port: 0, sshConfig: rig.sshConfig });
  onTestFinished(other.close);
  const { url, origin } = socketAddress(other.url);
  expect(await upgradeStatus(url.replace(/token=.*/, new URL(bridge.url).hash.slice(1)), { origin })).toBe(
    401,
  );
  expect(await upgradeStatus(url, { origin })).toBe(101);
});

test('one page too many is refused until another has left', async () => {
  const pages = await Promise.all(Array.from({ length: limits.sockets }, () => connectPage(bridge.url)));
  const { url, origin } = socketAddress(bridge.url);
  expect(await upgradeStatus(url, { origin })).toBe(503);
  pages[0].socket.close();
  await until(async () => expect(await upgradeStatus(url, { origin })).toBe(101));
});

describe('messages', () => {
  test('that could become an option, code or a burden are refused; a sound one then runs', async () => {
    const page = await connectPage(bridge.url);
    const manyHosts = Array.from({ length: limits.hosts + 1 }, (_, index) => `agent-${index}`);
    const faults: [string, unknown][] = [
      ['install.hosts', ['-oProxyCommand=false']],
      ['install.hosts', [`${rig.hosts[0]}\n`]],
      ['install.hosts', manyHosts],
      ['install.ssh.os_user', '-oProxyCommand=false'],
      ['install.ssh.identity_file', '${HOME}/%d'],
      ['install.ssh.bastion', { host: '$(false)' }],
      ['install.settings.dcos_version', '1; false'],
      ['install.settings.bootstrap_private_ip', '127.0.0.1/`false`'],
      ['install.settings.bootstrap_port', '80'],
      ['install.script', 'false'],
      ['parallel', limits.parallel + 1],
      ['type', 'exec'],
    ];
    for (const [path, value] of faults) page.send(setIn(startMessage(), path.split('.'), value));
    page.socket.send('{');
    page.send({ type: 'cancel', run: crypto.randomUUID() });
    await until(() => expect(page.replies).toHaveLength(faults.length + 2));
    expect(page.replies.every(({ type }) => type === 'refused')).toBe(true);
    expect(page.runs()).toEqual([]);

    page.send(startMessage());
    await until(() => expect(page.runs()[0]?.hosts[0]?.state).toBe('done'));
    expect(page.runs()).toMatchObject([{ name: 'agents', action: 'install', unknownKeys: [] }]);
    expect(page.replies[0].message).toMatch(/^install\.hosts\.0: Enter an IP/);
  });

  test('may come in parts, up to a limit', async () => {
    const page = await connectPage(bridge.url);
    const filler = ' '.repeat(limits.messageBytes / 2);
    for (let sent = 0; sent <= limits.requestBytes; sent += filler.length)
      page.send({ type: 'part', text: filler, last: false });
    page.send({ type: 'part', text: JSON.stringify(ownedStart('a')), last: true });
    const text = JSON.stringify(ownedStart('b'));
    page.send({ type: 'part', text: text.slice(0, 50), last: false });
    page.send({ type: 'part', text: text.slice(50), last: true });
    await until(() => expect(page.runs()).toMatchObject([{ owner: { project: 'b' }, state: 'ended' }]));
    expect(page.replies).toMatchObject([{ message: expect.stringContaining('up to 32 MB') }]);
  });

  test('past the size limit close the socket', async () => {
    const { socket } = await connectPage(bridge.url);
    socket.send('x'.repeat(limits.messageBytes + 1));
    expect((await once(socket, 'close'))[0]).toBe(1009);
  });
});

describe('a run', () => {
  async function startHeld(behaviour = held) {
    first().behave(behaviour);
    const page = await connectPage(bridge.url);
    page.send(startMessage());
    await until(() => expect(first().processes()).toHaveLength(2));
    await until(() => expect(page.runs()[0]?.hosts[0]?.step).toBe('Running the installer'));
    return { page, read: { type: 'read', run: page.runs()[0]?.id, host: rig.hosts[0], from: 0 } };
  }

  test('outlives its page, and the next page gets its output', async () => {
    const { page, read } = await startHeld();
    page.socket.terminate();
    first().release();
    const next = await connectPage(bridge.url);
    await until(() => expect(next.runs()[0]?.hosts[0]?.state).toBe('done'));
    next.send(read);
    await until(() => expect(next.replies).toHaveLength(1));
    expect(atob(next.replies[0].base64)).toMatch(/^==> Checking the host\n.*installer finished\n$/s);
  });

  test("keeps its name and its hosts from another run's use", async () => {
    const { page } = await startHeld();
    page.send(startMessage({}, { agent_ips: [rig.hosts[1]] }));
    page.send(startMessage({ name: 'other' }));
    await until(() => expect(page.replies).toHaveLength(2));
    expect(page.replies.map(({ message }) => message)).toEqual([
      '"agents" is still running. Wait for it, or cancel it.',
      '127.0.0.11 is part of "agents", which is still running.',
    ]);
  });

  test('gives the output of its own hosts only', async () => {
    const { page, read } = await startHeld();
    for (const host of [rig.hosts[1], '../user_key', rig.hosts[0]]) page.send({ ...read, host });
    await until(() => expect(page.replies.map(({ type }) => type)).toEqual(['refused', 'refused', 'output']));
  });

  test('is refused where the most that are allowed are going on', async () => {
    // Each waits for consent to a key.
    rig.know([]);
    const page = await connectPage(bridge.url);
    for (let at = 0; at <= limits.runs; at++)
      page.send(startMessage({ name: `${at}` }, { agent_ips: [`agent-${at}`] }));
    await until(() => expect(page.runs()).toHaveLength(limits.runs));
    await until(() =>
      expect(page.replies).toMatchObject([{ message: expect.stringMatching(/^At most 4 runs/) }]),
    );
  });

  test('makes way for newer ones once it has ended', async () => {
    const page = await connectPage(bridge.url);
    for (const name of ['a', 'b', 'c', 'd', 'e']) {
      page.send(startMessage({ name, action: 'check' }));
      await until(() => expect(page.runs().at(-1)).toMatchObject({ name, state: 'ended' }));
    }
    expect(page.runs().map(({ name }) => name)).toEqual(['b', 'c', 'd', 'e']);
  });

  test('belongs to its owner, whatever its name, and stays until that owner repeats its action', async () => {
    const page = await connectPage(bridge.url);
    const orders = [
      ['a', 'run', 'agents'],
      ['b', 'run', 'agents'],
      ['a', 'check', 'agents'],
      ['a', 'check', 'renamed'],
    ];
    for (const [project, action, name] of orders) {
      const last = page.runs().at(-1)?.id;
      page.send(ownedStart(project, { action, name }));
      await until(() =>
        expect(page.runs().at(-1)).toSatisfy((run) => run?.state === 'ended' && run.id !== last),
      );
    }
    expect(page.runs().map(({ owner, action, name }) => `${owner.project} ${action} ${name}`)).toEqual([
      'a install agents',
      'b install agents',
      'a check renamed',
    ]);
  });

  test('is retried with the login that the retry gives, or else with its own', async () => {
    const page = await connectPage(bridge.url);
    page.send(startMessage({}, { os_user: 'no-such-user' }));
    await until(() => expect(page.runs()[0]?.state).toBe('ended'));
    const [{ id: run, hosts }] = page.runs();
    page.send({ type: 'retry', run, hosts: 'failed' });
    await until(() => expect(page.runs()[0].hosts[0].endedAt).toBeGreaterThan(hosts[0].endedAt));
    expect(page.runs()[0].hosts[0].message).toMatch(/refused your key/);
    page.send({ type: 'retry', run, hosts: 'failed', ssh: startMessage().install.ssh });
    await until(() => expect(page.runs()[0].hosts[0].state).toBe('done'));
  });

  test('that was made from findings is not retried, and gives its findings only when asked', async () => {
    makeMachine(rig, rig.hosts[0]);
    const page = await connectPage(bridge.url);
    const { hosts, ssh } = startMessage().install;
    async function runJob(job) {
      page.send({
        type: 'start',
        name: job.action,
        parallel: 1,
        job: { kind: 'ignition', hosts, ssh, ...job },
      });
      await until(() => expect(page.runs().at(-1)).toMatchObject({ action: job.action, state: 'ended' }));
      return page.runs().at(-1).id;
    }
    page.send({ type: 'findings', run: await runJob({ action: 'look' }), host: hosts[0] });
    page.send({
      type: 'retry',
      run: await runJob({ action: 'rollback', id: '20260101T000000.000Z' }),
      hosts: 'failed',
    });
    await until(() => expect(page.replies).toHaveLength(2));
    expect(page.replies).toMatchObject([
      { findings: { system: { id: 'debian' } } },
      { message: expect.stringContaining("can't be retried") },
    ]);
    expect(JSON.stringify(page.runs())).not.toContain('Samsung');
  });

  test('goes on when a page that asks without reading is dropped', async () => {
    const { page, read } = await startHeld(`head -c 1000000 /dev/zero\n${held}`);
    page.socket.on('error', () => {}).pause();
    await until(() => {
      for (let count = 0; count < 20; count++) page.send(read);
      expect(page.socket.readyState).not.toBe(page.socket.OPEN);
    });
    expect((await connectPage(bridge.url)).runs()[0]?.state).toBe('running');
  });

  test('is cancelled when the bridge closes', async () => {
    await startHeld();
    await bridge.close();
    expect(first().processes()).toEqual([]);
  });
});
