import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { languageRules } from '../src/checks/languages/rules.ts';
import { runRules } from '../src/checks/rule.ts';
import { languageOf } from '../src/machine/languages/choose.ts';
import { ownSection, quadletsOf, quadletTypes } from '../src/machine/languages/quadlet/generator.ts';
import { quotingOf } from '../src/machine/languages/quoting.ts';
import { isCalendarTime } from '../src/machine/languages/systemd/calendar.ts';
import { escapePath } from '../src/machine/languages/systemd/names.ts';
import { unitLanguages } from '../src/machine/languages/systemd/units.ts';
import { generateServices, rereadKeyfile, run, verifyUnits } from './support/file-judges.ts';

const seed = Number(process.env.SEED ?? 1);
const sample = (arbitrary, numRuns) => [...new Set(fc.sample(arbitrary, { seed, numRuns }))];

/** Our findings on some files, by each file's path. */
function findingsOn(files: Record<string, string>) {
  const entries = Object.entries(files).map(([path, text]) => ({ type: 'file', path, text, mode: 0o600 }));
  return runRules(languageRules, {
    machine: { entries, units: [], users: [] },
    siteOf: ({ entry }) => ({ place: { file: entry.path } }),
    textSiteOf: ({ entry }) => ({
      isSample: () => false,
      finding: (_, message) => ({ file: entry.path, message }),
    }),
  });
}

/** A good file with one of the slips that people make. */
function slipsOf(text: string, count: number): string[] {
  const lines = text.split('\n');
  const inLine = (change) => (at, spot) => lines.with(at, change(lines[at], spot % lines[at].length));
  const slips = [
    inLine((line, at) => line.slice(0, at) + line.slice(at + 1)),
    inLine((line, at) => line.slice(0, at + 1) + line.slice(at)),
    inLine((line, at) => line.slice(0, at) + line.charAt(at + 1) + line[at] + line.slice(at + 2)),
    inLine((line) => line.toLowerCase()),
    inLine((line) => line.replace(/=(.*)/, '="$1"')),
    inLine((line) => line.replace('=', ': ')),
    inLine((line) => `${line} # why`),
    inLine((line) => `${line} `),
    (at) => lines.toSpliced(at, 1),
    (at) => lines.toSpliced(at, 0, lines[at]),
    (at, to) => lines.toSpliced(at, 1).toSpliced(to % lines.length, 0, lines[at]),
  ];
  const choice = fc.noBias(fc.tuple(fc.constantFrom(...slips), fc.nat(lines.length - 1), fc.nat(999)));
  return [
    text,
    ...sample(
      choice.map(([slip, at, spot]) => slip(at, spot).join('\n')),
      count,
    ),
  ].map((one) => `${one}\n`);
}

/** No alarm is false, and at least this share of what the judge minds is found. */
function expectAgreement(
  cases: { text: string; isFound: boolean; isWrong: boolean; said?: unknown }[],
  least: number,
) {
  expect(cases.filter(({ isFound, isWrong }) => isFound && !isWrong)).toEqual([]);
  const wrong = cases.filter(({ isWrong }) => isWrong);
  const missed = wrong.filter(({ isFound }) => !isFound);
  console.log(
    `${expect.getState().currentTestName}: ${cases.length} files, ${wrong.length} wrong, ${missed.length} missed`,
  );
  expect(Math.min(wrong.length, cases.length - wrong.length)).toBeGreaterThan(5);
  expect(1 - missed.length / wrong.length).toBeGreaterThanOrEqual(least);
}

