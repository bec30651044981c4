import { isExpression } from '../../formats/expression.ts';
import { getIn, isRecord, type Path } from '../../formats/path.ts';
import type { Boot } from '../../schemas/cloud-config/boot.ts';
import type { SectionKey } from '../../schemas/cloud-config/document.ts';
import { addressVariable } from '../../schemas/cloud-config/platforms.ts';
import type { CloudConfigValues } from '../../schemas/cloud-config/resource.ts';
import type { Resource } from '../../schemas/resource.ts';
import { flannelNetworkInUnits, hasEtcdUnit, memberInUnits } from '../etcd/from-units.ts';
import { type EtcdClient, type EtcdSubject, optionsFrom } from '../etcd/subject.ts';
import { encodedSite, scalarSite } from '../languages/text-site.ts';
import { cameAlone, handsOverKeys } from '../machine/origin.ts';
import type { MachineSubject } from '../machine/subject.ts';
import type { Site } from '../site.ts';

export interface CloudConfigSubject {
  resource: Resource<CloudConfigValues>;
  boot: Boot;
}

/** Where a path of the loaded config was written. A key that is unset would go beside its siblings. */
export function siteAt({ resource, boot }: CloudConfigSubject, path: Path): Site {
  const place = boot.placeOf(path);
  const [parentStep, step] = [path.at(-2), path.at(-1)];
  const parent = boot.placeOf(path.slice(0, -1)).path ?? [];
  const siblings = getIn(resource.values, parent);
  // Rows can have other indices in the form, where the switches' units are no rows.
  const isSameParent =
    typeof parentStep === 'number' ? typeof parent.at(-1) === 'number' : parent.at(-1) === parentStep;
  if (typeof step !== 'string' || !isSameParent || !isRecord(siblings) || isExpression(siblings))
    return { place };
  const field = [...parent, step];
  return { place: { ...place, path: field }, field: { path: field, value: siblings[step] } };
}

export function machineSubject(subject: CloudConfigSubject): MachineSubject {
  const { resource, boot } = subject;
  const { cloud, template, ssh_authorized_keys, users, units, write_files } = resource.values;
  // In the module's output, `${…}` also stands for what only Terraform knows.
  const isRendered = template?.enabled || holdsCode(resource.values);
  return {
    machine: boot.machine,
    siteOf: (part) => siteAt(subject, boot.pathOf(part)),
    textSiteOf(part, text) {
      const path = boot.pathOf(part);
      const [site, written] = [() => siteAt(subject, path), boot.writtenAt(path)];
      return written?.node.text === text ? scalarSite(site, written) : encodedSite(site, text, false);
    },
    isPartial: [ssh_authorized_keys, users, units, write_files].some(isExpression),
    hasOtherLogin: hasOtherLogin(subject),
    isRendered,
    mayHaveMore: isRendered,
    isPlatformKnown: cloud !== undefined,
    hasOctalModes: true,
  };
}

/** Keys that are fetched at boot, or that come from the platform's metadata service. */
function hasOtherLogin({ resource, boot }: CloudConfigSubject): boolean {
  const { users = [] } = boot.config;
  const { cloud } = resource.values;
  if (users.some((user) => Object.keys(user).some((key) => key.startsWith('coreos-ssh-import')))) return true;
  if (cloud) return cloud !== 'bare-metal';
  return (
    // A file in use that names no user at all has its keys from somewhere.
    (users.length === 0 && cameAlone(resource)) ||
    handsOverKeys(resource) ||
    // Only a metadata service fills in addresses.
    JSON.stringify(resource.values).search(addressVariable) >= 0
  );
}

function holdsCode({ terraform: _, template: __, ...config }: CloudConfigValues): boolean {
  const search = (value: unknown): boolean =>
    typeof value === 'object' && value !== null && (isExpression(value) || Object.values(value).some(search));
  return search(config);
}

export function etcdSubject(subject: CloudConfigSubject): EtcdSubject {
  const { machine, config } = subject.boot;
  const { coreos = {} } = config;
  const onMachine = machineSubject(subject);
  const unitOf = (name: string): (typeof machine.units)[number] | undefined =>
    machine.units.findLast((unit) => unit.name === name);
  const isConfigured = (section: 'etcd' | 'etcd2'): boolean =>
    coreos[section] !== undefined && unitOf(`${section}.service`)?.state !== 'masked';
  const endpointsOf = (section: SectionKey, key: string): string | undefined =>
    coreos[section]?.[key]?.toString();

  const clients: EtcdClient[] = [];
  for (const [name, unitName, key] of [
    ['fleet', 'fleet.service', 'etcd_servers'],
    ['flannel', 'flanneld.service', 'etcd-endpoints'],
  ] as const) {
    const unit = unitOf(unitName);
    const texts = [unit?.contents, ...(unit?.dropins.map(({ contents }) => contents) ?? [])].join('\n');
    const isOn = unit?.state === 'started' || unit?.state === 'enabled';
    // A unit can name its own endpoints, or do without etcd.
    if (
      !unit ||
      !isOn ||
      /ETCD_(SERVERS|ENDPOINTS)|-etcd-endpoints|kube-subnet-mgr|EnvironmentFile/.test(texts)
    )
      continue;
    clients.push({ name, endpoints: endpointsOf(name, key), site: onMachine.siteOf({ of: 'unit', unit }) });
  }
  if (coreos.update?.['reboot-strategy'] === 'etcd-lock') {
    const site = siteAt(subject, ['coreos', 'update', 'reboot-strategy']);
    clients.push({ name: 'The etcd-lock strategy', endpoints: endpointsOf('locksmith', 'endpoint'), site });
  }

  const inUnits = memberInUnits(onMachine);
  const inSection = isConfigured('etcd2') ? optionsFrom(coreos.etcd2 ?? {}) : undefined;
  const member = inSection && {
    options: new Map([...inSection, ...(inUnits?.options ?? [])]),
    siteOf: (option: string) =>
      inUnits?.options.has(option) ? inUnits.siteOf(option) : siteAt(subject, ['coreos', 'etcd2', option]),
  };
  return {
    node: machine.node,
    member: member ?? inUnits,
    runsEtcd: isConfigured('etcd2') || isConfigured('etcd') || hasEtcdUnit(machine),
    clients,
    flannelNetwork: flannelNetworkInUnits(onMachine),
    isPartial: onMachine.isPartial,
  };
}
