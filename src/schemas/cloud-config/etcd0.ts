import { variant } from '../builders.ts';
import { etcd2Settings } from './etcd2.ts';
import { count, each, flag, milliseconds, type SettingFields, seconds, word } from './settings.ts';

/** Keys of etcd2 that coreos-cloudinit still reads under `etcd`, with a warning. */
export const strayEtcd2Keys = [
  'advertise-client-urls',
  'discovery-fallback',
  'discovery-proxy',
  'discovery-srv',
  'election-timeout',
  'force-new-cluster',
  'heartbeat-interval',
  'initial-advertise-peer-urls',
  'initial-cluster',
  'initial-cluster-state',
  'initial-cluster-token',
  'listen-client-urls',
  'listen-peer-urls',
  'max-snapshots',
  'max-wals',
];

const stray = Object.entries(etcd2Settings).filter(([key]) => strayEtcd2Keys.includes(key));

/** etcd 0.4, the section called `etcd`. */
export const etcd0Settings: SettingFields = {
  name: word('Name', 'Tells this member from the others.', { common: true, example: 'node1' }),
  discovery: word('Discovery URL', 'Where new members find each other.', {
    common: true,
    example: 'https://discovery.etcd.io/<token>',
  }),
  addr: word('Client address', 'Where clients reach it.', { common: true, default: '127.0.0.1:4001' }),
  'peer-addr': word('Peer address', 'Where members reach it.', { common: true, default: '127.0.0.1:7001' }),
  'bind-addr': word('Listen for clients on', 'Where that differs from the client address.'),
  'peer-bind-addr': word('Listen for peers on', 'Where that differs from the peer address.'),
  peers: word('Peers', 'Members to join, separated by commas.', { example: '10.0.0.11:7001' }),
  'peers-file': word('Peers file', 'A file that holds that list.'),
  'data-dir': word('Data folder', 'Where the member keeps its state.', { example: '/var/lib/etcd' }),
  cors: word('CORS origins', 'Web origins, separated by commas, whose pages may call the API.'),
  ...each(
    { section: 'Tuning' },
    {
      'cluster-active-size': count('Voting members', 'Any more wait on standby.'),
      'cluster-remove-delay': seconds('Remove after', 'How long a silent member keeps its place.'),
      'cluster-sync-interval': seconds('Standby sync', 'How often a standby reads the cluster state.'),
      'peer-election-timeout': milliseconds('Election timeout', 'How long a silent leader is waited for.'),
      'peer-heartbeat-interval': milliseconds('Heartbeat', 'About one round trip between members.'),
      'http-read-timeout': seconds('Read timeout', 'The longest that reading a request may take.'),
      'http-write-timeout': seconds('Write timeout', 'The longest that writing an answer may take.'),
      'max-result-buffer': count('Result buffer', 'The most results that are held.'),
      'max-retry-attempts': count('Join attempts', 'How often joining the cluster is tried.'),
      'retry-interval': seconds('Between attempts', 'The pause before the next try.'),
      snapshot: flag('Snapshots', 'Compacts the log from time to time.'),
      'snapshot-count': count('Snapshot every', 'Commits between one snapshot and the next.'),
    },
  ),
  ...each(
    { section: 'Security' },
    {
      'ca-file': word('CA', 'The authority that signs client certificates.'),
      'cert-file': word('Certificate', 'What clients are shown.'),
      'key-file': word('Key', "That certificate's private key."),
      'peer-ca-file': word('Peer CA', 'The authority that signs peer certificates.'),
      'peer-cert-file': word('Peer certificate', 'What other members are shown.'),
      'peer-key-file': word('Peer key', "That certificate's private key."),
    },
  ),
  ...each(
    { section: 'Logging' },
    {
      verbose: flag('Verbose', 'Logs requests.'),
      'very-verbose': flag('More verbose', 'Also logs the consensus protocol.'),
      'very-very-verbose': flag('Most verbose', 'Also traces that protocol.'),
      trace: word('Trace', '`*` collects metrics.'),
      'graphite-host': word('Graphite host', 'Where those metrics are sent.'),
    },
  ),
  ...Object.fromEntries(
    [...stray, ['proxy', word('Proxy mode', 'It belongs under etcd2.')] as const].map(([key, field]) => [
      key,
      variant(field, { section: undefined, when: () => false }),
    ]),
  ),
};
