import { Play } from 'lucide-react';
import { lazy } from 'react';
import { runViewLabel } from '../run/launch.ts';
import type { KindUi } from './kind-ui.ts';

const RunView = lazy(() =>
  import('../run/dcos-agents/view.tsx').then(({ DcosRunView }) => ({ default: DcosRunView })),
);

export const ui: KindUi = { views: [{ label: runViewLabel, icon: Play, Component: RunView }] };
