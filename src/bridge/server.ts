import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer, STATUS_CODES } from 'node:http';
import type { AddressInfo } from 'node:net';
import { basename } from 'node:path';
import { WebSocketServer } from 'ws';
import { serveConnection } from './connection.ts';
import { folderSockets } from './folder/serve-folder.ts';
import { checkUpgrade } from './gate.ts';
import { limits } from './protocol.ts';
import { Runs } from './runs.ts';
import type { SshOptions } from './ssh-route.ts';
import { staticApp } from './static-app.ts';

export interface BridgeOptions extends SshOptions {
  appFolder: string;
  /** 0 picks a free port. */
  port: number;
  /** The real path of a folder whose configs the page may read and write. */
  folder?: string;
}

export interface Bridge {
  /** The address to open. Its fragment holds the token. */
  url: string;
  /** Cancels the runs that are going on, and waits for their hosts. */
  close(): Promise<void>;
}

const tooManyPages = { status: 503, reason: 'Too many pages are connected. Close some.' };

export async function startBridge({
  appFolder,
  port,
  folder,
  ...sshOptions
}: BridgeOptions): Promise<Bridge> {
  const token = randomBytes(32).toString('hex');
  const runs = new Runs(sshOptions);
  const runSockets = new WebSocketServer({ noServer: true, maxPayload: limits.messageBytes });
  runSockets.on('connection', (page) => serveConnection(page, runs));
  const routes = new Map([['/bridge', runSockets]]);
  if (folder) routes.set('/folder', folderSockets(folder));
  const server = createServer(staticApp(appFolder));

  server.on('upgrade', (request, socket, head) => {
    socket.on('error', () => socket.destroy());
    const sockets = routes.get(request.url?.split('?')[0] ?? '') ?? runSockets;
    const crowded = sockets.clients.size >= limits.sockets;
    const refusal = checkUpgrade(request, token, [...routes.keys()]) ?? (crowded ? tooManyPages : undefined);
    if (!refusal)
      return sockets.handleUpgrade(request, socket, head, (page) => sockets.emit('connection', page));
    const statusLine = `HTTP/1.1 ${refusal.status} ${STATUS_CODES[refusal.status]}`;
    socket.end(`${statusLine}\r\nConnection: close\r\n\r\n${refusal.reason}\n`, () => socket.destroy());
  });

  await once(server.listen(port, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/#token=${token}${folder ? `&folder=${encodeURIComponent(basename(folder) || folder)}` : ''}`,
    async close() {
      await runs.close();
      for (const { clients } of routes.values()) for (const client of clients) client.terminate();
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}
