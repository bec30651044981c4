import type { Path } from '../../../formats/path.ts';
import type { SourcePlace } from '../report.ts';

/** An integer that a `number` can't hold exactly is a `bigint`. Bytes come from `!!binary`. */
export type Leaf = string | number | bigint | boolean | Uint8Array;

/** A value that knows where it came from, as does each value inside it. */
export class Traced {
  readonly value: Leaf | Traced[] | Map<string, Traced>;
  readonly origin: SourcePlace;

  constructor(value: Traced['value'], origin: SourcePlace) {
    this.value = value;
    this.origin = origin;
  }

  get items(): Traced[] {
    return Array.isArray(this.value) ? this.value : [];
  }

  get members(): ReadonlyMap<string, Traced> {
    return this.value instanceof Map ? this.value : noMembers;
  }

  get text(): string {
    if (this.value instanceof Uint8Array) return utf8.decode(this.value);
    return typeof this.value === 'string' ? this.value : '';
  }

  at(...steps: Path): Traced | undefined {
    let node: Traced | undefined = this;
    for (const step of steps) node = typeof step === 'number' ? node?.items[step] : node?.members.get(step);
    return node;
  }

  /** The items of the list that some steps lead to; none where it is missing. */
  listAt(...steps: Path): Traced[] {
    return this.at(...steps)?.items ?? [];
  }

  /** The text that some steps lead to; empty where it is missing. */
  textAt(...steps: Path): string {
    return this.at(...steps)?.text ?? '';
  }

  /** The deepest value along a path, and the steps that were left. */
  nearest(path: Path): { node: Traced; rest: Path } {
    let node: Traced = this;
    for (const [depth, step] of path.entries()) {
      const next = node.at(step);
      if (!next) return { node, rest: path.slice(depth) };
      node = next;
    }
    return { node, rest: [] };
  }

  /** Data made from this value. Traced values inside the data keep their own origins. */
  derive(data: unknown): Traced {
    if (data instanceof Traced) return data;
    if (typeof data !== 'object' || data === null) return new Traced(data as Leaf, this.origin);
    if (data instanceof Uint8Array) return new Traced(data, this.origin);
    if (Array.isArray(data)) {
      const items = data.map((item) => this.derive(item));
      return new Traced(items, this.origin);
    }
    const members = Object.entries(data).filter(([, member]) => member !== undefined);
    return new Traced(new Map(members.map(([key, member]) => [key, this.derive(member)])), this.origin);
  }

  /** A copy with some members set. */
  with(changes: Record<string, unknown>): Traced {
    return this.derive({ ...Object.fromEntries(this.members), ...changes });
  }

  plain(): unknown {
    const { value } = this;
    if (Array.isArray(value)) return value.map((item) => item.plain());
    if (!(value instanceof Map)) return value instanceof Uint8Array ? this.text : value;
    return Object.fromEntries(Array.from(value, ([key, member]) => [key, member.plain()]));
  }
}

const noMembers = new Map<string, Traced>();
const utf8 = new TextDecoder('utf-8', { ignoreBOM: true });
