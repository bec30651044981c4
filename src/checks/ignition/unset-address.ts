import { metadataVariable, platforms } from '../../schemas/ignition/clc/platforms.ts';
import type { Finding, Rule } from '../rule.ts';
import type { Spot } from './spot.ts';
import { type IgnitionSubject, itemsAt } from './subject.ts';

const customVariable = /(?<=\$\{?)COREOS_CUSTOM_([A-Z0-9_]+)/g;

export const unsetAddress: Rule<IgnitionSubject> = {
  code: 'unset-address',
  summary:
    'A unit uses a `COREOS_CUSTOM_` variable that nothing sets, or a network unit still has `$private_ipv4`, as after an upgrade with no platform.',
  effect: 'unit-fails',
  fixes: "Uses the cloud's own variable, once a cloud is chosen.",
  check(subject) {
    const units = itemsAt(subject.configs, 'systemd', 'units').flatMap((unit) => [
      unit,
      ...unit.at('dropins').items,
    ]);
    const networks = itemsAt(subject.configs, 'storage', 'files').filter((file) =>
      file.at('path').text?.startsWith('/etc/systemd/network/'),
    );
    return [
      ...(subject.isPartial ? [] : units.flatMap((unit) => unsetIn(unit.at('contents'), subject))),
      ...networks.flatMap((file) => leftIn(file.at('contents', 'inline'))),
    ];
  },
};

function unsetIn(spot: Spot, subject: IgnitionSubject): Finding[] {
  const [variable] = spot.text?.replace(/^\s*[#;].*/gm, '').match(customVariable) ?? [];
  if (!variable || maySetVariables(subject)) return [];
  const { cloud } = subject.resource.values;
  const platform = platforms.find(({ id }) => id.split('-')[0] === cloud);
  const own = platform && metadataVariable(platform, variable.replace('COREOS_CUSTOM_', ''));
  const remedy = own
    ? `On ${platform.label} it is ${own}.`
    : 'Choose the cloud under Ignition output to use its variable, or set this one in /run/metadata/flatcar with a unit of your own.';
  const finding = {
    ...spot.place,
    message: `Nothing in this config sets ${variable}, so it is empty here. ${remedy}`,
  };

  const { field } = spot.site;
  if (!own || typeof field?.value !== 'string') return [finding];
  const value = field.value.replace(
    customVariable,
    (whole, name) => metadataVariable(platform, name) ?? whole,
  );
  return [{ ...finding, fix: { title: `Use ${own}`, edits: [{ path: field.path, value }] } }];
}

/** The config assigns one, or replaces the metadata service with its own. */
function maySetVariables({ machine, configs, units }: IgnitionSubject): boolean {
  const texts = [
    ...configs.map(({ reading }) => reading.text),
    ...machine.entries.map(({ text = '' }) => text),
  ];
  return (
    texts.some((text) => /COREOS_CUSTOM_\w+=/.test(text)) ||
    Boolean(units.get('coreos-metadata.service')?.some((unit) => unit.at('contents').isSet))
  );
}

function leftIn(spot: Spot): Finding[] {
  const [variable] = /(?<=^[^#;\n]*)\$(?:public|private)_ipv[46]/m.exec(spot.text ?? '') ?? [];
  const message = `Only coreos-cloudinit replaces ${variable}, so networkd passes over this line. Write the address in.`;
  return variable ? [{ ...spot.place, message, effect: 'no-effect' }] : [];
}
