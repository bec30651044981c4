import { ListTree } from 'lucide-react';
import type { ReactNode } from 'react';
import type { WidgetProps } from '../../forms/form-host.ts';
import { Button } from '../../forms/ui/button.tsx';
import { editResource } from '../state/edits.ts';
import { selectedOf } from '../state/workspace.ts';

/** Under a config's text: reads it into a form, where a form can hold it. */
export function ConfigText({ path, value, children }: WidgetProps): ReactNode {
  const toForm = (): Promise<void> => editResource(selectedOf()?.id ?? 0, { type: 'read-as-form', path });
  return (
    <>
      {children}
      {value !== undefined && (
        <Button variant="quiet" className="form-link" icon={ListTree} onClick={toForm}>
          Edit as a form
        </Button>
      )}
    </>
  );
}
