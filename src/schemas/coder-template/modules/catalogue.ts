import { allows } from '../version-constraint.ts';
import listings from './catalogue.json' with { type: 'json' };

/** Arguments of a block, each as HCL over the module's inputs. `registry.…` stands for what isn't listed. */
export type BlockFacts = Readonly<Record<string, string | undefined>>;

interface Listing {
  version: string;
  about: string;
  /** `type`, or `type = default`. A default of `…` is too long to list. */
  inputs: Readonly<Record<string, string>>;
  apps?: readonly BlockFacts[];
  parameters?: readonly BlockFacts[];
}

export interface ModuleInput {
  name: string;
  type: string;
  isRequired: boolean;
  /** As HCL. */
  default?: string;
  description?: string;
}

/** One release of a module in the `coder` namespace of Coder's registry. */
export interface ListedModule extends Required<Omit<Listing, 'inputs'>> {
  name: string;
  source: string;
  inputs: ModuleInput[];
}

export const catalogue: readonly ListedModule[] = Object.entries<Listing>(listings).map(
  ([name, { inputs, ...listing }]) => ({
    name,
    source: `registry.coder.com/coder/${name}/coder`,
    apps: [],
    parameters: [],
    ...listing,
    inputs: Object.entries(inputs).map(([name, declaration]) => {
      const [type = 'any', initial] = declaration.split(/ = (.*)/);
      return { name, type, isRequired: !initial, default: initial === '…' ? undefined : initial };
    }),
  }),
);

/** Nothing for a pin that rules the listed release out, since another release may take other inputs. */
export function listedModule(source: string | undefined, pin = ''): ListedModule | undefined {
  // The registry also serves each at its address from before it had namespaces.
  const address = source?.replace(/^registry\.coder\.com\/modules\//, 'registry.coder.com/coder/');
  return catalogue.find((listed) => listed.source === address && allows(pin, listed.version));
}
