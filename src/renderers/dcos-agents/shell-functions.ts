/** The script announces each step on a line that starts so. A run follows its progress by them. */
export const stepPrefix = '==> ';
export const failedPrefix = 'Failed: ';

export const steps = {
  checking: 'Checking the host',
  waiting: 'Waiting for the bootstrap node',
  removing: 'Removing the old version',
  installing: 'Running the installer',
  upgrading: 'Running the upgrade',
  alreadyInstalled: 'Already installed',
} as const;

export const installerPath = '/dcos_install.sh';

/** A failed installer leaves the signs of an install behind, so its start and end are recorded. */
export const unfinishedMarker = '~/.dcos-install-unfinished';

export const failures = {
  sudo: 'sudo wants a password, or refuses this user. Give the user a NOPASSWD rule.',
  curl: 'curl is not installed on this host.',
  httpStatus: 'The bootstrap node answered HTTP $status for $url.',
  unfinished: `An earlier install stopped half-way. Remove what it left (/opt/mesosphere and the dcos units), or delete ${unfinishedMarker} if the host is sound.`,
};

export const reporting = `step() { echo "${stepPrefix}$1"; }

fail() {
  step "${failedPrefix}$1"
  exit 1
}`;

export const expect = `# Stops unless the whole of a setting matches a pattern.
expect() {
  [[ \${!1} =~ ^($2)$ ]] || fail "$1 must match $2 in this script."
}`;

export const isInstalled = `# The same signs that the installer looks for.
is_installed() {
  [[ -n $(as_root ls -A /opt/mesosphere 2>/dev/null) ]] ||
    as_root test -d /etc/systemd/system/dcos.target ||
    as_root test -d /etc/systemd/system/dcos.target.wants
}`;

export const bootstrapUrl = `bootstrap_url() {
  local host=$BOOTSTRAP_PRIVATE_IP
  [[ $host != *:* ]] || host="[$host]"
  echo "http://$host:$BOOTSTRAP_PORT$1"
}`;

export const download = `# Saves a script from the bootstrap node in the current folder. An error page is never kept.
download() {
  local url file=\${1##*/} deadline=$((SECONDS + BOOTSTRAP_WAIT)) status problem
  url=$(bootstrap_url "$1")
  step '${steps.waiting}'
  while true; do
    status=$(curl --silent --show-error --globoff --connect-timeout 5 --max-time 60 \\
      --output "$file" --write-out '%{http_code}' "$url") || status=none
    case $status in
      200) break ;;
      none) problem="The bootstrap node did not answer at $url within $BOOTSTRAP_WAIT seconds." ;;
      *) problem="${failures.httpStatus}" ;;
    esac
    # A server that is up but lacks the file gets only half a minute more.
    if [[ $status == 4* ]] && ((deadline > SECONDS + 30)); then deadline=$((SECONDS + 30)); fi
    ((SECONDS < deadline)) || fail "$problem"
    echo "Not ready (HTTP status: $status). Trying for $((deadline - SECONDS)) more seconds."
    sleep $((deadline - SECONDS > 3 ? 3 : 1))
  done
  if [[ ! -s $file || $(head -c 200 "$file") =~ ^[[:space:]]*[\\<{] ]]; then
    fail "The bootstrap node sent something other than a script for $url."
  fi
}`;
