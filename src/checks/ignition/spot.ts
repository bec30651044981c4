import { hasTemplateSyntax, isExpression } from '../../formats/expression.ts';
import { groupBy } from '../../formats/groups.ts';
import { getIn, type Path, type Values } from '../../formats/path.ts';
import { positionsIn } from '../../formats/spans.ts';
import type { Insertion } from '../../formats/template/types.ts';
import { effectiveEntries, type MapEntry, placeOf, type YamlNode } from '../../formats/yaml/nodes.ts';
import { isNull, toBool, toInt } from '../../formats/yaml/scalars.ts';
import type { ConfigText } from '../../schemas/ignition/reading.ts';
import type { Site } from '../site.ts';

/** A config, with what all its spots share. */
export class WrittenConfig {
  readonly root: Spot;
  readonly library: 'v1' | 'v3';
  private positionAt?: ReturnType<typeof positionsIn>;

  constructor(
    readonly reading: ConfigText,
    readonly values: Values,
    /** The template variables whose values are the machine's own, and no samples. */
    private readonly settled: ReadonlySet<string> = new Set(),
  ) {
    this.library = reading.dialect === 'butane' ? 'v3' : 'v1';
    this.root = new Spot(this, [], reading.root);
  }

  /** The template values that only stand in for what the machine will get. */
  get guesses(): Insertion[] {
    return this.reading.insertions.filter(({ expression }) => !this.settled.has(expression));
  }

  /** The place of an offset in the source. */
  placeAt(offset: number, path: Path): Site['place'] {
    this.positionAt ??= positionsIn(this.reading.source);
    return { path, file: this.reading.file, ...this.positionAt(offset) };
  }
}

/** A key or a list item of a config, whether or not it is set. */
export class Spot {
  constructor(
    readonly config: WrittenConfig,
    readonly path: Path,
    readonly node: YamlNode | undefined,
    readonly parent?: Spot,
    readonly entry?: MapEntry,
  ) {}

  at(...steps: Path): Spot {
    return steps.reduce<Spot>((spot, step) => spot.child(step), this);
  }

  get items(): Spot[] {
    return this.node?.type === 'list' ? this.node.items.map((_, index) => this.child(index)) : [];
  }

  get isSet(): boolean {
    return this.node !== undefined && !isNull(this.node);
  }

  get text(): string | undefined {
    return this.node?.type === 'scalar' && this.isSet ? this.node.text : undefined;
  }

  get flag(): boolean | undefined {
    return this.node?.type === 'scalar' ? toBool(this.node, this.config.library) : undefined;
  }

  get integer(): number | undefined {
    const whole = this.node?.type === 'scalar' ? toInt(this.node, this.config.library) : undefined;
    return whole === undefined ? undefined : Number(whole);
  }

  /** No template value goes into it. */
  get isLiteral(): boolean {
    const { isTemplate, source, text, sourceOffset } = this.config.reading;
    if (!this.node || !isTemplate) return true;
    const written = text.slice(this.node.from, this.node.to);
    return !hasTemplateSyntax(written) && source.startsWith(written, sourceOffset(this.node.from));
  }

  /** Its YAML up to the first template value that only Terraform knows. Unset where there is none. */
  get beforeGuess(): string | undefined {
    const { node, config } = this;
    const { isTemplate, text, source } = config.reading;
    if (!node || !isTemplate) return undefined;
    const yaml = text.slice(node.from, node.to);
    if (text === source) return hasTemplateSyntax(yaml) ? yaml.split(/[$%]\{/)[0] : undefined;
    const guess = config.guesses.find(({ from, to }) => from <= node.to && to >= node.from);
    return guess && text.slice(node.from, guess.from);
  }

  get isGuess(): boolean {
    return this.beforeGuess !== undefined;
  }

  get place(): Site['place'] {
    const { sourceOffset, fieldOf } = this.config.reading;
    return this.config.placeAt(sourceOffset(this.offset), fieldOf(this.path));
  }

  /** In a config that is held as text, the field leads on into the text, for `withTextEdits` to follow. */
  get site(): Site {
    const { place } = this;
    const { field, heldAs } = this.config.reading;
    const path = [...field, ...this.path];
    if (heldAs !== 'form') return { place, field: { path, value: this.text } };
    const value = getIn(this.config.values, path);
    const isInForm = place.path?.length === path.length && (value !== undefined || !this.isSet);
    return isInForm && !isExpression(value) ? { place, field: { path, value } } : { place };
  }

  private get offset(): number {
    const { node, entry, parent } = this;
    if (!node) return parent?.offset ?? 0;
    return placeOf(entry && node.type !== 'scalar' ? entry.keyNode : node).from;
  }

  private child(step: string | number): Spot {
    const { config, node } = this;
    const entries = node?.type === 'map' ? effectiveEntries(node, config.library) : [];
    const entry = entries.find(({ key }) => key === step);
    const item = node?.type === 'list' && typeof step === 'number' ? node.items[step] : undefined;
    return new Spot(config, [...this.path, step], entry?.value ?? item, this, entry);
  }
}

/** The entries that the configs have for one path or name, in order. */
export type Layers = [Spot, ...Spot[]];

export function layersBy(spots: readonly Spot[], identify: (spot: Spot) => string): Map<string, Layers> {
  return groupBy(spots, identify) as Map<string, Layers>;
}

/** A key as it is after merging: from the last entry that sets it, or else unset in the last entry. */
export function merged(layers: Layers, ...steps: Path): Spot {
  const spots = layers.map((spot) => spot.at(...steps));
  return spots.findLast(({ isSet }) => isSet) ?? (spots.at(-1) as Spot);
}

/** A list as it is after merging. */
export function itemsOf(layers: Layers, key: string): Spot[] {
  return layers.flatMap((layer) => layer.at(key).items);
}

/** What a file is filled from, in either dialect. Unset for one that is only appended to. */
export function contentsOf(file: Spot): Spot | undefined {
  if (file.at('append').flag) return undefined;
  const sources = [['inline'], ['local'], ['source'], ['remote', 'url']];
  return sources.map((steps) => file.at('contents', ...steps)).find(({ isSet }) => isSet);
}
