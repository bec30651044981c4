import { existsSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';

/** The top of the Git repository that a path is in. */
export function repositoryOf(path: string): string | undefined {
  const from = resolve(path);
  if (existsSync(join(from, '.git'))) return from;
  return dirname(from) === from ? undefined : repositoryOf(dirname(from));
}
