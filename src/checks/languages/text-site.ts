import type { Diagnostic, Fix } from '../../formats/diagnostic.ts';
import { lineEnd, lineStart } from '../../formats/lines.ts';
import type { Range } from '../../formats/spans.ts';
import { overlaps, positionsIn } from '../../formats/spans.ts';
import { spliced } from '../../formats/splice.ts';
import { offsetsInScalar } from '../../formats/yaml/scalar-offsets.ts';
import type { TextFix } from '../../machine/languages/language.ts';
import type { WrittenText } from '../../schemas/machine.ts';
import type { Site } from '../site.ts';

/** Where the text of a file or a unit was written. Its ranges and fixes are in that text's own offsets. */
export interface TextSite {
  /** A finding about some characters, at their line in the source and in the form's editor. */
  finding(range: Range, message: string, fix?: TextFix): Omit<Diagnostic, 'severity' | 'code'>;
  /** A template value goes into the range, so what stands there now is only a sample. */
  isSample(range: Range): boolean;
}

/** Text that is a scalar of some YAML. */
export function scalarSite(siteOf: () => Site, { yaml, node, insertions, placeAt }: WrittenText): TextSite {
  let offsetOf: ((index: number) => number) | undefined;
  const inYaml = ({ from, to }: Range): Range => {
    offsetOf ??= offsetsInScalar(yaml, node);
    return { from: offsetOf(from), to: offsetOf(Math.max(to - 1, from)) + 1 };
  };
  const inside = insertions.filter((insertion) => insertion.from <= node.to && insertion.to >= node.from);
  return {
    finding(range, message, fix) {
      const { place, field } = siteOf();
      const { file, line, column } = placeAt(inYaml(range).from);
      return { path: place.path, file, line, column, message, ...inField(field, node.text, range, fix) };
    },
    // An empty value has no characters, and still counts where it touches the range.
    isSample: (range) =>
      inside.some(({ from, to }) =>
        overlaps(from < to ? { from, to } : { from: from - 1, to: to + 1 }, inYaml(range)),
      ),
  };
}

/** Text that is a whole file of the project. */
export function fileSite(file: string, field: NonNullable<Site['field']>, text: string): TextSite {
  return {
    finding: (range, message, fix) => ({
      path: field.path,
      file,
      ...positionsIn(text)(range.from),
      message,
      ...inField(field, text, range, fix),
    }),
    isSample: () => false,
  };
}

/** Text that is encoded or joined from pieces. It has no line to point at, so the message gives one. */
export function encodedSite(siteOf: () => Site, text: string, isSample: boolean): TextSite {
  return {
    finding: ({ from }, message) => ({
      ...siteOf().place,
      message: `In line ${positionsIn(text)(from).line} of the file: ${message}`,
    }),
    isSample: () => isSample,
  };
}

function inField(
  field: Site['field'],
  text: string,
  range: Range,
  fix?: TextFix,
): Pick<Diagnostic, 'inField' | 'fix'> {
  const held = field?.value;
  if (!field || typeof held !== 'string') return {};
  const positionAt = positionsIn(held);
  const found = carried(range, text, held);
  const splices = fix?.splices.map((splice) => carried(splice, text, held));
  const edited: Fix | undefined =
    fix && splices?.every((splice) => splice !== undefined)
      ? {
          title: fix.title,
          edits: [{ path: field.path, value: spliced(held, splices) }],
          ...(fix.guess && { guess: true }),
        }
      : undefined;
  return { inField: found && { from: positionAt(found.from), to: positionAt(found.to) }, fix: edited };
}

/** The same characters in the template that gave a text, if the template has their line just once. */
function carried<Part extends Range>(part: Part, text: string, template: string): Part | undefined {
  if (template === text) return part;
  const start = lineStart(text, part.from);
  const whole = `\n${text.slice(start, lineEnd(text, Math.max(part.to - 1, part.from)) + 1)}`;
  // The rest of the line may hold a template value.
  for (const context of [whole, `\n${text.slice(start, part.to)}`]) {
    const at = `\n${template}`.indexOf(context);
    if (at >= 0 && context.length > 1 && at === `\n${template}`.lastIndexOf(context)) {
      return { ...part, from: part.from + at - start, to: part.to + at - start };
    }
  }
  return undefined;
}
