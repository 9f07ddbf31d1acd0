"""Rewrites the table of a page from the CSV files that the three benchmarks printed.

usage: write_table.py FOLDER PAGE
"""

import csv
import math
import sys
from dataclasses import dataclass
from pathlib import Path
from statistics import geometric_mean

BEGIN = "<!-- Written by benchmarks/library/run, from here to the end of the table. -->\n"
END = "<!-- End of the table. -->\n"
PEERS = ("thrust", "cuda::std")
SPELLING = {
    "mul": "z * w",
    "div": "z / w",
    "real_div": "x / z",
    "pow": "pow(z, w)",
    "pow_real": "pow(z, x)",
    "real_pow": "pow(x, w)",
    "pow_int": "pow(z, n)",
}

Record = dict[str, str]


@dataclass
class Row:
    """One function in one precision. `gpu` has a record for each library that has the function."""

    search: Record
    gpu: dict[str, Record]
    host: Record | None

    def gpu_ratio(self) -> float:
        fastest_peer = max(float(self.gpu[peer]["per_ns"]) for peer in PEERS)
        return float(self.gpu["argand"]["per_ns"]) / fastest_peer

    def host_ratio(self) -> float:
        assert self.host is not None
        return float(self.host["libc_ns"]) / float(self.host["argand_ns"])


def read(path: Path) -> list[Record]:
    with path.open(newline="") as file:
        return list(csv.DictReader(file))


def read_rows(folder: Path) -> dict[tuple[str, str], Row]:
    def key(record: Record) -> tuple[str, str]:
        return record["precision"], record["function"]

    search = {key(record): record for record in read(folder / "search.csv")}
    host = {key(record): record for record in read(folder / "host_speed.csv")}
    rows: dict[tuple[str, str], Row] = {}
    for record in read(folder / "gpu_speed.csv"):
        row = rows.setdefault(key(record), Row(search[key(record)], {}, host.get(key(record))))
        row.gpu[record["library"]] = record
    return rows


def error_text(text: str) -> str:
    """Small errors are rounded up, so that none looks within a bound that it breaks."""
    ulp = float(text)
    if math.isinf(ulp):
        return "NaN"
    if ulp < 1000:
        return f"{math.ceil(ulp * 100) / 100:.2f}"
    digit, exponent = f"{ulp:.0e}".split("e")
    return f"{digit}e{int(exponent)}"


def line(cells: list[str]) -> str:
    return "| " + " | ".join(cells) + " |\n"


def table(rows: dict[tuple[str, str], Row]) -> str:
    text = line(
        ["Function", "Type", "Bound", "Error", "Thrust's", "cuda::std's"]
        + ["Speed", "Thrust's", "cuda::std's", "GPU ratio", "Host ratio"]
    )
    text += line(["---"] * 2 + ["--:"] * 9)
    for (precision, name), row in rows.items():
        shared = row.host is not None
        cells = [f"`{SPELLING.get(name, name)}`", precision, row.search["bound"]]
        cells.append(error_text(row.search["ulp"]))
        cells += [error_text(row.gpu[peer]["ulp"]) if shared else "" for peer in PEERS]
        for library in ("argand", *PEERS):
            cells.append(f"{float(row.gpu[library]['per_ns']):.0f}" if library in row.gpu else "")
        cells += [f"{row.gpu_ratio():.2f}", f"{row.host_ratio():.2f}"] if shared else ["", ""]
        text += line(cells)
    return text


def summary(rows: dict[tuple[str, str], Row], precision: str) -> str:
    shared = {
        name: row
        for (kind, name), row in rows.items()
        if kind == precision and row.host is not None and "pow" not in name
    }
    slowest = min(shared, key=lambda name: shared[name].gpu_ratio())
    return (
        f"- **{precision}**, over the {len(shared)} functions that the peers have, `pow` aside: "
        f"{geometric_mean(row.gpu_ratio() for row in shared.values()):.2f}× the faster peer on\n"
        f"  the GPU (geometric mean), and at least {shared[slowest].gpu_ratio():.2f}× "
        f"(`{SPELLING.get(slowest, slowest)}`); "
        f"{geometric_mean(row.host_ratio() for row in shared.values()):.1f}× glibc on the host.\n"
    )


def main(folder: Path, page: Path) -> None:
    rows = read_rows(folder)
    sample = rows["float", "sin"]
    assert sample.host is not None
    figures = (
        f"GPU: {sample.gpu['argand']['device']}. Host: {sample.host['device']}. "
        f"Search: {int(sample.search['points']):,} points a row.\n\n"
        f"{summary(rows, 'float')}{summary(rows, 'double')}\n{table(rows)}"
    )
    before, rest = page.read_text(encoding="utf-8").split(BEGIN)
    page.write_text(f"{before}{BEGIN}\n{figures}\n{END}{rest.split(END)[1]}", encoding="utf-8")


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(Path(sys.argv[1]), Path(sys.argv[2]))
