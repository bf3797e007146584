"""Measure cardgen beside typst, protograf and CairoSVG, in one run, and print the tables of docs/speed.md.

Needs the `test` extra, Cairo, Chromium, DejaVu Sans, and Linux or macOS. Each figure is of a whole process.
"""

import argparse
import json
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
from urllib.parse import urlsplit
from urllib.request import Request, urlopen

from game import TEMPLATES, write_game, write_phone_photos
from preview_edit import measure_dragging, measure_saving, measure_typing, serving
from workload import write_deck, write_faces, write_titled

HERE = Path(__file__).parent
CARDGEN = str(Path(sys.executable).with_name("cardgen"))
MB = 1e6
LIBRARIES = "import typer, yaml, chardet, jinja2.sandbox, lxml.etree, uharfbuzz, typst, pypdfium2, PIL.Image"
_PIECE = 2**22
SIZES = (100, 1000)
EXPORTS = ("pdf", "cut", "svg", "png", "gamecrafter", "mpc", "tts", "pcio", "box", "release")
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

    def build(self, table: Path, *flags: object) -> Command:
        return CARDGEN, "build", table, "--paper", "a4", "--layout", "fronts", "-o", self.out, *flags

    def game(self, cards: int, template: str = "standard") -> Path:
        return write_game(self.work / f"game-{cards}", cards, template)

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
    jobs = {}
    for cards in (5000, 500):
        table = bench.table(cards, "vector")
        jobs[f"The same card, {cards:,}"] = table, "--template", table.with_name("plain-card.svg")
        jobs[f"`standard`, {cards:,}"] = (table,)
    jobs["`collectible`, 500"] = bench.table(500, "vector"), "--template", "collectible"
    for kind in ("JPEG", "PNG", "RGBA"):
        jobs[f"100 finished {kind} faces"] = (write_faces(bench.work / kind, 100, kind),)
    for name, (deck, *flags) in jobs.items():
        own, other = bench.race(bench.build(deck, *flags), bench.typst(deck), 5)
        row(name, own, other, f"{own.seconds / other.seconds:.1f}")


def templates(bench: Bench) -> None:
    heading("Template", *(f"{cards:,} cards" for cards in SIZES))
    for name in TEMPLATES:
        builds = [[bench.build(bench.game(cards, it)) for it in (name, "standard")] for cards in SIZES]
        costs = [bench.race(*pair, 3) for pair in builds]
        row(f"`{name}`", *(_beside(own.seconds, standard.seconds) for own, standard in costs))


def commands(bench: Bench) -> None:
    columns = [_command_times(bench, cards) for cards in SIZES]
    columns += [_editor_times(bench.game(cards)) for cards in SIZES]
    builds = [times["`build`"] for times in columns[: len(SIZES)]] * 2
    heading("Job", *(f"{place}, {cards:,} cards" for place in ("Terminal", "Editor") for cards in SIZES))
    for job in {**columns[0], **columns[-1]}:
        pairs = zip(columns, builds, strict=True)
        row(job, *(_beside(times[job], build) if job in times else "" for times, build in pairs))


def _command_times(bench: Bench, cards: int) -> dict[str, float]:
    deck, out = bench.game(cards), ("-o", bench.out)
    subprocess.run([CARDGEN, "build", deck, "-o", deck.parent], check=True, capture_output=True)
    printed = deck.parent / "standard/standard-cards.pdf"
    stale = deck.with_name("stale.yaml")
    stale.write_text(deck.read_text() + "languages: [de]\n")
    jobs = {
        "`build`": ("build", deck, *out),
        "`build --since`": ("build", deck, "--since", printed, *out),
        "`check`": ("check", deck),
        "`translate`": ("translate", stale, "de"),
        "`check`, with an untranslated language": ("check", stale),
        "`diff`": ("diff", printed, deck),
        "`list`": ("list", deck),
        "`odds`": ("odds", deck, "--of", "type=Land"),
        "`new --from`": ("new", bench.out / "new", "--from", deck.with_suffix(".csv")),
    }
    jobs |= {f"`export --to {it}`": ("export", deck, "--to", it, *out) for it in _exports(cards)}
    return {
        job: bench.cost((CARDGEN, *words), 3 if cards < 500 else 1).seconds for job, words in jobs.items()
    }


