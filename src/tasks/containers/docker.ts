import { sharedEnds, spliced } from '../../formats/splice.ts';
import { runSyntax } from '../../machine/languages/command-options.ts';
import { linesOf } from '../../machine/languages/edit.ts';
import { valueRange } from '../../machine/languages/ini.ts';
import { quoteWord, wordsOf } from '../../machine/languages/words.ts';
import { type Config, Unwritable } from '../core/config.ts';
import { File, filesMatching } from '../core/file.ts';
import { at, codecOf, commandCodec, keySlot, wordRemoval } from '../core/keys.ts';
import { commandIn, gapIn, optionSlot } from '../core/options.ts';
import { choiceSetting } from '../core/settings.ts';
import { firstOf, followedBy, type Slot, slotIn } from '../core/slot.ts';
import { atBoot, enabledSetting, unitFolder, unitName } from '../core/units.ts';
import { type Container, type Property, properties } from './container.ts';

export function dockerUnitsIn(config: Config): Container[] {
  return filesMatching(config, /^\/etc\/systemd\/system\/[^/]+\.service$/)
    .filter((file) => file.text.includes(' run') && commandIn(file, runSyntax))
    .map(dockerUnit);
}

export function addDockerUnit(config: Config, name: string): Container {
  const file = new File(config, `${unitFolder}${name}.service`, { row: { enabled: true } });
  file.text = `[Unit]
Requires=docker.service
Wants=network-online.target
After=docker.service network-online.target

[Service]
ExecStartPre=-/usr/bin/docker rm --force ${name}
ExecStart=/usr/bin/docker run \\
  --name ${name}
ExecStop=/usr/bin/docker stop ${name}
Restart=always
RestartSec=5

${atBoot}`;
  return dockerUnit(file);
}

function dockerUnit(file: File): Container {
  const option = (property: Property): Slot => optionSlot(file, runSyntax, properties[property].slice(1));
  const program = commandIn(file, runSyntax)?.words[0]?.text.replace(/^[-+]/, '');
  // Docker makes no network by itself.
  const networks = followedBy(option('networks'), (next, old) => {
    const creation = (name: string): string => `-${program} network create ${name}`;
    const before = keySlot(file, 'Service', 'ExecStartPre', { codec: commandCodec });
    const gone = old.filter((name) => !next.includes(name)).map(creation);
    const fresh = next
      .filter((name) => !old.includes(name) && !/^(host|none|bridge)$|[:"'\\]/.test(name))
      .map(creation);
    before.write([...before.read().filter((command) => !gone.includes(command)), ...fresh]);
  });
  return {
    file,
    name: unitName(
      file,
      (next, old) => firstOf(option('name')) === old && renameContainer(file, option('name'), next),
    ),
    image: imageOf(file),
    command: commandOf(file),
    slot: (property) => (property === 'networks' ? networks : option(property)),
    more: () => ({
      pull: choiceSetting(
        option('pull'),
        { always: 'At each start', missing: 'Never' },
        { label: 'Image updates', default: 'missing' },
      ),
      enabled: enabledSetting(file),
    }),
  };
}

/** The commands that remove and stop it name it too. */
function renameContainer(file: File, name: Slot, next: string): void {
  const lines = ['ExecStartPre', 'ExecStop', 'ExecStopPost', 'ExecReload'].flatMap((key) =>
    linesOf(file.language, file.text, { section: 'Service', key }),
  );
  const splices = lines.flatMap((line) => {
    const word = wordsOf(line.value).at(-1);
    const isNamed =
      word?.text === firstOf(name) && /(docker|podman) (rm|stop|kill|restart) /.test(line.value);
    return word && isNamed ? [{ ...valueRange(line, word), insert: next }] : [];
  });
  file.text = spliced(
    file.text,
    splices.sort((a, b) => a.from - b.from),
  );
  name.write([next]);
}

function imageOf(file: File): Slot {
  const codec = codecOf(file.language, { section: 'Service', key: 'ExecStart' });
  return slotIn(file, (source) => {
    const { words = [], end = 0 } = commandIn(file, runSyntax, source) ?? {};
    const first = (written: string) => at(words.at(-1)?.to ?? 0, gapIn(source, words) + written);
    const removal = () => {
      if (end < words.length - 1)
        throw new Unwritable('Without an image, Docker would take the command for one.');
      return wordRemoval(source, words, end);
    };
    const items = words.slice(end, end + 1).map(({ from, to, raw, text }) => {
      const literal = codec.read(raw);
      return {
        from,
        to,
        text: literal ?? text,
        encodeVerbatim: literal === undefined ? quoteWord : undefined,
        removal,
        follower: first,
      };
    });
    return { items, first, encode: (text) => (text.startsWith('-') ? undefined : codec.write(text)) };
  });
}

/** The words after the image. Where they fill several lines, a change keeps those that it doesn't reach. */
function commandOf(file: File): Slot {
  const parsed = () => {
    const command = commandIn(file, runSyntax);
    const words = command?.words.slice(command.end + 1) ?? [];
    return { image: command?.words[command.end], words, written: words.map(({ raw }) => raw).join(' ') };
  };
  return {
    read() {
      const { written } = parsed();
      return written ? [commandCodec.read(written) ?? written] : [];
    },
    write([text = '']) {
      const { image, words, written } = parsed();
      const isLiteral = commandCodec.read(written) !== undefined;
      const encoded =
        commandCodec.write(text) === undefined ? undefined : isLiteral ? commandCodec.write(text) : text;
      if (!image && text) throw new Unwritable('Enter the image first.');
      if (encoded === undefined) throw new Unwritable('Close each quote, and keep the command on one line.');
      const next = wordsOf(encoded).map(({ raw }) => (raw === ';' ? '\\;' : raw));
      const [start, end] = sharedEnds(
        words.map(({ raw }) => raw),
        next,
      );
      const [old, fresh] = [
        words.slice(start, words.length - end),
        next.slice(start, next.length - end).join(' '),
      ];
      const before = (words[start - 1] ?? image)?.to ?? 0;
      const from = fresh && old[0] ? old[0].from : before;
      const insert = fresh && !old[0] ? ` ${fresh}` : fresh;
      file.text = spliced(file.text, [{ from, to: old.at(-1)?.to ?? before, insert }]);
    },
  };
}
