import { FileText } from 'lucide-react';
import type { ReactNode } from 'react';
import { samePath } from '../../formats/path.ts';
import { useFormHost, type WidgetProps } from '../../forms/form-host.ts';
import { Button } from '../../forms/ui/button.tsx';
import { partsOf } from '../../renderers/ignition/resource/parts.ts';
import { settled } from '../state/queue.ts';
import { useRenderings } from '../state/renderings.ts';
import { selectedOf } from '../state/workspace.ts';

/** Under a config's form: turns it into the text that it writes. */
export function ConfigForm({ path, children }: WidgetProps): ReactNode {
  const { edit } = useFormHost();
  const toText = async (): Promise<void> => {
    await settled();
    const result = useRenderings.getState().results.get(selectedOf()?.id ?? 0);
    const part = result && partsOf(result.resource).find(({ at }) => samePath(at, path.slice(0, -1)));
    const text = result?.files.find((file) => file.path === part?.file)?.text;
    if (text !== undefined)
      edit([
        { path, value: undefined },
        { path: path.with(-1, 'text'), value: text },
      ]);
  };
  return (
    <>
      {children}
      <Button variant="quiet" className="form-link" icon={FileText} onClick={toText}>
        Edit as text
      </Button>
    </>
  );
}
