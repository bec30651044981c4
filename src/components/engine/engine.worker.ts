import { expose } from 'comlink';
import { toBytes } from '../../formats/bytes.ts';
import type { Diagnostic } from '../../formats/diagnostic.ts';
import type { Path } from '../../formats/path.ts';
import { type Span, spanAt, spansOf } from '../../formats/spans.ts';
import { nameForText } from '../../importers/identify.ts';
import type { RawFile } from '../../importers/import-limits.ts';
import { complete } from '../../project/complete.ts';
import { checkAcross, type Rendered } from '../../project/cross-checks.ts';
import { applyFix, editSource } from '../../project/edit-source.ts';
import { type ImportResult, importFiles } from '../../project/import.ts';
import { renderResource } from '../../project/render.ts';
import { upgradeResource } from '../../project/upgrade.ts';
import type { Rendering } from '../../renderers/renderer.ts';
import type { KindId, Resource } from '../../schemas/resource.ts';

/** Spans stay here and are asked for one by one, since copying them all would cost more than rendering. */
const held = new Map<number, Rendered>();

function spansIn(id: number, path: string): Span[] {
  return held.get(id)?.rendering.files.find((file) => file.path === path)?.spans ?? [];
}

function withoutSpans(rendering: Rendering): Rendering {
  return { ...rendering, files: rendering.files.map((file) => ({ ...file, spans: [] })) };
}

const engine = {
  /** Renders an open resource, and holds on to it for the questions below. */
  render(id: number, resource: Resource): Rendering {
    const rendering = renderResource(resource);
    held.set(id, { resource, rendering });
    return withoutSpans(rendering);
  },
  /** The problems between the resources that are still open, by id. It lets go of the others. */
  checkAcross(ids: number[]): Map<number, Diagnostic[]> {
    for (const id of held.keys()) if (!ids.includes(id)) held.delete(id);
    const findings = checkAcross([...held.values()]);
    return new Map([...held.keys()].map((id, at) => [id, findings[at] ?? []]));
  },
  /** A field that has no lines of its own, such as an unset one, has those of the row that it is in. */
  spansOf(id: number, file: string, field: Path): Span[] {
    const own = spansOf(spansIn(id, file), field);
    const row = field.slice(0, field.findLastIndex((step) => typeof step === 'number') + 1);
    return own.length > 0 || row.length === 0 ? own : spansOf(spansIn(id, file), row);
  },
  fieldAt: (id: number, file: string, offset: number): Path | undefined =>
    spanAt(spansIn(id, file), offset)?.path,
  /** The source files that a field wrote to. */
  filesOf: (id: number, field: Path): string[] =>
    (held.get(id)?.rendering.files ?? [])
      .filter((file) => file.role === 'source' && spansOf(file.spans, field).length > 0)
      .map(({ path }) => path),

  /** Renders a resource that isn't open, such as a baseline or an upgrade on offer. */
  preview: (resource: Resource): Rendering => withoutSpans(renderResource(resource)),
  importFiles: (input: RawFile[] | string, takenNames: string[]): ImportResult =>
    importFiles(
      typeof input === 'string' ? [{ path: nameForText(input), bytes: toBytes(input) }] : input,
      takenNames,
    ),
  canUpgrade: (kind: KindId, target: string): boolean =>
    upgradeResource({ kind, name: kind, target, values: {} }) !== undefined,
  upgradeResource,
  complete,
  editSource,
  applyFix,
};

export type Engine = typeof engine;

expose(engine);
