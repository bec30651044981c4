import { type ReactNode, useMemo, useState } from 'react';
import { Button } from '../../forms/ui/button.tsx';
import { Dialog } from '../../forms/ui/dialog.tsx';
import {
  type Clash,
  clashesOf,
  mergedText,
  mergeText,
  type TextMerge,
} from '../../project/folder/merge-text.ts';
import type { Conflict } from '../../project/folder/working-copy.ts';
import type { ProjectFile } from '../../project/project.ts';
import { shownText } from '../changes/file-changes.ts';
import { closeDialog } from '../state/dialog.ts';
import { resolveConflict } from './actions.ts';
import { useConflicts } from './folder-state.ts';

type Choice = 'ours' | 'theirs' | 'both';

const contextLines = 3;

export function ConflictDialog(): ReactNode {
  const conflicts = useConflicts();
  const [conflict] = conflicts;
  if (!conflict)
    return (
      <Dialog title="No conflict" description="The disk and your work agree again." onClose={closeDialog} />
    );
  const resolve = (file: ProjectFile | undefined): void => {
    if (conflicts.length === 1) closeDialog();
    void resolveConflict(conflict, file);
  };
  const { base, ours, theirs } = conflict;
  if (ours?.text === undefined || theirs?.text === undefined)
    return <WholeFileConflict conflict={conflict} onResolve={resolve} />;
  // Choices are for the lines that were shown, so they start afresh if the disk changes again.
  return (
    <LineConflict
      key={`${conflict.path}\n${theirs.text}\n${ours.text}`}
      path={conflict.path}
      texts={[base?.text ?? '', ours.text, theirs.text]}
      onResolve={(text) => resolve({ ...theirs, text })}
    />
  );
}

interface LineConflictProps {
  path: string;
  texts: [base: string, ours: string, theirs: string];
  onResolve(text: string): void;
}

function LineConflict({ path, texts: [base, ours, theirs], onResolve }: LineConflictProps): ReactNode {
  const merge = useMemo(() => mergeText(base, ours, theirs), [base, ours, theirs]);
  const [choices, setChoices] = useState<ReadonlyMap<Clash, Choice>>(new Map());
  const clashes = clashesOf(merge);
  const linesOf = (clash: Clash): string[] => {
    const choice = choices.get(clash) ?? 'ours';
    return choice === 'both' ? [...clash.theirs, ...clash.ours] : clash[choice];
  };
  return (
    <Dialog
      wide
      title={`Conflict in ${path}`}
      description="These lines changed both here and on disk. The rest merges by itself, and nothing is written until you save."
      onClose={closeDialog}
      actions={
        <Button
          variant="primary"
          disabled={choices.size < clashes.length}
          onClick={() => onResolve(mergedText(merge, linesOf))}
        >
          Resolve
        </Button>
      }
    >
      {clashes.map((clash, at) => (
        <ClashChoice
          key={at}
          clash={clash}
          merge={merge}
          choice={choices.get(clash)}
          onChoose={(choice) => setChoices(new Map(choices).set(clash, choice))}
        />
      ))}
    </Dialog>
  );
}

interface ClashProps {
  clash: Clash;
  merge: TextMerge;
  choice?: Choice;
  onChoose(choice: Choice): void;
}

function ClashChoice({ clash, merge: { parts }, choice, onChoose }: ClashProps): ReactNode {
  const at = parts.indexOf(clash);
  const linesIn = (some: TextMerge['parts']): string[] =>
    some.flatMap((part) => ('ours' in part ? part.ours : part));
  const above = linesIn(parts.slice(0, at)).slice(-contextLines);
  const below = linesIn(parts.slice(at + 1)).slice(0, contextLines);
  const option = (value: Choice, label: string): ReactNode => (
    <label className="toolbar">
      <input
        type="radio"
        name={`line ${clash.line}`}
        checked={choice === value}
        onChange={() => onChoose(value)}
      />
      {label}
    </label>
  );
  const side = (value: 'ours' | 'theirs', label: string): ReactNode => (
    <div className="conflict-side" data-chosen={choice === value || choice === 'both'}>
      {option(value, label)}
      <pre>
        {above.map((line) => `${line}\n`)}
        <mark>{clash[value].length > 0 ? clash[value].join('\n') : <em>(no lines)</em>}</mark>
        {below.join('\n')}
      </pre>
    </div>
  );
  return (
    <fieldset className="conflict">
      <legend>Line {clash.line}</legend>
      {side('ours', 'Keep mine')}
      {side('theirs', "Take the disk's")}
      {clash.ours.length > 0 && clash.theirs.length > 0 && option('both', "Keep both, with the disk's first")}
    </fieldset>
  );
}

interface WholeFileProps {
  conflict: Conflict;
  onResolve(file: ProjectFile | undefined): void;
}

function WholeFileConflict({ conflict: { path, ours, theirs }, onResolve }: WholeFileProps): ReactNode {
  const side = (label: string, file: ProjectFile | undefined): ReactNode => (
    <div className="conflict-side">
      <strong className="toolbar">{label}</strong>
      <pre>{file ? file.bytes ? shownText(file.bytes) : file.text : <em>(deleted)</em>}</pre>
    </div>
  );
  return (
    <Dialog
      wide
      title={`Conflict in ${path}`}
      description={`You ${ours ? 'changed' : 'deleted'} this file, and it was ${theirs ? 'changed' : 'deleted'} on disk. Nothing is written until you save.`}
      onClose={closeDialog}
      actions={
        <>
          <Button onClick={() => onResolve(ours)}>{ours ? 'Keep mine' : 'Delete it anyway'}</Button>
          <Button onClick={() => onResolve(theirs)}>{theirs ? "Take the disk's" : 'Let it go'}</Button>
        </>
      }
    >
      <div className="conflict">
        {side('Mine', ours)}
        {side('On disk', theirs)}
      </div>
    </Dialog>
  );
}
