import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { rootField } from '../../project/kinds/definitions.ts';
import { applyOperations } from '../../schemas/operations.ts';
import { formOf, settingEdit } from '../core/edit.ts';
import { changesOf, Workbench, withFiles } from '../testing/workbench.ts';
import { addPasted } from './add-pasted.ts';
import { readPaste } from './paste.ts';

const web = (system) =>
  Workbench.empty(system)
    .add('containers', 'Container')
    .set('containers', { name: 'web', image: 'docker.io/a/web' });

function pasted(system, text: string) {
  const bench = Workbench.empty(system);
  let notes: string[] = [];
  bench.change((config) => {
    notes = addPasted(config, readPaste(text));
  });
  return { bench, notes };
}

describe.each(['fcos', 'flatcar'])('on %s', (system) => {
  test('any rows of text come back as they were, from any rows before', () => {
    const bench = web(system);
    const place = { task: bench.task('containers'), index: 0 };
    const value = fc.string({ unit: fc.constantFrom(...'a %$"\'\\\n#;={é'), minLength: 1 });
    const rows = fc.array(fc.record({ key: fc.constantFrom('A', 'B'), value }), { maxLength: 4 });
    const property = fc.property(fc.array(rows), (steps) => {
      let { resource } = bench;
      for (const environment of steps) {
        const operations = settingEdit(resource, place, 'environment', environment);
        resource = {
          ...resource,
          values: applyOperations(rootField(resource), resource.values, operations).values,
        };
        const { values } = formOf(resource, place);
        expect([values.environment ?? [], values.image]).toEqual([environment, 'docker.io/a/web']);
      }
    });
    fc.assert(property, { seed: 14, numRuns: 30 });
  });

  test('a rename takes those that start after it along', () => {
    const bench = web(system)
      .add('containers', 'Container')
      .set('containers', { image: 'docker.io/a/b', after: 'web.service' }, 1);
    expect(() => bench.set('containers', { name: 'app' })).toThrow('already');
    expect(() => bench.set('containers', { name: '../x' })).toThrow('Start with');
    bench.set('containers', { name: 'db' });
    expect(bench.source().replace('a/web', '')).not.toContain('web');
    expect([bench.values('containers', 1).after, bench.problems]).toEqual(['db.service', []]);
  });

  test('what the program refuses is an error at its field', () => {
    const bench = web(system).set('containers', {
      image: 'Nginx',
      ports: '80:80, 70000:80',
      volumes: ['a:/a', 'a:b'],
    });
    expect(bench.errors('containers')).toEqual(['image', 'ports', 'volumes.1']);
  });

  test('a compose file gives containers that find each other, and a list of the rest', () => {
    const compose = `\uFEFFservices:\r\n  app:\n    image: ghcr.io/a/app:1.10\n    ports: [8080:80, {target: 53, published: 53, protocol: udp}]\n    environment: {V: 1.10, P: "100%"}\n    depends_on: [db]\n    healthcheck: {test: x}\n    command: sh -c 'echo $$HOME'\n  db:\n    image: postgres\n    volumes: [./data:/var/lib/db]\n  own:\n    build: .\n`;
    const { bench, notes } = pasted(system, compose);
    expect(notes.map((note) => /`(.+?)`/.exec(note)[1])).toEqual([
      'healthcheck',
      'image',
      './data:/var/lib/db',
    ]);
    expect(bench.values('containers')).toMatchObject({
      ports: '8080:80, 53:53/udp',
      environment: [{ value: '1.10' }, { value: '100%' }],
      command: 'sh -c "echo $HOME"',
      after: 'db.service',
      networks: bench.values('containers', 1).networks,
    });
    expect(bench.problems).toEqual([]);
  });

  test('a pasted variable becomes its default, unless its dollar is doubled', () => {
    const { bench, notes } = pasted(
      system,
      'services:\n  a:\n    image: ghcr.io/a/b:${TAG:-v1}\n    ports: ["${PORT-81}:80"]\n    environment: ["A=$${B:-c}"]\n',
    );
    expect(bench.values('containers')).toMatchObject({
      image: 'ghcr.io/a/b:v1',
      ports: '81:80',
      environment: [{ value: '${B:-c}' }],
    });
    expect(notes).toEqual(['a: `${TAG:-v1}` became its default.', 'a: `${PORT-81}` became its default.']);
  });

  test('pasted services share the folders that they shared, and no others, and a file stays a file', () => {
    const { bench } = pasted(
      system,
      'services:\n  a:\n    image: a\n    volumes: [./data:/a, ../data:/b, ./conf.d:/c]\n  b:\n    image: b\n    volumes: [./data/:/a, ./etc/b.conf:/b.conf:ro]\n',
    );
    expect([0, 1].map((index) => bench.values('containers', index).volumes)).toEqual([
      ['a-data:/a', 'a-data2:/b', 'a-conf.d:/c'],
      ['a-data:/a', '/etc/b/b.conf:/b.conf:ro'],
    ]);
  });

  test('a pasted service joins the network of another, and starts after it', () => {
    const { bench } = pasted(
      system,
      'services:\n  a:\n    image: a\n    network_mode: service:vpn\n  vpn:\n    image: b\n',
    );
    expect(bench.values('containers')).toMatchObject({ networks: ['container:vpn'], after: 'vpn.service' });
    bench.set('containers', { name: 'tunnel' }, 1);
    expect(bench.values('containers')).toMatchObject({
      networks: ['container:tunnel'],
      after: 'tunnel.service',
    });
    expect(bench.problems).toEqual([]);
  });
});

