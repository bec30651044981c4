import { homedir } from 'node:os';
import { join } from 'node:path';

/** Where Kindling keeps, for this user, what it can do without. */
export function cacheFolder(): string {
  const { XDG_CACHE_HOME, LOCALAPPDATA } = process.env;
  return join(XDG_CACHE_HOME || LOCALAPPDATA || join(homedir(), '.cache'), 'kindling');
}
