import type { WebSocket } from 'ws';
import { parseJson } from '../formats/json.ts';
import { getIn } from '../formats/path.ts';
import { impliedStartSchema, limits, type Reply, type Request, requestSchema } from './protocol.ts';
import { Refusal, type Runs } from './runs.ts';

/** Each update has the page redraw, on processors that it shares with ssh. */
const updateEveryMs = 250;
/** A page that keeps asking but doesn't read is dropped here. It can connect again and lose nothing. */
const mostUnsentBytes = 4 * 1024 * 1024;

/**
 * Serves one page. Nothing queues up for a slow one: output is sent only when it is asked for,
 * and status only as its latest state, once the last has gone out.
 */
export function serveConnection(socket: WebSocket, runs: Runs): void {
  let sentRevisions: Map<string, number> | undefined;
  let parts = '';

  function send(reply: Reply): void {
    socket.send(JSON.stringify(reply));
    dropIfClogged();
  }

  function dropIfClogged(): void {
    if (socket.bufferedAmount > mostUnsentBytes) socket.terminate();
  }

  function sendChanges(): void {
    if (socket.bufferedAmount > 0) return;
    const changed = runs.all().filter(({ id, revision }) => sentRevisions?.get(id) !== revision);
    if (sentRevisions && changed.length === 0) return;
    sentRevisions = new Map(runs.all().map(({ id, revision }) => [id, revision]));
    send({ type: 'runs', ids: [...sentRevisions.keys()], changed: changed.map((run) => run.status()) });
  }

  function grant(request: Request): void {
    // Whoever began a run hears of its end at once.
    if (request.type === 'start') void runs.start(request).then(sendChanges);
    else if (request.type === 'retry')
      void runs.retry(request.run, request.hosts, request.ssh).then(sendChanges);
    else if (request.type === 'cancel') runs.get(request.run).cancel();
    else if (request.type === 'trust') runs.get(request.run).trust(request, request.trusted);
    else if (request.type === 'part') assemble(request);
    else answer(request);
  }

  function answer(request: Extract<Request, { type: 'read' | 'findings' }>): void {
    const { run, host } = request;
    const log = runs.get(run).logOf(host);
    if (!log) throw new Refusal(`${host} isn't part of this run.`);
    if (request.type === 'findings') {
      send({ type: 'findings', run, host, findings: runs.get(run).findingsOf(host) });
    } else {
      const { from, bytes } = log.read(request.from, limits.readBytes);
      send({ type: 'output', run, host, from, base64: bytes.toString('base64') });
    }
  }

  function assemble({ text, last }: { text: string; last: boolean }): void {
    if (parts.length <= limits.requestBytes) parts += text;
    if (!last) return;
    const whole = parts;
    parts = '';
    if (whole.length > limits.requestBytes)
      throw new Refusal(
        `A request can be up to ${limits.requestBytes / 2 ** 20} MB. Take fewer hosts at a time.`,
      );
    grant(parseRequest(whole));
  }

  socket.on('message', (data) => {
    if (socket.readyState !== socket.OPEN) return;
    try {
      grant(parseRequest(String(data)));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      send({ type: 'refused', message: error.message });
    }
  });
  socket.on('ping', dropIfClogged);
  // ws has closed the socket by then, with a code that says why.
  socket.on('error', () => {});
  const updates = setInterval(sendChanges, updateEveryMs);
  socket.on('close', () => clearInterval(updates));
  sendChanges();
}

function parseRequest(text: string): Request {
  const json = parseJson(text);
  if (json === undefined) throw new Refusal('A message must be JSON.');
  const lacksJob = getIn(json, ['type']) === 'start' && getIn(json, ['job']) === undefined;
  const { data, error } = (lacksJob ? impliedStartSchema : requestSchema).safeParse(json);
  if (data) return data;
  const [issue] = error.issues;
  throw new Refusal(`${issue?.path.join('.') || 'message'}: ${issue?.message}`.slice(0, 500));
}