describe('systemd', () => {
  const head =
    '[Unit]\nDescription=A job\nAfter=network.target\nConditionPathExists=!/var/done\nStartLimitIntervalSec=5min';
  const good = {
    service: `${head}
[Service]
Type=oneshot
RemainAfterExit=yes
WorkingDirectory=/var
Environment="A=b c" D=e
EnvironmentFile=-/etc/a
ExecStartPre=-/bin/true 100%%
ExecStart=/bin/true \\
  --name="a b"
Restart=on-failure
TimeoutStartSec=1min 30s
MemoryMax=512M
StandardOutput=journal+console
LimitNOFILE=infinity`,
    timer: '[Timer]\nOnCalendar=Mon..Fri *-*-* 03:00\nRandomizedDelaySec=15min\nPersistent=true',
    socket: '[Socket]\nListenStream=8080\nSocketMode=0660\nAccept=no',
    mount: '[Mount]\nWhat=/dev/sdb\nWhere=/var/NAME\nTimeoutSec=30\nLazyUnmount=yes',
  };

  test.each([
    ['service', 700],
    ['timer', 150],
    ['socket', 100],
    ['mount', 100],
  ])('judges slips in a %s as we do', (type, count) => {
    const units = Object.fromEntries(
      slipsOf(good[type], count).map((text, at) => [`var-u${at}.${type}`, text.replace('NAME', `u${at}`)]),
    );
    const said = verifyUnits(units).split('\n');
    const cases = Object.entries(units).map(([name, text]) => {
      // The scratch folder has no other units and few programs, which is no fault of the text.
      const lines = said.filter(
        (line) => line.includes(name) && !/not found|not executable|not loaded|Unit is bound/.test(line),
      );
      const findings = findingsOn({ [`/etc/systemd/system/${name}`]: text });
      const isRefused = lines.some((line) => /bad unit file setting|failed to load/.test(line));
      // It takes a comment for more arguments or more of a path, and the harm shows only when the unit runs.
      // Nor does it bind a port.
      const isBeyondIt =
        /(=[-!]?\/.*|"a b") # why/.test(text) || findings.some(({ code }) => code === 'port-used-twice');
      const saysRefused = findings.some(({ effect }) => effect === 'unit-fails');
      if (saysRefused && !isBeyondIt) expect(isRefused, text).toBe(true);
      return {
        text,
        isFound: findings.length > 0 && !isBeyondIt,
        isWrong: lines.length > 0 && !isBeyondIt,
        said: lines,
      };
    });
    expectAgreement(cases, 0.85);
  });

  test('has no key that our tables lack, and takes each value that we offer', () => {
    const listing = run('/lib/systemd/systemd', ['--dump-configuration-items']).stdout;
    const ours = new Map([...unitLanguages.values()].flatMap(({ sections }) => [...sections]));
    const theirs = listing.split('\n[').flatMap((block) => {
      const section = /\w+/.exec(block)[0];
      return [...block.matchAll(/^(\w+)=/gm)].map(([, key]) => [section, key]);
    });
    expect(theirs.length).toBeGreaterThan(1000);
    expect(theirs.filter(([section, key]) => !ours.get(section)?.keys.has(key))).toEqual([]);

    const offered = theirs
      .filter(([section]) => section === 'Service')
      .flatMap(([, key]) =>
        (ours.get('Service').keys.get(key).type.options ?? []).map(
          (option) => `${key}=${option.replace(/:$/, ':/a')}`,
        ),
      );
    const said = verifyUnits({ 'a.service': `[Service]\n${offered.join('\n')}\n` });
    const refused = [...said.matchAll(/a\.service:(\d+): Failed/g)].map(([, line]) => offered[line - 2]);
    const newerThan252 = /notify-reload|disconnected|^(PrivateUsers|ProtectControlGroups|ProtectHostname)=/;
    expect(refused.filter((line) => !newerThan252.test(line))).toEqual([]);
  });

  test('takes the calendar times that we take', () => {
    const field = fc.constantFrom(
      ...'* * * 0 1 03 12 13 23 24 28 31 32 59 60 1,15 1..5 5..1 0/15 */5 50/15 1..20/7 0/0 2030 1.5'.split(
        ' ',
      ),
    );
    const join = (separator, minLength) =>
      fc.array(field, { minLength, maxLength: 3 }).map((fields) => fields.join(separator));
    const maybe = (part) => fc.option(part, { nil: '', freq: 2 });
    const days = fc.constantFrom(
      ...'Mon sat,Sun Mon..Fri Fri..Mon Monday-Tuesday Tues Mon, daily Weekly dayly @daily'.split(' '),
    );
    const date = fc.oneof(
      join('-', 2),
      fc.tuple(join('-', 1), field).map((parts) => parts.join('~')),
    );
    const zone = fc.constantFrom('', '', '', 'UTC', 'Europe/Berlin', 'Europe/Berln');
    const times = sample(
      fc
        .noBias(fc.tuple(maybe(days), maybe(date), maybe(join(':', 1)), zone))
        .map((parts) => parts.filter(Boolean).join(' ')),
      4000,
    ).filter(Boolean);
    const { stderr } = run('systemd-analyze', ['calendar', '--', ...times]);
    const refused = new Set(
      [...stderr.matchAll(/^Failed to parse calendar specification '(.*)'/gm)].map(([, time]) => time),
    );
    expect(Math.min(refused.size, times.length - refused.size)).toBeGreaterThan(200);
    expect(times.filter((time) => isCalendarTime(time) === refused.has(time))).toEqual([]);
  });

  test('names a path as we do', () => {
    const step = fc
      .string({ unit: fc.constantFrom(...'ab-_.: é@\\'), minLength: 1 })
      .filter((name) => !/^\.\.?$/.test(name));
    const paths = sample(
      fc.array(step, { maxLength: 3 }).map((steps) => `/${steps.join('/')}`),
      300,
    );
    expect(
      run('systemd-escape', ['--path', ...paths])
        .stdout.trim()
        .split(' '),
    ).toEqual(paths.map(escapePath));
  });
});

