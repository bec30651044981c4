import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { spliced } from '../../formats/splice.ts';
import { languageOf } from './choose.ts';
import { nearMiss } from './near-miss.ts';
import { problemsIn } from './problems.ts';

const service = '/etc/systemd/system/a.service';
const timer = '/etc/systemd/system/a.timer';
const container = '/etc/containers/systemd/a.container';
const keyfile = '/etc/NetworkManager/system-connections/a.nmconnection';
const network = '/etc/systemd/network/a.network';
const zincati = '/etc/zincati/config.d/a.toml';
const updateConf = '/etc/flatcar/update.conf';
const daemon = '/etc/docker/daemon.json';
const run = '[Service]\nExecStart=/bin/a\n';
const image = '[Container]\nImage=quay.io/a/b\n';
const window = '[[updates.periodic.window]]\n';

/** A slip is written «as it is→as its fix leaves it», or «as it is» where there is no fix. */
const slips = {
  'misspelt-setting': [
    [service, '[Service]\n«Execstart→ExecStart»=/bin/a', 'unit-fails'],
    [service, `${run}«ExecPreStart→ExecStartPre»=/bin/b`, 'no-effect'],
    [service, '[«Sevice→Service»]\nExecStart=/bin/a', 'unit-fails'],
    [service, `${run}[«install→Install»]\nWantedBy=a.target`, 'no-effect'],
    [`${service}.d/b.conf`, '[Service]\n«Execstart→ExecStart»=/bin/a', 'no-effect'],
    [container, `${image}«Port→PublishPort»=80:80`, 'unit-fails'],
    [container, `${image}«Hostname→HostName»=a`, 'unit-fails'],
    [keyfile, '[ipv4]\nmethod=auto\n«adress2→address2»=10.0.0.1/8', 'no-effect'],
    [network, '[Network]\n«Adress→Address»=10.0.0.1/8', 'no-effect'],
    [zincati, '[«update→updates»]\nenabled = false', 'no-effect'],
    [zincati, `${window}«lenght_minutes→length_minutes» = 5`, 'unit-fails'],
    [updateConf, '«REBOOT_STRATEGIE→REBOOT_STRATEGY»=off', 'no-effect'],
  ],
  'misplaced-setting': [
    [
      service,
      `[Unit]\nAfter=b.service\n«→StartLimitIntervalSec=0\n»${run}«StartLimitIntervalSec=0\n→»`,
      'no-effect',
    ],
    [service, `${run}«WantedBy=a.target\n→\n[Install]\nWantedBy=a.target\n»`, 'no-effect'],
    [container, `${image}«Restart=always\n→»[Service]\nUser=a\n«→Restart=always\n»`, 'unit-fails'],
    [timer, '[Timer]\nOnBootSec=1\n«[Service]»', 'no-effect'],
    [timer, '[Timer]\nOnBootSec=1\n«ExecStart»=/a', 'no-effect'],
    [zincati, '«enabled = false\n→»[updates]\n«→enabled = false\n»', 'no-effect'],
  ],
  'invalid-setting': [
    [service, `${run}Restart=«unless-stopped→always»`, 'no-effect'],
    [service, `${run}MemoryMax=«2GB→2G»`, 'no-effect'],
    [service, `${run}WorkingDirectory=«"/srv"→/srv»`, 'unit-fails'],
    [service, `${run}Environment=«A=b c→"A=b c"»`, 'no-effect'],
    [service, `${run}Environment=«PATH=/opt/bin:$PATH»`, 'no-effect'],
    [service, '[Unit]\nAfter=a.service «docker→docker.service»', 'no-effect'],
    [service, '[Service]\nExecStart=«./run.sh»', 'unit-fails'],
    [service, '[Service]\nExecStart=/bin/a «"b»', 'unit-fails'],
    [timer, '[Timer]\nOnCalendar=«0 3 * * *»', 'unit-fails'],
    [timer, '[Timer]\nOnBootSec=5\nOnCalendar=«*:*/5→*:0/5»', 'no-effect'],
    [container, '[Container]\nImage=«https://quay.io/a→quay.io/a»', 'unit-fails'],
    [container, `${image}PublishPort=«"80:80"→80:80»`, 'unit-fails'],
    [container, `${image}PublishPort=«80800:80»`, 'unit-fails'],
    [container, `${image}ReadOnly=«ture→true»`, 'no-effect'],
    [keyfile, '[ipv4]\nmethod=«static→manual»', 'no-effect'],
    [keyfile, '[ipv4]\nmethod=«auto →auto»', 'no-effect'],
    [keyfile, '[ipv4]\ndns=«1.1.1.1, 9.9.9.9→1.1.1.1;9.9.9.9;»', 'no-effect'],
    [keyfile, '[ipv4]\naddress1=«10.0.0.2/255.255.0.0→10.0.0.2/16»,10.0.0.1', 'no-effect'],
    [network, '[Network]\nGateway=«10.0.0.1/24→10.0.0.1»', 'no-effect'],
    [zincati, '[updates]\nenabled = «"false"→false»', 'unit-fails'],
    [zincati, '[updates]\nstrategy = «"fleet-lock"→"fleet_lock"»', 'unit-fails'],
    [zincati, `${window}days = «"Sat"→["Sat"]»`, 'unit-fails'],
    [zincati, `${window}start_time = «"24:00"»`, 'unit-fails'],
    [updateConf, 'REBOOT_STRATEGY=«"etcd_lock"→etcd-lock»', 'unit-fails'],
    [updateConf, 'LOCKSMITHD_REBOOT_WINDOW_START=«Thursday 04:00»', 'unit-fails'],
  ],
  'trailing-comment': [
    [service, `${run}«Restart=always # why→# why\nRestart=always»`, 'no-effect'],
    [service, '[Service]\n«ExecStart=/bin/a # why→# why\nExecStart=/bin/a»', 'no-effect'],
    [container, `${image}«PublishPort=80:80 # web→# web\nPublishPort=80:80»`, 'unit-fails'],
  ],
  'shell-syntax': [
    [service, "[Service]\nExecStart=-«→/bin/sh -c '»/bin/a \\\n  | b«→'»", 'no-effect'],
    [service, "[Service]\nExecStart=«cd /a && b→/bin/sh -c 'cd /a && b'»", 'unit-fails'],
    [service, "[Service]\nExecStart=«/bin/echo 'a' >/b»", 'no-effect'],
    [service, '[Service]\nExecStart=«A=b /bin/c»', 'unit-fails'],
    [service, "[Service]\nExecStart=«rm /tmp/a*→/bin/sh -c 'rm /tmp/a*'»", 'no-effect'],
    [service, "[Service]\nExecStart=«mkdir /a; b→/bin/sh -c 'mkdir /a; b'»", 'no-effect'],
    [service, "[Service]\nExecStart=/bin/bash -c «echo a→'echo a'»", 'no-effect'],
  ],
  'unescaped-percent': [
    [service, '[Service]\nExecStart=/bin/sh -c "a %n $(date +«%Y-%m→%%Y-%%m»)"', 'no-effect'],
    [service, '[Service]\nExecStart=/bin/curl http://a/b«%→%%»20c', 'unit-fails'],
    [container, `${image}Environment=A=100«%→%%»x`, 'unit-fails'],
  ],
  'file-syntax': [
    [service, '[Service]\nExecStart=/bin/a \\« →»\n  b', 'no-effect'],
    [service, '[Service]\nExecStart=/bin/a«→ \\»\n--flag=b', 'no-effect'],
    [`${service}.d/b.conf`, '«→[Service]\n»Environment=A=b\n', 'no-effect'],
    [container, `${image}User«: →=»a`, 'unit-fails'],
    [container, `«\uFEFF→»${image}`, 'unit-fails'],
    [keyfile, '[connection]\n«;→#» why', 'no-effect'],
    [zincati, '[updates]\nstrategy = «periodic→"periodic"» # why', 'unit-fails'],
    [zincati, '«[updates.periodic.window]→[[updates.periodic.window]]»', 'unit-fails'],
    [daemon, '{\n  "a": 1«,→»\n}', 'unit-fails'],
    [daemon, '{\n  "a": 1«→,»\n  "b": 2\n}', 'unit-fails'],
    [daemon, '{\n  «// why»\n}', 'unit-fails'],
  ],
};

