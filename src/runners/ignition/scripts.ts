import changes from './scripts/changes.sh?raw';
import common from './scripts/common.sh?raw';
import compare from './scripts/compare.sh?raw';
import disks from './scripts/disks.sh?raw';
import install from './scripts/install.sh?raw';
import look from './scripts/look.sh?raw';
import paths from './scripts/paths.sh?raw';
import push from './scripts/push.sh?raw';
import rollback from './scripts/rollback.sh?raw';

/** Each action's script. It is the same for every host and every config. */
export const scripts = {
  look: [common, disks, look].join('\n'),
  install: [common, disks, install].join('\n'),
  compare: [common, paths, compare].join('\n'),
  push: [common, paths, changes, push].join('\n'),
  rollback: [common, paths, changes, rollback].join('\n'),
};
