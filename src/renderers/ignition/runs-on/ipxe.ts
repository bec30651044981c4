import { shellQuote } from '../../../formats/shell.ts';
import type { SettingsOf } from '../../../schemas/runs-on.ts';
import { type IgnitionSystem, systemNames } from '../../../schemas/runs-on.ts';
import type { RenderedFile } from '../../renderer.ts';
import type { Member } from '../../runs-on/fleet.ts';
import { downloader } from '../../runs-on/images.ts';
import { derivedNotice, diskOf, script } from '../../runs-on/script.ts';
import type { IgnitionFleet } from './fleet.ts';

const copyImages: Record<IgnitionSystem, string> = {
  flatcar: `download flatcar_production_pxe.vmlinuz
download flatcar_production_pxe_image.cpio.gz
mkdir -p netboot/flatcar
cp "$images/flatcar_production_pxe.vmlinuz" netboot/flatcar/kernel
cp "$images/flatcar_production_pxe_image.cpio.gz" netboot/flatcar/initramfs.img`,
  fcos: `download pxe --platform metal --format pxe
mkdir -p netboot/fcos
cp "$images"/pxe/*kernel* netboot/fcos/kernel
cp "$images"/pxe/*initramfs* netboot/fcos/initramfs.img
cp "$images"/pxe/*rootfs* netboot/fcos/rootfs.img`,
};

export function ipxe(fleet: IgnitionFleet, { url = '', disk }: SettingsOf<'ipxe'>): RenderedFile[] {
  const bootScripts = fleet.members.map((member) =>
    bootScript(fleet.system, member, url.replace(/\/+$/, ''), diskOf(member) ?? disk),
  );
  const served = [...fleet.members.map(({ config }) => config), ...bootScripts.map(({ path }) => path)];
  return [
    script(
      `${fleet.prefix}ipxe.sh`,
      `Fills netboot/ with ${systemNames[fleet.system]} and each machine's config and boot script.`,
      downloader(fleet.system),
      `${copyImages[fleet.system]}\ncp -- ${served.map(shellQuote).join(' ')} netboot/`,
      `echo ${shellQuote(`Serve netboot/ at ${url}, and have each machine chain to its .ipxe file there.`)}
echo 'Whoever can reach that address can read the configs.'`,
    ),
    ...bootScripts,
  ];
}

function bootScript(
  system: IgnitionSystem,
  { config }: Member,
  url: string,
  disk: string | undefined,
): RenderedFile {
  const [images, configUrl] = [`\${base}/${system}`, `\${base}/${word(config)}`];
  const live = `ignition.firstboot ignition.platform.id=metal ignition.config.url=${configUrl}`;
  const install = disk && `coreos.inst.install_dev=${word(disk)} coreos.inst.ignition_url=${configUrl}`;
  const options =
    system === 'flatcar'
      ? `flatcar.first_boot=1 ignition.config.url=${configUrl}`
      : `coreos.live.rootfs_url=${images}/rootfs.img ${install || live}`;
  const text = `#!ipxe
${derivedNotice}
set base ${word(url)}
kernel ${images}/kernel initrd=main ${options}
initrd --name main ${images}/initramfs.img
boot
`;
  return { path: config.replace(/\.ign$/, '.ipxe'), language: 'plaintext', role: 'derived', text, spans: [] };
}

/** iPXE has no quoting to rely on, so what it would split or expand is percent-encoded. */
function word(text: string): string {
  return text.replace(/[^\w.~:/@%+[\]-]/gu, (character) =>
    [...new TextEncoder().encode(character)].map((byte) => `%${byte.toString(16).padStart(2, '0')}`).join(''),
  );
}
