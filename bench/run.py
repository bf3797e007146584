"""Measure cardgen beside protograf and CairoSVG, in one run, and print the table of docs/speed.md.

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
from pathlib import Path
from typing import NamedTuple

from preview_edit import measure as measure_edits
from preview_edit import measure_typing
from workload import write_deck

HERE = Path(__file__).parent
CARDGEN = str(Path(sys.executable).with_name("cardgen"))
MB = 1e6
Command = tuple[object, ...]


class Cost(NamedTuple):
    seconds: float
    memory: float
    output: float

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s, {self.memory / MB:.0f} MB memory, {self.output / MB:.2f} MB written"


class Bench:
    def __init__(self, work: Path, runs: int, python: str) -> None:
        self.work, self.runs, self.out = work, runs, work / "out"
        # Python's compiled modules are part of an installation, so they may be kept. Nothing else is.
        self.env = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
        self.peer = str(work / "peer/bin/python")
        subprocess.run([python, "-m", "venv", work / "peer"], check=True)
        subprocess.run([self.peer, "-m", "pip", "install", "-q", "protograf==0.6.*"], check=True)
        # A first run lets protograf list the machine's fonts, and both compile their modules.
        warm = write_deck(work / "warm", 8, photos=False)
        self._once(self.protograf(warm))
        self._once(self.build(warm))

    def cost(self, command: Command, runs: int = 11) -> Cost:
        """The run of median time."""
        return _median([self._once(command) for _ in range(runs)])

    def race(self, ours: Command, theirs: Command, rounds: int = 3) -> tuple[Cost, Cost]:
        """They take turns, so that a machine whose speed drifts is fair to both."""
        own, other = [self._once(ours) for _ in range(self.runs)], []
        for _ in range(rounds):
            other.append(self._once(theirs))
            own += (self._once(ours) for _ in range(self.runs))
        return _median(own), _median(other)

    def _once(self, words: Command) -> Cost:
        command = [str(word) for word in words]
        shutil.rmtree(self.out, ignore_errors=True)
        self.out.mkdir()
        started = time.perf_counter()
        process = subprocess.Popen(command, cwd=self.work, env=self.env, stdout=subprocess.DEVNULL)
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

    def protograf(self, table: Path, *flags: str) -> Command:
        return self.peer, HERE / "with_protograf.py", table, self.out / "cards.pdf", *flags

    def cairosvg(self, table: Path) -> Command:
        export = [CARDGEN, "export", table, "--to", "svg", "--bleed", "-o", table.parent]
        subprocess.run(export, check=True, stdout=subprocess.DEVNULL)
        faces = table.parent / "cards/svg/fronts"
        return sys.executable, HERE / "with_cairosvg.py", faces, self.out / "cards.pdf"


def _median(costs: list[Cost]) -> Cost:
    return sorted(costs)[len(costs) // 2]


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def report(bench: Bench) -> None:
    def deck(cards: int, art: str) -> Path:
        return write_deck(bench.work / f"{cards}-{art}", cards, art == "photo")

    def beside(job: str, ours: Command, name: str, theirs: Command) -> Cost:
        own, other = bench.race(ours, theirs, 1 if name == "CairoSVG" else 3)
        row(job, own, f"{name}: {other}", f"{other.seconds / own.seconds:.1f} times as fast")
        return own

    row("Job", "cardgen", "Beside", "Ratio")
    row(*["---"] * 4)
    vector, photo = deck(500, "vector"), deck(500, "photo")
    beside("500 cards, vector art", bench.build(vector), "protograf", bench.protograf(vector))
    beside("500 cards, vector art", bench.build(vector), "CairoSVG", bench.cairosvg(vector))
    own = beside("500 cards, photo art", bench.build(photo), "protograf", bench.protograf(photo))
    pictures = sum(path.stat().st_size for path in (photo.parent / "art").iterdir())
    row(
        "That PDF",
        f"{own.output / MB:.2f} MB",
        f"its pictures: {pictures / MB:.2f} MB",
        f"{own.output / pictures:.2f} times the size",
    )
    base, own = bench.race(bench.build(vector), bench.build(deck(5000, "vector")))
    row(
        "5,000 cards, vector art",
        own,
        f"500 cards: {base.seconds:.2f} s",
        f"{own.seconds / base.seconds:.1f} times the time",
    )
    for art in ("vector", "photo"):
        small = deck(100, art)
        beside(
            f"100 PNGs at 300 dpi, {art} art", bench.pngs(small), "protograf", bench.protograf(small, "--png")
        )
    row(
        "Bumbling Bees, cards and rules",
        bench.cost((CARDGEN, "build", "bumbling-bees", "-o", bench.out)),
        "",
        "",
    )
    own, bare = (bench.cost(words, 21) for words in ((CARDGEN, "--help"), (sys.executable, "-c", "")))
    ratio = f"{own.seconds / bare.seconds:.1f} times the time"
    row(
        "`cardgen --help`",
        f"{own.seconds * 1000:.0f} ms",
        f"Python alone: {bare.seconds * 1000:.0f} ms",
        ratio,
    )
    edit = statistics.median(measure_edits(deck(500, "vector, to edit"), 21))
    ratio = f"{base.seconds / edit:.1f} times as fast"
    row("From saving one card of 500 to seeing it", f"{edit * 1000:.0f} ms", "a whole build", ratio)
    key = statistics.median(measure_typing(deck(500, "vector, to type in"), 21))
    ratio = f"{base.seconds / key:.1f} times as fast"
    row("From a key press in the editor to the redrawn card", f"{key * 1000:.0f} ms", "a whole build", ratio)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--python", default="python3.13", help="the Python for protograf's own environment")
    parser.add_argument("--runs", type=int, default=4, help="cardgen's runs at each turn")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        report(Bench(Path(folder), options.runs, options.python))
