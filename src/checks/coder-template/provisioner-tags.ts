import type { Diagnostic } from '../../formats/diagnostic.ts';
import { getIn, isRecord } from '../../formats/path.ts';
import { coder2, literalOf, setTo } from '../../schemas/coder-template/common.ts';
import type { Resource } from '../../schemas/resource.ts';
import type { RuleInfo } from '../rule.ts';

export const unmatchedTags: RuleInfo = {
  code: 'no-matching-provisioner',
  summary: "No provisioner in the project has all of a template's tags, so its builds wait for ever.",
  fixes: "Takes the provisioner's tags, where the project has only one.",
};

/** A tag's value is `undefined` where only Terraform can tell. */
type Tags = Map<string, string | undefined>;

/**
 * Findings by resource name. An untagged template is left alone: the Coder server's built-in
 * provisioners take it. So is a project with no provisioner, whose provisioners are elsewhere.
 */
export function checkProvisionerTags(resources: readonly Resource[]): Map<string, Diagnostic[]> {
  const provisioners = resources.filter(({ kind }) => kind === 'coder-provisioner');
  const findings = new Map<string, Diagnostic[]>();
  for (const { kind, name, target, values } of resources) {
    if (kind !== 'coder-template' || target !== coder2 || provisioners.length === 0) continue;
    const wanted = tagsIn(values.workspace_tags);
    const gaps = provisioners.map((provisioner) => ({
      provisioner,
      missing: missingTags(wanted, tagsIn(tagRowsOf(provisioner))),
    }));
    const [nearest] = gaps.toSorted((a, b) => a.missing.length - b.missing.length);
    if (!nearest || nearest.missing.length === 0) continue;
    const rows = tagRowsOf(nearest.provisioner);
    const path = ['workspace_tags'];
    findings.set(name, [
      {
        severity: 'advice',
        code: unmatchedTags.code,
        message: `No provisioner in this project has all of these tags, so builds will wait for one. The nearest, ${nearest.provisioner.name}, lacks ${nearest.missing.join(', ')}.`,
        path,
        ...(provisioners.length === 1 &&
          rows.length > 0 && { fix: setTo(`Take the tags of ${nearest.provisioner.name}`, path, rows) }),
      },
    ]);
  }
  return findings;
}

/** An untagged template may as well go to the server's built-in provisioners. */
export function isSelectedBy(template: Resource, provisioner: Resource): boolean {
  const wanted = tagsIn(template.values.workspace_tags);
  return wanted.size > 0 && missingTags(wanted, tagsIn(tagRowsOf(provisioner))).length === 0;
}

/** A provisioner's tags, as rows for a template's `workspace_tags`. */
export function tagRowsOf({ values }: Resource): { key: string; value: string }[] {
  return [...tagsIn(getIn(values, ['spec', 'tags']))].map(([key, value = '']) => ({ key, value }));
}

function tagsIn(rows: unknown): Tags {
  const named = Array.isArray(rows) ? rows.filter((row) => isRecord(row) && typeof row.key === 'string') : [];
  return new Map(named.map(({ key, value = '' }) => [key, literalOf(value)]));
}

/** A provisioner takes a build whose tags are among its own. Coder sets `owner` itself, and defaults `scope`. */
function missingTags(wanted: Tags, offered: Tags): string[] {
  const scopeOf = (tags: Tags): string => (tags.get('scope') === 'user' ? 'user' : 'organization');
  const own = [...wanted].filter(([key]) => key !== 'scope' && key !== 'owner');
  const missing = own
    .filter(([key, value]) => !offered.has(key) || (value !== undefined && offered.get(key) !== value))
    .map(([key, value]) => (value === undefined ? key : `${key}=${value}`));
  const isTagged = own.length > 0 || scopeOf(wanted) === 'user';
  return isTagged && scopeOf(wanted) !== scopeOf(offered)
    ? [...missing, `scope=${scopeOf(wanted)}`]
    : missing;
}
