import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import type { Run } from './run.ts';
import { statesOf, until, withRig } from './testing/runs.ts';
import { makeKey } from './testing/sshd.ts';
import { held } from './testing/stand-ins.ts';

const { rig, start, runOne } = withRig();
const nameOf = (address: string) => `[${address}]:${rig.sshd.port}`;
const loose = ['StrictHostKeyChecking no', 'NoHostAuthenticationForLocalhost yes'];

/** Gives the bastion the name "gate", and the first agent these lines. */
function configure(forAll: string[], forFirst: string[], forGate: string[] = []) {
  rig.configure(
    ...forAll,
    `IdentityFile ${rig.values().identity_file}`,
    `Port ${rig.sshd.port}`,
    ...['Host gate', `HostName ${rig.bastion}`, ...forGate],
    ...[`Host ${rig.hosts[0]}`, ...forFirst],
    'Host *',
  );
}

async function expectQuestions(run: Run, addresses: string[]) {
  for (const address of addresses) {
    await until(() => expect(run.status().unknownKeys).toMatchObject([{ host: nameOf(address) }]));
    expect(rig.knownHosts()).not.toContain(address);
    run.trust(run.status().unknownKeys[0], true);
  }
  await run.ended;
  expect(statesOf(run)).toEqual(['done']);
}

test("with multiplexing, one host's end doesn't cut off another behind the same bastion", async () => {
  rig.configure('ControlMaster auto', `ControlPath ${join(rig.folder, 'mux-%h')}`);
  const [first, second] = rig.hosts.map(rig.host);
  first.behave(held);
  second.behave(held);
  const runs = [];
  for (const [at, host] of [first, second].entries()) {
    runs.push(start({ agent_ips: [rig.hosts[at]], bastion: { host: rig.bastion } }));
    await until(() => expect(host.processes()).toHaveLength(2));
  }
  expect(readdirSync(rig.folder).filter((name) => name.startsWith('mux-'))).toEqual([]);
  first.release();
  await runs[0].ended;
  second.release();
  await runs[1].ended;
  expect(runs.flatMap(statesOf)).toEqual(['done', 'done']);
});

describe("a jump host's key is asked about, however loose the configuration", () => {
  const startFirst = () => start({ agent_ips: [rig.hosts[0]] });

  test('ProxyJump', async () => {
    configure(loose, ['ProxyJump gate']);
    rig.know([]);
    const run = startFirst();
    await expectQuestions(run, [rig.bastion, rig.hosts[0]]);
    expect(run.status().caveats).toEqual([]);
  });

  test('a list of jumps, whose first has a jump of its own', async () => {
    configure(loose, [`ProxyJump gate,%r@${rig.hosts[1]}:${rig.sshd.port}`], [`ProxyJump ${rig.hosts[2]}`]);
    rig.know([rig.hosts[0]]);
    await expectQuestions(startFirst(), [rig.hosts[2], rig.bastion, rig.hosts[1]]);
  });

  test("the jump of the form's bastion", async () => {
    configure(loose, [], [`ProxyJump ${rig.hosts[2]}`]);
    rig.know([rig.bastion, rig.hosts[0]]);
    await expectQuestions(start({ agent_ips: [rig.hosts[0]], bastion: { host: 'gate' } }), [rig.hosts[2]]);
  });

  test('a ProxyCommand that is ssh, with a word on where the promise stops', async () => {
    configure(loose, [`ProxyCommand ssh -F ${rig.sshConfig} -W %h:%p gate`]);
    rig.know([rig.hosts[0]]);
    const run = startFirst();
    await expectQuestions(run, [rig.bastion]);
    expect(run.status().caveats).toEqual([expect.stringContaining('ProxyCommand')]);
  });

  test('and a changed one is refused', async () => {
    configure(loose, ['ProxyJump gate']);
    rig.know([rig.bastion], makeKey(join(rig.folder, 'old_host_key')));
    expect((await runOne())?.message).toMatch(/^The bastion gate has a different key/);
  });
});

test('where no known_hosts is kept, the key is asked about, and the run says what that costs', async () => {
  rig.configure(...loose, 'UserKnownHostsFile /dev/null');
  rig.know([]);
  const run = start({ agent_ips: [rig.hosts[0]] });
  await expectQuestions(run, [rig.hosts[0]]);
  expect(run.status().caveats).toEqual([expect.stringContaining("isn't remembered")]);
});

test('settings meant for tunnels leave the script its session and its input', async () => {
  const local = ['PermitLocalCommand yes', 'LocalCommand echo "==> Failed: not from the host"'];
  configure(
    ['SessionType none', 'StdinNull yes', 'ForkAfterAuthentication yes', ...local],
    ['ProxyJump gate'],
  );
  expect(await runOne()).toMatchObject({ state: 'done' });
});

test('a configuration that ssh refuses, or that goes round in a circle, is named as the cause', async () => {
  rig.configure('NoSuchOption yes');
  expect((await runOne())?.message).toMatch(/^ssh can't use its configuration: .*line 1.*nosuchoption/);
  configure([], ['ProxyJump gate'], [`ProxyJump ${rig.hosts[0]}`]);
  expect((await runOne())?.message).toMatch(/more than 5 jump hosts/);
});
