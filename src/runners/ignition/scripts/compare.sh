declare subject index name user group wanted_digest

step 'Reading files and units'
while fields subject index name; do
  if [[ $subject == unit ]]; then
    record unit "$index" "$(state_of "$name")"
    continue
  elif [[ $subject == dropins ]]; then
    for dropin in ".$name"/*.conf; do printf '%s\0' "${dropin#.}"; done | attach "dropins-$index"
    continue
  fi
  fields user group wanted_digest
  found=$(describe ".$name")
  record path "$index" "$(id_of passwd "$user")" "$(id_of group "$group")" "$found"
  if [[ -z $wanted_digest || $found == *"$wanted_digest" ]]; then continue; fi
  if [[ $found == link* ]]; then
    readlink -n ".$name" | attach "$index"
  elif [[ $found == file* ]] && (($(stat -c %s ".$name") <= 262144)); then
    record readable "$index"
    attach "$index" <".$name"
  fi
done
record finished
