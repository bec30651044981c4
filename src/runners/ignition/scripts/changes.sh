backups=var/lib/kindling/pushes
last_push=var/lib/kindling/last-push

# Makes a path the same as a file, link or directory in the backup. A file is renamed into place,
# so that it is always whole. Further arguments are for mv.
put() {
  local source=$1 path=$2 beside=${2%/*}/.kindling-new
  shift 2
  if [[ -d $source && ! -L $source ]]; then
    [[ -d $path ]] || mkdir -Z -m 700 "$path" || return
    chown --reference="$source" "$path" && chmod --reference="$source" "$path"
    return
  fi
  cp -aT --remove-destination "$source" "$beside" && { [[ -L $beside ]] || sync "$beside"; } &&
    mv -T "$@" "$beside" "$path" && return
  rm -f "$beside"
  return 1
}

# From here on the script ignores a cancel and a lost connection, for as long as it is let.
begin_writing() {
  trap '' TERM HUP PIPE
  record writing
}

reload_systemd() {
  step 'Reloading systemd'
  systemctl daemon-reload || fail "systemd didn't reload."
}

restart() {
  step "Restarting $1"
  systemctl restart -- "$1" || fail "$1 didn't restart. See: journalctl -u $1"
  # A simple service counts as started even if it ends at once.
  sleep 1
  case $(systemctl is-active -- "$1") in
    failed | activating) fail "$1 didn't stay up. See: journalctl -u $1" ;;
  esac
}
