import { create } from 'zustand';
import type { Reply, Request, RunStatus } from '../../bridge/protocol.ts';
import { fromBase64 } from '../../formats/bytes.ts';
import { useNavigation } from '../state/navigation.ts';
import { notify } from '../state/notices.ts';
import { preferences } from '../state/preferences.ts';
import { projectOf, select } from '../state/workspace.ts';
import { runViewLabel, useBridgeToken } from './launch.ts';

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
/** The bridge answers reads in the order that they were sent. */
let reads: { run: string; settle(output?: Output): void }[] = [];

export function connect(): void {
  const { token } = useBridgeToken.getState();
  if (socket || !token) return;
  useBridge.setState({ link: 'connecting' });
  socket = new WebSocket(`ws://${location.host}/bridge?token=${encodeURIComponent(token)}`);
  socket.onmessage = ({ data }) => receive(JSON.parse(data));
  socket.onclose = () => {
    socket = undefined;
    for (const { settle } of reads.splice(0)) settle();
    const worthAnotherTry = useBridge.getState().link === 'open' || token !== useBridgeToken.getState().token;
    if (worthAnotherTry) return connect();
    preferences.watchingRun.set('false');
    useBridge.setState({ link: 'lost', runs: [] });
  };
}

useBridgeToken.subscribe(connect);

/** Connects, and shows the run that was being watched. */
export function reattach(): void {
  const stop = useBridge.subscribe(({ link, runs }) => {
    if (link === 'connecting') return;
    stop();
    const run = runs.find(({ state }) => state !== 'ended') ?? runs.at(-1);
    if (!run) return;
    const entry = projectOf().resources.find(({ kind, name }) => kind === 'dcos-agents' && name === run.name);
    if (!entry) return;
    select(entry.id);
    useNavigation.setState({ view: runViewLabel, column: 'output' });
  });
  connect();
}

export function send(request: Request): void {
  if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify(request));
}

/** The next piece of a host's output; nothing where the run or the bridge has gone. */
export function read(run: string, host: string, from: number): Promise<Output | undefined> {
  const { link, runs } = useBridge.getState();
  if (link !== 'open' || !runs.some(({ id }) => id === run)) return Promise.resolve(undefined);
  send({ type: 'read', run, host, from });
  return new Promise((settle) => reads.push({ run, settle }));
}

function receive(reply: Reply): void {
  if (reply.type === 'refused') {
    notify(reply.message, 'error');
  } else if (reply.type === 'output') {
    const [asked] = reads.splice(
      reads.findIndex(({ run }) => run === reply.run),
      1,
    );
    asked?.settle({ from: reply.from, bytes: fromBase64(reply.base64) ?? new Uint8Array() });
  } else if (reply.type === 'runs') {
    const known = [...reply.changed, ...useBridge.getState().runs];
    const runs = reply.ids.flatMap((id) => known.find((run) => run.id === id) ?? []);
    for (const { run, settle } of reads) if (!reply.ids.includes(run)) settle();
    reads = reads.filter(({ run }) => reply.ids.includes(run));
    preferences.watchingRun.set(String(runs.some(({ state }) => state !== 'ended')));
    useBridge.setState({ link: 'open', runs });
  }
}
