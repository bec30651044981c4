import { Files } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Severity } from '../../formats/diagnostic.ts';
import { type Path, pathKey } from '../../formats/path.ts';
import { Button } from '../../forms/ui/button.tsx';
import type { Overview } from '../../tasks/overview.ts';
import { EntryLine } from './section.tsx';

const shownAtOnce = 12;

interface OtherPartsProps {
  others: Overview['others'];
  worstIn?(row: Path): Severity | undefined;
  onPick(row: Path): void;
}

export function OtherParts({ others, worstIn, onPick }: OtherPartsProps): ReactNode {
  const [count, setCount] = useState(shownAtOnce);
  if (others.length === 0) return null;
  return (
    <section className="task" aria-label="Everything else">
      <h2 className="task-head">
        <Files size={15} aria-hidden />
        Everything else
      </h2>
      {others.slice(0, count).map(({ name, row }) => (
        <EntryLine key={pathKey(row)} title={name} worst={worstIn?.(row)} onClick={() => onPick(row)} />
      ))}
      {others.length > count && (
        <Button variant="quiet" className="form-link" onClick={() => setCount(count * 4)}>
          {others.length - count} more
        </Button>
      )}
    </section>
  );
}
