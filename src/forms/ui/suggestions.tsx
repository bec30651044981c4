import type { ReactNode } from 'react';

interface SuggestionsProps {
  /** What the input's `list` names. */
  id: string;
  suggestions: readonly { value: string; detail?: string }[];
}

export function Suggestions({ id, suggestions }: SuggestionsProps): ReactNode {
  if (suggestions.length === 0) return null;
  return (
    <datalist id={id}>
      {suggestions.map(({ value, detail }, at) => (
        <option key={at} value={value} label={detail} />
      ))}
    </datalist>
  );
}
