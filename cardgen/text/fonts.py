"""Which font draws a text: the deck's own, the bundled ones, or an installed one, with fallback."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

from cardgen import bundled
from cardgen.diagnostics import DeckError, Diagnostic, Place, choices_hint, error, note, warning
from cardgen.model.deck import Ref
from cardgen.model.drawing import Font
from cardgen.spelling import closest
from cardgen.storage.cache import Cache
from cardgen.storage.deck_folder import Folder
from cardgen.text.font_files import SUFFIXES, FontFile, installed_fonts, read_font_file
from cardgen.text.shaping import Shaper, shaper

Family = tuple[FontFile, ...]
BOLD = 700
_ALIASES = {"sans-serif": "text", "sans": "text", "system-ui": "text"}
#: CSS promises some font for each of these, so the lack of one is no error.
_GENERIC = ("serif", "monospace", "cursive", "fantasy", "ui-serif", "ui-sans-serif", "ui-monospace")
_ANY_MISSING = "*"
_PLAIN_KEY = re.compile(r"\w[\w .-]*")
_SUBSTITUTE = "To use the text font for {}, write `fonts: {{substitute: {{{}}}}}` in a deck file."
_OWN_FILE = "Or put the font's file in the deck's folder, and list it in `fonts:`."


def _bundled(family: str, *styles: tuple[str, int]) -> Family:
    return tuple(
        FontFile(bundled.FONTS / f"{stem}.ttf", 0, (family,), (weight, weight), stem.endswith("Italic"))
        for stem, weight in styles
    )


TITLE = _bundled("Fredoka", ("Fredoka_400Regular", 400), ("Fredoka_700Bold", 700))
TEXT = _bundled(
    "Source Sans 3",
    ("SourceSans3_400Regular", 400),
    ("SourceSans3_700Bold", 700),
    ("SourceSans3_400Regular_Italic", 400),
    ("SourceSans3_700Bold_Italic", 700),
)
SYMBOLS = _bundled("DejaVu Sans", ("DejaVuSans", 400))


class ChosenFont(NamedTuple):
    """A font, and what must be imitated because its family lacks the style."""

    shaper: Shaper
    thickened: bool
    slanted: bool


class Stack(NamedTuple):
    """The families to try for a text, in order, and what is wrong with the request."""

    families: tuple[Family, ...]
    weight: float
    italic: bool
    problems: tuple[Diagnostic, ...]


class FontBook:
    def __init__(
        self,
        folder: Folder,
        roles: Mapping[str, tuple[Ref, ...]],
        substitutes: Mapping[str, Ref],
        cache: Cache,
    ) -> None:
        self._substitutes = {family.strip().lower(): ref.text.strip() for family, ref in substitutes.items()}
        self.problems: list[Diagnostic] = []
        self._folder, self._cache = folder, cache
        self._loaded: dict[tuple[FontFile, float, bool], Font] = {}
        self._stacks: dict[tuple[str, float, bool], Stack] = {}
        self._own: list[Family] = []
        files = {role: [file for ref in refs for file in self._files(ref)] for role, refs in roles.items()}
        everything = [file for group in files.values() for file in group]
        self._own = _families(everything)
        self._named = {
            name.lower(): family for family in (SYMBOLS, TEXT, TITLE) for name in family[0].families
        }
        # A file answers to its older family name and its own name too, but a true family's name wins.
        for file in everything:
            self._named.update({name.lower(): (file,) for name in file.families[1:]})
        self._named.update({family[0].families[0].lower(): family for family in self._own})
        listed = [family for family in _families(files.get("listed", [])) if not family[0].colored]
        text = _families(files.get("text", [])) or listed[:1]
        self._roles = {"text": text or [TEXT], "title": _families(files.get("title", [])) or text or [TITLE]}
        for ref in substitutes.values():
            if not self._family(_normal(ref.text.strip())):
                self.problems.append(missing_substitute(ref.text, ref.place, [*self._roles, *self._known()]))

    def stack(self, names: str, weight: float, italic: bool) -> Stack:
        """`names` is a CSS `font-family`."""
        key = (names, weight, italic)
        if key not in self._stacks:
            self._stacks[key] = self._stack(names, weight, italic)
        return self._stacks[key]

    def deck_files(self) -> list[Path]:
        """The files of the fonts that the deck names, apart from the bundled ones."""
        stand_ins = (family for name in self._substitutes.values() for family in self._family(_normal(name)))
        paths = dict.fromkeys(file.path for family in (*self._own, *stand_ins) for file in family)
        return [path for path in paths if path.parent != bundled.FONTS]

    def choose(self, family: Family, weight: float, italic: bool) -> ChosenFont:
        file = _nearest(family, weight, italic)
        real = min(max(weight, file.weights[0]), file.weights[1])
        key = (file, real, italic and bool(file.italic_axis))
        if key not in self._loaded:
            shipped = file.path.parent == bundled.FONTS
            self._loaded[key] = _load_once(file) if shipped else file.load(*key[1:])
        thickened = weight >= 600 and real < 550 and not file.colored
        slanted = italic and not (file.italic or file.italic_axis or file.colored)
        return ChosenFont(shaper(self._loaded[key]), thickened, slanted)

    def _stack(self, names: str, weight: float, italic: bool) -> Stack:
        families: list[Family] = []
        problems: list[Diagnostic] = []
        missing = []
        for typed in self._wanted(names):
            name = _normal(typed)
            if name in self._roles:
                families += self._roles[name]
                # A display face often has one weight, and that is the one that the deck means for titles.
                if name == "title" and len(families) == len(self._roles[name]):
                    weight = min(weight, max(400, *(file.weights[1] for file in families[0])))
            elif name in self._named:
                families.append(self._named[name])
            elif not families and (found := _installed(name)):
                families.append(found)
                problems.append(installed_font(typed, None))
            elif not families:
                missing.append(typed)
        if families:
            missing = [name for name in missing if not _is_postscript_name(name, families[0])]
        if not families and (stand_in := self._substitutes.get(_ANY_MISSING)):
            families += self._family(_normal(stand_in))
        replaced = bool(families) or any(name.lower() in _GENERIC for name in missing)
        problems += (missing_font(name, None, self._known(), replaced) for name in missing[:1])
        families += (*self._roles["text"], *self._own, TEXT, SYMBOLS)
        first = self.choose(families[0], weight, italic)
        if first.thickened or first.slanted:
            style = " ".join((["bold"] if first.thickened else []) + (["italic"] if first.slanted else []))
            problems.append(imitated_style(families[0][0].families[0], style, families[0][0].place))
        return Stack(tuple(dict.fromkeys(families)), weight, italic, tuple(problems))

    def _wanted(self, names: str) -> list[str]:
        """The families of a `font-family`, each swapped for its substitute."""
        typed = (name.strip().strip("'\"").strip() for name in names.split(","))
        return [self._substitutes.get(name.lower(), name) for name in typed]

    def _family(self, name: str) -> list[Family]:
        """What a substitute stands for: a role, a font of the deck's or an installed one."""
        if name in self._roles:
            return self._roles[name]
        family = self._named.get(name) or _installed(name)
        return [family] if family else []

    def own_families(self) -> list[str]:
        return [family[0].families[0] for family in self._own]

    def _known(self) -> list[str]:
        return self.own_families() + [family[0].families[0] for family in (TITLE, TEXT, SYMBOLS)]

    def _files(self, ref: Ref) -> list[FontFile]:
        try:
            is_path = Path(ref.text).suffix.lower() in SUFFIXES or "/" in ref.text or "\\" in ref.text
            if is_path or self._is_folder(ref):
                return [file for path in self._paths(ref) for file in read_font_file(path, ref.place)]
        except DeckError as failure:
            self.problems += failure.diagnostics
            return []
        if (substitute := self._substitutes.get(ref.text.lower())) is not None:
            return self._family_files(substitute, ref.place)
        if files := self._family_files(ref.text, ref.place):
            return files
        stand_in = self._substitutes.get(_ANY_MISSING, "")
        self.problems.append(missing_font(ref.text, ref.place, self._known(), replaced=bool(stand_in)))
        return self._family_files(stand_in, ref.place) if stand_in else []

    def _family_files(self, name: str, place: Place) -> list[FontFile]:
        """A bundled family, or an installed one."""
        for family in (TITLE, TEXT, SYMBOLS):
            if family[0].families[0].lower() == name.lower():
                return list(family)
        if found := _installed(name.lower()):
            self.problems.append(installed_font(name, place))
        return list(found)

    def _is_folder(self, ref: Ref) -> bool:
        try:
            return self._find(ref.text, ref).is_dir()
        except DeckError:
            return False

    def _find(self, name: str, ref: Ref) -> Path:
        return self._cache.read(self._folder.find, name, ref.place, "font", behind_all=True)

    def _paths(self, ref: Ref) -> Iterator[Path]:
        """The font file that the deck names, or all those in and below a folder."""
        path = self._find(ref.text, ref)
        if not (files := self._cache.read(_font_paths, path, behind_all=True)):
            message = f"the folder `{ref.text}` holds no font"
            raise DeckError(error("missing-font", ref.place, message, "Use TTF, OTF, WOFF or WOFF2 files."))
        for file in files:
            found = self._find(str(file), ref)
            self._cache.watch(found, behind_all=True)
            yield found


