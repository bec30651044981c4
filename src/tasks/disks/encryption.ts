import type { Path } from '../../formats/path.ts';
import type { Config } from '../core/config.ts';
import { choiceSetting, textSetting } from '../core/settings.ts';
import { checked, single, valueSlot } from '../core/slot.ts';
import type { Entry, Settings } from '../core/task.ts';

export function tangSettings(config: Config, servers: Path): Settings {
  const [server] = config.rows(servers);
  return {
    tangUrl:
      server &&
      textSetting(checked(valueSlot(config, [...server, 'url']), /^https?:\/\/\S+$/, 'Enter a URL.'), {
        label: 'Tang server',
        example: 'http://tang.example.com',
        required: true,
      }),
    thumbprint:
      server &&
      textSetting(valueSlot(config, [...server, 'thumbprint']), {
        label: 'Thumbprint',
        help: 'As `tang-show-keys` prints it.',
        required: true,
      }),
  };
}

export function encryptedRoot(config: Config): Entry {
  const luks = config.at('boot_device', 'luks');
  const servers = [...luks, 'tang'];
  const [hasTpm, hasTang] = [config.get([...luks, 'tpm2']) === true, config.rows(servers).length > 0];
  const unlocking = single(
    () => (hasTang ? (hasTpm ? 'both' : 'tang') : 'tpm2'),
    (next) => {
      config.set([...luks, 'tpm2'], next !== 'tang' || undefined);
      config.set([...luks, 'threshold'], next === 'both' ? 2 : undefined);
      if (next === 'tpm2') config.remove(servers);
      else if (!hasTang) config.add(servers, {});
    },
  );
  return {
    title: '/',
    facts: ['encrypted', hasTpm && 'TPM', hasTang && 'Tang'],
    parts: [luks],
    settings: () => ({
      unlocking: choiceSetting(
        unlocking,
        { tpm2: 'The TPM', tang: 'A Tang server', both: 'The TPM and a Tang server' },
        { label: 'Unlocked by', required: true },
      ),
      ...tangSettings(config, servers),
    }),
  };
}
