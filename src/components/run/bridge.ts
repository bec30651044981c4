import { create } from 'zustand';
import type { Reply, Request, RunStatus } from '../../bridge/protocol.ts';
import { fromBase64 } from '../../formats/bytes.ts';
import { useNavigation } from '../state/navigation.ts';
import { notify } from '../state/notices.ts';
import { findView, projectOf, select, useWorkspace } from '../state/workspace.ts';
import { runViewLabel, setHasRuns, useBridgeToken } from './launch.ts';

interface BridgeState {
  link: 'connecting' | 'open' | 'lost';
  runs: RunStatus[];
}

export interface Output {
  from: number;
  bytes: Uint8Array;
}

export const useBridge = create<BridgeState>(() => ({ link: 'connecting', runs: [] }));

let socket: WebSocket | undefined;
type Answer = Extract<Reply, { type: 'output' | 'findings' }>;
/** The bridge answers in the order that it was asked. */
let questions: { run: string; settle(answer?: Answer): void }[] = [];
/** So many characters fit in a message, however they are escaped. */
const partLength = 64 * 1024;

export function connect(): void {
  const { token } = useBridgeToken.getState();
  if (socket || !token) return;
  useBridge.setState({ link: 'connecting' });
  socket = new WebSocket(`ws://${location.host}/bridge?token=${encodeURIComponent(token)}`);
  socket.onmessage = ({ data }) => receive(JSON.parse(data));
  socket.onclose = () => {
    socket = undefined;
    for (const { settle } of questions.splice(0)) settle();
    const worthAnotherTry = useBridge.getState().link === 'open' || token !== useBridgeToken.getState().token;
    if (worthAnotherTry) return connect();
    setHasRuns(false);
    useBridge.setState({ link: 'lost', runs: [] });
  };
}

useBridgeToken.subscribe(connect);

/** Connects, and shows a run that is going on for the open project. */
export function reattach(): void {
  const stop = useBridge.subscribe(({ link, runs }) => {
    if (link === 'connecting') return;
    stop();
    const active = runs.filter(({ state }) => state !== 'ended');
    const owner = projectOf().resources.find(({ id }) => active.some((run) => isOwnedBy(run, id)));
    if (!owner) return;
    select(owner.id);
    useNavigation.setState({ view: runViewLabel, column: 'output' });
  });
  connect();
}

/** Whether a run belongs to this resource of the open project. Names play no part. */
export function isOwnedBy({ owner, kind }: RunStatus, id: number): boolean {
  const { projectId } = useWorkspace.getState();
  return owner?.project === projectId && owner?.resource === String(id) && findView(id)?.kind === kind;
}

export function send(request: Request): void {
  if (socket?.readyState !== WebSocket.OPEN) return;
  const text = JSON.stringify(request);
  if (text.length <= partLength) socket.send(text);
  else {
    for (let at = 0; at < text.length; at += partLength) {
      const part: Request = {
        type: 'part',
        text: text.slice(at, at + partLength),
        last: at + partLength >= text.length,
      };
      socket.send(JSON.stringify(part));
    }
  }
}

/** The next piece of a host's output; nothing where the run or the bridge has gone. */
export async function read(run: string, host: string, from: number): Promise<Output | undefined> {
  const answer = await ask({ type: 'read', run, host, from });
  if (answer?.type !== 'output') return undefined;
  return { from: answer.from, bytes: fromBase64(answer.base64) ?? new Uint8Array() };
}

export async function findingsOn(run: string, host: string): Promise<unknown> {
  const answer = await ask({ type: 'findings', run, host });
  return answer?.type === 'findings' ? answer.findings : undefined;
}

function ask(request: Extract<Request, { type: 'read' | 'findings' }>): Promise<Answer | undefined> {
  const { link, runs } = useBridge.getState();
  if (link !== 'open' || !runs.some(({ id }) => id === request.run)) return Promise.resolve(undefined);
  send(request);
  return new Promise((settle) => questions.push({ run: request.run, settle }));
}

function receive(reply: Reply): void {
  if (reply.type === 'refused') {
    notify(reply.message, 'error');
  } else if (reply.type !== 'runs') {
    const asked = questions.find(({ run }) => run === reply.run);
    questions = questions.filter((question) => question !== asked);
    asked?.settle(reply);
  } else {
    const known = [...reply.changed, ...useBridge.getState().runs];
    const runs = reply.ids.flatMap((id) => known.find((run) => run.id === id) ?? []);
    for (const { run, settle } of questions) if (!reply.ids.includes(run)) settle();
    questions = questions.filter(({ run }) => reply.ids.includes(run));
    setHasRuns(runs.length > 0);
    useBridge.setState({ link: 'open', runs });
  }
}
