import type { Diagnostic } from '../../formats/diagnostic.ts';
import { listKeys } from '../../schemas/cloud-config/lists.ts';
import type { CloudConfigResource } from '../../schemas/cloud-config/resource.ts';
import { cloudConfigResource } from '../../schemas/cloud-config/resource.ts';
import { module2016 } from '../../schemas/cloud-config/targets.ts';
import type { RenderedFile } from '../renderer.ts';
import { configFileOf, defaultConfigFile, labelOf } from '../templating/config-file.ts';
import { type AllUserData, throughTemplate, withField } from '../templating/user-data.ts';
import { withFix } from './fixes.ts';
import { unwritable } from './module/call.ts';
import { inlineText, inputFileOf, inputTree, isInline } from './module/inputs.ts';
import { moduleOutput } from './module/output.ts';
import { unknownArguments } from './module/unknown-arguments.ts';

export function userDataOf(resource: CloudConfigResource, files: readonly RenderedFile[]): AllUserData {
  return resource.target === module2016
    ? throughModule(resource, files)
    : throughTemplate(
        resource,
        files.filter(({ path }) => path === configFileOf(resource.values)),
        () => cloudConfigResource(resource.target),
        withFix,
      );
}

function throughModule(resource: CloudConfigResource, files: readonly RenderedFile[]): AllUserData {
  const { values } = resource;
  const find = (name: string): RenderedFile | undefined => files.find(({ path }) => path === name);
  const call = find(values.terraform?.file || 'main.tf');
  const inputs = listKeys
    .filter((key) => inputTree(values, key))
    .map((key) => [
      key,
      isInline(values, key) ? inlineText(resource, key, call?.text) : find(inputFileOf(values, key)),
    ]);
  const output = moduleOutput(values, Object.fromEntries(inputs));
  const file: RenderedFile = {
    ...output,
    path: defaultConfigFile,
    language: 'yaml',
    role: 'derived',
    userData: true,
  };
  const placed = withField(output);
  // A line of the output can't be edited, so the field's own source line is the better place.
  const trace = (found: Diagnostic): Diagnostic => {
    const { line, column, ...traced } = placed(found);
    return traced.path ? traced : { ...found, file: file.path };
  };
  const refused = call ? unknownArguments(call, labelOf(resource), values.terraform?.syntax ?? '0.11') : [];
  return { userData: [{ file, trace }], diagnostics: [...refused, ...unwritable(values)], blocked: [] };
}
