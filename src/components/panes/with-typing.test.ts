import { expect, test, vi } from 'vitest';
import { emptyProject, withText } from '../../project/project.ts';
import { typeInFile } from '../state/edits.ts';
import { useNotices } from '../state/notices.ts';
import { showProject } from '../state/workspace.ts';
import { withTyping } from './with-typing.ts';

vi.mock('../state/edits.ts', () => ({ typeInFile: vi.fn() }));

const fileHas = (text) =>
  showProject('p', withText({ ...emptyProject('p'), resources: [{ id: 1, root: '' }] }, 'a.bu', text));

test('typing that races another change merges with it, and offers the other side of a clash', () => {
  fileHas('a: 1\nb: disk\n');
  expect(withTyping(1, 'a.bu', 'a: 1\nb: 2\n', 'a: typed\nb: 2\n')).toBe('a: typed\nb: disk\n');
  expect(useNotices.getState().notices).toEqual([]);

  expect(withTyping(1, 'a.bu', 'a: 1\nb: 2\n', 'a: 1\nb: typed\n')).toBe('a: 1\nb: typed\n');
  const [{ message, action }] = useNotices.getState().notices;
  expect(message).toContain('Line 2 of a.bu');

  fileHas('a: later\nb: typed more\n');
  action.run();
  expect(typeInFile.mock.calls[0][2]()).toBe('a: later\nb: disk\n');
});
