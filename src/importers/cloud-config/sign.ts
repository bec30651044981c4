import { isTerraformFile, type KindSign } from '../signs.ts';
import { mentionsModule } from './from-module.ts';
import { isCloudConfig } from './recognize.ts';

export function sign(path: string, text: string): KindSign | undefined {
  const isConfig = isTerraformFile(path) ? mentionsModule.test(text) : isCloudConfig(path, text, false);
  return isConfig ? {} : undefined;
}
