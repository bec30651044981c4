import { ChevronRight } from 'lucide-react';
import { type ReactNode, useRef, useState } from 'react';
import type { Path } from '../formats/path.ts';
import { useFormHost } from './form-host.ts';
import { useRevealTarget, useRevealWithin, useWorstWithin } from './form-marks.ts';
import { useOutlined } from './form-outline.tsx';
import { SeverityIcon } from './ui/severity.tsx';

interface FoldProps {
  title: string;
  /** Absent for a section, which only gathers the fields at `covers`. */
  path?: Path;
  covers: readonly Path[];
  count?: string;
  open: boolean;
  className?: string;
  actions?: ReactNode;
  children: ReactNode;
  onToggle(open: boolean): void;
}

/** One element, which React skips when a keystroke renders the folds around its field. */
const chevron = <ChevronRight size={14} aria-hidden />;

export function Fold(props: FoldProps): ReactNode {
  const { title, path, covers, count, open, className = '', actions, children, onToggle } = props;
  const host = useFormHost();
  const toggle = useRef<HTMLButtonElement>(null);
  const worst = useWorstWithin(covers);
  useOutlined(toggle, title, worst);
  useRevealTarget(
    path,
    () => toggle.current?.parentElement ?? null,
    () => toggle.current?.focus(),
  );
  return (
    // biome-ignore lint/a11y/useSemanticElements: a fieldset's legend can't hold this row of buttons
    <div className={`fold ${className}`} role="group" aria-label={title}>
      <div className="fold-head">
        <button
          ref={toggle}
          type="button"
          className="fold-toggle"
          aria-expanded={open}
          onClick={() => onToggle(!open)}
          onFocus={() => path && host.focused(path)}
        >
          {chevron}
          <span className="fold-title">{title}</span>
          {count && <span className="count">{count}</span>}
          {worst && <SeverityIcon severity={worst} />}
        </button>
        {actions}
      </div>
      {open && <div className="fold-body">{children}</div>}
    </div>
  );
}

/** A fold's state, which opens by itself on the way to a field that is being revealed. */
export function useFoldState(path: Path, initiallyOpen: boolean): [boolean, (open: boolean) => void] {
  const [open, setOpen] = useState(initiallyOpen);
  if (useRevealWithin(path) && !open) setOpen(true);
  return [open, setOpen];
}
