import { join } from 'node:path';

/** Where Kindling keeps, for this user, what it can do without. */
export function cacheFolder(): string {
  const { XDG_CACHE_HOME, LOCALAPPDATA, HOME } = process.env;
  // Every command starts here, and loading this module takes a millisecond.
  const home = (): string => HOME || process.getBuiltinModule('node:os').homedir();
  return join(XDG_CACHE_HOME || LOCALAPPDATA || join(home(), '.cache'), 'kindling');
}
