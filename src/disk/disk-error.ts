import { getSystemErrorMap } from 'node:util';

/** A file that couldn't be read or written. Its message names the file, and is for the user. */
export class DiskError extends Error {}

/** The system's words for a failed call, such as "no space left on device". Any other error is thrown on. */
export function reasonOf(error: unknown): string {
  const { errno = 0 } = error as NodeJS.ErrnoException;
  const [, reason] = getSystemErrorMap().get(errno) ?? [];
  if (reason === undefined) throw error;
  return reason;
}
