import { shellQuote } from '../../formats/shell.ts';
import type { RenderedFile } from '../renderer.ts';
import type { UserData } from '../templating/user-data.ts';

/** A script that packs each machine's user data into the disk that cloud-init's NoCloud source looks for. */
export function seedScript(name: string, userData: readonly UserData[]): RenderedFile {
  const calls = userData.map(({ node, file }) => `seed ${shellQuote(node ?? name)} ${shellQuote(file.path)}`);
  const text = `#!/usr/bin/env bash
# Makes a NoCloud seed for each machine. Attach it to a cloud image as a CD-ROM, in QEMU or Proxmox.
# Kindling writes this file anew from the config, so edit a copy.
set -euo pipefail
cd -- "$(dirname -- "$0")"
# A seed holds all that the user data does.
umask 077
files=$(mktemp -d)
trap 'rm -r -- "$files"' EXIT

seed() {
  cp -- "$2" "$files/user-data"
  # cloud-init sets a machine up again when this ID changes, so it follows the user data.
  printf 'instance-id: "%s-%s"\\n' "$1" "$(cksum <"$2" | cut -d ' ' -f 1)" >"$files/meta-data"
  if [[ -f network-config ]]; then cp network-config "$files"; fi
  xorriso -as mkisofs -quiet -volid CIDATA -joliet -rock -output "./$1-seed.iso" "$files"
  echo "$1-seed.iso"
}

${calls.join('\n')}
`;
  return { path: 'seed.sh', language: 'shell', role: 'derived', text, spans: [], executable: true };
}
