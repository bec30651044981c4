import { z } from 'zod';
import { hostPattern } from '../ssh.ts';

/** In the syntax that JavaScript and bash share, since the script checks its settings again. */
export const patterns = {
  host: hostPattern,
  version: '[0-9]+[.][0-9]+([.][0-9]+)?(-[A-Za-z0-9.]+)?|master',
  path: '(/[A-Za-z0-9_.~-]+)*/dcos_node_upgrade[.]sh',
  number: '0|[1-9][0-9]*',
};

function whole(pattern: string): RegExp {
  return new RegExp(`^(${pattern})$`);
}

const versionMessage = 'Enter a DC/OS version, such as 1.12.3.';
export const versionCheck = z.string().max(40, versionMessage).regex(whole(patterns.version), versionMessage);

const waitMessage = 'Enter from 0 to 86400 seconds.';
export const waitCheck = z.int(waitMessage).min(0, waitMessage).max(86_400, waitMessage);

const countMessage = 'Enter a whole number, 0 or more.';
export const countCheck = z.int(countMessage).min(0, countMessage);

const pathMessage = 'Enter only the path of the URL, such as /upgrade/5f0c…/dcos_node_upgrade.sh.';
export const upgradePathCheck = z.string().max(200, pathMessage).regex(whole(patterns.path), pathMessage);
