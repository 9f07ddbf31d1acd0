# shellcheck shell=bash
# Configures and builds with an environment's own compiler and libraries.

# ensure_configured PREFIX DIRECTORY [CMAKE OPTIONS...]
ensure_configured() {
  local prefix=$1 directory=$2 strict=OFF extra options settings
  shift 2
  [[ ${CI:-} != true ]] || strict=ON
  read -ra extra <<<"${ARGAND_CMAKE_ARGS:-}"
  options=(-S "${root:?}" -B "$directory" -G Ninja
    "-DCMAKE_CXX_COMPILER=$prefix/bin/g++" "-DCMAKE_PREFIX_PATH=$prefix"
    "-DCUDAToolkit_ROOT=$prefix" "-DARGAND_WARNINGS_AS_ERRORS=$strict" "${extra[@]}" "$@")

  local stamp=$directory/.argand-stamp
  settings=$(printf '%s\n' "${options[@]}" "$(<"$root/environment.yml")")
  [[ -f $directory/build.ninja ]] && has_content "$stamp" "$settings" && return
  rm -f -- "$stamp"
  # Without --fresh, the cache would keep dropped options and the paths of a moved checkout.
  cmake --fresh "${options[@]}" || die "CMake could not configure $directory"
  printf '%s\n' "$settings" >"$stamp"
}

# Says nothing when there is nothing to do.
run_build() {
  cmake --build "$1" --target "$2" |
    sed --unbuffered '/Re-checking globbed directories/d; /^ninja: no work to do/d' ||
    die "the build failed"
}

configure_and_build() {
  ensure_configured "$1" "$root/build"
  run_build "$root/build" "$2"
}

# build_target PREFIX TARGET
build_target() { with_lock "$root/build" configure_and_build "$@"; }
