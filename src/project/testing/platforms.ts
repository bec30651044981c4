import { renderResource } from '../render.ts';

export const headers = {
  flatcar: { variant: 'flatcar', version: '1.0.0' },
  fcos: { variant: 'fcos', version: '1.4.0' },
};

/** A config whose hostname is its node's name, on a platform. */
export function resourceOn(runsOn, { system = 'flatcar', target = 'butane', nodes = [], name = 'web' } = {}) {
  const hostname = {
    path: '/etc/hostname',
    overwrite: true,
    contents: { inline: nodes.length ? '${name}' : 'web' },
  };
  const template = {
    enabled: true,
    variables: [{ name: 'name', value: { expr: 'each.key' } }],
    nodes: nodes.map((node) => (typeof node === 'string' ? { name: node } : node)),
  };
  const config = { ...headers[system], storage: { files: [hostname] } };
  return {
    kind: 'ignition',
    name,
    target,
    values: { config, ...(nodes.length > 0 && { template }), runsOn },
  };
}

/** The same for cloud-init, with a network config. */
export function cloudInitOn(runsOn, { omit = false, nodes = [], name = 'web' } = {}) {
  const { template } = resourceOn(runsOn, { nodes }).values;
  const values = {
    hostname: template ? '${name}' : 'web',
    network: { ethernets: [{ key: 'eth0', value: { dhcp4: true } }] },
    ...(template && { template }),
    ...(omit && { terraform: { omit } }),
    runsOn,
  };
  return { kind: 'cloud-init', name, target: 'cloud-init-26', values };
}

export function textsOf(resource) {
  return Object.fromEntries(renderResource(resource).files.map(({ path, text }) => [path, text]));
}
