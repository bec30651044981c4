import type { Diagnostic } from '../../formats/diagnostic.ts';
import { type Expression, isExpression } from '../../formats/expression.ts';
import type { Values } from '../../formats/path.ts';
import { code, type FieldSchema, group, text, toggle, variant } from '../builders.ts';
import { relativePath } from '../relative-path.ts';
import type { Resource } from '../resource.ts';
import { besideText } from '../templating/config-file.ts';
import { type TemplateValues, template, templateScope } from '../templating/template.ts';
import { hostFields, type SectionKey, sectionSettings } from './document.ts';
import { type CloudFile, type CloudUnit, type CloudUser, lists } from './lists.ts';
import { type Platform, platform } from './platforms.ts';
import { rebootStrategy } from './services.ts';
import { each, type Setting, type SettingFields } from './settings.ts';
import { module2016, moduleDefaults, notInModule } from './targets.ts';
import { type TerraformValues, terraform } from './terraform.ts';

/** A section's settings, with its switch under `enabled`. */
export type SectionValues = Record<string, Setting | undefined>;

export type CloudConfigValues = Partial<Record<SectionKey, SectionValues>> & {
  /** The whole config, for one that the form can't hold. */
  text?: string;
  hostname?: Setting;
  manage_etc_hosts?: Setting;
  ssh_authorized_keys?: string[] | Expression;
  users?: CloudUser[] | Expression;
  write_files?: CloudFile[] | Expression;
  units?: CloudUnit[] | Expression;
  cloud?: Platform;
  template?: TemplateValues;
  file?: string;
  terraform?: TerraformValues;
};

export type CloudConfigResource = Resource<CloudConfigValues>;

/** The rows of a list, of which an expression shows none. */
export function rowsOf<Row>(rows: Row[] | Expression | undefined): Row[] {
  return Array.isArray(rows) ? rows : [];
}

const flannelNetwork = code({
  label: 'Network',
  help: "flannel's own JSON. A drop-in stores it in etcd before flannel starts.",
  language: 'json',
  example: moduleDefaults.flannel.config,
  common: true,
});

const unwrittenStrategy = variant(rebootStrategy, {
  help: 'The module takes this variable, but never writes it. The one under Updates counts.',
  common: false,
  targets: [module2016],
});

const sections: Record<SectionKey, { label: string; help: string; own?: SettingFields }> = {
  etcd2: {
    label: 'etcd2',
    help: 'The store that fleet, flannel and reboot locks share. Later images lack it.',
  },
  fleet: { label: 'fleet', help: 'Runs units across a cluster. Later images lack it.' },
  flannel: {
    label: 'flannel',
    help: 'Gives containers one network across hosts.',
    own: { config: flannelNetwork },
  },
  locksmith: {
    label: 'Reboots (locksmith)',
    help: 'Decides when a machine reboots into an update.',
    own: { 'reboot-strategy': unwrittenStrategy },
  },
  update: { label: 'Updates', help: 'Where new releases come from.' },
  oem: { label: 'Provider (OEM)', help: 'Describes the platform, for those who build images.' },
  etcd: { label: 'etcd 0.4', help: 'What came before etcd2. Later images lack it.' },
};

function serviceSwitch(key: SectionKey, onModule: boolean): SettingFields {
  if (key === 'oem' || key === 'etcd') return {};
  const switchOf = (label: string, help: string, more: object): SettingFields => ({
    enabled: toggle({ label, help, common: true, ...more }),
  });
  if (key === 'update') return switchOf('Fetch updates', 'Off masks update-engine.', { default: true });
  if (key === 'locksmith') {
    return switchOf('Manage reboots', 'Off sets the reboot strategy to `off`.', { default: true });
  }
  const help = 'On starts the service. Off masks it, and leaves its settings out.';
  return onModule
    ? switchOf(`Run ${key}`, help, { default: true, expression: true })
    : switchOf(`Run ${key}`, `${help} Unset, it is up to Units.`, {});
}

function section(key: SectionKey, onModule: boolean): FieldSchema<Values> {
  const { own, ...about } = sections[key];
  const written =
    key === 'flannel' ? { ...own, ...sectionSettings[key] } : { ...sectionSettings[key], ...own };
  const settings = each({ expression: onModule }, written);
  const defaults: Partial<Record<SectionKey, Record<string, string>>> = onModule ? moduleDefaults : {};
  for (const [name, value] of Object.entries(defaults[key] ?? {})) {
    settings[name] &&= variant(settings[name], { default: value, example: undefined });
  }
  return group(
    { ...serviceSwitch(key, onModule), ...settings },
    {
      ...about,
      ...(key === 'oem' || key === 'etcd' ? notInModule : {}),
      rules: ({ enabled }) => (isExpression(enabled) && !onModule ? [undecidedSwitch] : []),
    },
  );
}

const undecidedSwitch: Diagnostic = {
  severity: 'error',
  code: 'switch-expression',
  message:
    'This switch decides which keys are written, so it must be on or off. Put the expression in a unit.',
  path: ['enabled'],
};

export function cloudConfigResource(target: string): FieldSchema<Values> {
  const onModule = target === module2016;
  const form = {
    ...each({ expression: onModule }, { ...hostFields, ...lists }),
    etcd2: section('etcd2', onModule),
    fleet: section('fleet', onModule),
    flannel: section('flannel', onModule),
    update: section('update', onModule),
    locksmith: section('locksmith', onModule),
    ...each({ section: 'Rarely needed' }, { oem: section('oem', onModule), etcd: section('etcd', onModule) }),
  };
  return group(
    {
      text: code({
        label: 'Config as text',
        help: "This isn't YAML until Terraform has filled it in, so it has no form. The preview and the checks work all the same.",
        language: 'yaml',
        widget: 'config-text',
        when: () => false,
        ...notInModule,
      }),
      ...each({ when: ({ text }) => text === undefined }, form),
      template: variant(template, notInModule),
      terraform,
      cloud: variant(platform, { section: 'Output' }),
      file: text({
        label: 'File name',
        help: 'For the cloud-config.',
        default: 'cloud-config.yaml',
        check: relativePath,
        section: 'Output',
        ...notInModule,
      }),
    },
    {
      label: 'cloud-config',
      scope: (values, outer) => (onModule ? outer : templateScope(values, outer)),
      rules: (values: Values) =>
        values.text === undefined
          ? []
          : Object.keys(form).flatMap((key) => (key in values ? [besideText(key)] : [])),
    },
  );
}
