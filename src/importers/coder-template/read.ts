import { isExpression } from '../../formats/expression.ts';
import { blocksOf, type Module, type ModuleBlock } from '../../formats/hcl/module.ts';
import { findAttribute, textOrCode } from '../../formats/hcl/values.ts';
import { isSame, setIn } from '../../formats/path.ts';
import { writeCompute } from '../../renderers/coder-template/compute.ts';
import { rawBegin, rawEnd, writeTemplate } from '../../renderers/coder-template/write.ts';
import {
  type BlockList,
  blockKinds,
  dataSourceKeys,
  dataSources,
  defaultDataLabel,
  defaultTagsLabel,
  kindOf,
  mainFile,
  type Row,
} from '../../schemas/coder-template/blocks.ts';
import { coder06 } from '../../schemas/coder-template/common.ts';
import { providerVersionFor } from '../../schemas/coder-template/provider-version.ts';
import { template as schema, type Template } from '../../schemas/coder-template/template.ts';
import { agentAddress, impliedValues } from '../../schemas/coder-template/wiring.ts';
import { existsIn, groupOf } from '../../schemas/field.ts';
import { isEmpty } from '../../schemas/fit.ts';
import type { Kept } from '../../schemas/resource.ts';
import { withCompute } from './compute.ts';
import { fileOf, keep, type Reader, readMap } from './reader.ts';
import { readRow } from './rows.ts';
import { findRequirement } from './target.ts';

export function readTemplate(module: Module, target: string): { values: Template; kept: Kept[] } {
  const paths = module.files.map(({ path }) => path);
  const main = paths.includes(mainFile)
    ? mainFile
    : (blocksOf(module, 'resource', 'coder_agent')[0]?.file.path ?? paths[0] ?? mainFile);
  const reader: Reader = { blocks: module.blocks, target, main, kept: [] };
  const parts = { ...readRaw(reader, module), ...readLists(reader), ...readLocals(reader) };
  const { tags, ...workspaceTags } = readTags(reader);
  const layout = {
    ...(main !== mainFile && { file: main }),
    ...(tags && { tags }),
    ...readDataSources(reader),
  };
  let values: Template = { ...parts, ...workspaceTags, layout };

  values = withoutImplied(withCompute(reader, module, values));
  values = { ...values, layout: { ...values.layout, ...readProviders(reader, values) } };
  for (const block of reader.blocks) keep(reader, block.file, block);
  if (reader.kept.length === 0) values = withoutAutomaticData(values, target);
  return {
    values: isEmpty(values.layout) ? setIn(values, ['layout'], undefined) : values,
    kept: reader.kept.toSorted((a, b) => a.file.localeCompare(b.file, 'en') || (a.line ?? 0) - (b.line ?? 0)),
  };
}

function take(reader: Reader, blocks: ModuleBlock[]): ModuleBlock[] {
  const taken = new Set(blocks);
  reader.blocks = reader.blocks.filter((block) => !taken.has(block));
  return blocks;
}

function has({ target }: Reader, key: keyof Template): boolean {
  const field = groupOf(schema).children[key];
  return field !== undefined && existsIn(field, { target });
}

function readRaw(reader: Reader, { files }: Module): Template {
  const file = files.find(({ path }) => path === reader.main);
  if (!file) return {};
  const markers = (marker: string): RegExpExecArray[] =>
    [...file.text.matchAll(new RegExp(`^# ${marker}[ \\t]*(\\r?\\n|$)`, 'gm'))].filter(
      ({ index }) => !file.body.some(({ from, to }) => from <= index && index < to),
    );
  const [begin] = markers(rawBegin);
  const end = markers(rawEnd).at(-1);
  const raw = begin && end && file.text.slice(begin.index + begin[0].length, end.index).trimEnd();
  if (!raw) return {};
  take(
    reader,
    reader.blocks.filter(
      (block) => block.file === file && begin.index < block.from && block.from < end.index,
    ),
  );
  return { raw };
}

function readLists(reader: Reader): Template {
  const lists = blockKinds
    .filter(({ list }) => has(reader, list))
    .map((kind) => {
      const blocks = take(
        reader,
        reader.blocks.filter((block) => kindOf(block) === kind),
      );
      return [kind.list, blocks.map((block) => readRow(reader, kind, block))] as const;
    });
  return Object.fromEntries(lists.filter(([, rows]) => rows.length > 0));
}

