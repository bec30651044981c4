import { defaultInstancesOf, ofType } from '../../checks/coder-template/workspace/instances.ts';
import type { Diagnostic } from '../../formats/diagnostic.ts';
import type { RepoFile } from '../../formats/terraform/repo.ts';
import { checkNames } from './validate-names.ts';
import { checkValues } from './validate-values.ts';

/** Apps and names that are wrong with the defaults. These are warnings, since other values may be given. */
export function checkDefaults(files: readonly RepoFile[], certain: readonly Diagnostic[]): Diagnostic[] {
  const all = defaultInstancesOf(files);
  const placeOf = ({ code, file, line }: Diagnostic): string => [code, file, line].join();
  const reported = new Set(certain.map(placeOf));
  return [...checkNames(all), ...checkValues({ ...all, instances: ofType(all, 'coder_app') })]
    .filter((found) => !reported.has(placeOf(found)))
    .map((found) => ({ ...found, severity: 'warning', message: `With the defaults: ${found.message}` }));
}
