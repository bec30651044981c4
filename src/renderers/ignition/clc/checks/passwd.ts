import type { ClcConfig } from '../../../../schemas/ignition/clc/config.ts';
import type { Report } from '../../report.ts';
import type { Dialect } from '../dialects.ts';

const loginKeys = ['name', 'password_hash', 'ssh_authorized_keys', 'create'];

export function checkPasswd({ passwd = {} }: ClcConfig, dialect: Dialect, report: Report): void {
  const checkId = (id: number | undefined, report: Report): void => {
    if (id !== undefined && id < 0) report.error('wrong-type', "An ID can't be negative.");
  };
  report.at('groups').each(passwd.groups, ({ gid }, report) => checkId(gid, report.at('gid')));
  report.at('users').each(passwd.users, (user, report) => {
    checkId(user.create?.uid, report.at('create', 'uid'));
    if (!user.create || dialect.spec === 0) return;
    report.at('create').warn('deprecated', '`create` is deprecated. Put its settings on the user itself.');
    for (const [key, value] of Object.entries(user)) {
      const isSet = Array.isArray(value) ? value.length > 0 : value || value === 0;
      if (isSet && !loginKeys.includes(key)) {
        report
          .at(key)
          .error('conflict', `\`${key}\` can't stand beside \`create\`. Move all settings out of it.`);
      }
    }
  });
}
