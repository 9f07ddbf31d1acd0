# shellcheck shell=bash
# A copy of the launcher in a temporary directory, with a PATH that reaches no package manager.

: "${source_root:?}"
mocks=$source_root/tests/launcher/mocks
sandbox=$(realpath "$(mktemp -d)")
trap 'rm -rf "$sandbox"' EXIT
checkout=$sandbox/checkout

mkdir "$sandbox/bin" "$checkout"
touch "$sandbox/calls" "$sandbox/out" "$sandbox/err"
cp -r "$source_root/argand" "$source_root/scripts" "$checkout"
printf '%s\n' 'channels:' '  - conda-forge' 'dependencies:' '  # Compilers' '  - gxx=14  # why' \
  '  - ninja' >"$checkout/environment.yml"
cd "$sandbox" || exit

fail() {
  echo "FAILED at line ${BASH_LINENO[-3]}: $*"
  tail -n 50 "$sandbox"/{calls,out,err}
  exit 1
}

skip() {
  echo "skipped: $*"
  exit 77
}

use_real() {
  local name
  for name in "$@"; do
    ln -s "$(type -P "$name")" "$sandbox/bin/$name"
  done
}

# use_mock MOCK NAME
use_mock() { cp --remove-destination "$mocks/$1" "$sandbox/bin/$2"; }

# use_script NAME BODY
use_script() {
  rm -f "$sandbox/bin/$1"
  printf '#!/usr/bin/env bash\n%s\n' "$2" >"$sandbox/bin/$1"
  chmod +x "$sandbox/bin/$1"
}

use_real bash cat chmod cp cut dirname env find flock ls mkdir mv nproc readlink realpath rm sed \
  sha256sum touch true
use_script uname 'echo Linux x86_64'

# in_sandbox [NAME=VALUE...] COMMAND...
in_sandbox() {
  env -i PATH="$sandbox/bin" HOME="$sandbox/home" SANDBOX="$sandbox" MOCKS="$mocks" \
    ARGAND_MICROMAMBA_URL="file://$sandbox/release" "$@"
}

# expect_status STATUS [NAME=VALUE...] COMMAND...
# Leaves the run's output in `out` and `err`, and the calls that it made in `calls`.
expect_status() {
  local status=0
  : >"$sandbox/calls"
  in_sandbox "${@:2}" >"$sandbox/out" 2>"$sandbox/err" <<<"${input:-}" || status=$?
  ((status == $1)) || fail "the exit status is $status, not $1"
}

# expect_in FILE TEXT
expect_in() { grep -qF -- "$2" "$sandbox/$1" || fail "$1 lacks: $2"; }

expect_not_in() { ! grep -qF -- "$2" "$sandbox/$1" || fail "$1 has: $2"; }

expect_exactly() { [[ $(<"$sandbox/$1") == "$2" ]] || fail "$1 is not: $2"; }

expect() { test "$@" || fail "not true: $*"; }

# Lays out a release as micromamba's makers do. Its checksum is right unless one is given.
publish_micromamba() {
  local release program
  release=$(sed -n 's/^micromamba_release=//p' "$checkout/scripts/lib/micromamba.sh")
  program=$sandbox/release/$release/micromamba-linux-64
  install -D "$mocks/package_manager" "$program"
  echo "${1:-$(sha256sum <"$program" | cut -d ' ' -f 1)}" >"$program.sha256"
}
