import { namingFault } from '../../machine/languages/folders.ts';
import { hasPlaceholder } from '../../machine/placeholder.ts';
import type { MachineSubject } from '../machine/subject.ts';
import type { Rule } from '../rule.ts';
import { setAt } from '../site.ts';
import { filesOn, isMentioned } from './files.ts';

export const unreadFile: Rule<MachineSubject> = {
  code: 'unread-file',
  summary:
    'A file’s name keeps its program from reading it: no `.conf` in `sysctl.d`, a dot in `sudoers.d`, a timer among Quadlets.',
  fixes: 'Renames or moves the file.',
  effect: 'no-effect',
  check: (subject) =>
    filesOn(subject).flatMap((file) => {
      const { path, name, text, part } = file;
      const isWritten =
        'entry' in part
          ? part.entry.type === 'file' && part.entry.change !== 'adjusted'
          : part.of === 'dropin-contents';
      const fault = isWritten && !file.isAppended && !hasPlaceholder(path) && namingFault(path, text);
      // Another file may include it, or a script move it.
      if (!fault || isMentioned(subject, `/${name}`, file)) return [];
      const message = `${fault.reason}, so ${name} has no effect.`;
      if (!('entry' in part)) {
        // Where there is no user data, the transpiler has refused this name already.
        return subject.machine.userDataBytes > 0 ? [{ ...subject.siteOf(part).place, message }] : [];
      }
      const site = subject.siteOf({ of: 'path', entry: part.entry });
      const fix = fault.instead
        ? setAt(site, `Change the path to ${fault.instead}`, fault.instead)
        : undefined;
      return [{ ...site.place, message, fix: fix && fault.isGuess ? { ...fix, guess: true } : fix }];
    }),
};
