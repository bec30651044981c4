import type { Config } from './core/config.ts';
import { File, filesMatching } from './core/file.ts';
import { pairsSetting, type Setting, wordsSetting } from './core/settings.ts';
import { checked, lineSlot, listSlot, type Slot } from './core/slot.ts';
import { countedIfAny, type Settings, type Task } from './core/task.ts';

export const kernel: Task = {
  id: 'kernel',
  title: 'Kernel',
  keywords: 'arguments kargs cmdline boot parameters sysctl ip_forward swappiness modules modprobe',
  entries(config) {
    const added = listSlot(config, config.at('kernel_arguments', 'should_exist'));
    const removed = listSlot(config, config.at('kernel_arguments', 'should_not_exist'));
    const sysctls = filesIn(config, 'sysctl.d', '90-custom.conf');
    const modules = filesIn(config, 'modules-load.d', 'custom.conf');
    const settings = (): Settings => ({
      added: wordsSetting(
        added,
        {
          label: 'Add arguments',
          example: 'console=ttyS0,115200 quiet',
          help: 'The first boot restarts once to apply them.',
        },
        ' ',
      ),
      removed: wordsSetting(removed, { label: 'Remove arguments', example: 'mitigations=auto,nosmt' }, ' '),
      ...each(modules, 'Modules', (file, label) =>
        wordsSetting(modulesOf(file), { label, example: 'br_netfilter, wireguard' }),
      ),
      ...each(sysctls, 'Sysctls', (file, label) =>
        pairsSetting(
          sysctlsOf(file),
          {
            label: 'Sysctl',
            example: 'net.ipv4.ip_forward',
            pattern: /^-?\w+([./][\w*:@-]+)+$/,
            advice: 'Enter a name such as `vm.swappiness`.',
          },
          { label },
        ),
      ),
    });
    const facts = [
      [...added.read(), ...removed.read().map((argument) => `no ${argument}`)].join(' '),
      countedIfAny(sysctls.flatMap((file) => sysctlsOf(file).read()).length, 'sysctl'),
      countedIfAny(modules.flatMap((file) => modulesOf(file).read()).length, 'module'),
    ];
    const parts = [...[...sysctls, ...modules].map(({ row }) => row), config.at('kernel_arguments')];
    return [{ title: this.title, facts, parts, settings }];
  },
};

function filesIn(config: Config, folder: string, usualName: string): File[] {
  const files = filesMatching(config, new RegExp(`^/etc/${folder}/[^/]+\\.conf$`), { blank: '' });
  return files.length > 0 ? files : [new File(config, `/etc/${folder}/${usualName}`, { blank: '' })];
}

/** A field for each file, so that no line moves from one to another. */
function each(files: File[], label: string, setting: (file: File, label: string) => Setting): Settings {
  return Object.fromEntries(
    files.map((file, index) => [
      label.toLowerCase() + (index || ''),
      setting(file, files.length > 1 ? `${label} in ${file.name}` : label),
    ]),
  );
}

function modulesOf(file: File): Slot {
  return checked(lineSlot(file, /^[ \t]*([^#;\s]\S*)/), /^[\w-]+$/, 'Enter names such as `br_netfilter`.');
}

/** Spaces around the `=` mean nothing, so a line that keeps its value keeps them. */
function sysctlsOf(file: File): Slot {
  const lines = lineSlot(file, /^[ \t]*([^#;\s][^=\n]*=(?:.*\S)?)/);
  const tight = (line: string): string => line.trim().replace(/\s*=\s*/, '=');
  return {
    read: () => lines.read().map(tight),
    write: (texts) =>
      lines.write(texts.map((text) => lines.read().find((line) => tight(line) === text) ?? tight(text))),
  };
}
