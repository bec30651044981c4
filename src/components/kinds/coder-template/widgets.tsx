import { ChevronDown, Tags } from 'lucide-react';
import { type ComponentType, lazy, type ReactNode, Suspense } from 'react';
import { useShallow } from 'zustand/react/shallow';
import { tagRowsOf } from '../../../checks/coder-template/provisioner-tags.ts';
import { isSame } from '../../../formats/path.ts';
import type { FieldProps, WidgetProps } from '../../../forms/form-host.ts';
import { Button } from '../../../forms/ui/button.tsx';
import { Menu } from '../../../forms/ui/menu.tsx';
import { labelsOf } from '../../../schemas/coder-template/references.ts';
import { useRenderings, useSelected } from '../../state/renderings.ts';
import './coder-template.css';

const PresetGrid = lazy(async () => ({ default: (await import('./preset-grid.tsx')).PresetGrid }));
const ModulePicker = lazy(async () => ({ default: (await import('./module-picker.tsx')).ModulePicker }));
const ModuleInputs = lazy(async () => ({ default: (await import('./module-inputs.tsx')).ModuleInputs }));

function scheduleWidget(inWords: 'cronInWords' | 'prebuildHoursInWords'): ComponentType<WidgetProps> {
  const Words = lazy(async () => {
    const words = await import('../../../schemas/coder-template/cron-words.ts');
    return { default: ({ cron }: { cron: string }): ReactNode => words[inWords](cron) };
  });
  return ({ value, children }) => (
    <>
      {children}
      <output className="cron-words" aria-label="Schedule in words">
        <Suspense>{typeof value === 'string' && <Words cron={value} />}</Suspense>
      </output>
    </>
  );
}

export const CronWidget = scheduleWidget('cronInWords');
export const PrebuildCronWidget = scheduleWidget('prebuildHoursInWords');

/** Below the rows, so that none of them moves when it has loaded or grows. */
function belowRows(Addition: ComponentType<FieldProps>): ComponentType<WidgetProps> {
  return ({ children, ...props }) => (
    <>
      {children}
      <Suspense>
        <Addition {...props} />
      </Suspense>
    </>
  );
}

export const PresetsWidget = belowRows(PresetGrid);
export const ModulesWidget = belowRows(ModulePicker);

export function InputsWidget(props: WidgetProps): ReactNode {
  return (
    <Suspense>
      <ModuleInputs {...props} />
    </Suspense>
  );
}

/** Offers the agents' names, once there is more than one to choose from. */
export function AgentWidget({ onChange, children }: WidgetProps): ReactNode {
  const names = useSelected(useShallow((resource) => labelsOf(resource?.values.agents)));
  return (
    <>
      {children}
      {names.length > 1 && (
        <div className="coder-offers">
          <Menu items={() => [...new Set(names)].map((name) => ({ label: name, run: () => onChange(name) }))}>
            <Button icon={ChevronDown}>Choose an agent</Button>
          </Menu>
        </div>
      )}
    </>
  );
}

export function TagsWidget({ value, onChange, children }: WidgetProps): ReactNode {
  const provisioners = useRenderings(
    useShallow(({ resources }) => [...resources.values()].filter(({ kind }) => kind === 'coder-provisioner')),
  );
  const offers = provisioners
    .map((provisioner) => ({ name: provisioner.name, rows: tagRowsOf(provisioner) }))
    .filter(({ rows }) => rows.length > 0 && !isSame(rows, value));
  return (
    <>
      {children}
      {offers.length > 0 && (
        <div className="coder-offers">
          {offers.map(({ name, rows }) => (
            <Button
              key={name}
              icon={Tags}
              title={rows.map((row) => `${row.key}=${row.value}`).join(', ')}
              onClick={() => onChange(rows)}
            >
              Take the tags of {name}
            </Button>
          ))}
        </div>
      )}
    </>
  );
}
