import { addTo } from './groups.ts';

type Key<Item> = (item: Item, index: number) => string | undefined;

/** Finds each subject's counterpart, by one rule after another. Each rule sees only what is still unpaired. */
export class Pairing<Subject, Counterpart> {
  readonly pairs = new Map<Subject, Counterpart>();
  private readonly subjects: readonly Subject[];
  private readonly counterparts: readonly Counterpart[];
  private readonly taken = new Set<Counterpart>();

  constructor(subjects: readonly Subject[], counterparts: readonly Counterpart[]) {
    this.subjects = subjects;
    this.counterparts = counterparts;
  }

  get unpaired(): Subject[] {
    return this.subjects.filter((subject) => !this.pairs.has(subject));
  }

  get spare(): Counterpart[] {
    return this.counterparts.filter((counterpart) => !this.taken.has(counterpart));
  }

  /** Pairs those with equal keys, in order. */
  byKey(subjectKey: Key<Subject>, counterpartKey: Key<Counterpart>): this {
    if (this.pairs.size === Math.min(this.subjects.length, this.counterparts.length)) return this;
    const waiting = new Map<string | undefined, Counterpart[]>();
    this.counterparts.forEach((counterpart, index) => {
      const key = this.taken.has(counterpart) ? undefined : counterpartKey(counterpart, index);
      if (key !== undefined) addTo(waiting, key, counterpart);
    });
    this.subjects.forEach((subject, index) => {
      const counterpart = this.pairs.has(subject)
        ? undefined
        : waiting.get(subjectKey(subject, index))?.shift();
      if (counterpart !== undefined) this.pair(subject, counterpart);
    });
    return this;
  }

  /** Pairs the most alike first, and never those that score 0. Past `maxComparisons` it pairs none, to stay quick. */
  byScore(scoreOf: (subject: Subject, counterpart: Counterpart) => number, maxComparisons = 100_000): this {
    const { unpaired, spare } = this;
    if (unpaired.length * spare.length > maxComparisons) return this;
    const scored = unpaired
      .flatMap((subject) =>
        spare.map((counterpart) => ({ subject, counterpart, score: scoreOf(subject, counterpart) })),
      )
      .filter(({ score }) => score > 0)
      .sort((a, b) => b.score - a.score);
    for (const { subject, counterpart } of scored) this.pair(subject, counterpart);
    return this;
  }

  /** Pairs those with equal keys that follow the same pair: one took the other's place. */
  byPlace(subjectKey: Key<Subject>, counterpartKey: Key<Counterpart>): this {
    const indexes = new Map<Counterpart | undefined, number>(
      this.counterparts.map((item, index) => [item, index]),
    );
    const placed = <Item>(
      items: readonly Item[],
      keyOf: Key<Item>,
      pairIndex: (item: Item) => number | undefined,
    ): Key<Item> => {
      let place = -1;
      const places = items.map((item) => {
        place = pairIndex(item) ?? place;
        return place;
      });
      return (item, index) => {
        const key = keyOf(item, index);
        return key === undefined ? undefined : `${places[index]} ${key}`;
      };
    };
    return this.byKey(
      placed(this.subjects, subjectKey, (subject) => indexes.get(this.pairs.get(subject))),
      placed(this.counterparts, counterpartKey, (item) =>
        this.taken.has(item) ? indexes.get(item) : undefined,
      ),
    );
  }

  /** Pairs two, unless either has a partner already. Returns whether it did. */
  pair(subject: Subject, counterpart: Counterpart): boolean {
    if (this.pairs.has(subject) || this.taken.has(counterpart)) return false;
    this.pairs.set(subject, counterpart);
    this.taken.add(counterpart);
    return true;
  }
}
