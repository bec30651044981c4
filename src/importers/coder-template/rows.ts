import { type Expression, isExpression } from '../../formats/expression.ts';
import type { AttributeNode, BlockNode, ExpressionNode } from '../../formats/hcl/ast.ts';
import type { ModuleBlock, ModuleFile } from '../../formats/hcl/module.ts';
import { expressionOf, findAttribute, findBlocks, scalarOf, textOrCode } from '../../formats/hcl/values.ts';
import type { Values } from '../../formats/path.ts';
import { type BlockKind, fieldFor, type Row } from '../../schemas/coder-template/blocks.ts';
import { moduleArguments } from '../../schemas/coder-template/terraform.ts';
import { existsIn, type Field, type GroupField } from '../../schemas/field.ts';
import { fileOf, keep, type Reader, readMap } from './reader.ts';

export function readRow(reader: Reader, kind: BlockKind, block: ModuleBlock): Row {
  const { file } = block;
  const isInput = (node: BlockNode['body'][number]): node is AttributeNode =>
    kind.list === 'modules' &&
    node.type === 'attribute' &&
    ![...moduleArguments, 'agent_id'].includes(node.name);
  const inputs = block.body
    .filter(isInput)
    .map(({ name, value }) => ({ key: name, value: textOrCode(value, file) }));
  const settings = readSettings(
    reader,
    kind.row,
    { ...block, body: block.body.filter((node) => !isInput(node)) },
    file,
  );
  return {
    label: block.labels.at(-1),
    ...(kind.list === 'variables' ? withVariableType(settings, kind.row, block) : settings),
    ...(inputs.length > 0 && { inputs }),
    ...fileOf(reader, file),
  };
}

function readSettings(reader: Reader, group: GroupField, block: BlockNode, file: ModuleFile): Values {
  const values: Values = {};
  // A list that is partly generated can't be shown as a whole, and nor can the control that depends on it.
  const generated = findBlocks(block, 'dynamic').flatMap(({ labels }) =>
    labels[0] === 'option' ? ['option', 'form_type'] : labels,
  );
  for (const node of block.body) {
    const { key = '', field } = fieldFor(group, node.name) ?? {};
    const hasForm = field && existsIn(field, reader) && !generated.includes(key);
    let value: unknown;
    if (hasForm && node.type === 'attribute') value = readValue(key, field, node.value, file);
    else if (hasForm && node.type === 'block') value = readNested(reader, field, node, file, values[key]);
    if (value === undefined) keep(reader, file, node, block);
    else values[key] = value;
  }
  return values;
}

function readNested(
  reader: Reader,
  field: Field,
  block: BlockNode,
  file: ModuleFile,
  earlier: unknown,
): unknown {
  if (block.labels.length > 0) return undefined;
  if (field.control === 'group') return earlier ? undefined : readSettings(reader, field, block, file);
  if (field.control !== 'list' || field.item.control !== 'group') return undefined;
  return [...((earlier ?? []) as Values[]), readSettings(reader, field.item, block, file)];
}

/** `undefined` where the field can't hold what the text has. */
export function readValue(key: string, field: Field, node: ExpressionNode, file: ModuleFile): unknown {
  if (field.control === 'group' || field.control === 'list') return undefined;
  if (field.control === 'map') return readMap(node, file);
  // In the form, text in this field is an agent's name. The text has an ID.
  if (key === 'agent') return expressionOf(node, file);
  const value = scalarOf(node, file);
  const asCode = (): Expression | undefined => (field.expression ? expressionOf(node, file) : undefined);
  if (field.control === 'number') return typeof value === 'number' ? value : asCode();
  if (field.control === 'toggle') return typeof value === 'boolean' ? value : asCode();
  // The provider turns a bare number or boolean into text.
  if (typeof value !== 'object') return String(value);
  return field.expression ? value : undefined;
}

/** A variable's type is a keyword, and its default is text only where that type makes it a number or boolean again. */
function withVariableType(settings: Values, group: GroupField, block: ModuleBlock): Values {
  const { type: field } = group.children;
  const keyword = isExpression(settings.type) ? settings.type.expr : undefined;
  const isOption = keyword !== undefined && field?.control === 'select' && field.options.includes(keyword);
  const node = findAttribute(block, 'default')?.value;
  const isTyped =
    node && (typeof scalarOf(node, block.file) === 'boolean' ? keyword === 'bool' : keyword === 'number');
  return {
    ...settings,
    ...(isOption && { type: keyword }),
    ...(node && !isTyped && { default: textOrCode(node, block.file) }),
  };
}
