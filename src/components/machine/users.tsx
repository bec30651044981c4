import { User } from 'lucide-react';
import type { ReactNode } from 'react';
import { loginsOf } from '../../machine/logins.ts';
import type { Machine } from '../../schemas/machine.ts';
import { Row, Section } from './row.tsx';

export function Users({ machine }: { machine: Machine }): ReactNode {
  const logins = loginsOf(machine);
  const names = logins.flatMap(({ name, canLogIn }) => (canLogIn ? name : []));
  return (
    <Section
      title="Users"
      summary={names.length > 0 ? `${names.join(', ')} can log in` : 'the config lets nobody in'}
      items={logins}
      nameOf={({ name }) => name}
    >
      {({ name, canLogIn, ways, groups, sshKeys, field }) => (
        <Row
          icon={User}
          name={name}
          tag={canLogIn ? { text: 'logs in', tone: 'good' } : { text: 'no login', tone: 'plain' }}
          facts={[...ways, groups.length > 0 && `in ${groups.join(', ')}`]}
          field={field}
          text={sshKeys.join('\n')}
        />
      )}
    </Section>
  );
}
