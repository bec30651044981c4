import { Play } from 'lucide-react';
import { lazy } from 'react';
import { systemOf } from '../../tasks/core/system.ts';
import { LocalFiles } from '../ignition/local-files.tsx';
import { offerPlatformNames } from '../ignition/platform-offers.ts';
import { ConfigForm } from '../ignition/source-switch.tsx';
import { ConfigText } from '../machine/config-text.tsx';
import { NodesTable } from '../machine/nodes-table.tsx';
import { machineView } from '../machine/view.ts';
import { runViewLabel } from '../run/launch.ts';
import type { KindUi } from './kind-ui.ts';

const RunView = lazy(() =>
  import('../run/ignition/view.tsx').then(({ IgnitionRunView }) => ({ default: IgnitionRunView })),
);

offerPlatformNames();

export const ui: KindUi = {
  widgets: {
    nodes: NodesTable,
    'local-files': LocalFiles,
    'config-form': ConfigForm,
    'config-text': ConfigText,
  },
  overview: {
    appliesTo: (resource) => systemOf(resource) !== undefined,
    Component: lazy(() => import('../tasks/overview.tsx')),
    destinations: async (id) => (await import('../tasks/actions.ts')).destinations(id),
  },
  views: [machineView, { label: runViewLabel, icon: Play, Component: RunView }],
};