describe.each(Object.entries(slips))('%s', (code, cases) => {
  it.each(
    cases.flatMap((one) => [
      [...one, '\n'],
      [...one, '\r\n'],
    ]),
  )('%s: %j', (path, marked, effect, newline) => {
    const side = (which) => marked.replace(/«([^→»]*)→?([^»]*)»/g, which).replaceAll('\n', newline);
    const [problem, ...others] = problemsIn(languageOf(path), side('$1'));
    expect([problem, ...others]).toMatchObject([{ code, effect }]);
    expect(problem.fix && spliced(side('$1'), problem.fix.splices)).toBe(
      marked.includes('→') ? side('$2') : undefined,
    );
    if (problem.fix) expect(problemsIn(languageOf(path), side('$2'))).toEqual([]);
  });
});

it.each([
  [service, `${run}ProtectFutureThing=yes\nX-Own=1\n[X-Fleet]\nGlobal=true\n[Future]\nA=b`],
  [service, `${run}Restart=\${policy}\nRestartSec={{ .pause }}\nUser=<your user>\nType=SERVICE_TYPE`],
  [service, '[Service]\nExecStart=/bin/a \\\n%{~ if b && c ~}\n  --d=e \\\n%{~ endif ~}\n  --f=g'],
  [service, `[Service]\nExecStart=/bin/sh -c 'a > b | c # d'\nExecStop=/bin/find / -exec a {} \\;`],
  [
    service,
    '[Service]\nExecStart=/usr/bin/ssh host a > b\nExecStop=|a && b\nExecReload=/bin/a %i 100%% 5% %h/b',
  ],
  [service, '[Unit]\nAfter=var-my\\x2ddata.mount a@%i.service # why\n[Service]\nEnvironment=A="b c" "D=e f"'],
  [
    container,
    `${image}FutureKey=1\nImage="localhost:5000/a_b@sha256:${'a'.repeat(64)}"\nVolume=%h/a:/b:Z\nEnvironment=A=b TZ`,
  ],
  [
    container,
    `${image}PublishPort=[::1]:80-81:80-81/udp\nPublishPort=127.0.0.1::80\nPublishPort=\${PORT}:80`,
  ],
  [keyfile, '[ipv4]\naddress=10.0.0.2/24;10.0.0.1;\nroute1_options=table=1\ndns=\n[bond]\nad_select=count'],
  [network, '[Network]\nAddress=$private_ipv4/24\nDNS=1.1.1.1#one.one [::1]:53\n[Route]\nGateway=_dhcp4'],
  [zincati, 'updates.periodic.window = [{ days = ["Sat"], start_time = "1:00", length_minutes = 5 }]'],
  [zincati, '[identity]\nrollout_wariness = ${wariness}'],
  ['/etc/coreos/update.conf', 'REBOOT_STRATEGY="best-effort"\nGROUP=lts-2024'],
  ['/opt/settings.json', '{\n  // why\n  "a": 1,\n}'],
  [daemon, ''],
  [
    service,
    '[Service]\nExecStart=/bin/find /a/* -name *.b\nExecStop=/bin/sh -c "a $$1" sh b\nExecReload=rm "/a*"',
  ],
])('has nothing against %s: %j', (path, text) => {
  expect(problemsIn(languageOf(path), text)).toEqual([]);
});

