import { createHash, timingSafeEqual } from 'node:crypto';
import type { IncomingMessage } from 'node:http';

export interface HttpRefusal {
  status: number;
  reason: string;
}

/** Refuses any name but our own, since a web page can point its own name at 127.0.0.1. */
export function checkHost({ headers, socket }: IncomingMessage): HttpRefusal | undefined {
  const ownHosts = ['127.0.0.1', 'localhost'].map(
    (name) => new URL(`http://${name}:${socket.localPort}`).host,
  );
  if (ownHosts.includes(headers.host ?? '')) return undefined;
  return { status: 403, reason: `Kindling answers only at http://${ownHosts[0]}/.` };
}

/** Lets in only our own page, and only with this launch's token. */
export function checkUpgrade(
  request: IncomingMessage,
  token: string,
  paths: readonly string[],
): HttpRefusal | undefined {
  const refusal = checkHost(request);
  if (refusal) return refusal;
  const { origin, host } = request.headers;
  if (origin !== `http://${host}`) return { status: 403, reason: 'Only the Kindling page may connect.' };
  const [path = '', query] = (request.url ?? '').split('?', 2);
  if (!paths.includes(path)) return { status: 404, reason: 'The socket is at /bridge.' };
  const given = new URLSearchParams(query).get('token') ?? '';
  if (timingSafeEqual(digest(given), digest(token))) return undefined;
  return { status: 401, reason: 'The token is not the one that kindling serve printed.' };
}

/** Digests have one length, so comparing them gives away neither the token nor its length. */
function digest(text: string): Buffer {
  return createHash('sha256').update(text).digest();
}
