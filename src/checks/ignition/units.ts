import { installSection, lacksInstall } from '../machine/install.ts';
import type { Rule } from '../rule.ts';
import { appendAt } from '../site.ts';
import { sectionOf } from './etcd-subject.ts';
import { itemsOf, merged } from './spot.ts';
import type { IgnitionSubject } from './subject.ts';

export const templateWithoutInstall: Rule<IgnitionSubject> = {
  code: 'template-without-install',
  effect: 'no-effect',
  summary: 'An instance such as `app@1.service` is enabled, but its template has no [Install] section.',
  fixes: 'Adds the section to the template.',
  check: ({ units }) =>
    [...units].flatMap(([name, layers]) => {
      const templateName = name.replace(/@.+\./, '@.');
      const template = templateName === name ? undefined : units.get(templateName);
      const enabled = [merged(layers, 'enabled'), merged(layers, 'enable')].find(({ flag }) => flag);
      if (!template || !enabled || merged(layers, 'contents').isSet) return [];
      const contents = merged(template, 'contents');
      const dropins = [...itemsOf(template, 'dropins'), ...itemsOf(layers, 'dropins')];
      const texts = [contents, ...dropins.map((dropin) => dropin.at('contents'))];
      if (!contents.text || !lacksInstall(texts.map(({ text = '' }) => text))) return [];
      const message = `${name} is enabled, but no [Install] section in ${templateName} says what wants it, so it never starts.`;
      const fix = appendAt(contents.site, 'Add an [Install] section', installSection(name));
      return [{ ...enabled.place, message, fix }];
    }),
};

const sectionUnits = { etcd: 'etcd-member.service', flannel: 'flanneld.service', docker: 'docker.service' };

export const unitBesideSection: Rule<IgnitionSubject> = {
  code: 'unit-beside-section',
  summary:
    'An `etcd`, `flannel` or `docker` section stands beside a unit of the name that it generates. The unit is then listed twice, which Flatcar can refuse when it converts the config to Ignition 3.',
  fixes: 'Offers the upgrade to Butane, which joins the two.',
  check: (subject) =>
    Object.entries(sectionUnits).flatMap(([key, name]) => {
      const section = sectionOf(subject, key)?.place;
      const unit = subject.units.get(name)?.[0].at('name').place;
      if (!section || !unit) return [];
      const where = `${section.file === unit.file ? 'line ' : `${section.file}:`}${section.line}`;
      const message = `The \`${key}\` section (${where}) makes ${name} too, so the unit is listed twice. Flatcar converts the config to Ignition 3, which refuses that, and the boot can stop. Keep one, or upgrade to join them.`;
      const fix = { title: 'Upgrade to Butane', upgrade: true } as const;
      return [{ ...unit, message, related: section.path && [section.path], fix }];
    }),
};
