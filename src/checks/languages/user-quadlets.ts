import { valueRange } from '../../machine/languages/ini.ts';
import type { MachineSubject } from '../machine/subject.ts';
import type { Rule } from '../rule.ts';
import { quadletsOn } from './assembled.ts';
import { isMentioned, lastLine } from './files.ts';

export const systemTarget: Rule<MachineSubject> = {
  code: 'system-target',
  summary: 'A user’s Quadlet is wanted only by `multi-user.target`, which a user’s systemd doesn’t have.',
  fixes: 'Changes it to `default.target`.',
  effect: 'no-effect',
  check: (subject) =>
    quadletsOn(subject).flatMap(({ quadlet, file, lines, isComplete }) => {
      const { user, wantedBy, name, service, type } = quadlet;
      const line = lastLine(lines, 'Install', 'WantedBy');
      if (user === undefined || wantedBy.length > 1 || line?.value !== 'multi-user.target' || !isComplete())
        return [];
      // A pod starts its containers, and a container starts its pod.
      const hasOtherStarter =
        lastLine(lines, 'Container', 'Pod') ||
        [name, service, 'user/multi-user.target', 'systemctl --user'].some((text) =>
          isMentioned(subject, text, file),
        );
      if (hasOtherStarter || !/^(container|kube)$/.test(type)) return [];
      const range = valueRange(line);
      return line.file.report(
        range,
        `A user’s systemd has no multi-user.target, so nothing starts ${service}.`,
        {
          title: 'Change it to default.target',
          splices: [{ ...range, insert: 'default.target' }],
        },
      );
    }),
};
