import { type ReactNode, useEffect, useState } from 'react';
import type { CodeLanguage } from '../../schemas/field.ts';
import { insertions } from '../controls/codecs.ts';
import { tokenAliases, tokenKinds } from './themes.ts';

interface HighlightedProps {
  text: string;
  language: CodeLanguage;
  withInsertions: boolean;
}

type Tokenize = (text: string, language: string) => { offset: number; type: string }[][];

/** Beyond this, colouring would slow each keystroke. */
export const maxColouredLength = 20_000;

/** Coloured text that is plain until Monaco has loaded, and breaks its lines just as a text area does. */
export function Highlighted({ text, language, withInsertions }: HighlightedProps): ReactNode {
  const [tokenize, setTokenize] = useState<Tokenize>();
  useEffect(() => {
    void import('./monaco.ts').then(async ({ monaco }) => {
      // Colouring once is the way to wait for a language's grammar.
      await monaco.editor.colorize('', language, {});
      setTokenize(() => monaco.editor.tokenize);
    });
  }, [language]);

  const colour = (part: string, start: number): ReactNode[] => {
    if (!tokenize || text.length > maxColouredLength) return [part];
    const lines = part.split(/\r\n?|\n/);
    return tokenize(part, language).flatMap((tokens, line) => [
      line > 0 && '\n',
      ...tokens.map(({ offset, type }, at) => (
        <span key={`${start}:${line}:${offset}`} className={classOf(type)}>
          {lines[line]?.slice(offset, tokens[at + 1]?.offset)}
        </span>
      )),
    ]);
  };
  const parts = withInsertions ? text.split(insertions) : [text];
  return (
    <pre aria-hidden>
      {parts.flatMap((part, at) => (at % 2 ? <mark key={at}>⟦{part}⟧</mark> : colour(part, at)))}
      {'\n'}
    </pre>
  );
}

function classOf(type: string): string | undefined {
  const alias = Object.entries(tokenAliases).find(([prefix]) => type.startsWith(`${prefix}.`))?.[1];
  const kind = alias ?? tokenKinds.find((candidate) => type.startsWith(candidate));
  return kind && `token-${kind}`;
}
