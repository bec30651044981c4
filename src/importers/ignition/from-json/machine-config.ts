import { getIn, isRecord, type Values } from '../../../formats/path.ts';
import { machineConfigType } from '../../../renderers/ignition/butane/machine-config.ts';
import { isEmpty } from '../../../schemas/fit.ts';
import { openshift } from '../../../schemas/ignition/butane/openshift.ts';
import { type Spec, specName, specs } from '../../../schemas/ignition/butane/specs.ts';
import type { UpgradeNote } from '../../importer.ts';
import { upgradeClc } from '../upgrade/clc-to-butane.ts';
import { JsonFault, JsonReader } from './read-json.ts';
import { toButane } from './to-butane.ts';
import { toClc } from './to-clc.ts';

export interface MachineConfigSource {
  /** Butane, as the form holds it. */
  config: Values;
  spec: Spec;
  notes: UpgradeNote[];
}

/** The API server sets these, so they are no loss. */
const serverMetadata = [
  'creationTimestamp',
  'generation',
  'managedFields',
  'resourceVersion',
  'selfLink',
  'uid',
];
const lastApplied = 'kubectl.kubernetes.io/last-applied-configuration';

/** The Butane config that gives a MachineConfig. Throws a `JsonFault` where there is none. */
export function sourceFromMachineConfig(manifest: Values): MachineConfigSource {
  const notes: UpgradeNote[] = [];
  const { config: ignition, ...settings } = recordAt(manifest, 'spec');
  const { spec, config } = readIgnition(isRecord(ignition) ? ignition : {}, notes);
  const metadata = readMetadata(recordAt(manifest, 'metadata'), notes);
  const reader = new JsonReader(
    { target: specName(spec) },
    { sourceOnly: new Set(), reshape: (object) => object },
    notes,
  );
  const own = reader.read(openshift, settings, ['spec']);
  const header = { variant: spec.variant, version: spec.version, metadata };
  return { spec, notes, config: { ...config, ...header, ...(!isEmpty(own) && { openshift: own }) } };
}

function readIgnition(json: Values, notes: UpgradeNote[]): { spec: Spec; config: Values } {
  // A MachineConfig with only kernel settings has no Ignition config, or one with no version.
  const version = getIn(json, ['ignition', 'version']) || '3.2.0';
  const [, major, minor] = /^([23])\.(\d+)\.0$/.exec(String(version)) ?? [];
  const wrapped = specs.filter(({ wrapper }) => wrapper === machineConfigType.kind);
  const nearest = wrapped.find(({ ignition }) => major === '2' || ignition >= Number(minor));
  const spec = wrapped.findLast(({ ignition }) => ignition === nearest?.ignition);
  if (!spec) {
    const newest = `3.${wrapped.at(-1)?.ignition}.0`;
    const message = `This MachineConfig holds Ignition ${JSON.stringify(version)}. Kindling reads 2.0.0 to ${newest} there.`;
    throw new JsonFault('ignition-version', message);
  }
  const written = `3.${spec.ignition}.0`;
  if (version !== written) {
    notes.push({
      outcome: 'changed',
      what: `Ignition version ${version}`,
      why: `The nearest spec writes ${written}.`,
    });
  }
  if (major === '3') return { spec, config: toButane(json, spec, notes) };
  const upgraded = upgradeClc(toClc(json, 'ct-0.11', notes));
  notes.push(...upgraded.notes);
  return { spec, config: upgraded.config };
}

function readMetadata(metadata: Values, notes: UpgradeNote[]): Values {
  const { name, labels: _labels, annotations: _annotations, ...rest } = metadata;
  const lost = [
    ...Object.keys(rest).filter((key) => !serverMetadata.includes(key)),
    ...Object.keys(recordAt(metadata, 'annotations')).flatMap((key) =>
      key === lastApplied ? [] : `annotations.${key}`,
    ),
  ];
  for (const key of lost)
    notes.push({ outcome: 'dropped', what: `metadata.${key}`, why: 'Butane has no place for it.' });
  const labels = Object.entries(recordAt(metadata, 'labels')).map(([key, value]) => ({
    key,
    value: String(value ?? ''),
  }));
  return {
    ...(name !== undefined && name !== null && { name: String(name) }),
    ...(labels.length > 0 && { labels }),
  };
}

function recordAt(parent: Values, key: string): Values {
  return isRecord(parent[key]) ? parent[key] : {};
}
