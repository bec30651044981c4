import { fileNameOf } from '../formats/file-path.ts';
import { kindName, kustomizationFile } from '../schemas/coder-provisioner/targets.ts';
import { scriptName } from '../schemas/dcos-agents/settings.ts';
import { mentionsModule } from './cloud-config/from-module.ts';
import { isCloudConfig } from './cloud-config/recognize.ts';
import { dialectOf } from './ignition/resource/dialect.ts';

/** What a quick look at a file tells, to choose the files of a folder. The importers have the last word. */
export interface ConfigSign {
  /** Terraform that is no config itself still matters where it calls or reads one. */
  isConfig: boolean;
  isTerraform?: boolean;
  /** Files in its directory that belong with it, though it doesn't name them. */
  beside?: string[];
  /** Its whole directory belongs with it. */
  takesFolder?: boolean;
}

export type Likelihood = 'certain' | 'likely' | 'unlikely';

const likelihoods: [RegExp, Likelihood | undefined][] = [
  [/^\._|\.(orig|bak|rej)$|~$/, undefined],
  [/\.(bu|butane|fcc|rcc|clc|ign)$|^kindling\.json$/i, 'certain'],
  [/\.(ya?ml|cl|tmpl|tftpl|tpl|template|tf|tofu)$/i, 'likely'],
  [/(user[-_]?data|cloud[-_]?config|ign(ition)?\b|kindling)[^.]*(\.(json|txt|cfg|conf))?$/i, 'likely'],
  [/^[^.]+$|\.(json|txt|cfg|conf|config)$/i, 'unlikely'],
];

/** Whether a file is a config, by its name alone. Unset where it isn't worth opening. */
export function likelihoodOf(path: string): Likelihood | undefined {
  const name = fileNameOf(path);
  return likelihoods.find(([pattern]) => pattern.test(name))?.[1];
}

const coderBlock = /^[ \t\uFEFF]*(resource|data)[ \t]+"?coder_/m;
const ctConfig = /^[ \t\uFEFF]*data\s+"?ct_config\b/m;
const dcosAgents = /-agents-remote-exec|\b(private|public)_agent_ips\s*=|\bBOOTSTRAP_PRIVATE_IP\b/;
const provisioner = new RegExp(String.raw`\bkind["']?\s*:\s*["']?${kindName}\b`);
const butaneVariant = /^\uFEFF?variant: *(fcos|flatcar)\b/m;

export function signOf(path: string, text: string): ConfigSign | undefined {
  if (/\.(tf|tofu)$/.test(path)) return terraformSign(text);
  if (provisioner.test(text)) return { isConfig: true, beside: [kustomizationFile] };
  const isConfig =
    likelihoodOf(path) === 'certain' ||
    /^\s*\{(\s*"formatVersion"\s*:\s*\d|[\s\S]*"ignition(Version"\s*:|"\s*:\s*\{))/.test(text) ||
    isCloudConfig(path, text, false) ||
    (likelihoodOf(path) === 'likely' && (butaneVariant.test(text) || hasDialect(path, text)));
  return isConfig ? { isConfig } : undefined;
}

/** `variant`, `etcd`, `docker` and `storage` are everyday keys in Helm values, themes and CI settings. */
function hasDialect(path: string, text: string): boolean {
  const dialect = dialectOf(text);
  if (dialect === 'butane') return /\bversion["']?\s*:|^(storage|systemd|passwd):/m.test(text);
  return dialect === 'clc' && !/\bvalues\b/i.test(fileNameOf(path));
}

function terraformSign(text: string): ConfigSign {
  const [isCoder, isDcos] = [coderBlock.test(text), dcosAgents.test(text)];
  return {
    isTerraform: true,
    isConfig: isCoder || isDcos || ctConfig.test(text) || mentionsModule.test(text),
    // `coder templates push` uploads all of it.
    takesFolder: isCoder,
    beside: isDcos ? [scriptName('private'), scriptName('public')] : [],
  };
}
