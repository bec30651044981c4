declare id subject index name
fields id
backup=$backups/$id

# The directories above a path that don't exist, outermost first.
missing_above() {
  local parent=${1%/*}
  missing=()
  until [[ -e $parent || -L $parent ]]; do
    missing=("$parent" "${missing[@]}")
    parent=${parent%/*}
  done
  [[ -d $parent && -w $parent ]]
}

# Keeps what is at a path as "old", and makes what will be there as "new".
prepare_path() {
  local item=$1 path=.$2 seen type mode user group size target uid gid
  fields seen type mode user group size
  [[ $(describe "$path") == "$seen" ]] || fail "$2 has changed since the comparison. Compare again."
  missing_above "$path" || fail "$2 is in a place that can't be written."
  echo "$seen" >"$item/before"
  if [[ $seen == directory* ]]; then
    put "$path" "$item/old"
  elif [[ $seen != missing* ]]; then
    cp -aT "$path" "$item/old"
  fi

  if [[ $type == link ]]; then
    fields target
    ln -sT -- "$target" "$item/new"
  else
    if [[ $seen == "$type "* ]]; then cp -aT "$item/old" "$item/new"
    elif [[ $type == directory ]]; then mkdir "$item/new"
    fi
    if [[ -n $size ]]; then head -c "$size" >"$item/new"; fi
    uid=$(id_of passwd "$user") gid=$(id_of group "$group")
    [[ $uid$gid != *'?'* ]] || fail "The owner or group of $2 doesn't exist on this host."
    # A new owner clears the setuid bit, so the mode comes second.
    mode=${mode:-0$(stat -c %04a "$item/new")}
    chown "${uid#-}${group:+:$gid}" "$item/new"
    chmod "$mode" "$item/new"
  fi
  describe "$item/new" >"$item/after"
}

prepare_state() {
  local seen verb
  fields seen verb
  [[ $(state_of "$2") == "$seen" ]] || fail "$2 has changed since the comparison. Compare again."
  echo "$verb" >"$1/verb"
}

step 'Making a backup'
mkdir -p "${backups%/*}"
[[ -d $backups ]] || mkdir -m 700 "$backups"
mkdir "$backup" || fail 'This push has been made already.'
trap 'rm -rf "$backup"' EXIT
echo "$id" >"$backup/id"
while fields subject index name; do
  item=$backup/$subject-$index
  mkdir "$item"
  printf '%s\0' "$name" >"$item/name"
  case $subject in
    path) prepare_path "$item" "$name" ;;
    state) prepare_state "$item" "$name" ;;
    restart) systemctl is-active -- "$name" >"$item/before" || true ;;
  esac
done
: >"$backup/directories"
sync -f "$backup"

begin_writing
trap - EXIT
ln -sfT "${backups##*/}/$id" "$last_push"
step 'Writing files'
for item in "$backup"/path-*; do
  fields name <"$item/name"
  missing_above ".$name" || fail "$name is in a place that can't be written."
  for directory in "${missing[@]}"; do
    printf '%s\0' "$directory" >>"$backup/directories"
    mkdir -Z "$directory"
  done
  put "$item/new" ".$name" -Z || fail "$name couldn't be written."
  say "Wrote $name"
done
reload_systemd
for item in "$backup"/state-*; do
  fields name <"$item/name"
  systemctl "$(<"$item/verb")" -- "$name" || fail "systemctl couldn't $(<"$item/verb") $name."
done
record written

# Ten backups are kept.
printf '%s\n' "$backups"/* | head -n -10 | while read -r old; do
  [[ $old == "$backup" ]] || rm -rf "$old"
done
for item in "$backup"/restart-*; do
  fields name <"$item/name"
  restart "$name"
done
record finished
