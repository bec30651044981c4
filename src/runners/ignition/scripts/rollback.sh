declare id name directory
fields id
backup=$backups/$id

step 'Checking the backup'
[[ -d $last_push && $(<"$last_push/id") == "$id" ]] || fail "That push isn't this host's last one."
newest_first=()
for item in "$backup"/path-*; do
  fields name <"$item/name"
  found=$(describe ".$name")
  # A push that was cut short leaves some paths as they were.
  [[ $found == "$(<"$item/after")" || $found == "$(<"$item/before")" ]] ||
    fail "$name has changed since the push, and that change would be lost. The old files are in /$backup."
  newest_first=("$item" "${newest_first[@]}")
done

begin_writing
step 'Restoring files'
# While their files are still there. After a push that was cut short, systemd may not know them.
for item in "$backup"/restart-*; do
  fields name <"$item/name"
  [[ $(<"$item/before") == active ]] || systemctl stop -- "$name" || true
done
for item in "$backup"/state-*; do
  fields name <"$item/name"
  [[ $(<"$item/verb") != enable || $(state_of "$name") != enabled ]] || systemctl disable -- "$name"
done

for item in "${newest_first[@]}"; do
  fields name <"$item/name"
  rm -f ".${name%/*}/.kindling-new"
  case $(<"$item/before"):$(describe ".$name") in
    missing*:directory*) rmdir --ignore-fail-on-non-empty ".$name" ;;
    missing*) rm -f ".$name" ;;
    *) put "$item/old" ".$name" || fail "$name couldn't be restored." ;;
  esac
  say "Restored $name"
done
while fields directory; do
  [[ ! -d $directory ]] || rmdir --ignore-fail-on-non-empty "$directory"
done < <(sort -rz "$backup/directories")

reload_systemd
for item in "$backup"/state-*; do
  fields name <"$item/name"
  [[ $(<"$item/verb") != disable ]] || systemctl enable -- "$name"
done
rm "$last_push"
record written

for item in "$backup"/restart-*; do
  fields name <"$item/name"
  [[ $(<"$item/before") != active ]] || restart "$name"
done
record finished
