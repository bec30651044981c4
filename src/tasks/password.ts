import { hash, truncates } from 'bcryptjs';

const cost = 12;

/** Why a password can't be hashed whole. */
export function passwordProblem(password: string): string | undefined {
  if (password.includes('\0')) return 'A password can’t have a NUL character.';
  return truncates(password) ? 'Use up to 72 bytes: bcrypt ignores the rest.' : undefined;
}

/** A salted bcrypt hash, which libxcrypt verifies on both systems. */
export function hashPassword(password: string): Promise<string> {
  return hash(password, cost);
}
