import { diffLines } from 'diff';
import { importFiles } from '../../project/import.ts';
import { renderResource } from '../../project/render.ts';
import { editValues, projectWith, resourceIn } from '../../project/testing/edit.ts';
import { fit } from '../../schemas/fit.ts';
import { Config } from '../core/config.ts';
import { addition, edited, formOf, removal, settingEdit, summariesOf } from '../core/edit.ts';
import { tasksFor } from '../tasks.ts';

/** A config that is edited through its tasks, by way of its text, as the page does. */
export class Workbench {
  resource;

  constructor(text: string, others: Record<string, string> = {}) {
    const files = Object.entries({
      [text.startsWith('#cloud-config') ? 'user-data' : 'config.bu']: text,
      ...others,
    }).map(([path, text]) => ({
      path,
      bytes: new TextEncoder().encode(text),
    }));
    this.resource = resourceIn(projectWith(importFiles(files).imported[0].resource));
  }

  static empty(system: 'fcos' | 'flatcar') {
    return new Workbench(`variant: ${system}\nversion: ${system === 'fcos' ? '1.6.0' : '1.1.0'}\n`);
  }

  task(id: string) {
    return tasksFor(new Config(this.resource).system).find((task) => task.id === id);
  }

  lines(id: string) {
    return summariesOf(new Config(this.resource), this.task(id)).map(
      ({ title, facts }) => `${title}: ${facts}`,
    );
  }

  values(id: string, index = 0) {
    return formOf(this.resource, { task: this.task(id), index }).values;
  }

  errors(id: string, index = 0) {
    const { root, values } = formOf(this.resource, { task: this.task(id), index });
    return fit(root, values, 'butane').diagnostics.map(({ path }) => path.join('.'));
  }

  apply(operations) {
    this.resource = editValues(this.resource, operations);
    return this;
  }

  change(change: (config: Config) => void) {
    return this.apply(edited(this.resource, change));
  }

  add(id: string, label: string) {
    return this.apply(addition(this.resource, this.task(id), label));
  }

  remove(id: string, index = 0) {
    return this.apply(removal(this.resource, { task: this.task(id), index }));
  }

  set(id: string, values: object, index = 0) {
    for (const [key, value] of Object.entries(values)) {
      if (!(key in this.values(id, index))) throw new Error(`The form has no ${key}.`);
      this.apply(settingEdit(this.resource, { task: this.task(id), index }, key, value));
    }
    return this;
  }

  get rendering() {
    return renderResource(this.resource);
  }

  get problems() {
    return this.rendering.diagnostics.filter(({ code }) => code !== 'no-login').map(({ message }) => message);
  }

  source(path = this.resource.kind === 'cloud-init' ? 'user-data' : 'config.bu'): string {
    return this.rendering.files.find((file) => file.path === path).text;
  }

  /** The text at the path on the machine that ends so. */
  file(end: string): string | undefined {
    const config = new Config({ ...this.resource, values: { ...this.resource.values, template: undefined } });
    const part = [...config.parts.values()].find(({ path }) => path.endsWith(end));
    return part && config.text(part.textAt);
  }
}

/** A config with these files, each as a path and its text. */
export function withFiles(system: 'fcos' | 'flatcar', files: Record<string, string>) {
  const rows = Object.entries(files).map(
    ([path, text]) =>
      `    - path: ${path}\n      contents:\n        inline: |\n${text.replace(/^(?=.)/gm, ' '.repeat(10))}`,
  );
  return new Workbench(`${Workbench.empty(system).source()}storage:\n  files:\n${rows.join('')}`);
}

/** The lines of the Butane text that an edit takes out and puts in. */
export function changesOf(bench: Workbench, edit: () => unknown, path?: string): string[] {
  const before = bench.source(path);
  edit();
  return diffLines(before, bench.source(path)).flatMap(({ added, removed, value }) =>
    added || removed
      ? value
          .trimEnd()
          .split('\n')
          .map((line) => `${added ? '+' : '-'} ${line.trim()}`)
      : [],
  );
}
