#!/usr/bin/env bash
# What the scripts share. They source it; it is not run.

# usage MINIMUM ARGUMENT...: prints the script's opening comment and exits,
# if help is asked for or there are fewer than MINIMUM arguments.
usage() {
  local text
  text=$(sed -n '2,/^[^#]/s/^# \{0,1\}//p' "$0")
  text+=$'\n\nOUTFLANK names the binary; by default it is built from this source tree.'
  if has_word '-h|--help' "${@:2}"; then
    echo "$text"
    exit 0
  elif (($# <= $1)); then
    echo "$text" >&2
    exit 2
  fi
}

# find_outflank [CARGO FLAG]...: prints the path of the binary.
# shellcheck disable=SC2120 # Most scripts need no flags.
find_outflank() {
  local root
  root=$(cd "$(dirname "$0")/.." && pwd)
  if [[ -n ${OUTFLANK:-} ]]; then
    echo "$OUTFLANK"
  elif [[ -f $root/Cargo.toml ]] && command -v cargo >/dev/null; then
    cargo build --release --quiet --manifest-path "$root/Cargo.toml" "$@" &&
      echo "${CARGO_TARGET_DIR:-$root/target}/release/outflank"
  else
    echo outflank
  fi
}

# has_flag PATTERN ARGUMENT...: whether a flag is among the arguments, as in `has_flag 'tc|depth'`.
has_flag() {
  has_word "--($1)(=.*)?" "${@:2}"
}

# has_word PATTERN ARGUMENT...: whether a whole argument matches.
# An engine's command may have flags of its own inside it.
has_word() {
  local word
  for word in "${@:2}"; do [[ $word =~ ^($1)$ ]] && return; done
  return 1
}

# quote WORD...: the words, quoted so that any shell splits them back the same.
quote() {
  local word mark="'\\''"
  for word; do printf "'%s' " "${word//\'/$mark}"; done
}
