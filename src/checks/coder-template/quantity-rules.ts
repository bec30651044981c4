import { descendants, plainText } from '../../formats/hcl/ast.ts';
import { blocksOf, type Module, type ModuleFile } from '../../formats/hcl/module.ts';
import { entriesOf, findAttribute, sourceOf } from '../../formats/hcl/values.ts';
import { getIn } from '../../formats/path.ts';
import { type Range, spanAt } from '../../formats/spans.ts';
import { setTo } from '../../schemas/coder-template/common.ts';
import { parseQuantity } from '../../schemas/kubernetes/quantity.ts';
import type { Rule } from '../rule.ts';
import type { Subject } from './subject.ts';

/** A request or a limit that is written out, whether by the form or by hand. */
interface Amount extends Range {
  side: string;
  resource: string;
  text: string;
  file: ModuleFile;
}

/** For each `resources` block of a container or a volume claim. */
function amountsIn(module: Module): Amount[][] {
  const inKubernetes = blocksOf(module, 'resource').filter(({ labels }) =>
    labels[0]?.startsWith('kubernetes_'),
  );
  return inKubernetes.flatMap(({ file, ...block }) =>
    descendants(block).flatMap((node) => {
      if (node.type !== 'block' || node.name !== 'resources') return [];
      const amounts = ['requests', 'limits'].flatMap((side) => {
        const map = findAttribute(node, side)?.value;
        return ((map && entriesOf(map)) ?? []).map(({ name: resource, value }) => {
          const text = plainText(value) ?? sourceOf(value, file);
          return { side, resource, text, file, from: value.from, to: value.to };
        });
      });
      return [amounts];
    }),
  );
}

/** kubectl prints a fraction such as 1.2Gi in thousandths of a byte, so only a small amount is a slip. */
function isMilliBytes({ resource, text }: Amount): boolean {
  return /^(memory|(ephemeral-)?storage)$/.test(resource) && /^\d{1,9}(\.\d+)?m$/.test(text);
}

export const milliBytes: Rule<Subject> = {
  code: 'workspace-milli-bytes',
  summary: "A workspace's memory or volume is given as `512m`, which is about half a byte.",
  fixes: 'Changes `m` to `Mi`.',
  check: ({ template, module }) =>
    amountsIn(module)
      .flat()
      .filter(isMilliBytes)
      .map(({ text, file, from, to }) => {
        const mended = `${text.slice(0, -1)}Mi`;
        const title = `Change to ${mended}`;
        const path = spanAt(file.spans, from)?.path;
        return {
          message: `"m" means thousandths of a byte. For mebibytes, write ${mended}.`,
          ...file.place(from),
          fix:
            path && getIn(template, path) === text
              ? setTo(title, path, mended)
              : { title, textEdits: [{ file: file.path, from, to, insert: `"${mended}"` }] },
        };
      }),
};

export const requestAboveLimit: Rule<Subject> = {
  code: 'workspace-request-above-limit',
  summary: 'A workspace requests more than its limit, so the cluster refuses its pod at the first build.',
  check: ({ module }) =>
    amountsIn(module).flatMap((amounts) =>
      amounts.flatMap(({ side, resource, text, file, from }) => {
        const limit = amounts.find((other) => other.side === 'limits' && other.resource === resource);
        if (side !== 'requests' || !limit || isMilliBytes(limit)) return [];
        if ((parseQuantity(text) ?? 0) <= (parseQuantity(limit.text) ?? Number.POSITIVE_INFINITY)) return [];
        const other = spanAt(file.spans, limit.from)?.path;
        return {
          message: `${text} is above the limit of ${limit.text}, so the cluster will refuse the pod.`,
          ...file.place(from),
          ...(other && { related: [other] }),
        };
      }),
    ),
};
