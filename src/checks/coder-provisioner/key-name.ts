import type { ProvisionerRule } from './subject.ts';

const reserved = ['psk', 'built-in', 'user-auth'];
const maxLength = 64;

export const refusedKeyName: ProvisionerRule = {
  code: 'refused-key-name',
  summary:
    "Coder refuses the key's name, which is reserved or over 64 characters, so the provisioner never starts.",
  check({ metadata, spec }) {
    const name = spec?.key?.name || metadata?.name || '';
    const fault = reserved.includes(name.toLowerCase())
      ? `Coder reserves the key name ${name}`
      : name.length > maxLength && `Coder takes a key name of up to ${maxLength} characters`;
    if (!fault) return [];
    return spec?.key?.name
      ? [{ message: `${fault}. Choose another.`, path: ['spec', 'key', 'name'] }]
      : [
          {
            message: `${fault}, and the key is named after this. Give the key a name of its own.`,
            path: ['metadata', 'name'],
          },
        ];
  },
};
