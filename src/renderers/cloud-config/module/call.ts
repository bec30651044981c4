import type { Diagnostic } from '../../../formats/diagnostic.ts';
import { isExpression } from '../../../formats/expression.ts';
import {
  attribute,
  blank,
  block,
  call,
  expr,
  type HclAttribute,
  type HclItems,
} from '../../../formats/hcl/tree.ts';
import { getIn, type Path } from '../../../formats/path.ts';
import { writeYaml } from '../../../formats/yaml/write.ts';
import { type ListKey, listKeys } from '../../../schemas/cloud-config/lists.ts';
import type { CloudConfigResource, CloudConfigValues } from '../../../schemas/cloud-config/resource.ts';
import { type Setting, settingText } from '../../../schemas/cloud-config/settings.ts';
import { moduleSource } from '../../../schemas/cloud-config/targets.ts';
import { instanceBlock, labelOf } from '../../templating/config-file.ts';
import { modulePath } from '../../templating/hcl.ts';
import { activeSettings, isOff } from '../services.ts';
import { inputFileOf, inputTree, isInline } from './inputs.ts';
import { dollar, type ModuleVariable, moduleVariables, toArgument } from './variables.ts';

export interface Argument {
  variable: ModuleVariable;
  /** As the form has it, with `$` rather than `var!`. */
  value: Setting;
  field: Path;
}

/** The settings that the call passes. A service that is off keeps its own, since the module ignores them. */
export function argumentsOf(values: CloudConfigValues): Argument[] {
  const update = activeSettings(values, 'update');
  return moduleVariables.flatMap((variable): Argument[] => {
    const { section, key, path } = variable;
    if (section === 'update') {
      // Its default channel would make coreos-cloudinit restart the masked update-engine.
      if (isOff(values, section) && key === 'group')
        return [{ variable, value: '', field: [section, 'enabled'] }];
      return update
        .filter((setting) => setting.key === key)
        .map(({ value, field }) => ({ variable, value, field }));
    }
    const value = getIn(values, path) as Setting | undefined;
    return value === undefined ? [] : [{ variable, value, field: path }];
  });
}

export function moduleCall(resource: CloudConfigResource): HclItems {
  const { values } = resource;
  const label = labelOf(resource);
  const items = [
    attribute('source', values.terraform?.source || moduleSource, ['terraform', 'source']),
    blank,
    ...argumentsOf(values).flatMap(({ variable, value, field }, index, all) => [
      all[index - 1]?.variable.section !== variable.section && blank,
      attribute(variable.name, toArgument(variable, value), field),
    ]),
    blank,
    ...listKeys.map((key) => listArgument(values, key)),
  ];
  return [
    { ...block('module', [label], items, ['terraform']), labelField: ['terraform', 'label'] },
    instanceBlock(resource, expr(`module.${label}.user-data`)),
  ];
}

function listArgument(values: CloudConfigValues, key: ListKey): HclAttribute | undefined {
  const rows = values[key];
  if (isExpression(rows)) return attribute(key, rows, [key]);
  const yaml = inputTree(values, key);
  if (!yaml) return undefined;
  return isInline(values, key)
    ? { type: 'attribute', name: key, value: writeYaml(yaml).text, field: [key], yaml }
    : attribute(key, call('file', modulePath(inputFileOf(values, key))), [key]);
}

/** Text that no spelling gets through the module's string replacements. */
export function unwritable(values: CloudConfigValues): Diagnostic[] {
  return argumentsOf(values).flatMap(({ variable, value, field }): Diagnostic[] => {
    const text = isExpression(value) ? '' : settingText(value);
    const fault = text.includes(dollar)
      ? `The module turns ${dollar} into $. Write $ here: Kindling spells it ${dollar} in the call.`
      : text.includes('\n') && variable.name !== 'flannel_config' && 'The module takes only one line here.';
    return fault ? [{ severity: 'error', code: 'module-text', message: fault, path: field }] : [];
  });
}
