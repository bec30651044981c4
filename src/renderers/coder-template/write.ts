import { addTo } from '../../formats/groups.ts';
import { attribute, block, type HclBlock, type HclItem, object } from '../../formats/hcl/tree.ts';
import {
  type BlockKind,
  blockKinds,
  dataSourceKeys,
  dataSources,
  defaultDataLabel,
  defaultTagsLabel,
  mainFile,
} from '../../schemas/coder-template/blocks.ts';
import { coder06, toIdentifier } from '../../schemas/coder-template/common.ts';
import { providerVersionFor } from '../../schemas/coder-template/provider-version.ts';
import type { Template } from '../../schemas/coder-template/template.ts';
import { completeRows, dataAddress } from '../../schemas/coder-template/wiring.ts';
import { expressionsIn } from '../../schemas/expressions.ts';
import type { HclDocument } from '../renderer.ts';
import { type WrittenCompute, writeCompute } from './compute.ts';
import { writeMap, writeRow } from './rows.ts';

/** Comments around the raw HCL, by which it is told from the rest when the file is read back. */
export const rawBegin = 'BEGIN raw HCL';
export const rawEnd = 'END raw HCL';

interface Placed {
  item: HclItem;
  /** The main file, if left out. */
  file?: string | undefined;
}

export function writeTemplate(template: Template, target: string): HclDocument[] {
  const { layout = {} } = template;
  const compute = writeCompute(template, target);
  const rows = (wanted: (kind: BlockKind) => boolean): Placed[] =>
    blockKinds.filter(wanted).flatMap((kind) => writeRows(template, kind));
  const variables = rows(({ list }) => list === 'variables');
  const rest: Placed[] = [
    ...rows(({ list }) => list === 'parameters'),
    ...writeLocals(template),
    ...writeTags(template),
    ...rows(({ list }) => !['variables', 'parameters', 'metadata'].includes(list)),
    ...(compute?.blocks ?? []).map((item) => ({ item })),
    ...rows(({ list }) => list === 'metadata'),
    ...writeRaw(template),
  ];
  const provider = compute ? [{ item: compute.provider }] : [];
  const placed: Placed[] = [
    { item: requiredProviders(template, target, compute), file: layout.provider_file },
    ...variables,
    ...provider,
    ...writeDataSources(template, target, [...provider, ...rest]),
    ...rest,
  ];

  const main = layout.file ?? mainFile;
  const bodies = new Map<string, HclItem[]>([[main, []]]);
  for (const { item, file = main } of placed) addTo(bodies, file, item);
  return [...bodies].map(([path, body]) => ({ format: 'hcl', path, syntax: 'current', body }));
}

function requiredProviders(
  { layout }: Template,
  target: string,
  compute: WrittenCompute | undefined,
): HclBlock {
  const coder = [
    { key: 'source', value: 'coder/coder' },
    {
      key: 'version',
      value: layout?.provider_version ?? providerVersionFor(target),
      field: ['layout', 'provider_version'],
    },
  ];
  const name = compute?.provider.labels[0];
  return block(
    'terraform',
    [],
    [
      block(
        'required_providers',
        [],
        [
          attribute('coder', { entries: coder }),
          name !== undefined && attribute(name, object({ source: compute?.source })),
        ],
      ),
    ],
  );
}

/** Those that the user has named, and those that the other blocks use. */
function writeDataSources(template: Template, target: string, others: readonly Placed[]): Placed[] {
  const code = expressionsIn(others)
    .map(({ source }) => source)
    .join('\n');
  return dataSourceKeys.flatMap((key) => {
    const { label, file } = template.layout?.[key] ?? {};
    const type = dataSources[key];
    const isUsed = `${code}\n${template.raw}`.includes(`${dataAddress(template, key)}.`);
    const isInRaw = template.raw?.includes(`"${type}" "${defaultDataLabel}"`);
    if ((key === 'owner' && target === coder06) || (label === undefined && (!isUsed || isInRaw))) return [];
    return [
      {
        item: {
          ...block('data', [type, label ?? defaultDataLabel], [], ['layout', key]),
          labelField: ['layout', key, 'label'],
        },
        file,
      },
    ];
  });
}

function writeRows(template: Template, kind: BlockKind): Placed[] {
  return completeRows(template, kind.list).flatMap((row, index) => {
    const item = writeRow(template, kind, row, index);
    return item ? [{ item, file: row.file }] : [];
  });
}

/** One `locals` block for each file that has any. */
function writeLocals({ locals = [] }: Template): Placed[] {
  return [...new Set(locals.map(({ file }) => file))].flatMap((file) => {
    const items = locals.flatMap(({ label, value = '', file: own }, at) =>
      label !== undefined && own === file ? [attribute(toIdentifier(label), value, ['locals', at])] : [],
    );
    const item = { ...block('locals', [], items), shared: true, rows: [['locals', file ?? mainFile]] };
    return items.length > 0 ? [{ item, file }] : [];
  });
}

function writeTags({ workspace_tags, layout }: Template): Placed[] {
  const path = ['workspace_tags'];
  const tags = attribute('tags', writeMap(workspace_tags, path), path);
  if (!tags) return [];
  const item = block('data', ['coder_workspace_tags', layout?.tags?.label ?? defaultTagsLabel], [tags], path);
  return [{ item: { ...item, labelField: ['layout', 'tags', 'label'] }, file: layout?.tags?.file }];
}

function writeRaw({ raw }: Template): Placed[] {
  if (!raw?.trim()) return [];
  return [
    { item: { type: 'raw', source: `# ${rawBegin}\n${raw.trimEnd()}\n# ${rawEnd}\n`, field: ['raw'] } },
  ];
}
