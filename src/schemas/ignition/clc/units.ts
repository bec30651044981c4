import { code, group, list, text, toggle, type ValueOf } from '../../builders.ts';
import { dropinScope, unitScope } from '../../file-scope.ts';
import { after02 } from './targets.ts';

const dropin = group(
  {
    name: text({
      label: 'Name',
      help: 'Ends in `.conf`. Drop-ins apply in the order of their names.',
      example: '10-override.conf',
      required: true,
    }),
    contents: code({ label: 'Contents', language: 'ini' }),
  },
  { label: 'Drop-in', scope: dropinScope },
);

const unit = group(
  {
    name: text({
      label: 'Name',
      help: 'With its type at the end, such as `.service`, `.timer` or `.mount`.',
      example: 'app.service',
      required: true,
      common: true,
    }),
    enabled: toggle({
      label: 'Enabled',
      help: 'Whether it starts at boot, which takes an `[Install]` section. Left out, the image decides.',
      targets: after02,
      common: true,
    }),
    enable: toggle({
      label: 'Enable (old form)',
      help: "Starts the unit at boot, but can't turn one off. It is the only way on provider 0.2.",
      default: false,
    }),
    mask: toggle({ label: 'Masked', help: 'Keeps the unit from ever starting.', default: false }),
    contents: code({
      label: 'Contents',
      help: 'The unit file. Leave it out for a unit that the image ships.',
      language: 'ini',
      common: true,
    }),
    dropins: list(dropin, {
      label: 'Drop-ins',
      help: 'Change some settings of the unit without replacing it.',
      common: true,
    }),
  },
  { label: 'Unit', scope: unitScope },
);

const service = `[Unit]
Description=My service
After=network-online.target
Wants=network-online.target

[Service]
ExecStart=/opt/bin/app
Restart=on-failure

[Install]
WantedBy=multi-user.target
`;

export const systemd = group(
  {
    units: list(unit, {
      label: 'Units',
      readyMade: [
        {
          label: 'A service that starts at boot',
          value: { name: 'app.service', enable: true, contents: service },
        },
      ],
    }),
  },
  { label: 'systemd', help: 'Services, timers and mounts.' },
);

const networkUnit = group(
  {
    name: text({
      label: 'Name',
      help: 'Ends in `.network`, `.netdev` or `.link`. The first name in order that matches an interface wins.',
      example: '10-eth0.network',
      required: true,
    }),
    contents: code({ label: 'Contents', language: 'ini' }),
    dropins: list(dropin, { label: 'Drop-ins', targets: after02 }),
  },
  { label: 'Network unit', scope: unitScope },
);

const staticAddress = `[Match]
Name=eth0

[Network]
Address=192.0.2.10/24
Gateway=192.0.2.1
DNS=192.0.2.1
`;

export const networkd = group(
  {
    units: list(networkUnit, {
      label: 'Units',
      readyMade: [{ label: 'A static address', value: { name: '10-eth0.network', contents: staticAddress } }],
    }),
  },
  { label: 'networkd', help: 'Addresses, bonds and VLANs. Without any, every interface uses DHCP.' },
);

export type ClcDropin = ValueOf<typeof dropin>;
export type ClcUnit = ValueOf<typeof unit>;
