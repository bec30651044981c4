import { rememberLarge } from './remember.ts';

/** The parts of a URL, still percent-encoded. */
export interface GoUrl {
  /** In lower case; empty for a relative reference. */
  scheme: string;
  /** What follows the scheme where that doesn't start with a slash, as in `data:` and `arn:` URLs. */
  opaque: string;
  /** With its port. */
  host: string;
  path: string;
  query: string;
}

const badEscape = /%(?![0-9a-fA-F]{2})/;
const badUserCharacter = /[^\w.:~!$&'()*+,;=%@-]/;
const badHostCharacter = /[^\w.~!$&'()*+,;=:[\]<>"%\u0080-\uffff-]|%(?!25|[89a-fA-F][0-9a-fA-F])/;

/** Reads a URL as Go's `url.Parse` does, which is far from how browsers do. `undefined` where it refuses. */
export const parseGoUrl = rememberLarge((text: string): GoUrl | undefined => {
  const [address, fragment] = cut(text, '#');
  if (/[^ -~\u0080-\uffff]/.test(address) || badEscape.test(fragment)) return undefined;
  const [prefix = '', scheme = ''] = /^([a-zA-Z][a-zA-Z0-9+.-]*):/.exec(address) ?? [];
  const [rest, query] = cut(address.slice(prefix.length), '?');
  const url: GoUrl = { scheme: scheme.toLowerCase(), opaque: '', host: '', path: rest, query };
  if (scheme && !rest.startsWith('/')) return { ...url, opaque: rest, path: '' };
  if (cut(rest, '/')[0].includes(':')) return undefined;
  if (rest.startsWith('//') && (scheme || !rest.startsWith('///'))) {
    const [authority] = cut(rest.slice(2), '/');
    const user = authority.slice(0, authority.lastIndexOf('@') + 1);
    url.host = authority.slice(user.length);
    url.path = rest.slice(2 + authority.length);
    if (badUserCharacter.test(user) || badEscape.test(user) || !isHost(url.host)) return undefined;
  }
  return badEscape.test(url.path) ? undefined : url;
});

function isHost(host: string): boolean {
  const endsWell = host.startsWith('[') ? /\](:\d*)?$/ : /^[^:]*$|:\d*$/;
  return endsWell.test(host) && !badHostCharacter.test(host);
}

function cut(text: string, separator: string): [string, string] {
  const at = text.indexOf(separator);
  return at < 0 ? [text, ''] : [text.slice(0, at), text.slice(at + 1)];
}
