#!/usr/bin/env bash
# scripts/check_layers.py on a small checkout, which is given one fault at a time.
set -euo pipefail

checker=$(dirname -- "$(readlink -f -- "$0")")/../../scripts/check_layers.py
if ! command -v python3 >/dev/null; then
  echo 'python3 is not installed'
  [[ -z ${ARGAND_REQUIRE_PYTHON:-} ]] || exit 1
  exit 77
fi
checkout=$(mktemp -d)
trap 'rm -rf "$checkout"' EXIT

# add FILE [HEADER]
add() {
  mkdir -p "$(dirname "$checkout/$1")"
  echo "${2:+#include \"$2\"}" >>"$checkout/$1"
}

sound_checkout() {
  rm -rf "${checkout:?}"/*
  add runtime/base/text.hpp
  add runtime/base/storage/file.hpp base/text.hpp
  add runtime/source/tokens.hpp base/storage/file.hpp
  add runtime/execute/protocol.hpp base/text.hpp
  add runtime/execute/client.hpp source/tokens.hpp
  add runtime/workers/cpu/maps.hpp execute/protocol.hpp
  add runtime/tools/port/port.hpp
  add runtime/tools/draft/draft.hpp tools/port/port.hpp
  add runtime/tools/course/grader.hpp tools/draft/draft.hpp
  add app/render/image.hpp tools/port/port.hpp
  add app/cli/run.hpp render/image.hpp
  add tests/workers/maps_test.cpp
}

# expect_refused MESSAGE FILE [HEADER]
expect_refused() {
  local output
  sound_checkout
  add "${@:2}"
  if output=$("$checker" "$checkout" 2>&1) || [[ $output != *"$1"* ]]; then
    echo "FAILED: with ${*:2}, expected a failure that says '$1', but got: $output"
    exit 1
  fi
}

sound_checkout
"$checker" "$checkout"

expect_refused 'runtime/base/a.cpp:1: includes runtime/source/tokens.hpp, which runtime/base may' \
  runtime/base/a.cpp source/tokens.hpp
expect_refused 'app/render may not use' app/render/a.cpp ../cli/run.hpp
expect_refused 'app/cli may not use' app/cli/a.cpp workers/cpu/maps.hpp
expect_refused 'runtime/workers may not use' runtime/workers/a.cpp source/tokens.hpp
expect_refused 'the workers then include' runtime/workers/a.cpp execute/client.hpp
expect_refused 'in a circle' runtime/base/a.cpp base/storage/file.hpp
expect_refused 'in a circle' runtime/tools/port/a.cpp tools/course/grader.hpp
expect_refused 'runtime/extras: this folder is in no layer' runtime/extras/a.cpp
expect_refused 'tests/extras: a folder of tests' tests/extras/a_test.cpp
