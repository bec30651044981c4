import type { Values } from '../../formats/path.ts';

export const flatcar = { variant: 'flatcar', version: '1.1.0' };
export const fcos = { variant: 'fcos', version: '1.5.0' };

export const passwd = {
  users: [{ name: 'core', ssh_authorized_keys: ['ssh-ed25519 REPLACE_WITH_YOUR_PUBLIC_KEY'] }],
};

export function file(path: string, inline: string, more: Values = {}): Values {
  return { path, mode: 0o644, ...more, contents: { inline } };
}
