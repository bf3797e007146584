"""What the file names in a folder say: each picture's card, side and count, and so which is whose back."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Container, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from cardgen.loader.entry import word_set

#: `Fireball x3` or `Fireball (x3)`, but not the pixel size in `scan 750 x1050`.
_COUNT = re.compile(r"(?:[ _.-]| ?[\[(])[x×]([0-9]{1,3})[\])]?(?=$|[ _.\[(-])", re.IGNORECASE)
#: `Fireball[face,3]`, as The Game Crafter has it.
_SHOP_COUNT = re.compile(r"(?:(?<=\[face)|(?<=\[front)|(?<=\[back)), ?([0-9]{1,3})(?=\])", re.IGNORECASE)
_WORD = re.compile(r"[A-Z]+(?![^\W\dA-Z_])|[^\W\d_][^\W\dA-Z_]*|\d+")
FRONTS = word_set("""
    front fronts frontside face faces recto vorderseite vorder vorne anverso frente fronte awers voorkant
    表 正面
""")
BACKS = word_set("""
    back backs backside backface cardback cardbacks verso rückseite rueckseite ruckseite hinten dorso reverso
    rück rueck rewers achterkant baksida рубашка 裏 裏面 背面
""")
#: These are also ordinary cards' names, so they mean a back only where a front says that it is one.
_BACKS_OF_FRONTS = word_set("rear reverse dos retro")
_SIDES = FRONTS | BACKS | _BACKS_OF_FRONTS
#: Words that tell one common back from another, and do not make it a card's name.
_ABOUT_BACKS = word_set("""
    card cards carte carta cartas karte karten deck side of the all common default generic main shared cover
    design image img final new x v red blue green yellow black white gray grey purple orange dark light
""")


class PictureName(NamedTuple):
    """`name` is the file's stem without its count. `card` is that without its side, and `key` is its words.

    `side` is `front`, `back` or empty. `joint` is what stands before a side that ends the name, else None.
    """

    name: str
    card: str
    key: tuple[str, ...]
    side: str
    word: str
    joint: str | None
    copies: str

    @property
    def is_just_back(self) -> bool:
        """`back` or `card-back`."""
        return self.is_back and self.key in ((), ("card",))

    @property
    def is_marked_back(self) -> bool:
        """`Fall_back` and `Fall (back)`, but not `Fall Back` or `FallBack`, which may be cards."""
        return self.is_back and self.joint not in (None, "", " ")

    @property
    def is_back(self) -> bool:
        return self.side == "back" and self.word not in _BACKS_OF_FRONTS

    @property
    def is_common_back(self) -> bool:
        """`greenBack`, `back2` or `tarot card back`: no card would be called so."""
        about = all(word in _ABOUT_BACKS or word.isdigit() for word in self.key)
        says_card = self.word == "cardback" or self.key[-1:] == ("card",)
        return self.is_back and (about or (says_card and self.name.count(" ") < 3))

    def is_back_of(self, front: PictureName) -> bool:
        """For two names with one key. `Fall Back` is a card's name, unless there is a `Fall Front`."""
        numbered = any(word.isdigit() for word in self.key)
        return bool(front.side) or self.is_marked_back or (self.is_back and (numbered or self.joint == ""))


def words_of(name: str) -> list[str]:
    """`setBack01` has the words `set`, `back` and `1`."""
    return [str(int(word)) if word.isdecimal() else word.casefold() for word in _WORD.findall(name)]


def read_name(file: Path) -> PictureName:
    name = unicodedata.normalize("NFC", file.stem)
    if count := _COUNT.search(name) or _SHOP_COUNT.search(name):
        name = (name[: count.start()] + name[count.end() :]).strip(" -")
    copies = count[1] if count else ""
    sides = [it for it in _WORD.finditer(name) if it[0].casefold() in _SIDES]
    if not sides:
        return PictureName(name, name, tuple(words_of(name)) or (name,), "", "", None, copies)
    before, word, after = name[: sides[-1].start()], sides[-1][0].casefold(), name[sides[-1].end() :]
    start, end = before.rstrip(" _.-[("), after.lstrip(" _.-])")
    card = f"{start} {end}".strip()
    joint = None if end or not start else before[len(start) :]
    return PictureName(
        name, card, tuple(words_of(card)), "front" if word in FRONTS else "back", word, joint, copies
    )


def natural_order(file: Path) -> tuple[list[int | str], str]:
    """`card 2` comes before `card 10`."""
    parts = re.split("([0-9]+)", unicodedata.normalize("NFKD", file.stem).casefold())
    return [int(part) if index % 2 else part for index, part in enumerate(parts)], file.name


@dataclass
class Sides:
    """`faces` still holds the pictures whose names may mean a back, but that are the back of no face."""

    faces: list[Path] = field(default_factory=list)
    backs: dict[Path, Path] = field(default_factory=dict)
    #: Those that are called just `back`.
    common: list[Path] = field(default_factory=list)
    #: Each picture that is the back of a face that has one already, with that one.
    doubled: dict[Path, Path] = field(default_factory=dict)

    def without(self, files: Container[Path]) -> Sides:
        """A front among these keeps its back, for when it is put back."""
        return Sides(
            [it for it in self.faces if it not in files],
            {face: back for face, back in self.backs.items() if back not in files},
            [it for it in self.common if it not in files],
            {it: first for it, first in self.doubled.items() if it not in files and first not in files},
        )


def sides_of(files: Sequence[Path], backs: Sequence[Path] = ()) -> Sides:
    """`backs` come from a folder of backs, so their names need not say what they are."""
    names = {file: read_name(file) for file in (*files, *backs)}
    sides = Sides(common=[file for file in files if names[file].is_just_back])
    fronts: dict[tuple[str, ...], list[Path]] = {}
    for file in files:
        if names[file].side != "back":
            fronts.setdefault(names[file].key, []).append(file)
            # `card 1` has a `back 1`, and `Poker Face` has a `Poker Face.back`.
            fronts.setdefault(tuple(word for word in names[file].key if word != "card"), [file])
            fronts.setdefault(tuple(words_of(names[file].name)), [file])
    taken, sure = set(sides.common), set(backs)
    waiting = [file for file in names if file not in taken and (file in sure or names[file].side == "back")]
    for back in waiting:
        same = [
            it for it in fronts.get(names[back].key, ()) if back in sure or names[back].is_back_of(names[it])
        ]
        # `A-1` and `A1` have the same words.
        for face in [it for it in same if names[it].card.casefold() == names[back].card.casefold()] or same:
            taken.add(back)
            if sides.backs.setdefault(face, back) != back:
                sides.doubled[back] = sides.backs[face]
    # `spell_back` is the back of `spell_1` and `spell_2`. The longest name that fits wins.
    for back in sorted(set(waiting) - taken, key=lambda file: (-len(names[file].key), file)):
        name = names[back]
        if name.key and (back in sure or (name.is_back and " " not in name.name)):
            alike = {it for key, some in fronts.items() if key[: len(name.key)] == name.key for it in some}
            if len(group := alike - sides.backs.keys()) > 1:
                taken.add(back)
                sides.backs |= dict.fromkeys(group, back)
    sides.faces = [file for file in files if file not in taken]
    return sides