function readLocals(reader: Reader): Template {
  const locals = take(reader, blocksOf(reader, 'locals')).flatMap(({ body, file }) =>
    body.flatMap((node) =>
      node.type === 'attribute'
        ? [{ label: node.name, value: textOrCode(node.value, file), ...fileOf(reader, file) }]
        : [],
    ),
  );
  return locals.length > 0 ? { locals } : {};
}

type Layout = NonNullable<Template['layout']>;

function readTags(reader: Reader): Pick<Template, 'workspace_tags'> & Pick<Layout, 'tags'> {
  const [block] = blocksOf(reader, 'data', 'coder_workspace_tags');
  const attribute = block && findAttribute(block, 'tags');
  if (!attribute || !has(reader, 'workspace_tags')) return {};
  const rows = readMap(attribute.value, block.file);
  if (isEmpty(rows)) return {};
  take(reader, [block]);
  for (const node of block.body) if (node !== attribute) keep(reader, block.file, node, block);
  const label = block.labels[1];
  const tags = { ...(label !== defaultTagsLabel && { label }), ...fileOf(reader, block.file) };
  return { workspace_tags: rows, ...(!isEmpty(tags) && { tags }) };
}

function readDataSources(reader: Reader): Layout {
  const keys = dataSourceKeys.filter((key) => key !== 'owner' || reader.target !== coder06);
  return Object.fromEntries(
    keys.flatMap((key) =>
      take(reader, blocksOf(reader, 'data', dataSources[key]).slice(0, 1)).map((block) => {
        for (const node of block.body) keep(reader, block.file, node, block);
        return [key, { label: block.labels[1], ...fileOf(reader, block.file) }];
      }),
    ),
  );
}

function readProviders(reader: Reader, values: Template): Layout {
  const { block, version } = findRequirement(reader);
  if (!block) return {};
  take(reader, [block]);
  const known = ['coder', writeCompute(values, reader.target)?.provider.labels[0]];
  for (const node of block.body) {
    if (node.type !== 'block' || node.name !== 'required_providers') keep(reader, block.file, node, block);
    else
      for (const entry of node.body) if (!known.includes(entry.name)) keep(reader, block.file, entry, node);
  }
  const { file } = fileOf(reader, block.file);
  return {
    ...(version !== undefined &&
      version !== providerVersionFor(reader.target) && { provider_version: version }),
    ...(file && { provider_file: file }),
  };
}

/**
 * Leaves out the wiring that follows from the rest, so that it goes on following.
 * Names and slugs stay: workspaces depend on them, so they shouldn't change with a block's label.
 */
function withoutImplied(template: Template): Template {
  const without = (row: Row, keys: string[]): Row =>
    Object.fromEntries(Object.entries(row).filter(([key]) => !keys.includes(key)));
  const tidy = (list: BlockList, row: Row): Row => {
    if (list === 'agents' || list === 'metadata') {
      const implied = impliedValues(template, list, without(row, ['resource_id']));
      const same = Object.keys(implied).filter((key) => isSame(implied[key], row[key]));
      return list === 'agents' || same.length === Object.keys(implied).length ? without(row, same) : row;
    }
    const { agent: id } = row;
    const agent = template.agents?.find(
      ({ label }) => isExpression(id) && id.expr === `${agentAddress(template, label)}.id`,
    );
    if (!agent) return row;
    return list !== 'modules' && template.agents?.length === 1
      ? without(row, ['agent'])
      : { ...row, agent: agent.label };
  };
  const lists = blockKinds.flatMap(({ list }) => {
    const rows: Row[] | undefined = template[list];
    return rows ? [[list, rows.map((row) => tidy(list, row))]] : [];
  });
  return { ...template, ...Object.fromEntries(lists) };
}

/** Leaves out the data sources that the writer declares by itself, because something uses them. */
function withoutAutomaticData(template: Template, target: string): Template {
  return dataSourceKeys.reduce((current, key) => {
    if (!isSame(current.layout?.[key], { label: defaultDataLabel })) return current;
    const shorter = setIn(current, ['layout', key], undefined);
    const items = writeTemplate(shorter, target).flatMap(({ body }) => body);
    return items.some((item) => item.type === 'block' && item.labels[0] === dataSources[key])
      ? shorter
      : current;
  }, template);
}
