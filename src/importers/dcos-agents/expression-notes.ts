import { declaredIn, readModule } from '../../formats/hcl/module.ts';
import { addressIn } from '../../formats/hcl/references.ts';
import { referencesIn } from '../../renderers/dcos-agents/references.ts';
import type { DcosAgentsValues } from '../../schemas/dcos-agents/resource.ts';
import { expressionsIn } from '../../schemas/expressions.ts';
import type { ParsedFiles } from '../../schemas/resource.ts';
import type { UpgradeNote } from '../importer.ts';

/** What is left to do about expressions that an upgrade copies as they are. */
export function expressionNotes(values: DcosAgentsValues, parsed: ParsedFiles | undefined): UpgradeNote[] {
  return [
    ...removedFunctions(values),
    ...undeclared(values, parsed),
    ...(values.syntax === 'current' ? [] : dottedOutputs(values)),
  ];
}

function removedFunctions(values: DcosAgentsValues): UpgradeNote[] {
  const why = 'It is copied as it was, but current Terraform has no list() or map(). Write […] or {…}.';
  return Object.entries(values)
    .filter(([, value]) => expressionsIn(value).some(({ source }) => /\b(list|map)\(/.test(source)))
    .map(([field]) => ({ outcome: 'changed', what: `The expression in ${field}`, why }));
}

const builtIn = ['path', 'terraform', 'count', 'each', 'self'];

function undeclared(values: DcosAgentsValues, parsed: ParsedFiles | undefined): UpgradeNote[] {
  const files = Object.entries(parsed?.files ?? {}).map(([path, text]) => ({ path, text }));
  const declared = declaredIn(readModule(files));
  const missing = referencesIn(values)
    // Where nothing was imported, the new file declares the variables itself.
    .filter(([root = '']) => !builtIn.includes(root) && (parsed || root !== 'var'))
    .map(addressIn)
    .filter((address) => !declared.has(address));
  const why = "These files don't declare it. Put them in the folder that does, or give the field a literal.";
  return [...new Set(missing)].map((address) => ({ outcome: 'changed', what: `The use of ${address}`, why }));
}

/** In 0.11 an output's name may have dots in it, as those of the DC/OS infrastructure modules do. */
function dottedOutputs(values: DcosAgentsValues): UpgradeNote[] {
  const outputs = referencesIn(values).filter((names) => names[0] === 'module' && names.length > 3);
  if (outputs.length === 0) return [];
  const what = [...new Set(outputs.map((names) => names.join('.')))].join(', ');
  const why =
    "Current Terraform allows no dot in an output's name. Make the output an object, or rename it there and here.";
  return [{ outcome: 'changed', what, why }];
}
