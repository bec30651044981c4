import { adviseOnNodes, ignitionRuleInfo } from '../../../checks/ignition/advise.ts';
import { etcdSubject } from '../../../checks/ignition/etcd-subject.ts';
import { withoutRepeats } from '../../../checks/ignition/repeats.ts';
import { subjectOf } from '../../../checks/ignition/subject.ts';
import { finish, mapInSteps } from '../../../formats/steps.ts';
import { ignitionImporter } from '../../../importers/ignition/importer.ts';
import { ignitionUpgrader } from '../../../importers/ignition/upgrade/upgrader.ts';
import { deriveIgnition } from '../../../renderers/ignition/resource/derive.ts';
import { readingsOf } from '../../../renderers/ignition/resource/readings.ts';
import { writeIgnition } from '../../../renderers/ignition/resource/write.ts';
import { onPlatform } from '../../../renderers/ignition/runs-on/derive.ts';
import { acrossNodes } from '../../../renderers/templating/nodes.ts';
import type { IgnitionValues } from '../../../schemas/ignition/resource.ts';
import type { Kind } from '../kind.ts';

export const ignitionKind: Kind<IgnitionValues> = {
  renderer: {
    write: writeIgnition,
    *derive(resource, sources) {
      return onPlatform(resource, sources, yield* deriveIgnition(resource, sources));
    },
    isFinalJudge: true,
  },
  importer: ignitionImporter,
  upgrader: ignitionUpgrader,
  adviser: {
    rules: ignitionRuleInfo,
    *advise(resource, rendering) {
      const readings = yield* readingsOf(resource, rendering);
      const subjects = yield* mapInSteps(readings, (node) => subjectOf(resource, node));
      return acrossNodes(yield* adviseOnNodes(subjects));
    },
    etcdOf: (resource, rendering) =>
      finish(readingsOf(resource, rendering)).map((node) => etcdSubject(subjectOf(resource, node))),
    join: withoutRepeats,
  },
};
