import { isTerraformFile, type KindSign } from '../signs.ts';

export const coderBlock = /^[ \t\uFEFF]*(resource|data)[ \t]+"?coder_/m;

export function sign(path: string, text: string): KindSign | undefined {
  // `coder templates push` uploads the whole folder.
  return isTerraformFile(path) && coderBlock.test(text) ? { takesFolder: true } : undefined;
}
