import type { IgnitionSystem } from '../../schemas/runs-on.ts';

/** The primary key behind the signatures of Flatcar's images. */
const flatcarKey = 'F88CFEDEFF29A5B4D9523864E25D9AED0593B34A';

const downloaders: Record<IgnitionSystem, string> = {
  flatcar: `channel=\${CHANNEL:-stable}
images=images/flatcar-$channel

# Downloads a file of the current release into $images, once, and checks its signature.
download() (
  [[ -f $images/$1 ]] && exit
  mkdir -p "$images"
  work=$(mktemp -d "$images/partial.XXXXXX")
  GNUPGHOME=$(mktemp -d)
  export GNUPGHOME
  trap 'rm -rf "$work" "$GNUPGHOME"' EXIT
  url=https://$channel.release.flatcar-linux.net/amd64-usr/current/$1
  curl --fail --location --output "$work/file" "$url" --output "$work/file.sig" "$url.sig"
  curl --fail --location --silent --show-error \\
    https://www.flatcar.org/security/image-signing-key/Flatcar_Image_Signing_Key.asc | gpg --quiet --import
  gpg --status-file "$work/status" --verify "$work/file.sig" "$work/file"
  grep -q 'VALIDSIG .* ${flatcarKey}$' "$work/status" ||
    { echo "$1 isn't signed by Flatcar's key." >&2; exit 1; }
  mv "$work/file" "$images/$1"
)`,
  fcos: `stream=\${STREAM:-stable}
images=images/fedora-coreos-$stream

installer() {
  if command -v coreos-installer >/dev/null; then
    coreos-installer "$@"
  else
    podman run --rm --pull=always --security-opt label=disable --volume .:/data --workdir /data \\
      quay.io/coreos/coreos-installer:release "$@"
  fi
}

# Downloads the current release as $images/$1, once. The installer gets the other arguments, and checks the signature.
download() (
  [[ -e $images/$1 ]] && exit
  mkdir -p "$images"
  work=$(mktemp -d "$images/partial.XXXXXX")
  trap 'rm -rf "$work"' EXIT
  installer download --stream "$stream" --architecture x86_64 --directory "$work" "\${@:2}"
  rm -f "$work"/*.sig
  files=("$work"/*)
  if ((\${#files[@]} > 1)); then mkdir "$images/$1"; fi
  mv "\${files[@]}" "$images/$1"
)`,
};

/** Defines `download NAME` and the folder `$images`. */
export function downloader(system: IgnitionSystem): string {
  return downloaders[system];
}

/** Downloads one file, and sets `image` to its path. Only Fedora CoreOS's installer takes `options`. */
export function downloadImage(name: string, options = ''): string {
  return `${`download ${name} ${options}`.trimEnd()}\nimage=$images/${name}`;
}

/** What both hypervisors boot, and the firmware key under which that system's Ignition looks for its config. */
export const vmImages: Record<IgnitionSystem, { download: string; key: string }> = {
  flatcar: {
    download: downloadImage('flatcar_production_qemu_image.img'),
    key: 'opt/org.flatcar-linux/config',
  },
  fcos: {
    download: downloadImage('qemu.qcow2', '--platform qemu --format qcow2.xz --decompress'),
    key: 'opt/com.coreos/config',
  },
};

/** The images that have cloud-init. Debian's smaller `genericcloud` has no driver for the drive that holds a seed. */
export const cloudImages = {
  ubuntu: {
    folder: 'https://cloud-images.ubuntu.com/releases/noble/release',
    file: 'ubuntu-24.04-server-cloudimg-amd64.img',
    hashBits: 256,
  },
  debian: {
    folder: 'https://cloud.debian.org/images/cloud/trixie/latest',
    file: 'debian-13-generic-amd64.qcow2',
    hashBits: 512,
  },
};
