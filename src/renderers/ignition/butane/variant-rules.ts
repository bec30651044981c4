import type { Spec } from '../../../schemas/ignition/butane/specs.ts';
import type { RuleName } from '../../../schemas/ignition/butane/variants.ts';
import type { Report } from '../report.ts';
import { checkCexKey, checkMachineConfig } from './checks/openshift.ts';
import { checkMountPoints, checkReuseByLabel, checkStockPartitions } from './checks/partitions.ts';
import { machineConfig, type Wrapper } from './machine-config.ts';
import type { IgnitionConfig } from './shape.ts';
import { withFipsCipher } from './sugar/fips.ts';
import type { Traced } from './traced.ts';

/** What a rule that a variant names does, at each stage. */
interface VariantRule {
  checkSource?(source: Traced, report: Report): void;
  adjust?(config: Traced, source: Traced): Traced;
  checkResult?(config: IgnitionConfig, spec: Spec, report: Report): void;
}

const rules: Record<RuleName, VariantRule> = {
  'stock-partitions': { checkResult: checkStockPartitions },
  'reuse-by-label': { checkSource: checkReuseByLabel },
  'mount-point': { checkSource: checkMountPoints },
  'machine-config': { checkSource: checkMachineConfig },
  'cex-key-argument': { checkSource: checkCexKey },
  'fips-cipher': { adjust: withFipsCipher },
};

const wrappers: Record<NonNullable<Spec['wrapper']>, Wrapper> = { MachineConfig: machineConfig };

export function rulesOf(spec: Spec): VariantRule[] {
  return spec.rules.map((name) => rules[name]);
}

export function wrapperOf({ wrapper }: Spec): Wrapper | undefined {
  return wrapper && wrappers[wrapper];
}
