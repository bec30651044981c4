import type { EtcdSubject } from '../../checks/etcd/subject.ts';
import type { CrossCheck, RuleInfo } from '../../checks/rule.ts';
import type { Diagnostic } from '../../formats/diagnostic.ts';
import type { Values } from '../../formats/path.ts';
import type { Steps } from '../../formats/steps.ts';
import type { Importer, Upgrader } from '../../importers/importer.ts';
import type { Renderer, Rendering } from '../../renderers/renderer.ts';
import type { Resource } from '../../schemas/resource.ts';
import type { Preset } from '../presets/preset.ts';

/** What the first screen knows of a kind. */
export interface KindCard {
  label: string;
  description: string;
  presets: readonly Preset[];
}

/** What the worker and the commands can do with one kind of resource. Its fields are in its `Definition`. */
export interface Kind<V = Values> {
  renderer: Renderer<V>;
  importer: Importer<V>;
  upgrader?: Upgrader<V>;
  adviser?: Adviser<V>;
}

export interface Adviser<V = Values> {
  rules: readonly RuleInfo[];
  advise(resource: Resource<V>, rendering: Rendering): Diagnostic[] | Steps<Diagnostic[]>;
  /** Rules that look at the project's other resources too. */
  crossChecks?: readonly CrossCheck[];
  /** What each machine has of etcd, for the checks between resources. */
  etcdOf?(resource: Resource<V>, rendering: Rendering): EtcdSubject[];
  /** Joins the tool's problems and the advice, where both can report one mistake. */
  join?(problems: readonly Diagnostic[], advice: readonly Diagnostic[]): Diagnostic[];
}
