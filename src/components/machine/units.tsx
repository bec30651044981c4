import { Box, Cog, File } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Diagnostic } from '../../formats/diagnostic.ts';
import { startsWith } from '../../formats/path.ts';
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

interface UnitsProps {
  machine: Machine;
  problems: readonly Diagnostic[];
  open: boolean;
}

export function Units({ machine, problems, open }: UnitsProps): ReactNode {
  const failures = problems.filter((problem) => problem.effect === 'unit-fails' && isAbout(machine, problem));
  // A config that is held as text is one field, which tells no unit from another.
  const tagOf = ({ when, field = [] }: Startup): Tag =>
    when !== 'never' &&
    typeof field.at(-1) === 'number' &&
    failures.some(({ path = [] }) => startsWith(path, field))
      ? { text: 'failing', tone: 'bad' }
      : tags[when];
  const startups = startupOf(machine).sort((a, b) => order.indexOf(a.when) - order.indexOf(b.when));
  const listed = new Map(machine.units.map((unit) => [unit.name, unit]));
  return (
    <Section
      title="Units"
      summary={tally(startups.map((startup) => tagOf(startup).text))}
      items={startups}
      nameOf={({ name }) => name}
    >
      {(startup) => {
        const { name, reason, generatedFrom, user, field } = startup;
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
              tag={tagOf(startup)}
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

/** A problem that only some nodes have starts with their names. */
function isAbout({ node = '' }: Machine, { message }: Diagnostic): boolean {
  return /^On ([\w.-]+(?:, [\w.-]+)*): /.exec(message)?.[1]?.split(', ').includes(node) ?? true;
}
