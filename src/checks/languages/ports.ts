import type { Range } from '../../formats/spans.ts';
import { parseOptions, runSyntax } from '../../machine/languages/command-options.ts';
import { inEffect, valueRange } from '../../machine/languages/ini.ts';
import { ownSection } from '../../machine/languages/quadlet/generator.ts';
import { type PublishedPorts, publishedPortsOf } from '../../machine/languages/quadlet/values.ts';
import { wordsOf } from '../../machine/languages/words.ts';
import type { MachineSubject } from '../machine/subject.ts';
import type { Rule } from '../rule.ts';
import { type Assembled, assembledOn } from './assembled.ts';
import { isMentioned, type Line, lastLine } from './files.ts';

interface Listener extends PublishedPorts {
  owner: Assembled;
  line: Line;
  range: Range;
}

export const portUsedTwice: Rule<MachineSubject> = {
  code: 'port-used-twice',
  summary:
    'Two containers or sockets that start at boot take the same host port, or a container takes sshd’s, so the later one fails.',
  effect: 'unit-fails',
  check(subject) {
    const all = assembledOn(subject);
    const listeners = all.flatMap(listenersOf);
    return listeners.flatMap((listener, index) => {
      const { owner, line, range, ports, protocol } = listener;
      const earlier = listeners
        .slice(0, index)
        .find(
          (other) =>
            collide(other, listener) &&
            other.line.file.isLiteral(other.range) &&
            runTogether(other.owner, owner, all, subject),
        );
      if (!earlier && takesSshPort(listener, all, subject))
        return line.file.report(
          range,
          `sshd takes the host’s port 22 too, so ${owner.file.name} fails to start.`,
        );
      if (!earlier || !ports) return [];
      const port = `${Math.max(ports[0], earlier.ports?.[0] ?? 0)}${protocol === 'tcp' ? '' : `/${protocol}`}`;
      const message =
        earlier.owner === owner
          ? `${owner.file.name} takes the host’s port ${port} twice, so it fails to start.`
          : `${earlier.owner.file.name} takes the host’s port ${port} too, so whichever starts second fails.`;
      const [other] = earlier.line.file.report(earlier.range, '');
      const related = other?.path && earlier.line.file !== line.file ? [other.path] : undefined;
      return line.file.report(range, message).map((found) => ({ ...found, related }));
    });
  },
};

/** Both images listen on every address, unless the config has a say about sshd. */
function takesSshPort(
  { owner, ports, protocol }: Listener,
  all: Assembled[],
  subject: MachineSubject,
): boolean {
  const { os, entries, units } = subject.machine;
  if (!os || subject.isPartial || subject.mayHaveMore || owner.type === 'socket') return false;
  if (protocol !== 'tcp' || ports?.[0] !== 22) return false;
  const names = [...entries.map(({ path }) => path), ...units.map(({ name }) => name)];
  const changesSshd = names.some((name) => name.includes('sshd')) || isMentioned(subject, 'sshd');
  return !changesSshd && startsAtBoot(owner, all, subject);
}

function listenersOf(owner: Assembled): Listener[] {
  const { lines, quadlet, type } = owner;
  const listener = (line: Line, text: string, part?: Range): Listener[] => {
    const published = publishedPortsOf(text);
    return published?.ports ? [{ ...published, owner, line, range: valueRange(line, part) }] : [];
  };
  if (quadlet) {
    const section = ownSection(quadlet.type);
    // On the host's own network, Podman drops what is published.
    if (lastLine(lines, section, 'Network')?.value === 'host') return [];
    return inEffect(lines, section, 'PublishPort').flatMap((line) => listener(line, line.value));
  }
  if (type === 'socket' && !lines.some(({ key }) => /^(BindIPv6Only|BindToDevice|ReusePort)$/.test(key))) {
    return Object.entries({ ListenStream: 'tcp', ListenDatagram: 'udp' }).flatMap(([key, protocol]) =>
      inEffect(lines, 'Socket', key).flatMap((line) => listener(line, `${line.value}:1/${protocol}`)),
    );
  }
  return inEffect(lines, 'Service', 'ExecStart').flatMap((line) =>
    publishedByRun(line.value).flatMap(({ text, ...part }) => listener(line, text, part)),
  );
}

/** The values of `-p` in a `docker run` or `podman run`. */
function publishedByRun(command: string): (Range & { text: string })[] {
  const words = wordsOf(command);
  const texts = words.map(({ text }) => text);
  if (runSyntax.startOf(texts) < 0 || /--net(work)?[= ]host/.test(command)) return [];
  return parseOptions(texts, runSyntax).options.flatMap(({ flag, value, last }) => {
    const word = words[last];
    return word && value && /^(-p|--publish)$/.test(flag)
      ? { from: word.from, to: word.to, text: value }
      : [];
  });
}

function collide(a: Listener, b: Listener): boolean {
  if (!a.ports || !b.ports || a.ports[0] > b.ports[1] || b.ports[0] > a.ports[1] || a.protocol !== b.protocol)
    return false;
  const isSameFamily = (a.address ?? '').includes(':') === (b.address ?? '').includes(':');
  // One file often has a line for IPv4 and one for IPv6.
  if (a.owner === b.owner && (a.line.value.includes('[') || b.line.value.includes('[') || a.line === b.line))
    return false;
  return a.address === b.address || (isSameFamily && (!a.address || !b.address));
}

function runTogether(a: Assembled, b: Assembled, all: Assembled[], subject: MachineSubject): boolean {
  if (a === b) return a.isComplete() && a.type !== 'service';
  const isChoosy = ({ lines }: Assembled): boolean =>
    lines.some(
      ({ key, value }) =>
        /^(Condition|Conflicts|ExecCondition)/.test(key) || (key === 'Type' && value === 'oneshot'),
    );
  return [a, b].every(
    (one) => !isChoosy(one) && one.parts.every(({ isKnown }) => isKnown) && startsAtBoot(one, all, subject),
  );
}

function startsAtBoot(
  one: Assembled,
  all: Assembled[],
  subject: MachineSubject,
  passed: Assembled[] = [],
): boolean {
  const { quadlet, file } = one;
  const names = [file.name, quadlet?.service];
  const state = subject.machine.units.find(({ name }) => names.includes(name))?.state;
  if (state === 'masked' || file.name.includes('@.') || passed.includes(one)) return false;
  if (quadlet ? quadlet.wantedBy.length > 0 : state === 'enabled' || state === 'started') return true;
  const pullsIn = ({ key, value }: Line): boolean =>
    /^(Wants|Requires|BindsTo|Pod)$/.test(key) && value.split(/\s+/).some((name) => names.includes(name));
  return all.some(
    (other) => other.lines.some(pullsIn) && startsAtBoot(other, all, subject, [...passed, one]),
  );
}
