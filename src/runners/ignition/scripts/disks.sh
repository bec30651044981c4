# lsblk's rows for a disk, and for all that lies on it.
rows_of() {
  local row within=false
  while IFS= read -r row; do
    case $row in
      "PKNAME=\"\" NAME=\"$1\" "*) within=true ;;
      'PKNAME="" '*) within=false ;;
    esac
    if $within; then printf '%s\n' "$row"; fi
  done < <(lsblk --pairs --paths --bytes --output "PKNAME,NAME,$2")
}

# Differs on another machine, after a reboot, for another disk, and once the disk holds something else.
fingerprint_of() {
  { cat proc/sys/kernel/random/boot_id && rows_of "$1" TYPE,SIZE,MODEL,SERIAL,WWN,FSTYPE,LABEL,UUID,PARTUUID; } | digest
}

# Says what keeps a disk from being erased, if anything does.
use_of() {
  local row name members
  local pattern='NAME="([^"]*)" TYPE="([^"]*)" RO="(.)" MOUNTPOINT="([^"]*)" FSTYPE="([^"]*)" LABEL="([^"]*)"'
  # With no rows, the one empty line matches nothing, and so the disk is refused.
  while IFS= read -r row; do
    [[ $row =~ $pattern ]] || { echo "lsblk doesn't list it" && return; }
    set -- "${BASH_REMATCH[@]:1}"
    name=$1 members=(sys/fs/btrfs/*/devices/"${1##*/}")
    if [[ $4 == '[SWAP]' ]]; then echo "$name is in use as swap"
    elif [[ -n $4 ]]; then echo "$name is mounted on $4"
    elif [[ $2 != disk && $2 != part ]]; then echo "the $2 device $name is active on it"
    elif [[ $2 == disk && $3 == 1 ]]; then echo 'it is read-only'
    # lsblk shows no mount for the further devices of these two filesystems.
    elif ((${#members[@]} > 0)); then echo "$name is part of a mounted btrfs filesystem"
    elif [[ $5 == zfs_member ]] && zpool list -- "$6" &>/dev/null; then echo "$name is part of the ZFS pool $6"
    else continue
    fi
    return
  done <<<"$(rows_of "$1" TYPE,RO,MOUNTPOINT,FSTYPE,LABEL)"
}
