import { under } from '../../formats/diagnostic.ts';
import { isSame } from '../../formats/path.ts';
import { fetchedAmong } from '../../formats/terraform/fetched-paths.ts';
import type { Template } from '../../schemas/coder-template/template.ts';
import type { Renderer } from '../renderer.ts';
import { writeReadme } from './readme.ts';
import { validate } from './validate.ts';
import { checkPattern } from './validate-patterns.ts';
import { writeTemplate } from './write.ts';

export const coderTemplateRenderer: Renderer<Template> = {
  write: ({ values, target }) => writeTemplate(values, target),
  derive({ name, values, target, parsed }, sources) {
    const ofRows = (values.parameters ?? []).flatMap((row, at) =>
      checkPattern(row).map((found) => under(['parameters', at], found)),
    );
    // The text's evaluated patterns include the rows' own.
    const ofText = validate(values, target, sources, fetchedAmong(parsed?.files)).filter(
      ({ path }) => !ofRows.some((found) => isSame(found.path, path)),
    );
    return {
      files: values.layout?.readme === false ? [] : [writeReadme(name, values)],
      diagnostics: [...ofRows, ...ofText],
    };
  },
};
