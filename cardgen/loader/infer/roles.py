"""What each column is for. A usual header settles its role, and otherwise its content does."""

from __future__ import annotations

from collections.abc import Callable, Collection
from dataclasses import dataclass, field

from cardgen import bundled
from cardgen.colors import parse_color
from cardgen.loader.art_finder import ICON, ArtFinder
from cardgen.loader.infer import headers
from cardgen.loader.infer.profile import LONG, Profile

_MOST_COPIES = 100
#: How many signs fit the standard card's badges and its label.
_ROOM = {"cost": 6, "power": 9, "type": 40}
_SUITS = ("hearts", "diamonds", "clubs", "spades")


@dataclass
class Roles:
    """`fields` has the column for each field of a template, or for a key such as `count`."""

    fields: dict[str, Profile] = field(default_factory=dict)
    stats: list[Profile] = field(default_factory=list)
    back_stats: list[Profile] = field(default_factory=list)
    #: What stays off the cards: the designer's own columns, and pictures that are not there or not used.
    skipped: list[Profile] = field(default_factory=list)
    unused_files: list[Profile] = field(default_factory=list)
    template: str = "standard"


class RoleFinder:
    """Each step takes the columns that it recognises, and leaves the rest to the next."""

    def __init__(self, columns: list[Profile], art: ArtFinder) -> None:
        self._left, self._art = [column for column in columns if column.values], art
        self._roles = Roles()

    def roles(self) -> Roles:
        self._take_keys()
        self._take_files()
        self._take_designers()
        if self._take_playing_cards():
            self._roles.template = "playing-card"
        elif self._take_sides():
            self._roles.template = "standard" if "art" in self._roles.fields else "text-only"
        else:
            self._take_card()
        return self._roles

    def _take(
        self, role: str, words: Collection[str] | None, suits: Callable[[Profile], object] = bool
    ) -> bool:
        """Give a role to the first column that suits it, of those with one of these headers."""
        found = [it for it in self._left if (words is None or it.word in words) and suits(it)]
        if found and role not in self._roles.fields:
            self._roles.fields[role] = min(found, key=lambda column: column.word != role)
            self._left.remove(self._roles.fields[role])
        return role in self._roles.fields

    def _move(self, test: Callable[[Profile], object], to: list[Profile]) -> None:
        to += filter(test, self._left)
        self._left = [column for column in self._left if column not in to]

    def _take_keys(self) -> None:
        if not self._take("count", None, lambda it: it.field == "count"):
            self._take("count", headers.COUNT, _may_be_copies)
            self._take("count", None, lambda it: it.header == "#" and _may_be_copies(it) and it.variety < 1)
        self._take("id", ("id",), lambda it: len({value.lower() for value in it.values}) == len(it.values))
        for key in ("kind", "instant", "back_color"):
            self._take(key, (key,))
        for key in ("template", "back"):
            self._take(key, (key,), lambda it: it.share(_names_a_design) > 0)

    def _take_files(self) -> None:
        def is_there(column: Profile) -> bool:
            return any(map(self._art.find, list(dict.fromkeys(column.values))[:50]))

        self._take("art", ("art",), lambda it: it.is_files or it.share(ICON.fullmatch) or is_there(it))
        pictures = [it for it in self._left if (it.is_pictures or it.word in headers.ART) and is_there(it)]
        fronts = [column for column in pictures if "back" not in column.word]
        self._take(
            "art", None, lambda it: it is max(fronts, key=lambda it: len(set(it.values)), default=None)
        )
        self._move(lambda column: column.is_files, self._roles.unused_files)

    def _take_designers(self) -> None:
        def is_designers(column: Profile) -> bool:
            numbers_rows = column.is_running_number and column.word in ("", "no", "nr", "num", "number", "n")
            is_code = column.share(lambda value: value.startswith(('{"', '["', "[{"))) > 0.5
            return (
                is_code
                or column.word in headers.DESIGNER
                or column.word.endswith(("_id", "_url"))
                or numbers_rows
            )

        if not all(map(is_designers, self._left)):
            self._move(is_designers, self._roles.skipped)

    def _take_playing_cards(self) -> bool:
        words = {column.word: column for column in self._left}
        if words.keys() - {"color"} != {"rank", "suit"} or words["rank"].filled < 1:
            return False
        return words["suit"].share(lambda suit: suit.lower() in _SUITS) == 1

    def _take_sides(self) -> bool:
        if not (sides := self._sides()):
            return False
        for role, side in zip(("question", "answer"), sides, strict=True):
            self._take(role, None, lambda column, side=side: column is side)  # type: ignore[misc]
        self._take("title", ("title", "name"))
        self._take("text", ("text",))
        self._take("type", headers.TYPE, lambda it: it.longest <= _ROOM["type"])
        self._take("color", headers.COLOR, _is_colors)
        # Whatever else the row says may give the answer away.
        self._move(_is_seen_first, self._roles.stats)
        self._move(bool, self._roles.back_stats)
        return True

    def _sides(self) -> tuple[Profile, Profile] | None:
        """The front and the back, if the table is a two-sided list."""
        left = self._left
        words = {column.word for column in left}
        # `A` is the answer beside `Q`, and one of the choices beside `B`.
        backs = [it for it in left if it.word in headers.BACK and (it.word != "a" or "q" in words)]
        fronts = [it for it in left if it.word in headers.FRONT]
        languages = [it for it in left if it.word in headers.LANGUAGES]
        back = min(backs, key=lambda column: column.word != "answer", default=None)
        if back is None and fronts + languages:
            back = next((it for it in languages if it is not (fronts + languages)[0]), None)
        if back is not None:
            others = [it for it in left if it is not back and it.word not in headers.TYPE and it.is_words]
            texts = [it for it in others if it.word in headers.TEXT]
            is_game = not fronts and back.word != "answer" and (texts or len(left) > 4)
            front = next((it for it in (*fronts, *texts, *others) if it is not back), None)
            return (front, back) if front and not is_game else None
        if (
            len(left) < 2
            or words & (headers.TITLE | headers.TEXT | headers.TYPE)
            or self._roles.fields.keys() - {"id"}
        ):
            return None
        first, second = left[:2]
        if not any(words):
            return (
                (first, second)
                if len(left) == 2 or (len(left) < 5 and all(it.is_words for it in left))
                else None
            )
        is_name_and_text = second.length > max(LONG, 2 * first.length)
        is_pair = len(left) == 2 and second.is_words and second.variety > 0.6 and not is_name_and_text
        return (first, second) if is_pair else None

    def _take_card(self) -> None:
        fields = self._roles.fields
        if (
            len(self._left) == 1
            and self._left[0].word not in (*headers.TITLE, "text")
            and not fields.keys() & {"art"}
        ):
            self._roles.template = "text-only"
            self._take("question" if self._left[0].word == "question" else "text", None)
            return
        self._take("title", ("title",))
        self._take("title", ("name",))
        self._take("title", headers.TITLE)
        self._take("text", headers.TEXT, lambda it: it.is_words or it.word == "text")
        self._take("flavor", headers.FLAVOR)
        self._take("color", headers.COLOR, _is_colors)
        self._take("type", headers.TYPE, lambda it: it.longest <= _ROOM["type"])
        self._take("cost", headers.COST, lambda it: it.longest <= _ROOM["cost"])
        self._take("title", None, lambda it: _is_name(it) and it.mentions(headers.TITLE))
        sentences = [it for it in self._left if it.is_words and it.length >= LONG]
        longest = max(
            sentences, key=lambda it: (it.mentions(headers.TEXT), it.length * it.filled), default=None
        )
        self._take("text", None, lambda it: it is longest)
        if "title" not in fields:
            names = [it for it in self._left if _is_name(it)]
            best = max(names, key=lambda it: round(it.variety * it.filled * (it.length > 3), 1), default=None)
            self._take("title", None, lambda it: it is best and (it.variety > 0.5 or "text" not in fields))
        # Beside other numbers, power needs its label too.
        if not any(column.whole_numbers and column.word != "power" for column in self._left):
            self._take("power", ("power",), lambda it: it.longest <= _ROOM["power"])
        self._move(bool, self._roles.stats)


def _may_be_copies(column: Profile) -> bool:
    return 0 < max(column.whole_numbers, default=0) <= _MOST_COPIES and not (
        column.is_running_number and len(column.values) > 5
    )


def _names_a_design(text: str) -> bool:
    is_file = text.lower().endswith((".svg", ".png", ".jpg", ".jpeg", ".webp"))
    return is_file or text.startswith("$") or text in bundled.template_names()


def _is_colors(column: Profile) -> bool:
    """A slip or two stays an error. Words such as `Wild` among colours are no slips."""
    return column.share(lambda value: parse_color(value) or value.startswith("#")) == 1


def _is_name(column: Profile) -> bool:
    return column.is_words and column.filled > 0.5 and column.length < 1.5 * LONG


def _is_seen_first(column: Profile) -> bool:
    return column.word in headers.BEFORE_ANSWER or column.word.startswith(("option", "choice"))
