import type { ModuleBlock } from '../../formats/hcl/module.ts';
import { findAttribute, scalarOf } from '../../formats/hcl/values.ts';
import type { Range } from '../../formats/spans.ts';
import { isTypedPart } from '../../renderers/cloud-init/heredocs.ts';
import type { CloudInitValues } from '../../schemas/cloud-init/definition.ts';

/** The values of a config that some code gives, once it is known whether that is a part of `cloudinit_config`. */
export function inArchive(values: CloudInitValues, block: ModuleBlock, code: Range): CloudInitValues {
  if (!isTypedPart(block, code)) return values;
  const gzip = findAttribute(block, 'gzip')?.value;
  const { cloud: _, ...unlimited } = values;
  // The archive is compressed by default, and then its size says little.
  return { ...(gzip && scalarOf(gzip, block.file) === false ? values : unlimited), isPart: true };
}
