import { dialectOf } from '../dialect.ts';
import { isTerraformFile, type KindSign } from '../signs.ts';
import { mentionsModule } from './from-module.ts';

export function sign(path: string, text: string): KindSign | undefined {
  const isConfig = isTerraformFile(path)
    ? mentionsModule.test(text)
    : dialectOf({ path, text }, false) === 'coreos';
  return isConfig ? {} : undefined;
}
