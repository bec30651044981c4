import { ClipboardList } from 'lucide-react';
import { lazy } from 'react';
import {
  AgentWidget,
  CronWidget,
  InputsWidget,
  ModulesWidget,
  PrebuildCronWidget,
  PresetsWidget,
  TagsWidget,
} from './coder-template/widgets.tsx';
import type { KindUi } from './kind-ui.ts';

const OwnerForm = lazy(async () => ({
  default: (await import('./coder-template/owner-form.tsx')).OwnerForm,
}));

export const ui: KindUi = {
  widgets: {
    agent: AgentWidget,
    cron: CronWidget,
    'module-inputs': InputsWidget,
    modules: ModulesWidget,
    'prebuild-cron': PrebuildCronWidget,
    presets: PresetsWidget,
    'workspace-tags': TagsWidget,
  },
  views: [{ label: "Owner's form", icon: ClipboardList, Component: OwnerForm }],
};
