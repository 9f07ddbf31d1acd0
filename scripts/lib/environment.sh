# shellcheck shell=bash
# Creates conda environments and keeps them in step with their files.

source "${root:?}/scripts/lib/micromamba.sh"

main_prefix() { choose_prefix ARGAND_ENV .env; }

checks_prefix() { choose_prefix ARGAND_CHECKS_ENV .env-checks; }

# choose_prefix VARIABLE NAME
# conda-forge's g++ can't work from a path with a space, so such a checkout uses the user's cache.
choose_prefix() {
  local home=$root prefix
  if [[ -z ${!1:-} && $root == *[[:space:]]* ]]; then
    home=${XDG_CACHE_HOME:-$HOME/.cache}/argand/$(sha256sum <<<"$root" | cut -c 1-12)
  fi
  prefix=$(realpath --canonicalize-missing --no-symlinks -- "${!1:-$home/$2}")
  [[ $prefix != *[[:space:]]* ]] ||
    die "the compilers can't work from '$prefix'. Set $1 to a path without spaces."
  printf '%s\n' "$prefix"
}

# The packages under `dependencies:`, one a line. Managers differ in how they read such a file
# and in which channels they add to it, but all take the same list on the command line.
listed_packages() {
  sed -n '/^dependencies:/,/^[^ #-]/{ s/[[:space:]]*\(#.*\)\?$//; s/^ *- *//p; }' "$1"
}

# install_packages PREFIX PACKAGE...
install_packages() {
  local prefix=$1 manager
  shift
  manager=$(type -P micromamba || type -P mamba || type -P conda || true)
  if [[ -z $manager ]]; then
    manager=$(fetched_micromamba)
    export MAMBA_ROOT_PREFIX=${MAMBA_ROOT_PREFIX:-$(dirname -- "$manager")}
  fi
  "$manager" install --yes --prefix "$prefix" --override-channels --channel conda-forge "$@" ||
    die "${manager##*/} could not set up $prefix. Mend what it reports above, then start again."
}

update_environment() {
  local prefix=$1 file=$2 wanted packages
  local stamp=$prefix/.argand-stamp unfinished=$prefix/.argand-unfinished
  wanted=$(<"$file")
  has_content "$stamp" "$wanted" && return
  mapfile -t packages < <(listed_packages "$file")
  ((${#packages[@]} > 0)) || die "$file lists no dependencies"

  # Only a directory that was empty gets this file, so nothing of the user's is ever removed.
  [[ -n $(ls -A -- "$prefix") ]] || touch -- "$unfinished"
  if [[ -e $unfinished ]]; then
    say "creating $prefix, which takes a few minutes, once"
    find "$prefix/" -mindepth 1 -maxdepth 1 ! -name "${unfinished##*/}" -exec rm -rf -- {} +
    mkdir -- "$prefix/conda-meta"
    touch -- "$prefix/conda-meta/history"
  elif [[ -d $prefix/conda-meta ]]; then
    say "updating $prefix"
  else
    die "$prefix is not empty, and is not a conda environment. Move it, or name another prefix."
  fi
  rm -f -- "$stamp"
  install_packages "$prefix" "${packages[@]}"
  rm -f -- "$unfinished"
  printf '%s\n' "$wanted" >"$stamp"
}

# ensure_environment PREFIX FILE
ensure_environment() {
  [[ -f $2 ]] || die "$2 is missing"
  has_content "$1/.argand-stamp" "$(<"$2")" || with_lock "$1" update_environment "$1" "$2"
}
