import type { ReactNode } from 'react';
import type { Diagnostic } from '../../formats/diagnostic.ts';
import type { Range } from '../../formats/spans.ts';
import { offsetsIn } from '../../formats/spans.ts';
import { maxColouredLength } from './highlighted.tsx';
import type { Assist } from './use-language.ts';

/** A file's text in the colours of its own language. */
export function Coloured({ text, assist }: { text: string; assist: Assist }): ReactNode {
  const tokens = text.length > maxColouredLength ? [] : assist.tokensIn(assist.language, text);
  return (
    <Layer
      text={text}
      marks={tokens.map(({ kind, ...range }) => ({ ...range, className: `token-${kind}` }))}
    />
  );
}

/** Wavy lines under the characters at fault. */
export function Underlines({ text, problems }: { text: string; problems: Diagnostic[] }): ReactNode {
  if (!problems.some(({ inField }) => inField)) return null;
  const offsetAt = offsetsIn(text);
  const marks = problems
    .flatMap(({ inField, severity }) =>
      inField ? { from: offsetAt(inField.from), to: offsetAt(inField.to), className: severity } : [],
    )
    .sort((a, b) => a.from - b.from);
  return <Layer text={text} marks={marks} className="underlines" />;
}

interface LayerProps {
  text: string;
  /** In order. One that starts inside another is cut short. */
  marks: (Range & { className: string })[];
  className?: string;
}

function Layer({ text, marks, className }: LayerProps): ReactNode {
  let end = 0;
  const parts = marks.flatMap(({ from, to, className }, index) => {
    const [passed, start] = [end, Math.max(from, end)];
    end = Math.max(to, end);
    return [
      text.slice(passed, start),
      <span key={index} className={className} data-offset={start}>
        {text.slice(start, end)}
      </span>,
    ];
  });
  return (
    <pre aria-hidden className={className}>
      {parts}
      {text.slice(end)}
      {'\n'}
    </pre>
  );
}

/** Where a character of a text area is on the screen, going by the copy of its text that lies under it. */
export function rectOf(area: HTMLTextAreaElement, offset: number): DOMRect {
  const walker = document.createTreeWalker(area.parentElement?.firstChild ?? area, NodeFilter.SHOW_TEXT);
  let left = offset;
  for (let node = walker.nextNode(); node instanceof Text; node = walker.nextNode()) {
    if (left < node.length) {
      const range = document.createRange();
      range.setStart(node, left);
      range.setEnd(node, left + 1);
      return range.getClientRects()[0] ?? area.getBoundingClientRect();
    }
    left -= node.length;
  }
  return area.getBoundingClientRect();
}
