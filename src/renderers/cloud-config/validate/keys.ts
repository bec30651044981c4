import { strayEtcd2Keys } from '../../../schemas/cloud-config/etcd0.ts';

const fetchedKeys = 'A failed request at boot locks the user out. Paste the keys instead.';

/** Why a key is deprecated, by its dotted path without list indices. */
export const deprecations = new Map([
  ['coreos.etcd', 'Images no longer ship etcd 0.4. Upgrade to Butane, or run etcd in a container.'],
  ['coreos.etcd2', 'Images no longer ship etcd2. Upgrade to Butane, or run etcd in a container.'],
  ['coreos.fleet', 'Images no longer ship fleet, and it has no successor.'],
  ['coreos.etcd2.ca-file', 'Use trusted-ca-file with client-cert-auth.'],
  ['coreos.etcd2.peer-ca-file', 'Use peer-trusted-ca-file with peer-client-cert-auth.'],
  ['users.coreos-ssh-import-github', fetchedKeys],
  ['users.coreos-ssh-import-github-users', fetchedKeys],
  ['users.coreos-ssh-import-url', fetchedKeys],
  ...[...strayEtcd2Keys, 'proxy'].map((key): [string, string] => [
    `coreos.etcd.${key}`,
    'It belongs under etcd2.',
  ]),
]);

/** What images still had in 2016. */
export const shippedIn2016 = ['coreos.etcd', 'coreos.etcd2', 'coreos.fleet'];
