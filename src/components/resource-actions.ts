import { ArrowLeftRight, CircleArrowUp, Copy, Eye, Layers, Link, Sigma, Trash2 } from 'lucide-react';
import type { MenuItem } from '../forms/ui/menu.tsx';
import { canBeBase } from '../schemas/ignition/base.ts';
import { offerUpgrade } from './changes/upgrade-dialog.tsx';
import { offerLink } from './dialogs/share-dialog.tsx';
import { isFolderOpen } from './folder/folder-state.ts';
import { copyInFolder, deleteResource } from './project-actions.ts';
import { addHost, duplicateResource, editResource } from './state/edits.ts';
import { resourceOf } from './state/renderings.ts';
import { findView } from './state/workspace.ts';

export function resourceActions(id: number): MenuItem[] {
  const evaluate = {
    label: "Preview with the module's values",
    icon: Sigma,
    run: () => editResource(id, { type: 'evaluate' }),
  };
  const dialect = findView(id)?.dialect;
  const reconsider = {
    label: dialect === 'coreos' ? 'Read it as cloud-init' : "Read it as CoreOS's",
    icon: ArrowLeftRight,
    run: () =>
      editResource(id, { type: 'choose-dialect', dialect: dialect === 'coreos' ? 'cloud-init' : 'coreos' }),
  };
  const resource = resourceOf(id);
  const host = { label: 'Add a host that merges this config', icon: Layers, run: () => addHost(id) };
  return [
    { label: 'Upgrade', icon: CircleArrowUp, run: () => offerUpgrade(id) },
    { label: 'Share as a link', icon: Link, run: () => offerLink(id) },
    {
      label: 'Duplicate resource',
      icon: Copy,
      run: () => (isFolderOpen() ? copyInFolder(id) : duplicateResource(id)),
    },
    ...(resource && canBeBase(resource) && !isFolderOpen() ? [host] : []),
    {
      label: 'Show dismissed advice again',
      icon: Eye,
      disabled: !findView(id)?.dismissed?.length,
      run: () => editResource(id, { type: 'undismiss' }),
    },
    ...(findView(id)?.usesOnlySamples ? [evaluate] : []),
    ...(dialect ? [reconsider] : []),
    { label: 'Delete resource', icon: Trash2, run: () => deleteResource(id) },
  ];
}
