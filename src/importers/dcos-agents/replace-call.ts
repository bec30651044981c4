import { toBytes } from '../../formats/bytes.ts';
import { parseHcl } from '../../formats/hcl/parse.ts';
import { findBlocks } from '../../formats/hcl/values.ts';
import { writeHcl } from '../../formats/hcl/write.ts';
import { plainResources } from '../../renderers/dcos-agents/plain-resources.ts';
import { declaredVariables } from '../../renderers/dcos-agents/references.ts';
import type { DcosAgentsValues } from '../../schemas/dcos-agents/resource.ts';
import { currentTarget, defaults, labelOf, moduleTarget } from '../../schemas/dcos-agents/settings.ts';
import type { ParsedFiles } from '../../schemas/resource.ts';
import { dcosAgentsImporter } from './importer.ts';

/** The files, with plain resources where the module call stood. Patching would keep its 0.11 syntax. */
export function replaceCall(
  parsed: ParsedFiles,
  values: DcosAgentsValues,
  declaresVariables: boolean,
): ParsedFiles | undefined {
  const imported: DcosAgentsValues = parsed.values;
  const path = imported.file ?? defaults.file;
  const old = parsed.files[path] ?? '';
  const document = parseHcl(old);
  const [call] = document.error ? [] : findBlocks(document, 'module', labelOf(imported, moduleTarget));
  if (!call) return undefined;

  const written = writeHcl(
    plainResources(values, declaresVariables ? declaredVariables(values) : []),
    'current',
  ).text.trimEnd();
  const replacement = old.includes('\r\n') ? written.replaceAll('\n', '\r\n') : written;
  const text = old.slice(0, call.from) + replacement + old.slice(call.to);
  const { found } = dcosAgentsImporter.find([{ path, text, bytes: toBytes(text) }]);
  return {
    ...parsed,
    files: { ...parsed.files, [path]: text },
    target: currentTarget,
    values: imported.file === values.file ? values : { ...values, file: path },
    kept: found.find(({ name, target }) => target === currentTarget && name === labelOf(values, target))
      ?.kept,
  };
}
