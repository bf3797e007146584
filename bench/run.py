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
from workload import write_deck

HERE = Path(__file__).parent
CARDGEN = str(Path(sys.executable).with_name("cardgen"))
MB = 1e6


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
        self.protograf(warm)
        self.build(warm)

    def cost(self, *command: object, runs: int = 1) -> Cost:
        """The run of median time."""
        costs = sorted(self._once([str(word) for word in command]) for _ in range(runs))
        return costs[len(costs) // 2]

    def _once(self, command: list[str]) -> Cost:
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

    def build(self, table: Path) -> Cost:
        flags = ("--paper", "a4", "--layout", "fronts", "-o", self.out)
        return self.cost(CARDGEN, "build", table, *flags, runs=self.runs)

    def protograf(self, table: Path, *flags: str) -> Cost:
        return self.cost(self.peer, HERE / "with_protograf.py", table, self.out / "cards.pdf", *flags)

    def cairosvg(self, table: Path) -> Cost:
        export = [CARDGEN, "export", table, "--to", "svg", "--bleed", "-o", table.parent]
        subprocess.run(export, check=True, stdout=subprocess.DEVNULL)
        faces = table.parent / "cards/svg/fronts"
        return self.cost(sys.executable, HERE / "with_cairosvg.py", faces, self.out / "cards.pdf")


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def beside(job: str, ours: Cost, name: str, theirs: Cost) -> None:
    row(job, ours, f"{name}: {theirs}", f"{theirs.seconds / ours.seconds:.1f} times as fast")


def report(bench: Bench) -> None:
    vector, photo, large, small = (
        write_deck(bench.work / f"deck-{cards}-{photos}", cards, photos)
        for cards, photos in ((500, False), (500, True), (5000, False), (100, False))
    )
    row("Job", "cardgen", "Beside", "Ratio")
    row(*["---"] * 4)
    base = bench.build(vector)
    beside("500 cards, vector art", base, "protograf", bench.protograf(vector))
    beside("", base, "CairoSVG", bench.cairosvg(vector))
    ours = bench.build(photo)
    beside("500 cards, photo art", ours, "protograf", bench.protograf(photo))
    pictures = sum(path.stat().st_size for path in (photo.parent / "art").iterdir())
    row("", "", f"its pictures: {pictures / MB:.2f} MB", f"{ours.output / pictures:.2f} times their size")
    ours = bench.build(large)
    row("5,000 cards, vector art", ours, "500 cards", f"{ours.seconds / base.seconds:.1f} times the time")
    ours = bench.cost(CARDGEN, "export", small, "--to", "png", "-o", bench.out, runs=bench.runs)
    beside("100 PNGs at 300 dpi", ours, "protograf", bench.protograf(small, "--png"))
    ours = bench.cost(CARDGEN, "build", "bumbling-bees", "-o", bench.out, runs=bench.runs)
    row("Bumbling Bees, cards and rules", ours, "", "")
    ours, bare = (bench.cost(*words, runs=21) for words in ((CARDGEN, "--help"), (sys.executable, "-c", "")))
    ratio = f"{ours.seconds / bare.seconds:.1f} times the time"
    row(
        "`cardgen --help`",
        f"{ours.seconds * 1000:.0f} ms",
        f"Python alone: {bare.seconds * 1000:.0f} ms",
        ratio,
    )
    edit = statistics.median(measure_edits(vector, 11))
    ratio = f"{base.seconds / edit:.1f} times as fast"
    row("Saving one card of 500 to seeing it", f"{edit * 1000:.0f} ms", "a whole build", ratio)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--python", default="python3.13", help="the Python for protograf's own environment")
    parser.add_argument("--runs", type=int, default=5, help="how often cardgen does each job")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        report(Bench(Path(folder), options.runs, options.python))
