import { File, Folder, Link } from 'lucide-react';
import type { ReactNode } from 'react';
import { octal } from '../../formats/mode.ts';
import type { MachineEntry } from '../../schemas/machine.ts';
import { Row, Section, type Tag, tally } from './row.tsx';
import { formatBytes } from './size-meter.tsx';
import { type TreeLine, treeLines } from './tree-lines.ts';

const icons = { file: File, directory: Folder, link: Link };

export function Files({ entries, open }: { entries: readonly MachineEntry[]; open: boolean }): ReactNode {
  return (
    <Section
      title="Files, folders and links"
      summary={tally(entries.map((entry) => tagOf(entry).text))}
      items={treeLines(entries)}
      nameOf={({ path }) => path}
    >
      {(line) => <Line line={line} open={open} />}
    </Section>
  );
}

function Line({ line: { path, parent, depth, entry }, open }: { line: TreeLine; open: boolean }): ReactNode {
  const place = { name: path, implied: parent, depth };
  if (!entry) return <Row icon={Folder} {...place} facts={[]} />;
  const { type, change, mode, user, group, text, size, source, field } = entry;
  // What is there already keeps the mode and the owner that the entry leaves out.
  const isKept = change === 'adjusted' || change === 'appended';
  const usualMode = type === 'directory' ? 0o755 : 0o644;
  const facts = [
    source && (type === 'link' ? `→ ${source}` : `from ${source}`),
    size !== undefined &&
      `${text === undefined ? 'binary, ' : ''}${change === 'appended' ? '+' : ''}${formatBytes(size)}`,
    change === 'adjusted' && type === 'file' && 'made empty if missing',
    type !== 'link' && (mode !== undefined || !isKept) && octal(mode ?? usualMode),
    (user || group) && [user, group].map((name) => name ?? (isKept ? '' : 'root')).join(':'),
  ];
  return (
    <Row
      icon={icons[type]}
      {...place}
      tag={tagOf(entry)}
      facts={facts}
      field={field}
      text={text}
      open={open}
    />
  );
}

function tagOf({ change = 'new', mode, user, group }: MachineEntry): Tag {
  if (change === 'new') return { text: 'new', tone: 'good' };
  if (change !== 'adjusted') return { text: change === 'appended' ? 'appended to' : change, tone: 'changed' };
  const changed = [mode !== undefined && 'mode', (user || group) && 'owner'].filter(Boolean).join(' and ');
  return { text: changed ? `${changed} only` : 'kept', tone: 'plain' };
}
