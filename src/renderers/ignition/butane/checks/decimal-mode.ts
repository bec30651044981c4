import { octal } from '../../../../formats/mode.ts';
import type { Report } from '../../report.ts';

type Kind = 'file' | 'folder';

/** Warns of a mode that is odd as written, and usual if its digits are read as octal. */
export function checkDecimalMode(mode: number | undefined, kind: Kind, report: Report): void {
  if (mode === undefined || !/^[0-7]{1,4}$/.test(String(mode))) return;
  const meant = Number.parseInt(String(mode), 8);
  if (isUsual(mode, kind) || !isUsual(meant, kind)) return;
  const message = `Without a leading zero, ${mode} is decimal and means ${octal(mode)}. Write ${octal(meant)}.`;
  report.warn('decimal-mode', message, { fix: { title: `Change to ${octal(meant)}`, value: meant } });
}

const [read, write, execute] = [4, 2, 1];
const [setuid, setgid, sticky] = [0o4000, 0o2000, 0o1000];

function isUsual(mode: number, kind: Kind): boolean {
  if (mode === 0) return true;
  const [owner, group, others] = [(mode >> 6) & 7, (mode >> 3) & 7, mode & 7];
  const narrows = (group & ~owner) === 0 && (others & ~group) === 0;
  // Whoever has any access can read, and can execute if the owner can.
  const needed = read | (owner & execute);
  const coherent = [owner, group, others].every((access) => access === 0 || (access & needed) === needed);
  if (owner === 0 || !narrows || !coherent) return false;
  if (kind === 'folder') {
    return (
      Boolean(owner & execute) && !(mode & setuid) && (!(mode & (setgid | sticky)) || Boolean(owner & write))
    );
  }
  return !(mode & sticky) && (!(mode & (setuid | setgid)) || (Boolean(owner & execute) && !(others & write)));
}
