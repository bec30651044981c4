import { addressVariable } from '../../../schemas/cloud-config/platforms.ts';
import { metadataVariable } from '../../../schemas/ignition/clc/platforms.ts';
import type { ClcUnit } from '../../../schemas/ignition/clc/units.ts';
import type { Context } from '../../ignition/upgrade/context.ts';

const afterMetadata = '[Unit]\nRequires=coreos-metadata.service\nAfter=coreos-metadata.service\n';
const readsMetadata = '[Service]\nEnvironmentFile=/run/metadata/flatcar\n';

export const metadataDropin = { name: '10-metadata.conf', contents: `${afterMetadata}\n${readsMetadata}` };

/** Replaces `$private_ipv4` and its like, given the name `PRIVATE_IPV4`, and undoes the backslash that kept one. */
export function replaceAddresses(text: string, replacement: (name: string) => string): string {
  return text
    .replace(addressVariable, (variable) => replacement(variable.slice(1).toUpperCase()))
    .replace(/\\(?=\$(?:public|private)_ipv[46])/g, '');
}

/**
 * Ignition fills nothing in. Commands can use the metadata service's variables;
 * anywhere else an address is marked, and a unit puts it in at boot.
 */
export class Addresses {
  private readonly marked = new Map<string, Set<string>>();

  constructor(private readonly context: Context) {}

  /** The variable for an address, as a command in a unit refers to it. */
  reference(name: string): string {
    const { platform, template } = this.context;
    const known = platform && metadataVariable(platform, name);
    const variable = known ?? `COREOS_CUSTOM_${name}`;
    const advice =
      ' Choose where the machine runs before you upgrade, or set it in /run/metadata/flatcar yourself.';
    this.context.changed(
      `$${name.toLowerCase()}`,
      `It is now the metadata variable ${variable}.${known ? '' : advice}`,
    );
    return `${template ? '$$' : '$'}{${variable}}`;
  }

  mark(path: string, text: string): string {
    return replaceAddresses(text, (name) => {
      this.marked.set(path, (this.marked.get(path) ?? new Set<string>()).add(name));
      this.context.changed(
        `Addresses in ${path}`,
        'fill-addresses.service now puts them in, at the first boot.',
      );
      return `@${name}@`;
    });
  }

  /** The unit that replaces the marks before these services start, if there are any marks. */
  filler(services: string[]): ClcUnit[] {
    if (this.marked.size === 0) return [];
    const commands = [...this.marked].map(([path, names]) => {
      const edits = [...names].map((name) => `-e s/@${name}@/${this.reference(name)}/g`);
      return `ExecStart=/usr/bin/sed -i ${edits.join(' ')} ${JSON.stringify(path).replace(/%(?!\{)/g, '%%')}\n`;
    });
    const touchesUnits = [...this.marked.keys()].some((path) => path.startsWith('/etc/systemd/system/'));
    const contents = [
      afterMetadata.replace('\n', "\nDescription=Put this machine's addresses into its files\n"),
      services.length > 0 ? `Before=${services.join(' ')}\n` : '',
      `\n${readsMetadata}Type=oneshot\nRemainAfterExit=true\n`,
      ...commands,
      touchesUnits ? 'ExecStart=/usr/bin/systemctl daemon-reload\n' : '',
      '\n[Install]\nWantedBy=multi-user.target\n',
    ];
    return [{ name: 'fill-addresses.service', enabled: true, contents: contents.join('') }];
  }
}
