import { installSection, isInstalled } from '../../../checks/machine/install.ts';
import { hasTemplateSyntax } from '../../../formats/expression.ts';
import { parseUnit } from '../../../formats/systemd-unit.ts';
import { type CloudUnit, isNetworkUnit, isStartCommand } from '../../../schemas/cloud-config/lists.ts';
import { addressVariable } from '../../../schemas/cloud-config/platforms.ts';
import { rowsOf } from '../../../schemas/cloud-config/resource.ts';
import { settingText } from '../../../schemas/cloud-config/settings.ts';
import type { ClcFile } from '../../../schemas/ignition/clc/files.ts';
import type { ClcDropin, ClcUnit } from '../../../schemas/ignition/clc/units.ts';
import type { Context } from '../../ignition/upgrade/context.ts';
import { type Addresses, metadataDropin, replaceAddresses } from './addresses.ts';

const unitFolder = '/etc/systemd/system';
/** In a template, a name can also end in `${…}`. */
const unitType = /\.(service|socket|device|mount|automount|swap|target|path|timer|slice|scope)$|\}$/;

export function isStarted({ command, enable, mask }: CloudUnit): boolean {
  return !mask && (enable === true || isStartCommand(command));
}

/** Sorts a cloud-config's units into what a Container Linux Config has for them. */
export class UnitUpgrade {
  readonly systemd: ClcUnit[] = [];
  readonly networkd: ClcUnit[] = [];
  /** Units and drop-ins that systemd reads but Ignition's stricter parser would refuse. */
  readonly files: ClcFile[] = [];
  private readonly hasOwnEtcd2: boolean;

  constructor(
    units: CloudUnit[],
    private readonly addresses: Addresses,
    private readonly context: Context,
  ) {
    this.hasOwnEtcd2 = units.some(({ name, content }) => name === 'etcd2.service' && content);
    for (const unit of units) this.add(unit);
  }

  private add(unit: CloudUnit): void {
    const written = settingText(unit.name ?? '');
    const why = whyDropped(written, unit);
    if (why) {
      this.context.dropped(`Unit ${written || 'without a name'}`, why);
      return;
    }
    const name = this.forFlatcar(written);
    if (unit.runtime)
      this.context.changed(`Unit ${name}`, 'It is now written to /etc, since Ignition runs only once.');
    const dropins = this.dropinsOf(name, unit);
    const own = this.withAddresses(name, name, unit.content);
    const texts = [own, ...dropins];
    if (texts.some(({ usesMetadata }) => usesMetadata)) dropins.unshift(metadataDropin);
    if (isNetworkUnit(name)) {
      this.networkd.push({
        name,
        contents: own.contents,
        dropins: dropins.map(({ name, contents }) => ({ name, contents })),
      });
      return;
    }
    const options = texts.flatMap(({ contents = '' }) => parseUnit(contents).options);
    const lacksInstall =
      own.contents !== undefined && isStartCommand(unit.command) && !unit.mask && !isInstalled(options);
    this.systemd.push({
      name,
      enabled: this.enabled(name, unit, lacksInstall),
      mask: unit.mask,
      contents: this.parsable(
        name,
        lacksInstall ? `${own.contents?.trimEnd()}\n\n${installSection(name)}` : own.contents,
      ),
      dropins: dropins.flatMap((dropin) => {
        const contents = this.parsable(`${name}.d/${dropin.name}`, dropin.contents);
        return contents ? [{ name: dropin.name, contents }] : [];
      }),
    });
  }

  private dropinsOf(unitName: string, unit: CloudUnit): (ClcDropin & Text)[] {
    return rowsOf(unit['drop-ins']).flatMap(({ name = '', content }) => {
      if (content && /\.conf$|\}$/.test(name))
        return [{ name, ...this.withAddresses(unitName, `${unitName}.d/${name}`, content) }];
      const why = 'systemd reads only drop-ins that have contents and end in .conf.';
      return this.context.dropped(`Drop-in ${name} of ${unitName}`, why) ?? [];
    });
  }

  /** Ignition runs no commands: it only decides what starts at boot. */
  private enabled(name: string, unit: CloudUnit, lacksInstall: boolean): boolean | undefined {
    const { command, enable, mask } = unit;
    if (mask) return undefined;
    if (isStartCommand(command)) {
      const how = lacksInstall ? 'enabled, with an [Install] section' : 'enabled';
      const why = `Ignition runs no commands, so it is ${how}. Units now start side by side: order them with After=.`;
      this.context.changed(`Unit ${name}`, why);
      return true;
    }
    if (command === 'stop' && !enable) {
      this.context.changed(
        `Unit ${name}`,
        'Ignition runs no commands, so it is disabled rather than stopped.',
      );
      return false;
    }
    if (command)
      this.context.dropped(`command: ${settingText(command)} of ${name}`, 'Ignition runs no commands.');
    return enable || undefined;
  }

  private withAddresses(unitName: string, file: string, source: string | undefined): Text {
    if (!source) return {};
    const text = this.forFlatcar(settingText(source));
    if (!unitName.endsWith('.service')) {
      const [variable] = text.match(addressVariable) ?? [];
      const why = 'This unit is needed before any address is known. Write the address in.';
      if (variable) this.context.dropped(`${variable} in ${file}`, why);
      return { contents: text };
    }
    let usesMetadata = false;
    // systemd expands variables only in commands, which can go on over several lines.
    const contents = text.replace(/^(?:.*\\\r?\n)*.+/gm, (line) => {
      if (!/^\s*Exec\w+\s*=/.test(line)) return this.addresses.mark(`${unitFolder}/${file}`, line);
      return replaceAddresses(line, (address) => {
        usesMetadata = true;
        return this.addresses.reference(address);
      });
    });
    return { contents, usesMetadata };
  }

  private forFlatcar(text: string): string {
    const renamed = this.hasOwnEtcd2 ? text : text.replace(/\betcd2\.service\b/g, 'etcd-member.service');
    if (renamed !== text) this.context.changed('etcd2.service', 'On Flatcar it is etcd-member.service.');
    const oldCommand = /=(-?)(\/usr\/bin\/etcdctl (?:--\S+ )*(?:set|mk|mkdir) )/g;
    const withApi = renamed.replace(oldCommand, '=$1/usr/bin/env ETCDCTL_API=2 $2');
    if (withApi !== renamed)
      this.context.changed('etcdctl', 'Commands of its version 2 now ask for that version.');
    return withApi;
  }

  private parsable(file: string, contents: string | undefined): string | undefined {
    const { fault } = parseUnit(contents ?? '');
    if (!fault || (this.context.template && hasTemplateSyntax(contents ?? ''))) return contents;
    const why = `Ignition refuses its line ${fault.line}, so it is written as a plain file. ${fault.message}`;
    this.context.changed(`Unit ${file}`, why);
    this.files.push({
      path: `${unitFolder}/${file}`,
      mode: 0o644,
      overwrite: true,
      contents: { inline: contents },
    });
    return undefined;
  }
}

interface Text {
  contents?: string;
  usesMetadata?: boolean;
}

function whyDropped(name: string, { content, mask }: CloudUnit): string | undefined {
  if (name === 'fleet.socket' || (name === 'fleet.service' && !content)) return 'fleet has no successor.';
  if (!content && (name === 'etcd.service' || (name === 'etcd2.service' && mask)))
    return 'Flatcar has no such unit.';
  if (!unitType.test(name) && !isNetworkUnit(name))
    return 'Its name has no unit type, so systemd never read it.';
  return undefined;
}
