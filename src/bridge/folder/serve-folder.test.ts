import { once } from 'node:events';
import fs from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { WebSocket } from 'ws';
import { tempFolder } from '../../disk/testing/temp-folder.ts';
import { startBridge } from '../server.ts';
import { socketAddress, upgradeStatus } from '../testing/page.ts';

const config = (more = '') => `variant: fcos\nversion: 1.5.0\n${more}`;
const naming = (local) =>
  config(`storage:\n  files:\n    - path: /a\n      contents:\n        local: ${local}\n`);
const file = (text) => (text === undefined ? undefined : { text });
const change = (path, before, after) => ({ path, before: file(before), after: file(after) });

async function bridgeOn(folder) {
  const bridge = await startBridge({ appFolder: tempFolder(), port: 0, folder });
  onTestFinished(() => bridge.close());
  const { url, origin } = socketAddress(bridge.url);
  return { url: url.replace('/bridge', '/folder'), origin };
}

/** A page that reads again whenever it is told of a change. */
async function served(files, prepare = (_at) => {}) {
  const root = fs.realpathSync(tempFolder(files));
  const at = (path) => join(root, path);
  prepare(at);
  const { url, origin } = await bridgeOn(root);
  const socket = new WebSocket(url, { origin });
  await once(socket, 'message');
  const [waiting, texts] = [[], {}];
  const ask = (request) => {
    socket.send(typeof request === 'string' ? request : JSON.stringify(request));
    return new Promise((settle) => waiting.push(settle));
  };
  const read = async () => {
    const reply = await ask({ type: 'read' });
    for (const { path, after } of reply.changes) {
      if (after) texts[path] = after.text ?? after.bytes;
      else delete texts[path];
    }
    return reply;
  };
  socket.on('message', (data) => {
    const reply = JSON.parse(String(data));
    if (reply.type === 'changed') void read();
    else waiting.shift()(reply);
  });
  const { unread } = await read();
  const write = async (...changes) => {
    const reply = await ask({ type: 'write', changes });
    return reply.message ?? reply.refusals[0]?.message;
  };
  const shows = (expected) => vi.waitFor(() => expect(texts).toEqual(expected), { timeout: 20_000 });
  return { at, ask, write, texts, unread, shows, onDisk: (path) => fs.readFileSync(at(path), 'utf8') };
}

test('the socket needs a folder, the token and our own origin', async () => {
  const plain = await bridgeOn(undefined);
  expect(await upgradeStatus(plain.url, { origin: plain.origin })).toBe(404);
  const { url, origin } = await bridgeOn(tempFolder());
  expect(await upgradeStatus(url.replace('token=', 'token=0'), { origin })).toBe(401);
  expect(await upgradeStatus(url, { origin: 'http://127.0.0.1:1' })).toBe(403);
  expect(await upgradeStatus(url, { origin })).toBe(101);
});

