import { Play } from 'lucide-react';
import { lazy } from 'react';
import { runViewLabel } from '../run/launch.ts';
import type { KindUi } from './kind-ui.ts';

const RunView = lazy(() => import('../run/run-view.tsx').then(({ RunView }) => ({ default: RunView })));

export const ui: KindUi = { views: [{ label: runViewLabel, icon: Play, Component: RunView }] };
