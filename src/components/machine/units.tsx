import { Box, Cog, File } from 'lucide-react';
import type { ReactNode } from 'react';
import { type Startup, startupOf } from '../../machine/units/startup.ts';
import type { Machine } from '../../schemas/machine.ts';
import { Row, Section, type Tag, tally } from './row.tsx';

const tags: Record<Startup['when'], Tag> = {
  boot: { text: 'at boot', tone: 'good' },
  later: { text: 'later', tone: 'changed' },
  never: { text: 'not started', tone: 'plain' },
  unknown: { text: 'not known', tone: 'plain' },
};
const order = Object.keys(tags);

export function Units({ machine, open }: { machine: Machine; open: boolean }): ReactNode {
  const startups = startupOf(machine).sort((a, b) => order.indexOf(a.when) - order.indexOf(b.when));
  const listed = new Map(machine.units.map((unit) => [unit.name, unit]));
  return (
    <Section
      title="Units"
      summary={tally(startups.map(({ when }) => tags[when].text))}
      items={startups}
      nameOf={({ name }) => name}
    >
      {({ name, when, reason, generatedFrom, user, field }) => {
        const { contents, dropins = [] } = (user === undefined && listed.get(name)) || {};
        const facts = [
          reason,
          generatedFrom && `from ${generatedFrom}`,
          user && `for ${user === '*' ? 'every user' : user}`,
        ];
        return (
          <>
            <Row
              icon={generatedFrom ? Box : Cog}
              name={name}
              tag={tags[when]}
              facts={facts}
              field={field}
              text={contents}
              open={open}
            />
            {dropins.map((dropin) => (
              <Row
                key={dropin.name}
                icon={File}
                name={`${name}.d/${dropin.name}`}
                implied={`${name}.d/`}
                depth={1}
                facts={['drop-in']}
                field={dropin.field}
                text={dropin.contents}
                open={open}
              />
            ))}
          </>
        );
      }}
    </Section>
  );
}
