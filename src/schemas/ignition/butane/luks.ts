import { code, group, list, number, text, toggle } from '../../builders.ts';
import { contents } from './contents.ts';
import { since } from './specs.ts';

const tangServer = group(
  {
    url: text({ label: 'URL', example: 'https://tang.example.com', required: true, common: true }),
    thumbprint: text({
      label: 'Thumbprint',
      help: 'Of a signing key to trust, as `tang-show-keys` prints it.',
      example: 'x6qjNJ2VSDMHwcwLuGZxOgC4y_0',
      common: true,
    }),
    advertisement: code({
      label: 'Advertisement',
      help: "The server's `/adv` JSON, so that the server needn't be reachable on first boot.",
      language: 'json',
      example: '{"payload": "…", "protected": "…", "signature": "…"}',
      targets: since(5),
    }),
  },
  { label: 'Tang server' },
);

/** The ways that Clevis unlocks a volume. */
export const pins = {
  tpm2: toggle({ label: 'Unlock with the TPM', default: false }),
  tang: list(tangServer, { label: 'Tang servers', help: 'Unlock while these can be reached.' }),
  threshold: number({
    label: 'Threshold',
    help: 'How many of the TPM and the Tang servers it takes to unlock.',
    default: 1,
  }),
};

export const discard = toggle({
  label: 'Pass on discards',
  help: 'Helps SSDs and thin disks, but reveals which blocks are free.',
  default: false,
  targets: since(5),
});

export const cex = group(
  {
    enabled: toggle({
      label: 'Unlock with a CEX card',
      help: 'IBM Crypto Express, on s390x. It replaces Clevis and key files.',
      default: false,
    }),
  },
  { label: 'IBM Crypto Express', inline: true, targets: since(6) },
);

const custom = group(
  {
    pin: text({ label: 'Pin', example: 'sss', suggestions: ['tpm2', 'tang', 'sss'] }),
    config: code({ label: 'Configuration', language: 'json', example: '{"t": 1, "pins": {"tpm2": {}}}' }),
    needs_network: toggle({ label: 'Needs the network', default: false }),
  },
  { label: 'Custom pin', help: 'Handed to Clevis as it is, in place of the settings above.' },
);

const volume = group(
  {
    name: text({ label: 'Name', help: 'It opens under `/dev/mapper`.', example: 'data', common: true }),
    device: text({ label: 'Device', example: '/dev/disk/by-partlabel/data', common: true }),
    wipe_volume: toggle({
      label: 'Wipe',
      help: 'Always formats the device, rather than reusing a matching volume.',
      default: false,
      common: true,
    }),
    key_file: contents({
      label: 'Key',
      help: 'Kept on the root filesystem. With none, a random key is made.',
      inlineSince: 1,
      secret: true,
      examples: { inline: 'a long passphrase', source: 'https://example.com/data.key', local: 'data.key' },
    }),
    clevis: group({ ...pins, custom }, { label: 'Automatic unlocking', common: true }),
    cex,
    label: text({ label: 'Label', example: 'luks-data' }),
    uuid: text({ label: 'UUID', default: 'random' }),
    discard,
    options: list(text({ label: 'Argument', example: '--cipher=aes-xts-plain64' }), {
      label: 'Arguments for luksFormat',
      paste: 'arguments',
    }),
    open_options: list(text({ label: 'Argument', example: '--perf-no_read_workqueue' }), {
      label: 'Arguments for luksOpen',
      help: 'Those that cryptsetup can store apply on every boot.',
      paste: 'arguments',
      targets: since(5),
    }),
  },
  { label: 'Volume' },
);

export const luks = list(volume, { label: 'Encrypted volumes', help: 'LUKS2 volumes.', targets: since(2) });