describe('Podman’s generator', () => {
  const folder = '/etc/containers/systemd';
  const others = { 'web.network': '[Network]\n', 'data.volume': '[Volume]\n' };
  const inFolder = (files) =>
    Object.fromEntries(Object.entries(files).map(([name, text]) => [`${folder}/${name}`, text]));

  test('judges slips as we do', () => {
    const good = `[Unit]
After=web.network
[Container]
Image=docker.io/library/redis:7
ContainerName=cache
Network=web.network
Volume=data.volume:/data
User=999
Group=999
ReadOnly=true
AutoUpdate=registry
[Service]
KillMode=mixed`;
    const quadlets = Object.fromEntries(slipsOf(good, 700).map((text, at) => [`q${at}.container`, text]));
    const services = generateServices({ ...quadlets, ...others });
    const cases = Object.entries(quadlets).map(([name, text]) => {
      const findings = findingsOn(inFolder({ [name]: text, ...others })).filter(
        ({ effect }) => effect === 'unit-fails',
      );
      const isWrong = !services[name.replace('container', 'service')];
      // It passes values on unread, for `podman run` to refuse.
      const isBeyondIt = ({ code, message }) =>
        /^(invalid-setting|trailing-comment)$/.test(code) || message.startsWith('Nothing makes');
      return {
        text,
        isWrong,
        isFound: isWrong ? findings.length > 0 : !findings.every(isBeyondIt),
        said: findings,
      };
    });
    expectAgreement(cases, 0.85);
  });

  test('takes each key of our tables, and names the services as we do', () => {
    const needed = {
      container: 'Image=a',
      image: 'Image=a',
      kube: 'Yaml=/a',
      build: 'ImageTag=a\nFile=/a',
      artifact: 'Artifact=a',
    };
    const keys = quadletTypes.flatMap((type) =>
      [...languageOf(`${folder}/a.${type}`).sections.get(ownSection(type)).keys.keys()].map((key) => [
        type,
        key,
      ]),
    );
    // An empty value has the key checked, and does nothing else.
    const quadlets = Object.fromEntries(
      keys.map(([type, key]) => [
        `${key}.${type}`,
        `[${ownSection(type)}]\n${key}=${key === 'ServiceName' ? `own-${type}` : ''}\n${needed[type] ?? ''}\n`,
      ]),
    );
    const services = generateServices(quadlets);
    const ours = quadletsOf(Object.entries(inFolder(quadlets)).map(([path, text]) => ({ path, text })));
    const refused = ours.filter(({ service }) => !services[service]).map(({ name }) => name);
    // Keys from after Podman 5.8.
    expect(refused.filter((name) => !/^[UG]ID\.volume$/.test(name))).toEqual([]);
  });

  test('hands any text on as we quote it, and so does systemd', () => {
    const texts = sample(fc.string({ unit: fc.constantFrom(...'%$"\'\\ #;=hé'), minLength: 1 }), 60);
    const [language, address] = [languageOf(`${folder}/a.container`), { section: 'Container', key: 'Exec' }];
    const words = texts.map((text) => quotingOf(language, address).write(`<${text}>`));
    const services = generateServices({
      'a.container': `[Container]\nImage=a\nExec=${words.join(' ')}\n`,
    });
    const [, line] = /Command Line: .* -d a (.*)/.exec(verifyUnits(services, 'debug'));
    // systemd prints the words for a shell, and halves each $$ only when it runs the command.
    const received = run('sh', ['-c', `printf '%s\\n' ${line}`]).stdout.replaceAll('$$', '$');
    expect(received.trimEnd().split('\n')).toEqual(texts.map((text) => `<${text}>`));
  });
});

test('NetworkManager judges slips as we do', () => {
  const good = `[connection]
id=lan
type=ethernet
interface-name=enp2s0
autoconnect=false
[ipv4]
method=manual
address1=192.0.2.10/24
gateway=192.0.2.1
dns=192.0.2.53;192.0.2.54;
may-fail=false
[ipv6]
method=disabled`;
  const cases = slipsOf(good, 400).map((text) => {
    const findings = findingsOn({ '/etc/NetworkManager/system-connections/a.nmconnection': text }).filter(
      ({ code }) => code !== 'gateway-outside-subnet',
    );
    const reread = rereadKeyfile(text);
    if (findings.some(({ message }) => message.includes('whole profile')))
      expect(reread, text).toBeUndefined();
    // It says nothing of a line that it ignores, but doesn't write that line back.
    const isKept = (line) =>
      line
        .replace(/^gateway=/, ',')
        .replace(/^address=/, '=')
        .split(';')
        .every((piece) => reread.includes(piece.trim()));
    return {
      text,
      isFound: findings.length > 0,
      isWrong: !reread || !text.split('\n').every(isKept),
      said: reread,
    };
  });
  expectAgreement(cases, 0.85);
});