test('relabelling is never advised for the system’s own paths', () => {
  const volumes = ['/', '/etc/localtime', '/sys/fs', '/var/run/docker.sock', '/var/library'];
  const { notes } = pasted('fcos', `docker run ${volumes.map((path) => `-v ${path}:/a`).join(' ')} a`);
  expect(notes).toEqual([expect.stringContaining('Docker’s socket'), expect.stringMatching(/library.*:Z/)]);
});

test('a docker run line', () => {
  const { containers, left } = readPaste(
    '$ sudo docker run -itd --name=web \\\n -p80:80 -e "A=b c" --cpus 2 --restart unless-stopped nginx:1 nginx -g "daemon off;" && echo',
  );
  expect(containers).toMatchObject([
    {
      name: 'web',
      image: 'nginx:1',
      command: 'nginx -g "daemon off;"',
      values: { ports: ['80:80'], environment: ['A=b c'] },
    },
  ]);
  expect(left).toEqual(['web: `--cpus 2` has no field.', 'web: `&& echo` is for a shell.']);
  for (const wrong of ['ls', 'docker run -d', 'docker run "a', 'services: ['])
    expect(() => readPaste(wrong)).toThrow();
});

test('a hand-written unit changes only in the words of the field', () => {
  const text =
    '[Service]\nExecStart=/usr/bin/docker run -ip 80:80 --cpus 2 \\\n    # Data.\n    --volume=%t/a:/a -e "A=${B}" \\\n    caddy serve \\\n    --root /a\n';
  const bench = withFiles('flatcar', { '/etc/systemd/system/web.service': text });
  expect(bench.values('containers')).toMatchObject({
    image: 'caddy',
    volumes: ['%t/a:/a'],
    command: 'serve --root /a',
  });
  bench.set('containers', { ports: undefined, volumes: ['%t/b:/a'], command: 'serve --root /b' });
  expect(bench.file('web.service')).toBe(
    text.replace('-ip 80:80', '-i').replace('%t/a', '%t/b').replace('root /a', 'root /b'),
  );
  expect(() => bench.set('containers', { image: undefined })).toThrow('take the command');
});

test('a rootless Quadlet gets its folders, and its user lingers', () => {
  const bench = web('fcos').set('containers', { owner: 'core' });
  expect(bench.source()).toMatch(
    /\/home\/core\/.config\/containers\/systemd\/web.container.*default.target.*linger\/core/s,
  );
  expect([bench.lines('containers'), bench.problems]).toEqual([['web: a/web · as core'], []]);
});

test('image updates turn their timer on', () => {
  const bench = web('fcos');
  expect(changesOf(bench, () => bench.set('containers', { autoUpdate: 'registry' }))).toContain(
    '+ - name: podman-auto-update.timer',
  );
  expect(bench.set('containers', { autoUpdate: undefined }).source()).toBe(web('fcos').source());
});

test('a rename takes the drop-ins of a Quadlet and of its service along', () => {
  const bench = withFiles('fcos', {
    '/etc/containers/systemd/web.container': '[Container]\nImage=docker.io/a/b\n',
    '/etc/containers/systemd/web.container.d/a.conf': '[Container]\nUser=1\n',
    '/etc/systemd/system/web.service.d/b.conf': '[Service]\nNice=1\n',
  });
  const dropins = [{ name: 'c.conf', contents: '[Service]\nNice=2\n' }];
  bench.change((config) => config.add(config.at('systemd', 'units'), { name: 'web.service', dropins }));
  const before = bench.source();
  expect(bench.set('containers', { name: 'db' }).source()).toBe(before.replaceAll('web', 'db'));
});

test('a container goes to another user with its drop-ins, whatever its labels say', () => {
  const bench = withFiles('fcos', {
    '/etc/containers/systemd/web.container':
      '[Container]\nImage=docker.io/a/b\nLabel=traefik.docker.network=a\n',
    '/etc/containers/systemd/web.container.d/a.conf': '[Container]\nUser=1\n',
  }).set('containers', { owner: 'core' });
  expect(bench.source()).toContain('path: /home/core/.config/containers/systemd/web.container.d/a.conf');
  bench.set('containers', { networks: ['apps.network'] });
  expect(() => bench.set('containers', { owner: undefined })).toThrow('It uses a network');
});

test.each(['fcos', 'flatcar'] as const)('a renamed container keeps its timer on %s', (system) => {
  const bench = Workbench.empty(system).add('containers', 'Container').set('containers', { name: 'web' });
  const timer = { name: 'web.timer', contents: '[Timer]\nOnCalendar=daily\n' };
  bench.change((config) => config.add(config.at('systemd', 'units'), timer));
  expect(bench.set('containers', { name: 'db' }).source()).toContain('name: db.timer');
});

test('a compose file whose aliases multiply, or form a cycle, is refused', () => {
  const levels = Array.from({ length: 12 }, (_, n) => `x-${n + 1}: &a${n + 1} [${`*a${n}, `.repeat(9)}]\n`);
  const service = 'services:\n  web:\n    image: a\n    ports: ';
  for (const text of [`x-0: &a0 [a]\n${levels.join('')}${service}*a12\n`, `${service}&a [*a]\n`])
    expect(() => readPaste(text)).toThrow('aliases');
});
