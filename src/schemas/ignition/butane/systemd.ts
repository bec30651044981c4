import { code, group, list, text, toggle } from '../../builders.ts';
import { dropinScope, unitScope } from '../../file-scope.ts';
import { since } from './specs.ts';

const choices = [{ label: 'Contents from', keys: ['contents', 'contents_local'] }];

const contentsLocal = text({
  label: 'Local file',
  help: "A path among this resource's local files.",
  example: 'units/app.service',
  targets: since(5),
  common: true,
});

const dropin = group(
  {
    name: text({
      label: 'Name',
      help: 'Ends in `.conf`. Drop-ins apply in the order of their names.',
      example: '10-override.conf',
      required: true,
      common: true,
    }),
    contents: code({
      label: 'Text',
      language: 'ini',
      example: '[Service]\nEnvironment=LOG_LEVEL=debug',
      common: true,
    }),
    contents_local: contentsLocal,
  },
  { label: 'Drop-in', choices, scope: dropinScope },
);

const unit = group(
  {
    name: text({
      label: 'Name',
      help: 'With its type, such as `.service`, `.timer` or `.mount`.',
      example: 'app.service',
      required: true,
      common: true,
    }),
    enabled: toggle({
      label: 'Enabled',
      help: 'Starts it at boot, as its `[Install]` section says. Unset leaves it as the image has it.',
      common: true,
    }),
    mask: toggle({
      label: 'Masked',
      help: 'Keeps it from starting at all, even when another unit wants it.',
    }),
    contents: code({
      label: 'Text',
      help: 'The whole unit file. Leave it unset for a unit that the image has.',
      language: 'ini',
      example: '[Service]\nExecStart=/opt/bin/app\n\n[Install]\nWantedBy=multi-user.target',
      common: true,
    }),
    contents_local: contentsLocal,
    dropins: list(dropin, { label: 'Drop-ins', help: 'Change some settings of a unit and keep the rest.' }),
  },
  { label: 'Unit', choices, scope: unitScope },
);

const service = `[Unit]
Description=My service
Wants=network-online.target
After=network-online.target

[Service]
ExecStart=/usr/bin/sleep infinity
Restart=on-failure

[Install]
WantedBy=multi-user.target
`;

const timer = `[Unit]
Description=Run app.service every day

[Timer]
OnCalendar=daily
Persistent=true

[Install]
WantedBy=timers.target
`;

const readyMade = [
  { label: 'Service', value: { name: 'app.service', enabled: true, contents: service } },
  { label: 'Daily timer', value: { name: 'app.timer', enabled: true, contents: timer } },
];

export const systemd = group(
  { units: list(unit, { label: 'Units', help: 'Services, timers, mounts and other units.', readyMade }) },
  { label: 'systemd', common: true },
);
