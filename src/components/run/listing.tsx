import type { ReactNode } from 'react';

export function Listing({ title, text }: { title: string; text: string }): ReactNode {
  return (
    <figure className="run-listing">
      <figcaption>{title}</figcaption>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it */}
      <pre tabIndex={0}>{text}</pre>
    </figure>
  );
}
