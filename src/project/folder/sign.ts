import { type ConfigSign, isTerraformFile, likelihoodOf } from '../../importers/signs.ts';
import { kinds } from '../kinds/registry.ts';
import { isProjectFile } from '../project.ts';

/** What the kinds make of a quick look at a file. Unset where it is none of their business. */
export function signOf(path: string, text: string): ConfigSign | undefined {
  if (isHelmTemplate(path, text)) return undefined;
  const signs = Object.values(kinds).flatMap(({ importer }) => importer.sign(path, text) ?? []);
  const isTerraform = isTerraformFile(path);
  const isConfig = signs.length > 0 || isProjectFile({ path, text }) || likelihoodOf(path) === 'certain';
  if (!isConfig && !isTerraform) return undefined;
  const beside = signs.flatMap((sign) => sign.beside ?? []);
  return { isConfig, isTerraform, beside, takesFolder: signs.some(({ takesFolder }) => takesFolder) };
}

/** It may well make a config, but only Helm can say which. */
function isHelmTemplate(path: string, text: string): boolean {
  return /(^|\/)templates\/.*\.(ya?ml|tpl)$/.test(path) && /\{\{[^}]*\.(Values|Release|Chart)\b/.test(text);
}
