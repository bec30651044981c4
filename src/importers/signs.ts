import { fileNameOf } from '../formats/file-path.ts';

/** What a quick look at a file tells, to choose the files of a folder. The importers have the last word. */
export interface ConfigSign {
  /** False for Terraform that is no config itself, which matters only if it calls or reads one. */
  isConfig: boolean;
  isTerraform?: boolean;
  /** Files in its directory that belong with it, though it doesn't name them. */
  beside?: string[];
  /** Its whole directory belongs with it. */
  takesFolder?: boolean;
}

/** What one kind can tell of a file that is one of its configs. */
export type KindSign = Pick<ConfigSign, 'beside' | 'takesFolder'>;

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

export function isTerraformFile(path: string): boolean {
  return /\.(tf|tofu)$/.test(path);
}