def _font_paths(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    return [
        file for file in sorted(path.rglob("*")) if file.suffix.lower() in SUFFIXES and file.name[0] != "."
    ]


def _is_postscript_name(name: str, family: Family) -> bool:
    """Illustrator and Affinity write a name such as `OpenSans-Bold` before that of its family."""
    return "-" in name and name.rpartition("-")[0].lower() == family[0].families[0].replace(" ", "").lower()


def _normal(name: str) -> str:
    return _ALIASES.get(name.lower(), name.lower()) or "text"


@cache
def _load_once(file: FontFile) -> Font:
    return file.load(file.weights[0], file.italic)


def _families(files: list[FontFile]) -> list[Family]:
    names = dict.fromkeys(file.families[0] for file in files)
    return [tuple(file for file in files if file.families[0] == name) for name in names]


def _installed(name: str) -> Family:
    files = installed_fonts()
    exact = tuple(file for file in files if file.families[0].lower() == name)
    return exact or tuple(file for file in files if name in map(str.lower, file.families))


def _nearest(family: Family, weight: float, italic: bool) -> FontFile:
    def distance(file: FontFile) -> tuple[float, bool, float]:
        low, high = file.weights
        wrong_lean = file.italic != italic and not (italic and file.italic_axis)
        return (abs(file.stretch - 100), wrong_lean, max(low - weight, weight - high, 0))

    return min(family, key=distance)


def missing_font(name: str, place: Place | None, known: Iterable[str], replaced: bool) -> Diagnostic:
    """An error, unless another font has `replaced` it."""
    key = name if _PLAIN_KEY.fullmatch(name) else json.dumps(name, ensure_ascii=False)
    cure = f"{key}: text"
    hint = f"{_SUBSTITUTE.format('it', cure)} {_OWN_FILE}"
    if near := closest(name, known, cutoff=0.75):
        hint = f"Did you mean `{near}`? {hint}"
    if replaced:
        problem = warning("missing-font", place, f"there is no font `{name}`, so another stands in", hint)
        several = "the fonts {} are missing, so others stand in"
    else:
        problem = error("missing-font", place, f"there is no font `{name}`", hint)
        several = "the fonts {} are missing"
    return problem.or_several(f"`{name}`", several, f"{_SUBSTITUTE.format('them', '{}')} {_OWN_FILE}", cure)


def missing_substitute(name: str, place: Place, known: Iterable[str]) -> Diagnostic:
    hint = f"{choices_hint(name, known)} A font's file must be listed in `fonts:`, and named by its family."
    return error("missing-font", place, f"there is no font `{name}` to be the substitute", hint)


def installed_font(name: str, place: Place | None) -> Diagnostic:
    message = f"the font `{name}` is installed here, so the deck depends on this machine"
    hint = "Copy its file to the deck's folder, and list it in `fonts:`."
    return note("installed-font", place, message, hint).or_several(
        f"`{name}`",
        "the fonts {} are installed here, so the deck depends on this machine",
        "Copy their files to the deck's folder, and list them in `fonts:`.",
    )


def imitated_style(family: str, style: str, place: Place | None) -> Diagnostic:
    message = f"the font `{family}` has no {style}, so it is imitated"
    return warning("missing-style", place, message, f"Add its {style} file to `fonts:`.").or_several(
        f"`{family}` {style}", "{} are missing, so they are imitated", "Add their files to `fonts:`."
    )
