#!/usr/bin/env bash
# Runs as root, with the root directory as its argument. All that comes from a config is read
# from standard input, as fields that end in NUL, and is only ever used as a quoted word.
set -euo pipefail
shopt -s nullglob
cd "$1"
umask 022
export LC_ALL=C PATH=$PATH:/usr/sbin:/sbin:/usr/local/bin:/opt/bin

# A lost connection must not stop a change half-way, so a line that can't be printed is no error.
say() { printf '%s\n' "${1//$'\n'/ }" 2>/dev/null || true; }
step() { say "==> $1"; }

# Lines that start with :: are for Kindling, and are kept out of the log.
record() { say "::$*"; }
attach() { base64 -w 4000 | sed "s/^/::attach $1 /"; }

fail() {
  record failed "$1"
  exit 1
}

fields() {
  local field
  for field; do IFS= read -r -d '' "${field?}" || return; done
}

digest() { sha256sum | cut -d ' ' -f 1; }
