import { setIn } from '../../formats/path.ts';
import type { ProvisionerValues } from '../../schemas/coder-provisioner/definition.ts';
import { currentCrd } from '../../schemas/coder-provisioner/targets.ts';
import type { UpgradeNote, Upgrader } from '../importer.ts';

export const coderProvisionerUpgrader: Upgrader<ProvisionerValues> = {
  upgrade({ kind, target, values }) {
    if (target === currentCrd) return undefined;
    const secret = values.spec?.bootstrap?.credentialsSecretRef?.name;
    const cleanUp = secret
      ? ` Once nothing else uses the Secret ${secret}, delete it and revoke its token.`
      : '';
    const dropped: UpgradeNote = {
      outcome: 'dropped',
      what: 'spec.bootstrap',
      why: `The operator now manages keys with its control plane's own token.${cleanUp}`,
    };
    return {
      kind,
      target: currentCrd,
      values: setIn(values, ['spec', 'bootstrap'], undefined),
      notes: values.spec?.bootstrap ? [dropped] : [],
      keepsText: true,
    };
  },
};
