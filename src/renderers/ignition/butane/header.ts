import { effectiveEntries, nodeAt, placeOf, type YamlNode } from '../../../formats/yaml/nodes.ts';
import { readYaml } from '../../../formats/yaml/read.ts';
import { isNull } from '../../../formats/yaml/scalars.ts';
import { isButaneTarget, type Spec, specs, specsOn } from '../../../schemas/ignition/butane/specs.ts';
import { variantIds, variantNamed } from '../../../schemas/ignition/butane/variants.ts';
import type { DiagnosticLog } from '../report.ts';

/** Sections that only a Container Linux Config has. */
const clcSections = ['etcd', 'flannel', 'docker', 'locksmith', 'update', 'networkd'];
const sharedSections = ['ignition', 'storage', 'systemd', 'passwd'];

/** The spec that a config's `variant` and `version` name, if the target reads it. */
export function specOf(
  root: YamlNode | undefined,
  file: string,
  target: string,
  log: DiagnosticLog,
): Spec | undefined {
  const refuse = (
    key: string,
    code: string,
    message: string,
    fix?: { title: string; target: string },
  ): undefined => {
    const node = nodeAt(root, key) ?? root;
    log.add('error', { file, path: [key], offset: node ? placeOf(node).from : 0 }, code, message, { fix });
  };
  const variant = scalarAt(root, 'variant');
  const written = scalarAt(root, 'version');
  const available = specsOn(target);

  if (!variant) {
    const other = otherDialect(root);
    if (other && isButaneTarget(target)) return refuse('variant', 'wrong-dialect', other.message, other.fix);
    return refuse(
      'variant',
      'no-variant',
      'Start the config with `variant: flatcar` or `variant: fcos`, and a `version`.',
    );
  }
  if (!variantNamed(variant)) {
    const hint = variant === 'rhcos' ? 'It was replaced by openshift.' : `Choose ${variantIds.join(', ')}.`;
    return refuse('variant', 'unsupported-variant', `Butane has no variant "${variant}". ${hint}`);
  }

  const version = normalVersion(written);
  const spec = specs.find((candidate) => candidate.variant === variant && candidate.version === version);
  if (spec && available.includes(spec)) return spec;
  const offered = versionRange(available, variant);
  if (spec) {
    const next = specsOn('ct-0.14').includes(spec) ? 'ct-0.14' : 'butane';
    const reads = offered ? `reads only ${offered}` : "doesn't read that variant";
    const message = `This is Butane for ${variant} ${version}, but ${target} ${reads}. Use the target ${next}.`;
    const code = isButaneTarget(target) ? 'unsupported-version' : 'wrong-dialect';
    return refuse(offered ? 'version' : 'variant', code, message, {
      title: `Switch to ${next}`,
      target: next,
    });
  }
  const range = offered || versionRange(specs, variant);
  if (version)
    return refuse('version', 'unsupported-version', `Kindling reads ${variant} ${range}, not ${version}.`);
  const problem = written ? `"${written}" isn't a version in three parts.` : 'The config has no `version`.';
  return refuse('version', 'invalid-version', `${problem} For ${variant}, choose from ${range}.`);
}

export function namesVariant(text: string): boolean {
  return text.includes('variant') && scalarAt(readYaml(text).root, 'variant') !== '';
}

const semver = /^(\d+)\.(\d+)\.(\d+)(?:-([\da-z-]+(?:\.[\da-z-]+)*)?)?(?:\+([\da-z-]+(?:\.[\da-z-]+)*)?)?$/i;

/** A semantic version as Go would print it again, which drops leading zeros. */
export function normalVersion(text: string): string | undefined {
  const [whole, major, minor, patch, preRelease, build] = semver.exec(text) ?? [];
  if (whole === undefined) return undefined;
  return (
    [major, minor, patch].map(Number).join('.') +
    (preRelease ? `-${preRelease}` : '') +
    (build ? `+${build}` : '')
  );
}

function scalarAt(root: YamlNode | undefined, key: string): string {
  const node = nodeAt(root, key);
  return node?.type === 'scalar' && !isNull(node) ? node.text : '';
}

function versionRange(available: readonly Spec[], variant: string): string {
  const versions = available.filter((spec) => spec.variant === variant).map(({ version }) => version);
  return [...new Set([versions[0], versions.at(-1)])].join(' to ');
}

/** What a config with no variant is, where it can be told. */
function otherDialect(
  root: YamlNode | undefined,
): { message: string; fix?: { title: string; target: string } } | undefined {
  const keys = root?.type === 'map' ? effectiveEntries(root).map(({ key }) => key) : [];
  const hasAny = (sections: string[]): boolean => keys.some((key) => sections.includes(key));
  if (nodeAt(root, 'ignition', 'version')) {
    return { message: 'This is Ignition JSON, which is what Butane writes. Give the Butane YAML instead.' };
  }
  if (hasAny(['coreos', 'write_files', 'ssh_authorized_keys'])) {
    return { message: 'This is a cloud-config, not Butane. Import it as a cloud-config resource.' };
  }
  if (keys.includes('version') || !hasAny([...clcSections, ...sharedSections])) return undefined;
  return {
    message:
      'With no `variant`, this is a Container Linux Config, which the targets ct-0.11, ct-0.3 and ct-0.2 read. ' +
      'If it is meant as Butane, start it with `variant` and `version`.',
    fix: { title: 'Switch to provider 0.11', target: 'ct-0.11' },
  };
}
