import { Fragment, type ReactNode } from 'react';
import type { Played } from '../../../checks/coder-template/workspace/play.ts';
import type { Shown } from '../../../checks/coder-template/workspace/shown.ts';
import { Prose } from '../../../forms/ui/prose.tsx';

/** What the owner's answers make. */
export function WorkspaceSummary({
  played: { compute, apps, unseenModules },
}: {
  played: Played;
}): ReactNode {
  return (
    <section className="workspace-summary" aria-label="The workspace">
      <h2>The workspace</h2>
      {compute.map(({ address, specs, onlyIf }, at) => (
        <div key={at}>
          <h3>{breakable(address)}</h3>
          <DependsOn what="Whether it is made" names={onlyIf} />
          <dl>
            {specs.map(({ label, value }, at) => (
              <Fragment key={at}>
                <dt>{label}</dt>
                <dd>
                  <Value value={value} />
                </dd>
              </Fragment>
            ))}
          </dl>
        </div>
      ))}
      {compute.length === 0 && <p className="muted">It has no compute that Kindling knows the figures of.</p>}
      {apps.length > 0 && (
        <div>
          <h3>Apps</h3>
          <ul>
            {apps.map(({ name, onlyIf }, at) => (
              <li key={at}>
                <Value value={name} />
                <DependsOn what="Whether it is made" names={onlyIf} />
              </li>
            ))}
          </ul>
        </div>
      )}
      {unseenModules.length > 0 && (
        <p className="muted">
          <Prose text={`Modules from elsewhere may add questions and apps: ${inCode(unseenModules)}.`} />
        </p>
      )}
    </section>
  );
}

function Value({ value }: { value: Shown }): ReactNode {
  return value.dependsOn ? (
    <DependsOn what="It" names={value.dependsOn} />
  ) : value.text ? (
    breakable(value.text)
  ) : (
    <span className="muted">Empty</span>
  );
}

/** A long address or image name then wraps between its parts. */
function breakable(text: string): ReactNode {
  return text.split(/(?<=[_./])/).flatMap((part, at) => [part, <wbr key={at} />]);
}

export function DependsOn({
  what,
  names,
}: {
  what: string;
  names: readonly string[] | undefined;
}): ReactNode {
  if (!names) return null;
  return (
    <p className="muted depends-on">
      <Prose text={`${what} depends on ${inCode(names.slice(0, 3))}, which only Terraform knows.`} />
    </p>
  );
}

function inCode(names: readonly string[]): string {
  return names.map((name) => `\`${name}\``).join(', ');
}
