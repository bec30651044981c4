import { describe, expect, it } from 'vitest';
import { setIn } from '../../../formats/path.ts';
import {
  imported,
  problemsOf,
  resourceOf,
  sourcesOf,
} from '../../../importers/cloud-config/testing/resources.ts';
import { applyFix } from '../../../project/testing/edit.ts';
import type { CloudConfigValues } from '../../../schemas/cloud-config/resource.ts';

interface Cases {
  target?: string;
  /** Each with the field at fault and, where there is a fix, the value that the fix gives that field. */
  mistakes: [values: CloudConfigValues, field: (string | number)[], fixed?: unknown][];
  nearMisses: CloudConfigValues[];
}

/** Tries a rule on values typed into a cloud-config's form, and on the same config imported as text. */
export function describeRule(code: string, { target, mistakes, nearMisses }: Cases) {
  describe(code, () => {
    it.each(mistakes)('finds %j', (values, field, fixed) => {
      const typed = resourceOf(values, target);
      const [finding, ...others] = problemsOf(typed, code);
      expect(finding).toMatchObject({ severity: 'advice', path: field, line: expect.any(Number) });
      expect(others).toEqual([]);
      expect(Boolean(finding.fix?.edits)).toBe(fixed !== undefined);
      const read = imported(sourcesOf(typed));
      const withCloud = { ...read, values: { ...read.values, cloud: values.cloud } };
      const [inText] = problemsOf(withCloud, code);
      expect(inText).toMatchObject({ message: finding.message, line: finding.line });
      if (fixed === undefined) return;
      expect(applyFix(typed, finding.fix).values).toEqual(setIn(values, field, fixed));
      expect(problemsOf(applyFix(typed, finding.fix), code)).toEqual([]);
      expect(problemsOf(applyFix(withCloud, inText.fix), code)).toEqual([]);
    });

    it.each(nearMisses)('lets %j pass', (values) => {
      expect(problemsOf(resourceOf(values, target), code)).toEqual([]);
    });
  });
}
