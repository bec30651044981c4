import { basename } from 'node:path';
import pLimit from 'p-limit';
import { type WebSocket, WebSocketServer } from 'ws';
import { ZodError } from 'zod';
import { ScannedFolder } from '../../project/folder/scanned-folder.ts';
import { changesBetween, type Files, type FolderStorage, sameFile } from '../../project/folder/storage.ts';
import { maxMessageBytes, type Reply, type Request, replySchema, requestSchema } from './protocol.ts';
import { watchedDisk } from './watched-disk.ts';

/** Serves a folder's configs to each page that is handed to it. `root` is a real, absolute path. */
export function folderSockets(root: string): WebSocketServer {
  const folder = new ScannedFolder(watchedDisk(root, console.error));
  const sockets = new WebSocketServer({ noServer: true, maxPayload: maxMessageBytes });
  return sockets.on('connection', (socket) => servePage(socket, folder, root));
}

function servePage(socket: WebSocket, folder: FolderStorage, root: string): void {
  const inOrder = pLimit(1);
  const send = (reply: Reply): void => socket.send(JSON.stringify(replySchema.encode(reply)));
  let sent: Files = new Map();

  async function grant(request: Request): Promise<Reply> {
    if (request.type === 'write') return { type: 'done', refusals: await folder.write(request.changes) };
    if (request.type === 'follow') {
      await folder.follow(new Map(request.unsaved));
      return { type: 'done', refusals: [] };
    }
    const { entries, unread = [] } = await folder.read();
    const changes = changesBetween(sent, entries, sameFile);
    sent = entries;
    return { type: 'files', changes, unread };
  }

  socket.on('message', (data) =>
    inOrder(async () => {
      try {
        send(await grant(requestSchema.parse(JSON.parse(String(data)))));
      } catch (error) {
        const cause = error instanceof ZodError ? error.issues[0] : (error as Error);
        send({ type: 'refused', message: String(cause?.message).slice(0, 500) });
      }
    }),
  );
  // ws has closed the socket by then, with a code that says why.
  socket.on('error', () => {});
  socket.on(
    'close',
    folder.watch(() => send({ type: 'changed' })),
  );
  send({ type: 'folder', name: basename(root) || root, location: root });
}
