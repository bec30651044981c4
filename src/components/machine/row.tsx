import { ChevronDown, ChevronRight, type LucideIcon } from 'lucide-react';
import { type CSSProperties, type ReactNode, useState } from 'react';
import { countEach } from '../../formats/groups.ts';
import type { Path } from '../../formats/path.ts';
import { Button, IconButton } from '../../forms/ui/button.tsx';
import { goToField } from '../state/navigation.ts';

export interface Tag {
  text: string;
  tone: 'good' | 'changed' | 'bad' | 'plain';
}

interface RowProps {
  icon: LucideIcon;
  name: string;
  /** The start of the name that the rows above show already. */
  implied?: string;
  depth?: number;
  tag?: Tag;
  facts: (string | false | undefined)[];
  field?: Path;
  text?: string;
  /** Until the user folds or unfolds it. */
  open?: boolean;
}

const maxShownLength = 20_000;

/** One thing on the machine. It leads to its field, and unfolds to its text. */
export function Row(props: RowProps): ReactNode {
  const { icon: Icon, name, implied = '', depth = 0, tag, facts, field, text } = props;
  const [chosen, setChosen] = useState<boolean>();
  const open = chosen ?? props.open ?? false;
  const details = facts.filter(Boolean).join(' · ');
  return (
    <div className="machine-row" style={{ '--depth': depth } as CSSProperties}>
      {text ? (
        <IconButton
          icon={open ? ChevronDown : ChevronRight}
          label={`Contents of ${name}`}
          aria-expanded={open}
          onClick={() => setChosen(!open)}
        />
      ) : (
        <span />
      )}
      <button
        type="button"
        className="list-button"
        title={field && 'Go to its field'}
        aria-label={implied ? [name, tag?.text, details].filter(Boolean).join(' ') : undefined}
        disabled={!field}
        onClick={() => field && goToField(field)}
      >
        <Icon size={14} aria-hidden />
        <span className="mono name">
          <span hidden>{implied}</span>
          {name.slice(implied.length)}
        </span>
        {tag && <span className={`tag ${tag.tone}`}>{tag.text}</span>}
        <span className="muted facts">{details}</span>
      </button>
      {open && text && (
        <pre className="mono">
          {text.slice(0, maxShownLength)}
          {text.length > maxShownLength && <em className="muted">… and more, which isn't shown here</em>}
        </pre>
      )}
    </div>
  );
}

interface SectionProps<Item> {
  title: string;
  summary: string;
  items: readonly Item[];
  nameOf(item: Item): string;
  children(item: Item): ReactNode;
}

const pageSize = 200;

export function Section<Item>({ title, summary, items, nameOf, children }: SectionProps<Item>): ReactNode {
  const [shown, setShown] = useState(pageSize);
  return (
    <section aria-label={title}>
      <h2 className="toolbar">
        {title} <span className="muted">{summary}</span>
      </h2>
      <ul>
        {items.slice(0, shown).map((item, index) => (
          <li key={`${index} ${nameOf(item)}`}>{children(item)}</li>
        ))}
      </ul>
      {items.length > shown && (
        <Button variant="quiet" onClick={() => setShown(shown + pageSize)}>
          Show more
        </Button>
      )}
    </section>
  );
}

/** Such as `2 new, 1 replaced`. */
export function tally(words: readonly string[]): string {
  const counts = [...countEach(words)].map(([word, count]) => `${count} ${word}`);
  return counts.join(', ') || 'none';
}
