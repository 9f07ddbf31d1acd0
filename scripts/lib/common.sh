# shellcheck shell=bash
# Shared by the launcher, the lint script and CI, each of which sets `root` to the checkout first.
: "${root:?}"
shopt -s inherit_errexit

say() { printf 'argand: %s\n' "$*" >&2; }

die() {
  say "error: $*"
  exit 1
}

have() { command -v "$1" >/dev/null; }

# has_content FILE TEXT
has_content() { [[ -f $1 && $(<"$1") == "$2" ]]; }

# with_lock DIRECTORY COMMAND...
# Runs one command at a time in a directory, away from the caller's input and output. The kernel
# holds the lock, so a killed process leaves none behind.
with_lock() {
  local directory=$1
  shift
  mkdir -p -- "$directory" || die "cannot create $directory"
  (
    if ! flock --nonblock 9; then
      say "waiting for another start to finish with $directory"
      flock 9
    fi
    "$@"
  ) 9<"$directory" </dev/null >&2
}

# phase NAME COMMAND...
phase() {
  local name=$1 start=$SECONDS status
  shift
  say "$name"
  "$@"
  status=$?
  say "$name took $((SECONDS - start)) s"
  return "$status"
}
