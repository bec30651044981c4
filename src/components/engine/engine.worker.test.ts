import { expose } from 'comlink';
import { expect, onTestFinished, test, vi } from 'vitest';
import { deltaBetween, withDelta } from '../../project/delta.ts';
import { presets } from '../../project/presets/presets.ts';
import { emptyProject } from '../../project/project.ts';
import { newProject } from '../../project/resources.ts';
import './engine.worker.ts';

vi.mock('comlink', () => ({ expose: vi.fn(), transferHandlers: new Map() }));

const [[engine]] = expose.mock.calls;

function renderAll() {
  const rendered = [];
  for (let update = {}; !update.across; rendered.push(...update.rendered.values())) update = engine.render(1);
  return rendered;
}

test('a keystroke that is taken back while its rendering is paused leaves nothing of it on the page', () => {
  // Each look at the clock ends a round.
  let now = 0;
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => (now += 100));
  vi.stubGlobal('postMessage', vi.fn());
  onTestFinished(() => {
    clock.mockRestore();
    vi.unstubAllGlobals();
  });
  const project = newProject('etcd', presets.find(({ id }) => id === 'flatcar-etcd').resources);
  engine.sync(deltaBetween(emptyProject(''), project), true);
  const first = renderAll();
  expect(first).toHaveLength(1);

  const operations = [{ path: ['template', 'nodes', 0, 'name'], value: 'other' }];
  const { delta, isPaused } = engine.edit(1, { type: 'form', operations, typing: 'name' });
  expect(isPaused).toBe(true);
  engine.sync(deltaBetween(withDelta(project, delta), project), false);
  expect(renderAll()).toEqual(first);
  expect(renderAll()).toEqual([]);
});
