import { Popover } from 'radix-ui';
import type { ReactNode } from 'react';
import type { Help, Suggestion } from '../../machine/languages/assist.ts';
import { Prose } from '../ui/prose.tsx';
import { rectOf } from './layers.tsx';

interface AtCharacterProps {
  area: HTMLTextAreaElement;
  offset: number;
  side: 'top' | 'bottom';
  onEscape(): void;
  children: ReactNode;
}

/** A popup beside one character of a text area, which keeps the focus. */
export function AtCharacter({ area, offset, side, onEscape, children }: AtCharacterProps): ReactNode {
  const anchor = { current: { getBoundingClientRect: () => rectOf(area, offset), contextElement: area } };
  return (
    <Popover.Root open>
      <Popover.Anchor virtualRef={anchor} />
      <Popover.Portal container={area.closest('main')}>
        <Popover.Content
          className="popup code-popup"
          role="none"
          tabIndex={undefined}
          side={side}
          align="start"
          sideOffset={3}
          collisionPadding={8}
          hideWhenDetached
          onOpenAutoFocus={(event) => event.preventDefault()}
          onCloseAutoFocus={(event) => event.preventDefault()}
          onMouseDown={(event) => event.preventDefault()}
          onEscapeKeyDown={onEscape}
        >
          {children}
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  );
}

export function HelpText({ help, id }: { help: Help; id?: string }): ReactNode {
  return (
    <div id={id} role="tooltip" className="code-help">
      <strong>{help.title}</strong>
      {help.paragraphs.map((text) => (
        <p key={text}>
          <Prose text={text} />
        </p>
      ))}
    </div>
  );
}

interface SuggestionListProps {
  id: string;
  items: Suggestion[];
  /** The index of the one that Enter takes, or -1. */
  chosen: number;
  onAccept(item: Suggestion): void;
}

export function SuggestionList({ id, items, chosen, onAccept }: SuggestionListProps): ReactNode {
  const help = items[chosen]?.help;
  return (
    <>
      <div id={id} role="listbox" aria-label="Suggestions" className="code-suggestions">
        {items.map((item, index) => (
          // biome-ignore lint/a11y/useKeyWithClickEvents: the text area keeps the focus, and takes the keys
          <div
            key={item.label}
            id={`${id}-${index}`}
            role="option"
            tabIndex={-1}
            aria-selected={index === chosen}
            aria-describedby={index === chosen && help ? `${id}-help` : undefined}
            onClick={() => onAccept(item)}
          >
            {item.label}
          </div>
        ))}
      </div>
      {help && <HelpText id={`${id}-help`} help={help} />}
    </>
  );
}