def _editor_times(deck: Path) -> dict[str, float]:
    """From the page's request to the end of the download, once the deck is open."""
    started = time.perf_counter()
    with serving("edit", deck) as url:
        _, host, _, key, _ = urlsplit(url)
        headers = {"X-Cardgen-Key": key.removeprefix("key="), "Origin": f"http://{host}"}

        def ask(path: str) -> bytes:
            with urlopen(Request(f"http://{host}/edit/print/{path}", b"{}", headers)) as answer:
                first = answer.read(_PIECE)
                while answer.read(_PIECE):  # Memory that we have used would count for each later process.
                    pass
                return first

        plan = json.loads(ask("plan"))
        times = {"Opening the deck, and planning its sheets": time.perf_counter() - started}
        jobs = {"`build`": f"build&file={plan['files'][0]['name']}"}
        jobs |= {f"`export --to {it}`": it for it in _exports(int(deck.parent.name.removeprefix("game-")))}
        for job, query in jobs.items():
            started = time.perf_counter()
            ask(f"download?job={query}")
            times[job] = time.perf_counter() - started
    return times


def _exports(cards: int) -> list[str]:
    """No box holds a thousand cards."""
    return [it for it in EXPORTS if it != "box" or cards < 500]


def _beside(seconds: float, other: float) -> str:
    return f"{seconds / other:.1f} ({seconds:.1f} s)"


def beside_others(bench: Bench) -> None:
    def beside(job: str, ours: Command, name: str, theirs: Command) -> None:
        own, other = bench.race(ours, theirs, 1)
        row(job, own, f"{name}: {other}", f"{other.seconds / own.seconds:.0f}")

    bench.install_protograf()
    heading("Job", "cardgen", "Beside", "Times as fast")
    for art in ("vector", "photo"):
        table, small = bench.table(500, art), bench.table(100, art)
        beside(f"500 cards, {art} art", bench.build(table), "protograf", bench.protograf(table))
        job = f"100 PNGs at 300 dpi, {art} art"
        beside(job, bench.pngs(small), "protograf", bench.protograf(small, "--png"))
    table = bench.table(500, "vector")
    beside("500 cards, vector art", bench.build(table), "CairoSVG", bench.cairosvg(table))


def alone(bench: Bench) -> None:
    def compare(job: str, ours: Command, name: str, theirs: Command, rounds: int) -> None:
        own, other = bench.race(ours, theirs, rounds)
        row(job, own, f"{name}: {other}", f"{own.seconds / other.seconds:.1f}")

    heading("Job", "Cost", "Beside", "Time, as a multiple")
    libraries = (sys.executable, "-c", LIBRARIES)
    compare("One card", bench.build(bench.table(1, "vector")), "importing the libraries", libraries, 11)
    heic, jpeg = (bench.build(write_phone_photos(bench.work / it, 20, it)) for it in ("heic", "jpg"))
    compare("20 HEIC photos", heic, "as JPEGs", jpeg, 3)
    many, few = (bench.build(write_faces(bench.work / f"{n}-faces", n, "PNG")) for n in (1000, 100))
    compare("1,000 finished PNG faces", many, "100", few, 3)
    shadow, plain = (bench.build(write_titled(bench.table(250, "vector"), it)) for it in (True, False))
    compare("250 titles with a drop shadow", shadow, "without", plain, 7)
    bees = (CARDGEN, "build", "bumbling-bees", "-o", bench.out)
    compare("Bumbling Bees, cards and rules", bees, "`cardgen --help`", (CARDGEN, "--help"), 11)
    games = (CARDGEN, "playtest", "bumbling-bees", "--players", 4, "--games", 10_000, "-o", bench.out)
    compare("10,000 games of Bumbling Bees", games, "building it", bees, 3)
    table = bench.table(200, "vector")
    subprocess.run(
        [CARDGEN, "build", table, "--layout", "fronts", "-o", table.parent], check=True, stdout=DEVNULL
    )
    compare(
        "200 cards out of their PDF",
        bench.build(table.parent / "cards/cards-cards.pdf"),
        "from their table",
        bench.build(table),
        3,
    )
    build = bench.cost(bench.build(bench.table(500, "vector"))).seconds
    edits = {
        "saving a card": measure_saving,
        "a key press in the editor": measure_typing,
        "a drag in the Design view": measure_dragging,
    }
    for job, measure in edits.items():
        seconds = statistics.median(measure(bench.table(500, "vector"), 21))
        beside = f"a whole build: {build:.2f} s"
        row(f"From {job} to seeing it, in 500 cards", f"{seconds:.2f} s", beside, f"{seconds / build:.2f}")


TABLES = {
    "typst": beside_typst,
    "templates": templates,
    "commands": commands,
    "others": beside_others,
    "alone": alone,
}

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
