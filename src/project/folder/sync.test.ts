import fc from 'fast-check';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { sameContents, withChanges } from './storage.ts';
import { FolderSync } from './sync.ts';
import { conflictsOf, sameEdit } from './working-copy.ts';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());
const rest = () => vi.runAllTimersAsync();
const delay = () => new Promise((resolve) => setTimeout(resolve, 5));

/** A storage that takes a moment to answer, and to tell of changes. */
function memory(isSame, entries = new Map()) {
  const watchers = new Set<() => void>();
  const storage = {
    entries,
    set(changes) {
      storage.entries = withChanges(storage.entries, changes);
      for (const watcher of watchers) setTimeout(watcher, 20);
    },
    read: () => delay().then(() => ({ entries: storage.entries })),
    async write(changes) {
      await delay();
      const isStale = changes.some(({ path, before }) => !isSame(before, storage.entries.get(path)));
      if (!isStale) storage.set(changes);
      await delay();
      return isStale ? changes.map(({ path }) => ({ path, message: 'changed' })) : [];
    },
    watch(watcher) {
      watchers.add(watcher);
      return () => watchers.delete(watcher);
    },
    follow: delay,
  };
  return storage;
}

const start = 'a: 0\nb: 0\nc: 0\n';
const filesWith = (text) => new Map([['x', { text }]]);
const withValue = (text, key, value) => text.replace(new RegExp(`${key}: \\d+`), `${key}: ${value}`);

function machine() {
  const [folder, backup] = [memory(sameContents, filesWith(start)), memory(sameEdit)];
  const onDisk = () => folder.entries.get('x').text;
  async function openTab(storage = folder) {
    const tab = {
      text: '',
      state: undefined,
      type(key, value) {
        tab.text = withValue(tab.text, key, value);
        tab.sync.edited(filesWith(tab.text));
      },
      sync: new FolderSync(storage, backup, {
        betweenEdits: (step) => step(),
        show: async (files) => void Object.assign(tab, { text: files.get('x').text }),
        onState: (state) => Object.assign(tab, { state }),
      }),
    };
    await Promise.all([tab.sync.open(), rest()]);
    return tab;
  }
  const commit = (key, value) =>
    folder.set([{ path: 'x', after: { text: withValue(onDisk(), key, value) } }]);
  return { folder, backup, onDisk, openTab, commit };
}

test('unsaved work outlives its tab, and merges with what happened meanwhile', async () => {
  const { openTab, commit, onDisk, backup } = machine();
  const first = await openTab();
  first.type('a', 1);
  await rest();
  first.sync.close();
  commit('b', 2);
  const second = await openTab();
  expect([second.text, onDisk()]).toEqual(['a: 1\nb: 2\nc: 0\n', 'a: 0\nb: 2\nc: 0\n']);
  await Promise.all([second.sync.save(), rest()]);
  expect([onDisk(), backup.entries.size]).toEqual([second.text, 0]);
});

test('a save that comes too late writes nothing, and merges', async () => {
  const { openTab, commit, onDisk } = machine();
  const tab = await openTab();
  tab.type('a', 1);
  commit('c', 2);
  const [{ saved }] = await Promise.all([tab.sync.save(), rest()]);
  expect([saved, onDisk(), tab.text]).toEqual([[], 'a: 0\nb: 0\nc: 2\n', 'a: 1\nb: 0\nc: 2\n']);
});

test('a tab that has lost its folder and one that has not come to rest', async () => {
  const { openTab, commit, folder } = machine();
  const link = { ...folder, watch: () => () => {} };
  const cutOff = await openTab(link);
  link.read = () => Promise.reject(new Error('stopped'));
  commit('c', 2);
  const live = await openTab();
  cutOff.type('a', 1);
  live.type('b', 3);
  await rest();
  expect([cutOff.text, live.text]).toEqual(['a: 1\nb: 3\nc: 0\n', 'a: 1\nb: 3\nc: 2\n']);
});

test('a backup that fails is reported, and tried again at the next edit', async () => {
  const { openTab, backup } = machine();
  const tab = await openTab();
  vi.spyOn(backup, 'write').mockRejectedValueOnce(new Error('full'));
  tab.type('a', 1);
  await rest();
  expect(tab.state.backup).toBe('failed');
  tab.type('b', 1);
  await rest();
  expect([tab.state.backup, backup.entries.get('x').ours.text]).toEqual(['stored', tab.text]);
});

test('two tabs and the disk, each on a line of its own, lose nothing and never conflict', async () => {
  const steps = fc.array(
    fc.tuple(fc.constantFrom('a', 'b', 'c', 'save a', 'save b'), fc.constantFrom(0, 7, 30, 60, 400)),
    {
      maxLength: 12,
    },
  );
  const play = async (played) => {
    const { openTab, commit, onDisk } = machine();
    const tabs = { a: await openTab(), b: await openTab() };
    let expected = start;
    for (const [value, [step, pause]] of played.entries()) {
      // Typing in one tab on the very line that another is saving gives a conflict, which loses nothing.
      if (step.startsWith('save')) await rest();
      if (step.startsWith('save')) void tabs[step.at(-1)].sync.save();
      else if (step === 'c') commit(step, value);
      else tabs[step].type(step, value);
      expected = withValue(expected, step, value);
      await vi.advanceTimersByTimeAsync(step.startsWith('save') ? pause + 60 : pause);
    }
    await rest();
    for (const tab of Object.values(tabs))
      expect([tab.text, conflictsOf(tab.state.copy)]).toEqual([expected, []]);
    await Promise.all([tabs.a.sync.save(), rest()]);
    expect(onDisk()).toBe(expected);
  };
  await fc.assert(fc.asyncProperty(steps, play), { seed: 1, numRuns: 150 });
});
