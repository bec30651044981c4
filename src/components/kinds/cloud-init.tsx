import { lazy, type ReactNode } from 'react';
import type { WidgetProps } from '../../forms/form-host.ts';
import type { CloudInitValues } from '../../schemas/cloud-init/definition.ts';
import { ConfigText } from '../machine/config-text.tsx';
import { NodesTable } from '../machine/nodes-table.tsx';
import { machineView } from '../machine/view.ts';
import type { KindUi } from './kind-ui.ts';

/** The code says where a heredoc is, so there is nothing to edit. */
function HeredocPlace({ value }: WidgetProps): ReactNode {
  const { file, block } = (value as CloudInitValues['inline']) ?? {};
  return (
    <p className="help">
      This config is a heredoc in <code>{block}</code>, in {file}.
    </p>
  );
}

export const ui: KindUi = {
  widgets: { nodes: NodesTable, 'config-text': ConfigText, heredoc: HeredocPlace },
  overview: {
    appliesTo: ({ values }) => values.text === undefined,
    Component: lazy(() => import('../tasks/overview.tsx')),
    destinations: async (id) => (await import('../tasks/actions.ts')).destinations(id),
  },
  views: [machineView],
};
