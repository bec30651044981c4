import type { Path } from '../../formats/path.ts';
import { sides } from '../../schemas/coder-provisioner/resources.ts';
import { parseQuantity } from '../../schemas/kubernetes/quantity.ts';
import type { Finding } from '../rule.ts';
import { changeTo, type ProvisionerRule, type ProvisionerSubject, remove } from './subject.ts';

interface Amount {
  side: (typeof sides)[number];
  resource: string;
  text: string;
  amount: number;
  path: Path;
}

function amountsIn({ spec }: ProvisionerSubject): Amount[] {
  return sides.flatMap((side) =>
    (spec?.resources?.[side] ?? []).flatMap(({ key: resource = '', value: text = '' }, index) => {
      const amount = parseQuantity(text);
      const path = ['spec', 'resources', side, index, 'value'];
      return amount === undefined ? [] : { side, resource, text, amount, path };
    }),
  );
}

function unitSlip({ resource, text, amount, path }: Amount): Finding | undefined {
  const [, digits, unit] = /^([\d.]+)([a-z]*)$/i.exec(text) ?? [];
  if (resource === 'cpu' && /^Mi?$/.test(unit ?? '')) {
    const message = `${text} is ${amount.toLocaleString('en')} cores, so no node will take the pod. Thousandths of a core are a lower-case m.`;
    return { message, path, fix: changeTo(path, `${digits}m`) };
  }
  if (!/^(memory|ephemeral-storage|hugepages-.*)$/.test(resource) || amount <= 0) return undefined;
  // kubectl prints a fraction such as 1.2Gi in thousandths of a byte, so only a small amount is a slip.
  if (amount >= 2 ** 20 || (unit !== 'm' && unit !== '')) return undefined;
  if (unit === '')
    return { message: `${text} without a unit is bytes, too few for any pod. Add Mi or Gi.`, path };
  const message = `${text} is ${amount} bytes, since a lower-case m means thousandths. Mebibytes are Mi.`;
  return { message, path, fix: changeTo(path, `${digits}Mi`) };
}

const wrongUnit: ProvisionerRule = {
  code: 'quantity-unit',
  summary: '`memory: 512m` is half a byte, and `cpu: 500M` is 500 million cores.',
  fixes: 'Changes the unit to `Mi` or `m`.',
  check: (subject) => amountsIn(subject).flatMap((amount) => unitSlip(amount) ?? []),
};

const requestAboveLimit: ProvisionerRule = {
  code: 'request-above-limit',
  summary: "A request is above its limit, so the operator can't create the Deployment.",
  check(subject) {
    const amounts = amountsIn(subject).filter((amount) => !unitSlip(amount));
    const limits = new Map(
      amounts.filter(({ side }) => side === 'limits').map((limit) => [limit.resource, limit]),
    );
    return amounts.flatMap(({ side, resource, text, amount, path }) => {
      const limit = limits.get(resource);
      if (side !== 'requests' || !limit || amount <= limit.amount) return [];
      const message = `The ${resource} request, ${text}, is above its limit, ${limit.text}, so the cluster will refuse the Deployment. Lower one or raise the other.`;
      return { message, path, related: [limit.path] };
    });
  },
};

const negativeAmount: ProvisionerRule = {
  code: 'negative-amount',
  summary: 'The CRD takes negative replicas, quantities and grace periods, which no pod can have.',
  fixes: 'Goes back to the default, for replicas and the grace period.',
  check(subject) {
    const counts = (['replicas', 'terminationGracePeriodSeconds'] as const)
      .filter((key) => (subject.spec?.[key] ?? 0) < 0)
      .map((key) => ({
        message:
          key === 'replicas'
            ? 'The cluster will refuse a Deployment with negative replicas. Use 0 to stop all pods.'
            : 'A negative grace period gives a running build no time to finish.',
        path: ['spec', key],
        fix: remove('Use the default', ['spec', key]),
      }));
    const quantities = amountsIn(subject)
      .filter(({ amount }) => amount < 0)
      .map(({ resource, path }) => ({
        message: `The cluster will refuse a Deployment with negative ${resource}.`,
        path,
      }));
    return [...counts, ...quantities];
  },
};

const tooManyReplicas: ProvisionerRule = {
  code: 'replicas-overflow',
  summary: "The server takes more replicas than 32 bits hold, and the operator then can't read the resource.",
  check: ({ spec }) =>
    (spec?.replicas ?? 0) < 2 ** 31
      ? []
      : [{ message: "The operator can't read a number above 2147483647 here.", path: ['spec', 'replicas'] }],
};

const unknownResource: ProvisionerRule = {
  code: 'unknown-resource',
  summary: "A request or limit names something that containers don't have, such as `CPU` or `gpu`.",
  fixes: 'Corrects the letter case.',
  check(subject) {
    const known = /^(cpu|memory|ephemeral-storage|hugepages-.+|.+\/.+|)$/;
    return amountsIn(subject)
      .filter(({ resource }) => !known.test(resource))
      .map(({ resource, path: valuePath }) => {
        const path = valuePath.with(-1, 'key');
        const message = `Containers have no resource "${resource}", so the cluster will refuse the Deployment. Use cpu, memory, ephemeral-storage, or a name with a domain such as nvidia.com/gpu.`;
        return {
          message,
          path,
          fix: known.test(resource.toLowerCase()) ? changeTo(path, resource.toLowerCase()) : undefined,
        };
      });
  },
};

export const amountRules = [wrongUnit, requestAboveLimit, negativeAmount, tooManyReplicas, unknownResource];
