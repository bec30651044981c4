import { type ConfigSign, isTerraformFile, likelihoodOf } from '../../importers/signs.ts';
import { kinds } from '../kinds/registry.ts';

/** What the kinds make of a quick look at a file. Unset where it is none of their business. */
export function signOf(path: string, text: string): ConfigSign | undefined {
  const signs = Object.values(kinds).flatMap(({ importer }) => importer.sign(path, text) ?? []);
  const isTerraform = isTerraformFile(path);
  const isProjectFile = /^\s*\{\s*"formatVersion"\s*:\s*\d/.test(text);
  const isConfig = signs.length > 0 || isProjectFile || likelihoodOf(path) === 'certain';
  if (!isConfig && !isTerraform) return undefined;
  const beside = signs.flatMap((sign) => sign.beside ?? []);
  return { isConfig, isTerraform, beside, takesFolder: signs.some(({ takesFolder }) => takesFolder) };
}
