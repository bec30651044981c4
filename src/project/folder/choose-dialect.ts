import type { Dialect } from '../../schemas/user-data.ts';
import { homePathOf, type Project, Refusal, viewOf, withView } from '../project.ts';
import { discover, viewOfDiscovered } from './discover.ts';

/** Reads a folder's cloud-config as the user says. No file of it changes. */
export function chooseDialect(project: Project, id: number, dialect: Dialect): Project {
  const view = viewOf(project, id);
  const kind = dialect === 'coreos' ? 'cloud-config' : 'cloud-init';
  if (view.kind === kind) return withView(project, { ...view, dialect });
  const path = homePathOf(view);
  const { configs } = discover(project.files, new Set(dialect === 'coreos' ? [] : [path]));
  const config = configs.find((found) => found.path === path && found.resource.kind === kind);
  if (!config) throw new Refusal(`The text of ${path} doesn't allow that reading.`);
  return withView(project, { ...viewOfDiscovered(project.files, config, view), dialect });
}
