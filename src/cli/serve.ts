import { accessSync, constants, existsSync, realpathSync, statSync } from 'node:fs';
import { dirname, join, resolve, sep } from 'node:path';
import type { Command } from 'commander';
import { reasonOf } from '../disk/disk-error.ts';
import { isOffLimits } from '../project/folder/source.ts';
import { onInterrupt } from './interrupt.ts';
import { InputError, say } from './io.ts';
import { sshConfigOption, wholeNumber } from './options.ts';

/** Browsers keep saved work per port, so the default never moves. */
const defaultPort = 5417;

interface ServeOptions {
  port: number;
  open: boolean;
  sshConfig?: string;
}

export function addServeCommand(program: Command): void {
  program
    .command('serve')
    .description('serve the app and the SSH bridge on this machine')
    .argument('[dir]', 'a folder whose configs the page works on, in place')
    .option(
      '--port <number>',
      'the port on 127.0.0.1; 0 picks a free one',
      wholeNumber(0, 65535),
      defaultPort,
    )
    .option('--no-open', "don't open a browser")
    .addOption(sshConfigOption())
    .action(serve);
}

async function serve(dir: string | undefined, { port, open, sshConfig }: ServeOptions): Promise<void> {
  const folder = dir === undefined ? undefined : realFolder(dir);
  // From the entry, dist/node/kindling.js: this module may be bundled into a folder below it.
  const appFolder = join(dirname(realpathSync(process.argv[1] ?? '')), '..', 'app');
  if (!existsSync(join(appFolder, 'index.html'))) {
    throw new InputError(`The app isn't built in ${appFolder}. Run "npm run build".`);
  }
  const { startBridge } = await import('../bridge/server.ts');
  const bridge = await startBridge({ appFolder, port, sshConfig, folder }).catch(
    (error: NodeJS.ErrnoException) => {
      throw new InputError(portProblem(port, error.code, dir));
    },
  );

  onInterrupt(() => {
    say('Stopping.');
    void bridge.close();
  });
  console.log(bridge.url);
  if (folder) say(`The page works on the configs in ${folder}. Nothing is written until you save.`);
  say('Kindling is running. Open the address above in a browser. Ctrl+C stops it, and cancels any SSH run.');
  if (open) await openBrowser(bridge.url);
}

function realFolder(dir: string): string {
  // npm runs its scripts in the package's folder, and says where it was called from.
  const from = process.env.npm_lifecycle_event === 'start' ? (process.env.INIT_CWD ?? '') : '';
  try {
    const folder = realpathSync.native(resolve(from, dir));
    if (!statSync(folder).isDirectory())
      throw new InputError(`${dir} is a file. Name the folder that holds it.`);
    if (isOffLimits(folder.replaceAll(sep, '/')))
      throw new InputError(`${dir} belongs to Git or to Terraform.`);
    accessSync(folder, constants.R_OK);
    return folder;
  } catch (error) {
    throw error instanceof InputError ? error : new InputError(`${dir}: ${reasonOf(error)}.`);
  }
}

function portProblem(port: number, code: string | undefined, dir: string | undefined): string {
  const problem =
    code === 'EADDRINUSE' ? 'is in use, perhaps by another Kindling' : `can't be opened (${code})`;
  // npm keeps an option for itself unless it comes after --.
  const command = process.env.npm_lifecycle_event === 'start' ? 'npm start --' : 'kindling serve';
  return `Port ${port} ${problem}. Choose another with "${command}${dir ? ` ${dir}` : ''} --port NUMBER"; 0 picks a free one.`;
}

async function openBrowser(url: string): Promise<void> {
  // The bundle is CommonJS, where an `import` of this ES module would give its namespace as the default.
  const { default: open }: typeof import('open') = require('open');
  await open(url).catch(() => say("A browser couldn't be started. Open the address yourself."));
}
