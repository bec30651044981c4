declare installer channel disk fingerprint reboot
fields installer channel disk fingerprint reboot

step 'Checking the disk'
command -v "$installer" >/dev/null || fail "$installer isn't on this host's PATH."
# In memory, and for root alone.
work=$(mktemp -d "$PWD/run/kindling.XXXXXX")
trap 'rm -rf "$work"' EXIT
cat >"$work/config.ign"

use=$(use_of "$disk")
[[ -z $use ]] || fail "$disk can't be erased: $use."
[[ $(fingerprint_of "$disk") == "$fingerprint" ]] ||
  fail "$disk isn't as you saw it, or the host has restarted since. Look at the hosts again."

# Indents the installer's lines, so that none can pass for ours. It outlives a cancel or a lost
# connection, since the installer would die of a closed pipe before it had cleaned up.
relay() {
  trap '' TERM PIPE
  local line
  while IFS= read -r line || [[ -n $line ]]; do say "  ${line:0:2000}"; done
}

record writing
step 'Writing the disk'
case $installer in
  flatcar-install) flatcar-install -d "$disk" -i "$work/config.ign" ${channel:+-C "$channel"} ;;
  coreos-installer) coreos-installer install --ignition-file "$work/config.ign" ${channel:+--stream "$channel"} "$disk" ;;
esac 2>&1 | relay || fail "$installer failed with exit status ${PIPESTATUS[0]}. Its output says why."
rm -rf "$work"
record finished "$(<proc/sys/kernel/random/boot_id)"

if [[ $reboot == true ]]; then
  step Rebooting
  # Time for those lines to leave.
  sleep 1
  reboot || fail "The host didn't reboot."
fi
