import type { Finding, Rule, RuleInfo } from '../rule.ts';
import { setAt } from '../site.ts';
import type { EtcdMember, EtcdSubject } from './subject.ts';
import { type Address, addressesIn, clusterMembers, isDynamic, isLoopback, mayBeSame } from './urls.ts';

const advertisedPeers = 'initial-advertise-peer-urls';
const bootstraps = ['discovery', 'discovery-srv', 'initial-cluster'];

function memberRule(
  info: RuleInfo,
  check: (member: EtcdMember, subject: EtcdSubject) => Finding[],
): Rule<EtcdSubject> {
  return { ...info, check: (subject) => (subject.member ? check(subject.member, subject) : []) };
}

function isProxy({ options }: EtcdMember): boolean {
  return ['on', 'readonly'].includes(options.get('proxy') ?? '');
}

/** The cluster that this member is to found or join. A proxy only dials it. */
function ownCluster(member: EtcdMember): Map<string, Address[]> | undefined {
  return isProxy(member) ? undefined : clusterMembers(member.options.get('initial-cluster'));
}

export const twoBootstraps = memberRule(
  {
    code: 'etcd-two-bootstraps',
    effect: 'unit-fails',
    summary: 'etcd has both discovery and an initial cluster, and refuses to start.',
  },
  ({ options, siteOf }) => {
    const [first, second] = bootstraps.filter((option) => options.has(option));
    if (!first || !second) return [];
    const other = siteOf(second).place.path;
    const message = `etcd refuses to start with both ${first} and ${second}. Remove one.`;
    return [{ ...siteOf(first).place, message, related: other && [other] }];
  },
);

export const nameNotInCluster = memberRule(
  {
    code: 'etcd-name-not-in-cluster',
    effect: 'unit-fails',
    summary: "A member's name is missing from the initial cluster, so etcd refuses to start.",
    fixes: 'Takes the name that the cluster has for the advertised peer URL, where there is one.',
  },
  (member, { isPartial }) => {
    const { options, siteOf } = member;
    const members = ownCluster(member);
    const name = options.get('name') ?? (isPartial ? undefined : 'default');
    if (!members || name === undefined || isDynamic(name) || members.has(name)) return [];
    const advertised = addressesIn(options.get(advertisedPeers)).map(({ text }) => text);
    const [meant] = [...members].find(([, urls]) => urls.some(({ text }) => advertised.includes(text))) ?? [];
    const site = siteOf('name');
    const who = options.has('name') ? `"${name}" isn't` : 'This member has no name, so it is not';
    const message = `${who} in initial-cluster (${[...members.keys()].join(', ')}), and etcd refuses to start.`;
    return [{ ...site.place, message, fix: meant ? setAt(site, `Name it ${meant}`, meant) : undefined }];
  },
);

export const peerUrlsDiffer = memberRule(
  {
    code: 'etcd-peer-urls-differ',
    effect: 'unit-fails',
    summary:
      "The advertised peer URLs differ from the member's entry in the initial cluster, so etcd refuses to start.",
    fixes: "Advertises the entry's URLs.",
  },
  (member, { isPartial }) => {
    const { options, siteOf } = member;
    const listed = ownCluster(member)?.get(options.get('name') ?? 'default');
    const advertised = addressesIn(options.get(advertisedPeers));
    if (!listed) return [];
    const covers = (some: Address[], others: Address[]): boolean =>
      others.every((a) => some.some((b) => mayBeSame(a, b)));
    const agrees =
      advertised.length > 0
        ? covers(listed, advertised) && covers(advertised, listed)
        : isPartial || listed.every(isLoopback);
    if (agrees) return [];
    const site = siteOf(advertisedPeers);
    const urls = listed.map(({ text }) => text).join(',');
    const message = `initial-cluster has this member at ${urls}, but it advertises ${options.get(advertisedPeers) ?? 'localhost'}. etcd refuses to start unless they match.`;
    return [{ ...site.place, message, fix: setAt(site, `Advertise ${urls}`, urls) }];
  },
);

