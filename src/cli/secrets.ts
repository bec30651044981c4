import { createInterface } from 'node:readline';
import { type Secrets, secretNamesOf } from '../project/secret-values.ts';
import type { Resource } from '../schemas/resource.ts';

/** Each secret comes from the variable that Terraform would read too, or else from whoever is at the terminal. */
export async function askForSecrets(resources: readonly Resource[]): Promise<Secrets> {
  const secrets = new Map<string, string>();
  for (const name of new Set(resources.flatMap(secretNamesOf))) {
    const value = process.env[`TF_VAR_${name}`] ?? (process.stdin.isTTY ? await askUnseen(name) : '');
    if (value) secrets.set(name, value);
  }
  return secrets;
}

async function askUnseen(name: string): Promise<string> {
  // With no output, the terminal shows nothing of what is typed from here on.
  const reader = createInterface({ input: process.stdin, terminal: true });
  reader.on('SIGINT', () => process.kill(process.pid, 'SIGINT'));
  process.stderr.write(`The secret ${name} (not shown, and not stored): `);
  const { value = '' } = await reader[Symbol.asyncIterator]().next();
  reader.close();
  process.stderr.write('\n');
  return value;
}
