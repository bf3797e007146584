"""Measure cardgen beside typst, protograf and CairoSVG, in one run, and print the tables of docs/speed.md.

Needs the `test` extra, Cairo, Chromium, DejaVu Sans, and Linux or macOS. Each figure is of a whole process.
"""

import argparse
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from subprocess import DEVNULL
from typing import NamedTuple

from preview_edit import measure_saving, measure_typing
from workload import write_deck, write_faces, write_titled

HERE = Path(__file__).parent
CARDGEN = str(Path(sys.executable).with_name("cardgen"))
MB = 1e6
Command = tuple[object, ...]


class Cost(NamedTuple):
    seconds: float
    memory: float
    output: float

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s, {self.memory / MB:.0f} MB memory, {self.output / MB:.1f} MB written"


class Bench:
    def __init__(self, work: Path, options: argparse.Namespace) -> None:
        self.work, self.out, self.options = work, work / "out", options
        # Python's compiled modules are part of an installation, so they may be kept. Nothing else is.
        self.env = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
        self._once(self.build(self.table(8, "vector")))

    def table(self, cards: int, art: str) -> Path:
        return write_deck(self.work / f"{cards}-{art}", cards, art == "photo")

    def install_protograf(self) -> None:
        subprocess.run([self.options.python, "-m", "venv", self.work / "peer"], check=True)
        subprocess.run([self.work / "peer/bin/pip", "install", "-q", "protograf==0.6.*"], check=True)
        self._once(self.protograf(self.table(8, "vector")))  # It lists the machine's fonts once.

    def cost(self, command: Command, runs: int = 11) -> Cost:
        """The run of median time."""
        return _median([self._once(command) for _ in range(runs)])

    def race(self, ours: Command, theirs: Command, rounds: int = 7) -> tuple[Cost, Cost]:
        """They take turns, so that a machine whose speed drifts is fair to both."""
        own, other = zip(*[(self._once(ours), self._once(theirs)) for _ in range(rounds)], strict=True)
        return _median(own), _median(other)

    def _once(self, words: Command) -> Cost:
        command = [str(word) for word in words]
        shutil.rmtree(self.out, ignore_errors=True)
        self.out.mkdir()
        started = time.perf_counter()
        process = subprocess.Popen(command, cwd=self.work, env=self.env, stdout=DEVNULL, stderr=DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - started
        if status:
            sys.exit(f"failed: {' '.join(command)}")
        written = sum(path.stat().st_size for path in self.out.rglob("*") if path.is_file())
        return Cost(seconds, usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024), written)

    def build(self, table: Path) -> Command:
        return CARDGEN, "build", table, "--paper", "a4", "--layout", "fronts", "-o", self.out

    def pngs(self, table: Path) -> Command:
        return CARDGEN, "export", table, "--to", "png", "-o", self.out

    def typst(self, deck: Path) -> Command:
        return sys.executable, HERE / "with_typst.py", deck, self.out / "cards.pdf", self.options.fonts

    def protograf(self, table: Path, *flags: str) -> Command:
        return (
            self.work / "peer/bin/python",
            HERE / "with_protograf.py",
            table,
            self.out / "cards.pdf",
            *flags,
        )

    def cairosvg(self, table: Path) -> Command:
        export = [CARDGEN, "export", table, "--to", "svg", "--bleed", "-o", table.parent]
        subprocess.run(export, check=True, stdout=DEVNULL)
        faces = table.parent / "cards/svg/fronts"
        return sys.executable, HERE / "with_cairosvg.py", faces, self.out / "cards.pdf"


def _median(costs: Sequence[Cost]) -> Cost:
    return sorted(costs)[len(costs) // 2]


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def heading(*cells: str) -> None:
    print()
    row(*cells)
    row(*["---"] * len(cells))


def beside_typst(bench: Bench) -> None:
    heading("Deck", "cardgen", "typst", "Time, as a multiple of typst's")
    kinds = ("JPEG", "PNG", "RGBA")
    decks = {f"100 finished {kind} faces": write_faces(bench.work / kind, 100, kind) for kind in kinds}
    decks |= {f"{cards:,} cards from a table": bench.table(cards, "vector") for cards in (500, 5000)}
    for name, deck in decks.items():
        own, other = bench.race(bench.build(deck), bench.typst(deck))
        row(name, own, other, f"{own.seconds / other.seconds:.1f}")


def beside_others(bench: Bench) -> None:
    def beside(job: str, ours: Command, name: str, theirs: Command, rounds: int = 3) -> None:
        own, other = bench.race(ours, theirs, rounds)
        row(job, own, f"{name}: {other}", f"{other.seconds / own.seconds:.0f}")

    bench.install_protograf()
    heading("Job", "cardgen", "Beside", "Times as fast")
    for art in ("vector", "photo"):
        table, small = bench.table(500, art), bench.table(100, art)
        beside(f"500 cards, {art} art", bench.build(table), "protograf", bench.protograf(table))
        job = f"100 PNGs at 300 dpi, {art} art"
        beside(job, bench.pngs(small), "protograf", bench.protograf(small, "--png"))
    table = bench.table(500, "vector")
    beside("500 cards, vector art", bench.build(table), "CairoSVG", bench.cairosvg(table), rounds=1)


def alone(bench: Bench) -> None:
    def compare(job: str, ours: Command, name: str, theirs: Command, rounds: int) -> None:
        own, other = bench.race(ours, theirs, rounds)
        row(job, own, f"{name}: {other}", f"{own.seconds / other.seconds:.1f}")

    heading("Job", "Cost", "Beside", "Time, as a multiple")
    many, few = (bench.build(write_faces(bench.work / f"{n}-faces", n, "PNG")) for n in (1000, 100))
    compare("1,000 finished PNG faces", many, "100", few, 3)
    shadow, plain = (bench.build(write_titled(bench.table(250, "vector"), it)) for it in (True, False))
    compare("250 titles with a drop shadow", shadow, "without", plain, 7)
    bees = (CARDGEN, "build", "bumbling-bees", "-o", bench.out)
    compare("Bumbling Bees, cards and rules", bees, "`cardgen --help`", (CARDGEN, "--help"), 11)
    build = bench.cost(bench.build(bench.table(500, "vector"))).seconds
    for job, measure in (("saving a card", measure_saving), ("a key press in the editor", measure_typing)):
        seconds = statistics.median(measure(bench.table(500, "vector"), 21))
        beside = f"a whole build: {build:.2f} s"
        row(f"From {job} to seeing it, in 500 cards", f"{seconds:.2f} s", beside, f"{seconds / build:.2f}")


TABLES = {"typst": beside_typst, "others": beside_others, "alone": alone}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=TABLES, help="make just this table")
    parser.add_argument("--python", default="python3.13", help="the Python for protograf's own environment")
    parser.add_argument("--fonts", default="/usr/share/fonts/truetype/dejavu", help="DejaVu Sans's folder")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(Path(folder), options)
        for name in [options.only] if options.only else TABLES:
            TABLES[name](bench)