const paths = [service, timer, container, keyfile, network, zincati, updateConf, daemon];

it('would have called few of today’s keys a slip, in the release before each', () => {
  const keys = paths.flatMap((path) => [...languageOf(path).sections.values()].map(({ keys }) => keys));
  const tried = [...new Set(keys)].flatMap((section) => {
    const names = [...section].filter(([, { isObsolete }]) => !isObsolete).map(([name]) => name);
    return names.map(
      (name) =>
        nearMiss(
          name,
          names.filter((other) => other !== name),
        ) && name,
    );
  });
  expect(tried.length).toBeGreaterThan(700);
  expect(tried.filter(Boolean).length / tried.length).toBeLessThan(0.015);
});

it('stays inside any text, whatever is typed', () => {
  const pieces = [
    run,
    image,
    window,
    '[ipv4]\n',
    'Environment=',
    'OnCalendar=',
    'constructor',
    ...'\\\n\r "\'#;=[]{}%$,a1',
  ];
  const text = fc.array(fc.constantFrom(...pieces), { maxLength: 25 }).map((parts) => parts.join(''));
  fc.assert(
    fc.property(fc.constantFrom(...paths), text, (path, text) => {
      for (const problem of problemsIn(languageOf(path), text)) {
        expect(problem.message).not.toContain('undefined');
        for (const { from, to } of [problem, ...(problem.fix?.splices ?? [])]) {
          expect(0 <= from && from <= to && to <= text.length).toBe(true);
        }
      }
    }),
    { seed: 1, numRuns: 2000 },
  );
});
