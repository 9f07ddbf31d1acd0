# The tools of scripts/lint, and clang with libFuzzer for tests/fuzz. They are kept apart from the
# main environment, which users need and these would enlarge.
name: argand-checks
channels:
  - conda-forge
  - nodefaults
dependencies:
  - clang-tools=22.1
  - clangxx=22.1
  - compiler-rt=22.1
  - shellcheck=0.11
  - mypy=2.3
  - ruff=0.16
