import { RE2JS } from 're2js';
import { invalid } from '../template/faults.ts';

const tokens = /\\.|(?<=^|\/)\*\*(?:\/|$)|\[[!^]?[^\]]+\]|./gs;

/** Whether a path matches a pattern of `fileset`. RE2 does the matching, since it can't backtrack for ever. */
export function globMatcher(pattern: string): (path: string) => boolean {
  let openBraces = 0;
  const source = pattern.replace(tokens, (token) => {
    if (token === '**/') return '(?:.*/)?';
    if (token === '**') return '.*';
    if (token === '*') return '[^/]*';
    if (token === '?') return '[^/]';
    if (token === '{' && ++openBraces) return '(?:';
    if (token === ',' && openBraces > 0) return '|';
    if (token === '}' && openBraces > 0 && openBraces--) return ')';
    if (token.startsWith('[')) return token.replace(/^\[!/, '[^');
    return RE2JS.quote(token.replace(/^\\(?=.)/s, ''));
  });
  try {
    const compiled = RE2JS.compile(source);
    return (path) => compiled.matches(path);
  } catch {
    return invalid(`${JSON.stringify(pattern)} isn't a valid pattern of file names.`);
  }
}
