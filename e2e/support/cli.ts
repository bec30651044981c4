import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';

export const program = fileURLToPath(new URL('../../dist/node/kindling.js', import.meta.url));

/** Runs the built command to its end. */
export function kindling(
  args: string[],
  options: { cwd?: string; input?: string; env?: NodeJS.ProcessEnv } = {},
) {
  return spawnSync(process.execPath, [program, ...args], { encoding: 'utf8', ...options });
}

/** Runs the built command while this process goes on serving it. */
export function startKindling(args: string[], input = '') {
  const child = spawn(process.execPath, [program, ...args]);
  child.stdin.end(input);
  const ended = Promise.all([once(child, 'close'), text(child.stdout), text(child.stderr)]).then(
    ([[status], stdout, stderr]) => ({ status, stdout, stderr }),
  );
  return { child, ended };
}

/** Starts `kindling serve` on a free port. `url` has the token. */
export async function serve(env: NodeJS.ProcessEnv = {}, args: string[] = []) {
  const server = spawn(process.execPath, [program, 'serve', '--port', '0', '--no-open', ...args], {
    env: { ...process.env, ...env },
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  let complaint = '';
  server.stderr.on('data', (chunk) => {
    complaint += chunk;
  });
  const failed = once(server, 'close').then(() =>
    Promise.reject(new Error(`kindling serve ended: ${complaint}`)),
  );
  const [url] = await Promise.race([once(createInterface(server.stdout), 'line'), failed]);
  const stop = () => server.kill() && failed.catch(() => {});
  return { url: url as string, pid: server.pid, stop };
}
