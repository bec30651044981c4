import { ConfigText } from '../machine/config-text.tsx';
import { NodesTable } from '../machine/nodes-table.tsx';
import { machineView } from '../machine/view.ts';
import type { KindUi } from './kind-ui.ts';

export const ui: KindUi = {
  widgets: { nodes: NodesTable, 'config-text': ConfigText },
  views: [machineView],
};
