import {
  type ComponentProps,
  type KeyboardEvent,
  type MouseEvent,
  type ReactNode,
  useId,
  useState,
} from 'react';
import type { Suggestion, Suggestions } from '../../machine/languages/assist.ts';
import { AtCharacter, HelpText, SuggestionList } from './popups.tsx';
import type { Assist } from './use-language.ts';

/** Completion and hover help for a text area. */
export interface Assistance {
  /** To spread on the text area. */
  wiring: ComponentProps<'textarea'>;
  /** Call it after each change that the user typed. */
  typed(area: HTMLTextAreaElement, input: InputEvent): void;
  /** Whether it took the key. */
  pressed(event: KeyboardEvent<HTMLTextAreaElement>): boolean;
  close(): void;
  popups: ReactNode;
}

interface OpenList extends Suggestions {
  area: HTMLTextAreaElement;
  /** The text and the caret that it was made for. */
  text: string;
  caret: number;
  chosen: number;
}

const shownAtOnce = 8;

export function useAssistance(
  assist: Assist | undefined,
  text: string,
  write: (text: string) => void,
): Assistance {
  const id = useId();
  const [opened, setList] = useState<OpenList>();
  const [hovered, setHovered] = useState<{ area: HTMLTextAreaElement; offset: number }>();
  const list = opened?.text === text ? opened : undefined;
  const help = hovered && !list && assist?.helpAt(assist.language, text, hovered.offset);

  const suggest = (area: HTMLTextAreaElement, isAsked: boolean): void => {
    const { value, selectionStart: caret } = area;
    const found = assist?.suggestionsAt(assist.language, value, caret);
    const items = found ? matching(found) : [];
    // A value that is typed out in full is finished, and Enter must start the next line.
    const isDone = !isAsked && items.some(({ insert }) => insert === found?.typed);
    if (!found || items.length === 0 || isDone) setList(undefined);
    else setList({ ...found, items, area, text: value, caret, chosen: isAsked || found.typed ? 0 : -1 });
  };
  const accept = ({ area, from, to }: OpenList, { insert, leadsOn }: Suggestion): void => {
    area.setRangeText(insert, from, to, 'end');
    write(area.value);
    if (leadsOn) suggest(area, false);
    else setList(undefined);
  };
  const hover = ({ currentTarget: area, clientX, clientY }: MouseEvent<HTMLTextAreaElement>): void => {
    const token = document
      .elementsFromPoint(clientX, clientY)
      .find((under) => under.matches('.token-key, .token-section'));
    const offset = token instanceof HTMLElement ? Number(token.dataset.offset) : undefined;
    if (offset !== hovered?.offset) setHovered(offset === undefined ? undefined : { area, offset });
  };
  const first = Math.max((list?.chosen ?? 0) - shownAtOnce + 1, 0);

  return {
    wiring: assist
      ? {
          'aria-autocomplete': 'list',
          'aria-controls': list && id,
          'aria-activedescendant': list && list.chosen >= 0 ? `${id}-${list.chosen - first}` : undefined,
          onMouseMove: hover,
          onMouseLeave: () => setHovered(undefined),
          onMouseDown: () => setHovered(undefined),
          onSelect: ({ currentTarget }) => currentTarget.selectionStart === list?.caret || setList(undefined),
        }
      : {},
    typed(area, { inputType, data }) {
      setHovered(undefined);
      const isWord = inputType === 'insertText' && /^[\w[=".-]$/.test(data ?? '');
      if (isWord || (list && inputType === 'deleteContentBackward')) suggest(area, false);
      else setList(undefined);
    },
    pressed(event) {
      const { key, ctrlKey, shiftKey, currentTarget: area, nativeEvent } = event;
      const item = list?.items[list.chosen];
      if (nativeEvent.isComposing || shiftKey) return false;
      if (assist && ctrlKey && key === ' ') suggest(area, true);
      else if (list && key === 'ArrowDown')
        setList({ ...list, chosen: (list.chosen + 1) % list.items.length });
      else if (list && key === 'ArrowUp')
        setList({ ...list, chosen: (list.chosen > 0 ? list.chosen : list.items.length) - 1 });
      else if (list && item && (key === 'Enter' || key === 'Tab')) accept(list, item);
      else return false;
      event.preventDefault();
      return true;
    },
    close: () => setList(undefined),
    popups: list ? (
      <AtCharacter
        key="list"
        area={list.area}
        offset={list.from}
        side="bottom"
        onEscape={() => setList(undefined)}
      >
        <SuggestionList
          id={id}
          items={list.items.slice(first, first + shownAtOnce)}
          chosen={list.chosen - first}
          onAccept={(item) => accept(list, item)}
        />
      </AtCharacter>
    ) : (
      help && (
        <AtCharacter
          key={help.from}
          area={hovered.area}
          offset={help.from}
          side="top"
          onEscape={() => setHovered(undefined)}
        >
          <HelpText help={help} />
        </AtCharacter>
      )
    ),
  };
}

/** Those that start with what was typed, then those with a later word that does. */
function matching({ items, typed }: Suggestions): Suggestion[] {
  const bare = (text: string): string => text.replace(/^["[]+/, '').toLowerCase();
  const rank = ({ label }: Suggestion): number => {
    if (bare(label) === bare(typed)) return 0;
    if (bare(label).startsWith(bare(typed))) return 1;
    const words = [...label.matchAll(/(?<=[a-z])[A-Z]|(?<=[-_.])\w/g)];
    return words.some(({ index }) => bare(label.slice(index)).startsWith(bare(typed))) ? 2 : 3;
  };
  return items.filter((item) => rank(item) < 3).sort((a, b) => rank(a) - rank(b));
}