export const shortElectionTimeout = memberRule(
  {
    code: 'etcd-election-timeout',
    effect: 'unit-fails',
    summary: 'The election timeout is under five heartbeats, so etcd refuses to start.',
    fixes: 'Raises it to five heartbeats.',
  },
  ({ options, siteOf }) => {
    const heartbeat = Number(options.get('heartbeat-interval') ?? 100);
    const timeout = Number(options.get('election-timeout') ?? 1000);
    const least = 5 * heartbeat;
    if (!(timeout < least)) return [];
    const site = siteOf('election-timeout');
    const message = `etcd refuses to start: the election timeout of ${timeout} ms is under five heartbeats of ${heartbeat} ms.`;
    return [{ ...site.place, message, fix: setAt(site, `Wait ${least} ms`, least) }];
  },
);

export const httpsWithoutCertificate = memberRule(
  {
    code: 'etcd-https-without-certificate',
    effect: 'unit-fails',
    summary: 'etcd has an https URL but no certificate and key to serve it with.',
  },
  ({ options, siteOf }, { isPartial }) =>
    [
      { prefix: '', listen: 'listen-client-urls', advertise: 'advertise-client-urls' },
      { prefix: 'peer-', listen: 'listen-peer-urls', advertise: advertisedPeers },
    ].flatMap(({ prefix, listen, advertise }) => {
      const option = options.has(listen) ? listen : advertise;
      const missing = [`${prefix}cert-file`, `${prefix}key-file`].filter((name) => !options.has(name));
      const isSecure = addressesIn(options.get(option)).some(({ scheme }) => scheme === 'https');
      if (isPartial || !isSecure || missing.length === 0 || options.has(`${prefix}auto-tls`)) return [];
      const message = `${option} has an https URL, which etcd can't serve without ${missing.join(' and ')}.`;
      return [{ ...siteOf(option).place, message }];
    }),
);

export const advertisesLocalhost = memberRule(
  {
    code: 'etcd-advertises-localhost',
    summary: 'A member of a cluster advertises an address that leads each machine to itself.',
  },
  (member, { isPartial }) => {
    const { options, siteOf } = member;
    const members = ownCluster(member);
    const isDiscovered = options.has('discovery') || options.has('discovery-srv');
    const isSpread = members && members.size > 1 && ![...members.values()].flat().every(isLoopback);
    if (isProxy(member) || !(isDiscovered || isSpread)) return [];
    return [advertisedPeers, 'advertise-client-urls'].flatMap((option) => {
      const byDefault =
        option === advertisedPeers && isDiscovered && !isPartial ? 'http://localhost:2380' : '';
      const urls = addressesIn(options.get(option) ?? byDefault);
      if (urls.length === 0 || !urls.every(isLoopback)) return [];
      const message = `${option} is ${urls[0]?.host}${options.has(option) ? '' : ' by default'}, where other machines find only themselves. Use an address that they can reach.`;
      return [{ ...siteOf(option).place, message }];
    });
  },
);

export const evenMembers = memberRule(
  {
    code: 'etcd-even-members',
    summary: 'A cluster has an even number of members, which survives no more failures than one fewer.',
  },
  (member) => {
    const size = ownCluster(member)?.size ?? 1;
    // A cluster that grows passes through an even size.
    if (size % 2 === 1 || member.options.get('initial-cluster-state') === 'existing') return [];
    const message = `${size} members survive no more failures than ${size - 1}, and have one more to fail. Use ${size - 1} or ${size + 1}.`;
    return [{ ...member.siteOf('initial-cluster').place, message }];
  },
);

/** A member's name and cluster, which no two machines may share. Unset where it runs alone or is named at boot. */
export function seatOf(member: EtcdMember): string | undefined {
  const name = member.options.get('name');
  const cluster = bootstraps.map((option) => member.options.get(option)?.split(',').sort().join());
  const isAlone = cluster.every((setting) => !setting) || ownCluster(member)?.size === 1;
  if (name === undefined || isDynamic(name) || isProxy(member) || isAlone) return undefined;
  return JSON.stringify([name, ...cluster, member.options.get('initial-cluster-token')]);
}

export const sharedName = memberRule(
  {
    code: 'etcd-shared-name',
    summary: 'Two nodes have one etcd name, so only one of them can join the cluster.',
  },
  (member, { cluster = [] }) => {
    const name = member.options.get('name');
    const seat = seatOf(member);
    const twins = cluster.filter(
      ({ member: other }) => seat && other && other.options.get('name') === name && seatOf(other) === seat,
    );
    if (twins.length < 2) return [];
    const message = `The nodes ${twins.map(({ node }) => node).join(', ')} share the etcd name "${name}", so only one can join. Take it from a variable that differs by node.`;
    return [{ ...member.siteOf('name').place, message }];
  },
);
