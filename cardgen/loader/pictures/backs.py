"""Which of a folder's pictures are faces, and which is the back of each."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from cardgen.loader.pictures.names import read_name, words_of


@dataclass
class Sides:
    """`faces` still holds the pictures whose names may mean a back, but that are the back of no face."""

    faces: list[Path] = field(default_factory=list)
    backs: dict[Path, Path] = field(default_factory=dict)
    #: Those that are called just `back`.
    common: list[Path] = field(default_factory=list)
    #: Each picture that is the back of a face that has one already, with that one.
    doubled: dict[Path, Path] = field(default_factory=dict)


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
