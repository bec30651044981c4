import { load } from 'js-yaml';
import { expect, test } from 'vitest';
import { File } from './core/file.ts';
import { Workbench } from './testing/workbench.ts';

const server = () => Workbench.empty('flatcar').add('extensions', 'k3s server');

test('a version changes in the URL, the path and the link', () => {
  const bench = server().set('extensions', { version: 'v1.33.1+k3s1', architecture: 'arm64' });
  expect(bench.source().match(/k3s-v.*/g)).toEqual(Array(3).fill('k3s-v1.33.1+k3s1-arm64.raw'));
  expect(bench.problems).toEqual([]);
});

test('an agent needs a server and a token, and keeps none of a server’s settings', () => {
  const bench = server().set('extensions', { clusterInit: true, disabled: 'traefik', role: 'agent' });
  expect(bench.errors('extensions')).toEqual(['server', 'token']);
  const token = '#a: "b" \\ 0123';
  expect(load(bench.set('extensions', { token }).file('config.yaml'))).toEqual({ token });
  expect(bench.source()).toMatch(/wants\/k3s-agent.service/);
});

test('a hand-written config.yaml keeps its other lines', () => {
  const text = '# Mine.\ntoken: "a" # Rotate.\ndisable:\n- traefik\nflannel-backend: none';
  const bench = server().change((config) =>
    Object.assign(new File(config, '/etc/rancher/k3s/config.yaml'), { text }),
  );
  bench.set('extensions', { token: 'b', disabled: undefined, nodeIp: '10.0.0.1' });
  expect(bench.file('config.yaml')).toBe(
    '# Mine.\ntoken: b # Rotate.\nflannel-backend: none\nnode-ip: 10.0.0.1\n',
  );
});
