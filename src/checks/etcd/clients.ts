import { z } from 'zod';
import { parseJson } from '../../formats/json.ts';
import { isRecord } from '../../formats/path.ts';
import type { Rule } from '../rule.ts';
import type { EtcdSubject } from './subject.ts';
import { addressesIn, isLoopback } from './urls.ts';

export const noEtcd: Rule<EtcdSubject> = {
  code: 'no-etcd',
  summary: 'etcd-lock, fleet or flannel has no etcd to reach, and waits for ever.',
  check: ({ clients, runsEtcd, isPartial }) =>
    clients
      .filter(({ endpoints }) => !runsEtcd && !isPartial && addressesIn(endpoints).every(isLoopback))
      .map(({ name, site }) => ({
        ...site.place,
        message: `${name} needs etcd, but none runs on this machine, so it waits for ever. Run etcd, or give it the endpoints of one.`,
      })),
};

export const badFlannelNetwork: Rule<EtcdSubject> = {
  code: 'flannel-network',
  effect: 'unit-fails',
  summary: "flannel's network isn't JSON or has no CIDR, so flannel never starts, and Docker waits for it.",
  check({ flannelNetwork }) {
    const fault =
      flannelNetwork && !/\$[{a-zA-Z]/.test(flannelNetwork.json) && networkFault(flannelNetwork.json);
    if (!fault) return [];
    const message = `${fault}, so flannel never starts. It takes the form { "Network": "10.1.0.0/16" }.`;
    return [{ ...flannelNetwork.site.place, message }];
  },
};

function networkFault(json: string): string | undefined {
  const config = parseJson(json);
  if (config === undefined) return "The network isn't JSON";
  // Go matches keys in any case.
  const members = new Map(
    Object.entries(isRecord(config) ? config : {}).map(([key, value]) => [key.toLowerCase(), value]),
  );
  const network = members.get('network');
  if (network === undefined) return members.has('ipv6network') ? undefined : 'The JSON has no "Network"';
  return z.cidrv4().safeParse(network).success ? undefined : `${JSON.stringify(network)} isn't a CIDR`;
}
