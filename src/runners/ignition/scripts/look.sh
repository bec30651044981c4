step 'Looking at the host'
attach os-release <etc/os-release
record boot "$(<proc/sys/kernel/random/boot_id)"
record architecture "$(uname -m)"
if [[ -e run/ostree-live ]] || grep -qE '^[^ ]+ / (tmpfs|rootfs) ' proc/self/mounts; then record live; fi
for installer in flatcar-install coreos-installer; do
  if command -v "$installer" >/dev/null; then record installer "$installer"; fi
done

disks=$(lsblk --nodeps --noheadings --raw --paths --output NAME,TYPE)
while read -r disk type; do
  [[ $type == disk && $disk != /dev/zram* ]] || continue
  name=${disk##*/}
  record disk "$disk" "$(fingerprint_of "$disk")" "$(use_of "$disk")"
  rows_of "$disk" TYPE,SIZE,MODEL,SERIAL,FSTYPE,LABEL,PARTLABEL | attach "$name"
  for link in dev/disk/by-id/*; do
    if [[ $(readlink "$link") == */"$name" ]]; then record link "$disk" "/$link"; fi
  done
done <<<"$disks"

ip -brief link | attach links
ip -brief address | attach addresses

last_push=var/lib/kindling/last-push
if [[ -d $last_push ]]; then
  record push "$(<"$last_push/id")"
  cat /dev/null "$last_push"/path-*/name | attach pushed
fi
record finished
