import { parseExpression } from '../../../formats/hcl/parse.ts';
import { readType, type Type } from '../../../formats/terraform/types.ts';
import { allows } from '../../../formats/terraform/version-constraint.ts';
import listings from './catalogue.json' with { type: 'json' };
import { usualInputs } from './usual-inputs.ts';

/** Arguments of a block, each as HCL over the module's inputs. */
export type BlockFacts = Readonly<Record<string, string | undefined>>;

interface Listing {
  version: string;
  about: string;
  /** `type`, or `type = default`. A default of `…` is too long to list. An object's attributes are `name: type`. */
  inputs: Readonly<Record<string, string | undefined>>;
  /** For the inputs that take only some values. */
  choices?: Readonly<Record<string, readonly string[] | undefined>>;
  outputs?: readonly string[];
  /** Tables that the facts refer to as `local.NAME`. */
  locals?: Readonly<Record<string, unknown>>;
  apps?: readonly BlockFacts[];
  /** `options` lists the values, `option_name` names `option.value`, and `output` is the one that gives the answer. */
  parameters?: readonly BlockFacts[];
}

export interface ModuleInput {
  name: string;
  type: Type;
  isRequired: boolean;
  /** As HCL. */
  default?: string;
  description?: string;
  /** Where it takes only some values. */
  choices?: readonly string[];
  /** The messages of its `validation` blocks. */
  rules?: readonly string[];
}

/** One release of a module in the `coder` namespace of Coder's registry. */
export interface ListedModule extends Required<Omit<Listing, 'inputs' | 'choices'>> {
  name: string;
  source: string;
  inputs: ModuleInput[];
}

export const catalogue: readonly ListedModule[] = Object.entries<Listing>(listings).map(
  ([name, { inputs, choices = {}, ...listing }]) => ({
    name,
    source: `registry.coder.com/coder/${name}/coder`,
    outputs: [],
    locals: {},
    apps: [],
    parameters: [],
    ...listing,
    inputs: Object.entries(inputs).map(([name, declaration = 'any']) => {
      const [type = 'any', initial] = declaration.split(/ = (.*)/);
      return {
        name,
        type: typeFrom(type),
        isRequired: !initial,
        default: initial === '…' ? undefined : initial,
        description: usualInputs.get(name),
        choices: choices[name],
      };
    }),
  }),
);

function typeFrom(text: string): Type {
  const parsed = parseExpression(text);
  return readType(parsed.error ? undefined : parsed.node, () => null);
}

/** Nothing for a pin that rules the listed release out, since another release may take other inputs. */
export function listedModule(source: string | undefined, pin = ''): ListedModule | undefined {
  // The registry also serves each at its address from before it had namespaces.
  const address = source?.replace(/^registry\.coder\.com\/modules\//, 'registry.coder.com/coder/');
  return catalogue.find((listed) => listed.source === address && allows(pin, listed.version));
}
