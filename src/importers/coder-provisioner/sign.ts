import { kindName, kustomizationFile } from '../../schemas/coder-provisioner/targets.ts';
import { isTerraformFile, type KindSign } from '../signs.ts';

export const namesTheKind = new RegExp(String.raw`\bkind["']?\s*:\s*["']?${kindName}\b`);

export function sign(path: string, text: string): KindSign | undefined {
  return !isTerraformFile(path) && namesTheKind.test(text) ? { beside: [kustomizationFile] } : undefined;
}
