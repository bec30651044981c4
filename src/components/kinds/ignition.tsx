import { LocalFiles } from '../ignition/local-files.tsx';
import { ConfigForm } from '../ignition/source-switch.tsx';
import { ConfigText } from '../machine/config-text.tsx';
import { NodesTable } from '../machine/nodes-table.tsx';
import { machineView } from '../machine/view.ts';
import type { KindUi } from './kind-ui.ts';

export const ui: KindUi = {
  widgets: {
    nodes: NodesTable,
    'local-files': LocalFiles,
    'config-form': ConfigForm,
    'config-text': ConfigText,
  },
  views: [machineView],
};
