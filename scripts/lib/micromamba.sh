# shellcheck shell=bash
# Fetches micromamba from its makers' release, for machines that have no package manager.

micromamba_release=2.3.3-0
micromamba_downloads=https://github.com/mamba-org/micromamba-releases/releases/download

# download URL FILE
download() {
  if have curl; then
    curl --fail --silent --show-error --location --retry 3 --output "$2" "$1"
  elif have wget; then
    wget --no-verbose --output-document "$2" "$1"
  else
    die "fetching micromamba needs curl or wget. Install one, or micromamba, mamba or conda."
  fi || die "could not download $1"
}

fetch_micromamba() {
  local program=$1 platform url published actual
  [[ -x $program ]] && return
  case $(uname -sm) in
    'Linux x86_64') platform=linux-64 ;;
    'Linux aarch64') platform=linux-aarch64 ;;
    *) die "Argand runs on Linux for x86-64 or AArch64, not on $(uname -sm)" ;;
  esac
  url=${ARGAND_MICROMAMBA_URL:-$micromamba_downloads}/$micromamba_release/micromamba-$platform

  say "found no micromamba, mamba or conda, so fetching $url"
  download "$url.sha256" "$program.sha256"
  download "$url" "$program.part"
  published=$(<"$program.sha256")
  published=${published%%[[:space:]]*}
  actual=$(sha256sum <"$program.part")
  actual=${actual%% *}
  if [[ $actual != "$published" ]]; then
    rm -f -- "$program.part"
    die "the checksum of $url is $actual, but its release says '$published'. It was not run."
  fi
  chmod +x -- "$program.part"
  mv -- "$program.part" "$program"
}

# Prints the program's path, having fetched it if need be.
fetched_micromamba() {
  local directory=${root:?}/.env-tools/$micromamba_release
  with_lock "$directory" fetch_micromamba "$directory/micromamba"
  printf '%s\n' "$directory/micromamba"
}
