# Prints a path's type, mode, owner, group and digest.
describe() {
  if [[ -L $1 ]]; then echo "link - - - $(readlink -n "$1" | digest)"
  elif [[ -f $1 ]]; then echo "file $(stat -c '%a %u %g' "$1") $(digest <"$1")"
  elif [[ -d $1 ]]; then echo "directory $(stat -c '%a %u %g' "$1") -"
  elif [[ -e $1 ]]; then echo 'other - - - -'
  else echo 'missing - - - -'
  fi
}

# The id of a user or a group, or ? where the host has none of that name.
id_of() {
  case $1:$2 in
    passwd:root) id -u ;;
    group:root) id -g ;;
    *:) echo - ;;
    *:*[!0-9]*) getent -- "$1" "$2" | cut -d : -f 3 || echo '?' ;;
    *) echo "$2" ;;
  esac
}

state_of() {
  local state
  state=$(systemctl is-enabled -- "$1" 2>/dev/null) || true
  echo "${state:-not-found}"
}
