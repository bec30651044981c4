import { clashesOf, mergedText, mergeText } from '../../project/folder/merge-text.ts';
import { typeInFile } from '../state/edits.ts';
import { notify } from '../state/notices.ts';
import { findView, projectOf, useWorkspace } from '../state/workspace.ts';

/**
 * What was `typed` over `base`, with any change that reached the file meanwhile, as from disk.
 * Where both changed a line, the typing stands, and a notice offers the other.
 */
export function withTyping(id: number, path: string, base: string, typed: string): string {
  const textNow = (): string | undefined => projectOf().files.get(findView(id)?.root + path)?.text;
  const current = textNow() ?? base;
  if (current === base) return typed;
  const merge = mergeText(base, typed, current);
  const [clash] = clashesOf(merge);
  const kept = mergedText(merge);
  if (!clash) return kept;

  const { projectId } = useWorkspace.getState();
  const theirs = (lines: { theirs: string[] }): string[] => lines.theirs;
  const withTheirs = (): string =>
    mergedText(mergeText(kept, textNow() ?? kept, mergedText(merge, theirs)), theirs);
  const run = (): void =>
    useWorkspace.getState().projectId === projectId
      ? void typeInFile(id, path, withTheirs)
      : notify('That project is no longer open.');
  const message = `Line ${clash.line} of ${path} changed elsewhere as you typed in it. Your line is kept.`;
  notify(message, 'warning', { label: 'Take the other', run });
  return kept;
}
