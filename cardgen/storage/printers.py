"""The printers that the user has calibrated, kept in a file in their own settings folder."""

from __future__ import annotations

import json
import math
import os
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple

from cardgen.diagnostics import DeckError, Place, choices_hint, refusal, usage_error
from cardgen.model.deck import LARGEST_OFFSET_MM, Correction
from cardgen.model.geometry import MM, Point, paper_name
from cardgen.model.sheets import Artifact
from cardgen.storage.deck_folder import read_bytes
from cardgen.storage.output import write_files

FORMAT = 1
#: What to say after `--printer` for no correction at all.
NO_PRINTER = "none"


class Calibration(NamedTuple):
    """A printer drifts differently with each paper and flip edge, so a correction holds for one pair."""

    printer: str
    paper: Point
    flip: str
    correction: Correction

    @property
    def key(self) -> tuple[str, str, str]:
        return self.printer, paper_name(self.paper), self.flip


@dataclass(frozen=True)
class Printers:
    """`default` is the printer that a build corrects for unless told otherwise, or empty."""

    calibrations: tuple[Calibration, ...] = ()
    default: str = ""

    @property
    def names(self) -> list[str]:
        return list(dict.fromkeys(item.printer for item in self.calibrations))

    def spelled(self, name: str) -> str:
        """The name as it was saved, whatever its case now."""
        name = " ".join(name.split())
        return next((known for known in self.names if known.casefold() == name.casefold()), name)

    def known(self, name: str) -> str:
        """Raises DeckError for a printer that was never saved."""
        if (spelled := self.spelled(name)) not in self.names:
            hint = choices_hint(name, self.names) or "Save one with `cardgen calibrate`."
            raise usage_error(f"there is no saved printer `{name}`", hint)
        return spelled

    def find(self, printer: str, paper: Point, flip: str) -> Calibration | None:
        return next((it for it in self.calibrations if it.key == (printer, paper_name(paper), flip)), None)

    def with_calibration(self, new: Calibration) -> Printers:
        return Printers((*(old for old in self.calibrations if old.key != new.key), new), new.printer)

    def without(self, name: str) -> Printers:
        name = self.known(name)
        kept = tuple(item for item in self.calibrations if item.printer != name)
        return Printers(kept, "" if self.default == name else self.default)

    def using(self, name: str) -> Printers:
        return replace(self, default="" if name.lower() == NO_PRINTER else self.known(name))


def settings_folder() -> Path:
    if folder := os.environ.get("CARDGEN_CONFIG_DIR"):
        return Path(folder).expanduser()
    import platformdirs

    return platformdirs.user_config_path("cardgen", appauthor=False)


def printers_file() -> Path:
    return settings_folder() / "printers.json"


def read_printers() -> Printers:
    """Raises DeckError for a file that cannot be understood, so that nothing goes on to overwrite it."""
    path = printers_file()
    if not os.path.exists(path):  # noqa: PTH110 (Path.exists raises in a folder that may not be searched)
        return Printers()
    try:
        saved = json.loads(read_bytes(path, Place(path)))
        if _number(saved["format"], 1, math.inf) > FORMAT:
            message = f"the saved printers are in format {saved['format']}, and this cardgen reads {FORMAT}"
            raise refusal("newer-settings", Place(path), message, "Update cardgen, or use `--printer none`.")
        printers = Printers(tuple(map(_calibration, saved["printers"])), saved["default"])
        if printers.default not in ("", *printers.names):
            raise ValueError(f"the default `{printers.default}` is not among them")
    except json.JSONDecodeError as cause:
        raise _damaged(Place(path, cause.lineno, cause.colno), "this is not JSON") from None
    except KeyError as cause:
        raise _damaged(Place(path), f"`{cause.args[0]}` is missing") from None
    except (TypeError, UnicodeError, RecursionError):
        raise _damaged(Place(path), "this is not what cardgen wrote") from None
    except ValueError as cause:
        raise _damaged(Place(path), str(cause)) from None
    return printers


def save_printers(printers: Printers) -> Path:
    """Write the printer settings, and return their file. Raises DeckError if it cannot be written."""
    saved = {"format": FORMAT, "default": printers.default, "printers": [*map(_entry, printers.calibrations)]}
    # A settings file is often a link into a folder of dotfiles, and should stay one.
    path = Path(os.path.realpath(printers_file()))
    try:
        write_files(path.parent, [Artifact(path.name, f"{json.dumps(saved, indent=2)}\n".encode())])
    except DeckError as failure:
        hint = "Set CARDGEN_CONFIG_DIR to a folder that you can write in."
        raise DeckError(replace(failure.diagnostics[0], hint=hint)) from None
    return printers_file()


def _entry(item: Calibration) -> dict[str, object]:
    return {
        "name": item.printer,
        "paper_mm": [round(length / MM, 3) for length in item.paper],
        "flip": item.flip,
        "offset_mm": [round(length / MM, 3) + 0.0 for length in item.correction.offset],
        "skew_degrees": round(item.correction.skew, 4) + 0.0,
        "scale": [round(factor, 6) for factor in item.correction.scale],
    }


def _calibration(entry: Any) -> Calibration:
    if not isinstance(entry["name"], str) or entry["flip"] not in ("long", "short"):
        raise TypeError
    correction = Correction(
        _pair(entry["offset_mm"], -LARGEST_OFFSET_MM, LARGEST_OFFSET_MM, MM),
        _number(entry["skew_degrees"], -15, 15),
        _pair(entry["scale"], 0.75, 1.25),
    )
    return Calibration(entry["name"], _pair(entry["paper_mm"], 1, 10_000, MM), entry["flip"], correction)


def _pair(values: Any, least: float, most: float, unit: float = 1.0) -> Point:
    if not isinstance(values, list) or len(values) != 2:
        raise TypeError
    return _number(values[0], least, most) * unit, _number(values[1], least, most) * unit


def _number(value: float, least: float, most: float) -> float:
    if not least <= value <= most:
        raise ValueError(f"`{value}` is out of range")
    return value


def _damaged(place: Place, why: str) -> DeckError:
    hint = "Mend the file, or delete it and calibrate again. `--printer none` builds without it."
    return refusal("damaged-settings", place, f"cannot read the saved printers: {why}", hint)
