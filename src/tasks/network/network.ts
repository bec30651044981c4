import type { Task } from '../core/task.ts';
import { keyfileEntries, keyfileStarters } from './keyfiles.ts';
import { networkdEntries, networkdStarters } from './networkd.ts';

export const network: Task = {
  id: 'network',
  title: 'Network',
  keywords:
    'static ip address ipv4 ipv6 dhcp dns gateway bond vlan interface nic keyfile networkmanager networkd',
  entries: (config) => (config.system === 'fcos' ? keyfileEntries : networkdEntries)(config),
  starters: (config) => (config.system === 'fcos' ? keyfileStarters : networkdStarters)(config),
};