test('only configs and the files that they name are served or written', async () => {
  const { texts, write, onDisk } = await served({
    'a.bu': naming('logo.bin'),
    'logo.bin': Uint8Array.of(0, 255),
    '.env': 'secret',
  });
  expect(texts).toEqual({ 'a.bu': naming('logo.bin'), 'logo.bin': 'AP8=' });
  expect(await write(change('.env', 'secret', config()))).toMatch(/isn't a config/);
  expect(await write(change('.env', 'secret', undefined))).toMatch(/isn't a config/);
  expect(await write(change('run.sh', undefined, 'ls'))).toMatch(/isn't a config/);
  expect(onDisk('.env')).toBe('secret');
});

test.each(['../b.bu', '/b.bu', '.git/b.bu', '.GIT/b.bu', 'terraform.tfstate', '.terraform/b.bu'])(
  '%s is refused, even where a config names it',
  async (path) => {
    const { write } = await served({ 'a.bu': naming(path) });
    expect(await write(change(path, undefined, config()))).toBe(`Kindling doesn't read or write ${path}.`);
  },
);

test('nothing is read or written through a link that leads out, or into .git', async () => {
  const outside = tempFolder({ 'b.bu': config() });
  const { texts, unread, write, at } = await served({ '.git/config': 'git' }, (at) => {
    fs.symlinkSync(join(outside, 'b.bu'), at('b.bu'));
    fs.symlinkSync(outside, at('out'));
    fs.symlinkSync('.git', at('git'));
  });
  expect(texts).toEqual({});
  expect(unread).toMatchObject([{ file: 'b.bu', message: expect.stringMatching(/leads out/) }]);
  expect(await write(change('b.bu', config(), config('#')))).toMatch(/leads out/);
  expect(await write(change('out/c.bu', undefined, config()))).toMatch(/leads out/);
  expect(await write(change('git/c.bu', undefined, config()))).toMatch(/belongs to Git/);
  expect([fs.readdirSync(outside), fs.readdirSync(at('.git'))]).toEqual([['b.bu'], ['config']]);
});

test('a write keeps the mode, creates what a new config names, and deletes', async () => {
  const { write, at, shows } = await served({ 'a.bu': config(), 'old.bu': config() }, (at) =>
    fs.chmodSync(at('a.bu'), 0o600),
  );
  const script = { path: 'new/run.sh', after: { text: 'ls', mode: 0o755 } };
  const changes = [change('a.bu', config(), config('#')), change('new/b.bu', undefined, naming('run.sh'))];
  expect(await write(...changes, script, change('old.bu', config(), undefined))).toBeUndefined();
  await shows({ 'a.bu': config('#'), 'new/b.bu': naming('run.sh'), 'new/run.sh': 'ls' });
  expect(['a.bu', 'new/run.sh'].map((path) => fs.statSync(at(path)).mode & 0o777)).toEqual([0o600, 0o755]);
});

test('nothing is written if any file is not as the page saw it', async () => {
  const { write, onDisk, at } = await served({ 'a.bu': config(), 'b.bu': config(), 'README.md': 'mine' });
  const fine = change('a.bu', config(), config('#'));
  expect(await write(fine, change('b.bu', config('# old'), config('#')))).toMatch(/b.bu was changed on disk/);
  expect(await write(fine, change('README.md', undefined, 'new'))).toMatch(/README.md already exists/);
  fs.rmSync(at('b.bu'));
  expect(await write(fine, change('b.bu', config(), config('#')))).toMatch(/b.bu was deleted on disk/);
  expect([onDisk('a.bu'), onDisk('README.md')]).toEqual([config(), 'mine']);
});

test('a read-only file is named, and holds back a deletion', async () => {
  const { write, onDisk } = await served({ 'a.bu': config(), 'b.bu': config() }, (at) =>
    fs.chmodSync(at('a.bu'), 0o444),
  );
  expect(await write(change('b.bu', config(), undefined), change('a.bu', config(), '#'))).toMatch(
    /a.bu.*read-only/,
  );
  expect([onDisk('a.bu'), onDisk('b.bu')]).toEqual([config(), config()]);
});

test('a save by rename, new directories, and a directory that is replaced all show', async () => {
  const { at, shows } = await served({ 'a.yaml': config() });
  fs.writeFileSync(at('a.yaml~'), 'no longer a config');
  fs.renameSync(at('a.yaml~'), at('a.yaml'));
  await shows({ 'a.yaml': 'no longer a config' });
  fs.rmSync(at('a.yaml'));
  for (const round of ['# 1', '# 2']) {
    fs.rmSync(at('x'), { recursive: true, force: true });
    fs.mkdirSync(at('x/y/z'), { recursive: true });
    fs.writeFileSync(at('x/y/z/b.bu'), config(round));
    await shows({ 'x/y/z/b.bu': config(round) });
    fs.appendFileSync(at('x/y/z/b.bu'), '!');
    await shows({ 'x/y/z/b.bu': config(`${round}!`) });
  }
});

test('a file that unsaved work names comes within reach', async () => {
  const { ask, shows } = await served({ 'a.bu': config(), 'motd.md': 'hello' });
  await ask({ type: 'follow', unsaved: [['a.bu', file(naming('motd.md'))]] });
  await shows({ 'a.bu': config(), 'motd.md': 'hello' });
});

test('a malformed message is refused, and the next is served', async () => {
  const { ask } = await served({});
  for (const message of [
    '{',
    { type: 'run' },
    { type: 'write', changes: [{ path: 'a.bu', after: file(7) }] },
  ])
    expect(await ask(message)).toMatchObject({ type: 'refused' });
  expect(await ask({ type: 'read' })).toMatchObject({ type: 'files' });
});
