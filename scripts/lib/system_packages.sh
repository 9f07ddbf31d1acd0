# shellcheck shell=bash
# The few things that come from the system rather than from conda-forge.

# Fails, without asking for a password, where packages can't be installed.
install_system_packages() {
  local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=120)
  have apt-get || return 1
  if [[ $(id -u) != 0 ]]; then
    have sudo && sudo -n true 2>/dev/null || return 1
    apt=(sudo -n "${apt[@]}")
  fi
  say "installing $*"
  {
    # One dead source fails the update, though the packages may well be in another.
    "${apt[@]}" update || true
    "${apt[@]}" install --yes --no-install-recommends "$@"
  } </dev/null >&2
}

# Debian's names for what the window tests lack, on one line.
missing_display_packages() {
  local missing=() package
  have Xvfb || missing+=(xvfb)
  have xdotool || missing+=(xdotool)
  if have apt-get && have dpkg-query; then
    for package in libgl1-mesa-dri libglx-mesa0; do
      [[ $(dpkg-query --show --showformat='${Status}' "$package" 2>&1) == *'ok installed'* ]] ||
        missing+=("$package")
    done
  fi
  printf '%s\n' "${missing[*]}"
}

install_display() {
  local missing
  read -ra missing < <(missing_display_packages)
  ((${#missing[@]} == 0)) || install_system_packages "${missing[@]}"
}
