import { z } from 'zod';

/*
 * What a value may be, for a form and for the bridge alike. These values reach `ssh` and a shell,
 * so each check lists what is allowed, and none allows a leading dash.
 */

/** In the syntax that JavaScript and bash share. */
export const hostPattern = '[A-Za-z0-9_][A-Za-z0-9_.-]*|[0-9A-Fa-f]*:[0-9A-Fa-f:.]+';

function isAddressOrName(host: string): boolean {
  if (host.includes(':')) return z.ipv6().safeParse(host).success;
  return !/^[\d.]+$/.test(host) || z.ipv4().safeParse(host).success;
}

const hostMessage = 'Enter an IP address or a host name, such as 10.0.4.21, with no user, port or spaces.';
export const hostCheck = z
  .string()
  .max(253, hostMessage)
  .regex(new RegExp(`^(${hostPattern})$`), hostMessage)
  .refine(isAddressOrName, hostMessage);

const portMessage = 'Enter a port from 1 to 65535.';
export const portCheck = z.int(portMessage).min(1, portMessage).max(65535, portMessage);

export const userCheck = z
  .string()
  .regex(/^\w[\w.@-]{0,63}$/, 'Enter a user name of letters, digits, dots, dashes and underscores.');

export const identityFileCheck = z
  .string()
  .refine((text) => !text.includes('PRIVATE KEY'), "Enter the key file's path, never the key itself.")
  // ssh expands % and $ in this path.
  .regex(/^(?!-)[^\p{Cc}%$\\]{1,1024}$/u, 'Enter a path such as ~/.ssh/id_ed25519, without %, $ or \\.');
