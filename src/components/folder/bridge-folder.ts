import { type Reply, type Request, replySchema, requestSchema } from '../../bridge/folder/protocol.ts';
import { type Files, type FolderStorage, withChanges } from '../../project/folder/storage.ts';

export interface ServedFolder {
  name: string;
  /** Its path on the bridge's machine, which tells it from any other folder served at this address. */
  location: string;
  storage: FolderStorage;
  closed: Promise<unknown>;
  close(): void;
}

const stopped = 'The bridge has stopped.';

/** One connection to the folder of `kindling serve DIR`. Unset where no folder is served under this token. */
export async function connectToFolder(token: string): Promise<ServedFolder | undefined> {
  const socket = new WebSocket(`ws://${location.host}/folder?token=${encodeURIComponent(token)}`);
  const watchers = new Set<() => void>();
  const waiting: ((reply?: Reply) => void)[] = [];
  let entries: Files = new Map();

  const nextReply = (): Promise<Reply | undefined> => new Promise((settle) => waiting.push(settle));
  socket.onmessage = ({ data }) => {
    const reply = replySchema.parse(JSON.parse(data));
    if (reply.type === 'changed') for (const watcher of watchers) watcher();
    else waiting.shift()?.(reply);
  };
  const closed = new Promise((resolve) => socket.addEventListener('close', resolve));
  void closed.then(() => {
    for (const settle of waiting.splice(0)) settle();
  });

  async function ask<Type extends Reply['type']>(
    request: Request,
    type: Type,
  ): Promise<Reply & { type: Type }> {
    if (socket.readyState !== WebSocket.OPEN) throw new Error(stopped);
    const { data, error } = requestSchema.safeEncode(request);
    if (error) throw new Error(error.issues[0]?.message);
    socket.send(JSON.stringify(data));
    const reply = await nextReply();
    if (reply?.type !== type) throw new Error(reply?.type === 'refused' ? reply.message : stopped);
    return reply as Reply & { type: Type };
  }

  const greeting = await nextReply();
  if (greeting?.type !== 'folder') return undefined;
  const storage: FolderStorage = {
    async read() {
      const { changes, unread } = await ask({ type: 'read' }, 'files');
      entries = withChanges(entries, changes);
      return { entries, unread };
    },
    write: async (changes) => (await ask({ type: 'write', changes: [...changes] }, 'done')).refusals,
    follow: async (unsaved) => void (await ask({ type: 'follow', unsaved: [...unsaved] }, 'done')),
    watch(onChange) {
      watchers.add(onChange);
      return () => watchers.delete(onChange);
    },
  };
  return { name: greeting.name, location: greeting.location, storage, closed, close: () => socket.close() };
}
