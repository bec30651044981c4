import fc from 'fast-check';
import { expect, test } from 'vitest';
import { hashPassword } from '../src/tasks/password.ts';
import { calendarOf, scheduleExamples } from '../src/tasks/schedule.ts';
import { Workbench } from '../src/tasks/testing/workbench.ts';
import { generateServices, rereadKeyfile, run, verifyUnits } from './support/file-judges.ts';

const seed = Number(process.env.SEED ?? 1);
const sample = (arbitrary, numRuns) => fc.sample(fc.noBias(arbitrary), { seed, numRuns });

const awkward = fc
  .string({ unit: fc.constantFrom(...'%$"\'\\ #;=hé{'), minLength: 1 })
  .map((text) => `<${text}>`);
const port = fc.integer({ min: 1, max: 65535 });

/** The arguments that systemd gives a unit's ExecStart=. It prints them for a shell, and halves `$$` later. */
function argumentsOf(name: string, unit: string): string[] {
  const [, line] = /ExecStart:\s+Command Line: (.*)/.exec(verifyUnits({ [name]: unit }, 'debug'));
  return run('sh', ['-c', `printf '%s\\0' ${line}`])
    .stdout.replaceAll('$$', '$')
    .split('\0');
}

test.each(['fcos', 'flatcar'])('%s: a container is started with exactly what was typed', (system) => {
  const values = fc.record({
    ports: fc.tuple(port, port),
    path: awkward,
    texts: fc.array(awkward, { minLength: 1, maxLength: 4 }),
  });
  for (const { ports, path, texts } of sample(values, 12)) {
    const environment = texts.map((value, at) => ({ key: `V${at}`, value }));
    const volume = `/srv/${path.replace(/\s#\s/g, '')}:/data`;
    const bench = Workbench.empty(system).add('containers', 'Container');
    bench.set('containers', {
      image: 'docker.io/a/b',
      ports: ports.join(':'),
      volumes: [volume],
      environment,
      labels: [`a=${texts[0]}`],
    });
    expect(bench.errors('containers')).toEqual([]);
    const unit =
      bench.file('app.service') ??
      generateServices({ 'app.container': bench.file('app.container') })['app.service'];
    const wanted = [
      ports.join(':'),
      volume,
      `a=${texts[0]}`,
      ...environment.map(({ key, value }) => `${key}=${value}`),
      'docker.io/a/b',
    ];
    expect(argumentsOf('app.service', unit), unit).toEqual(expect.arrayContaining(wanted));
  }
});

test('NetworkManager keeps every address, and takes bonds and VLANs', () => {
  const [v4, v6] = [
    fc.nat(253).map((host) => `10.1.2.${host + 1}`),
    fc.nat(0xfffe).map((host) => `2001:db8::${(host + 1).toString(16)}`),
  ];
  const several = (item) => fc.uniqueArray(item, { minLength: 1, maxLength: 3 });
  const values = fc.record({
    starter: fc.constantFrom('Static address', 'Bond', 'VLAN'),
    hosts: several(v4),
    dns: several(v4),
    host6: v6,
    dns6: v6,
    mtu: fc.integer({ min: 1280, max: 9000 }),
  });
  for (const { starter, hosts, dns, host6, dns6, mtu } of sample(values, 15)) {
    const addresses = hosts.map((host) => `${host}/16`);
    const bench = Workbench.empty('fcos').add('network', starter);
    bench.set('network', {
      method: 'manual',
      addresses: addresses.join(' '),
      gateway: '10.1.0.1',
      dns: dns.join(', '),
      dns6,
      method6: 'manual',
      addresses6: `${host6}/64`,
      mtu: String(mtu),
    });
    if (starter === 'Bond') bench.set('network', { members: 'eno1, eno2', mode: '802.3ad' });
    const [own, ...members] = bench.resource.values.config.storage.files.map(({ contents }) =>
      rereadKeyfile(contents.inline),
    );
    for (const text of [
      ...addresses,
      '10.1.0.1',
      `dns=${dns.join(';')};`,
      `${host6}/64`,
      `dns=${dns6};`,
      `mtu=${mtu}`,
    ])
      expect(own).toContain(text);
    expect(members).toEqual(
      Array(starter === 'Bond' ? 2 : 0).fill(expect.stringMatching(/(master|controller)=bond0/)),
    );
  }
});

test('systemd takes each kind of script and schedule without a word', () => {
  const units = { 'sysinit.target': '[Unit]\nDefaultDependencies=no\n' };
  const descriptions = sample(awkward, scheduleExamples.length);
  for (const [at, schedule] of scheduleExamples.entries()) {
    const starter = ['Script on a schedule', 'Script that runs once', 'Script at each boot', 'Service'][
      at % 4
    ];
    const description = descriptions[at];
    const bench = Workbench.empty('fcos').add('services', starter);
    bench.set('services', {
      name: `job${at}`,
      command: '/bin/date +%F',
      schedule,
      description,
      environment: [{ key: 'A', value: `${description}\n` }],
    });
    for (const name of [`job${at}.service`, `job${at}.timer`]) units[name] = bench.file(name);
  }
  expect(verifyUnits(units)).toBe('');
  const dump = verifyUnits(units, 'debug');
  for (const description of descriptions) expect(dump).toContain(`Description: ${description}\n`);
});

test.each([
  ['every 15 minutes', '*-*-* *:00/15:00'],
  ['every 6 hours', '*-*-* 00/6:00:00'],
  ['every weekday at 8:30', 'Mon..Fri *-*-* 08:30:00'],
  ['every month on day 1 at 03:00', '*-*-01 03:00:00'],
])('"%s" means to systemd what it says', (words, normal) => {
  expect(run('systemd-analyze', ['calendar', calendarOf(words)]).stdout).toContain(
    `Normalized form: ${normal}\n`,
  );
});

test('crypt(3) verifies the hashes', async () => {
  const crypt = (password, hash) =>
    run('perl', ['-e', 'print crypt($ARGV[0], $ARGV[1])', '--', password, hash]).stdout;
  for (const password of [...sample(awkward, 2), '😀'.repeat(18)]) {
    const hash = await hashPassword(password);
    expect(crypt(password, hash)).toBe(hash);
    expect(crypt(password.slice(0, -2), hash)).not.toBe(hash);
  }
});
