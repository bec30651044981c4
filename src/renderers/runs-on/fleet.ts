import type { Expression } from '../../formats/expression.ts';
import type { HclValue } from '../../formats/hcl/tree.ts';
import type { RunsOnValues, System } from '../../schemas/runs-on.ts';
import type { TemplateValues } from '../../schemas/templating/template.ts';
import { type Node, nodesOf } from '../templating/nodes.ts';

export const cloudFileName = 'runs-on.tf';

export function isRunsOnFile(path: string): boolean {
  return /\.runs-on\.yaml$|(^|\/)runs-on\.tf$/.test(path);
}

/** What a kind knows of the machines that one resource boots. */
interface FleetFiles<S extends System> {
  system: S;
  runsOn: RunsOnValues;
  /** For Terraform's blocks. */
  label: string;
  /** Starts the names of its scripts, so that two configs can share a folder. */
  prefix: string;
  /** The source that holds the choice of a platform with a script. */
  settingsFile: string;
  /** The source that holds a cloud's code. */
  cloudFile: string;
  /** The Terraform settings have a bare EC2 instance. */
  hasInstance: boolean;
  /** The block or local that gives the user data. Without one, a cloud's code reads the exported files. */
  code?: { address: string; userData: string };
  /** The exported file that has a machine's user data. */
  configOf(node: string | undefined): string;
  networkOf?(node: string | undefined): string;
  /** How the code names a path in the resource's folder; `rest` follows it. */
  pathOf(path: string, ...rest: (string | Expression)[]): HclValue;
}

export interface Member {
  name: string;
  /** The file that has its user data. */
  config: string;
  node?: Node;
}

export interface Fleet<S extends System = System> extends FleetFiles<S> {
  /** For a machine that is no node, and for what nodes share. Every platform takes it. */
  name: string;
  hasNodes: boolean;
  members: Member[];
}

export function fleetOf<S extends System>(
  files: FleetFiles<S>,
  template: TemplateValues | undefined,
): Fleet<S> {
  const words = files.label.toLowerCase().match(/[a-z][a-z\d]*|(?<=[a-z].*)[a-z\d]+/g);
  const name = (words ?? ['machine']).join('-');
  const nodes = nodesOf(template);
  const members = (nodes.length > 0 ? nodes : [undefined]).map((node) => ({
    name: node?.name ?? name,
    config: files.configOf(node?.name),
    node,
  }));
  return { ...files, name, hasNodes: nodes.length > 0, members };
}
