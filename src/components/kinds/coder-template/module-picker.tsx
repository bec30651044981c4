import { Search } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { counted } from '../../../formats/prose.ts';
import { type FieldProps, useFormHost } from '../../../forms/form-host.ts';
import { revealField } from '../../../forms/form-marks.ts';
import { Button } from '../../../forms/ui/button.tsx';
import { Dialog } from '../../../forms/ui/dialog.tsx';
import { callOf } from '../../../schemas/coder-template/modules/call.ts';
import { catalogue, type ListedModule } from '../../../schemas/coder-template/modules/catalogue.ts';
import type { Template } from '../../../schemas/coder-template/template.ts';
import { useSelected } from '../../state/renderings.ts';
import { ModuleDrop } from './module-drop.tsx';

/** Adds a module from the catalogue to the list at `path`. */
export function ModulePicker({ path }: FieldProps): ReactNode {
  const { edit } = useFormHost();
  const template: Template = useSelected((resource) => resource?.values) ?? {};
  /** Unset while the dialog is closed. */
  const [query, setQuery] = useState<string>();
  const words = (query ?? '').toLowerCase().split(/\s+/);
  const found = catalogue.filter((listed) =>
    words.every((word) =>
      `${listed.name} ${listed.about} ${additionsOf(listed)}`.toLowerCase().includes(word),
    ),
  );

  const add = (listed: ListedModule): void => {
    const row = [...path, template.modules?.length ?? 0];
    const call = callOf(listed, template);
    setQuery(undefined);
    edit([{ type: 'insert', path: row, rows: [call] }]);
    revealField([...row, ...(call.inputs ? ['inputs', 0, 'value'] : ['label'])]);
  };
  return (
    <ModuleDrop path={path}>
      <Button icon={Search} onClick={() => setQuery('')}>
        Find a module
      </Button>
      {query !== undefined && (
        <Dialog
          title="Find a module"
          description="The coder namespace of Coder's registry. Add any other by its source."
          onClose={() => setQuery(undefined)}
        >
          <input
            type="search"
            className="module-search"
            aria-label="Search modules"
            placeholder="editor, git, vault…"
            value={query}
            onChange={({ target }) => setQuery(target.value)}
          />
          <ul className="module-choices scrolling">
            {found.map((listed) => (
              <li key={listed.name}>
                <button type="button" onClick={() => add(listed)}>
                  <strong>{listed.name}</strong> <span className="muted">{listed.version}</span>
                  <span className="about">{listed.about}</span>
                  <span className="about muted">{additionsOf(listed)}</span>
                </button>
              </li>
            ))}
          </ul>
          {found.length === 0 && <p className="muted">No module matches.</p>}
        </Dialog>
      )}
    </ModuleDrop>
  );
}

/** What the owner of a workspace will see of a module. */
function additionsOf({ apps, parameters }: ListedModule): string {
  const asked = parameters.map(({ name = '' }) => name.replaceAll('"', ''));
  const sentences = [
    apps.some((app) => app.for_each)
      ? 'Adds apps.'
      : apps.length > 0 && `Adds ${counted(apps.length, 'app')}.`,
    asked.length > 0 && `Asks the owner for ${asked.join(' and ')}.`,
  ];
  return sentences.filter(Boolean).join(' ');
}
