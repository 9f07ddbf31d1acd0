#!/usr/bin/env python3
"""Checks that each folder includes only the layers before it, and that no folders form a circle.

Usage: check_layers.py [CHECKOUT]
"""

import graphlib
import os
import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

RUNTIME = ["include", "prelude", "base", "numbers", "source", "execute", "compile", "check",
           "session", "tools", "live"]
APP = ["render", "editor", "widgets", "state", "panels", "window", "cli"]
OTHER_TESTS = ["library", "fuzz", "install", "launcher", "support", "input"]

# app/ itself holds main.cpp, which comes last.
ORDER = [f"runtime/{name}" for name in RUNTIME] + [f"app/{name}" for name in APP] + ["app"]
WORKERS = "runtime/workers"
MAY_INCLUDE = {layer: ORDER[: i + 1] for i, layer in enumerate(ORDER)} | {
    WORKERS: [WORKERS, "runtime/prelude", "runtime/base", "runtime/numbers", "runtime/execute"]
}

SEARCHED = [Path(name) for name in ("runtime", "app", "runtime/include", "runtime/prelude")]
INCLUDE = re.compile(r'\s*#\s*include\s*(["<])([^">]+)[">]')


@dataclass(frozen=True)
class Include:
    file: Path
    line: int
    header: Path

    def __str__(self) -> str:
        return f"{self.file}:{self.line}: includes {self.header}"


def layer_of(file: Path) -> str:
    return "/".join(file.parent.parts[:2])


def folder_of(file: Path) -> Path:
    """NAME.hpp is the front of the folder NAME/ beside it, and detail/ is its parent's inside."""
    if file.with_suffix("").is_dir():
        return file.with_suffix("")
    return file.parent.parent if file.parent.name == "detail" else file.parent


def includes_in(file: Path) -> Iterator[Include]:
    """Those that name a file of the project."""
    for number, line in enumerate(file.read_text(errors="replace").splitlines(), 1):
        if not (match := INCLUDE.match(line)):
            continue
        beside = [file.parent] if match[1] == '"' else []
        for folder in beside + SEARCHED:
            header = Path(os.path.normpath(Path(folder, match[2])))
            if header.is_file():
                yield Include(file, number, header)
                break


def stray_folders(files: list[Path]) -> Iterator[str]:
    for layer in sorted({layer_of(file) for file in files} - MAY_INCLUDE.keys()):
        yield f"{layer}: this folder is in no layer"
    for folder in sorted(Path("tests").glob("*")):
        if folder.is_dir() and folder.name not in [*RUNTIME, "workers", *APP, *OTHER_TESTS]:
            yield f"{folder}: a folder of tests is named after the layer that it tests"


def back_edges(includes: list[Include]) -> Iterator[str]:
    for include in includes:
        layer = layer_of(include.file)
        if layer in MAY_INCLUDE and layer_of(include.header) not in MAY_INCLUDE[layer]:
            yield f"{include}, which {layer} may not use"


def leaks_into_workers(includes: list[Include]) -> Iterator[str]:
    """execute/ may use source/, but not in a header that a worker includes."""
    reached = {include.file for include in includes if layer_of(include.file) == WORKERS}
    while more := {each.header for each in includes if each.file in reached} - reached:
        reached |= more
    for include in includes:
        is_shared = include.file in reached and layer_of(include.file) == "runtime/execute"
        if is_shared and layer_of(include.header) == "runtime/source":
            yield f"{include}, which the workers then include too"


def circles(includes: list[Include]) -> Iterator[str]:
    steps = {(folder_of(each.file), folder_of(each.header)): each for each in includes
             if folder_of(each.file) != folder_of(each.header)}
    while True:
        sorter: graphlib.TopologicalSorter[Path] = graphlib.TopologicalSorter()
        for user, used in steps:
            sorter.add(used, user)
        try:
            sorter.prepare()
            return
        except graphlib.CycleError as error:
            folders = error.args[1]
        # With its steps gone, the next search finds another circle.
        circle = [steps.pop(step) for step in pairwise(folders)]
        yield "\n  ".join(["these folders include each other in a circle:", *map(str, circle)])


def main() -> int:
    os.chdir(sys.argv[1] if len(sys.argv) > 1 else Path(__file__).resolve().parent.parent)
    files = sorted(file for top in ("runtime", "app") for file in Path(top).rglob("*")
                   if file.is_file() and file.name != "CMakeLists.txt")
    includes = [include for file in files for include in includes_in(file)]
    problems = [*stray_folders(files), *back_edges(includes), *leaks_into_workers(includes),
                *circles(includes)]
    for problem in problems:
        print(problem, file=sys.stderr)
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())
