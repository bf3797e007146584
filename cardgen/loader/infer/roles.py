"""What each column is for. A usual header settles its role, and otherwise its content does."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Mapping

from cardgen import bundled
from cardgen.diagnostics import Choice, listing, question
from cardgen.loader.card_source import CardSource
from cardgen.loader.entry import COUNT_KEYS
from cardgen.loader.infer import headers
from cardgen.loader.roles import Roles
from cardgen.loader.roles.profile import LONG, Profile
from cardgen.loader.tables.art_finder import ICON, ArtFinder
from cardgen.model.colors import parse_color
from cardgen.model.values import PICTURE_SUFFIXES

_FEW_COPIES, _MOST_COPIES = 4, 100
_EMAIL = re.compile(r"[^@\s]+@[\w-]+\.[\w.-]+")
_TIMESTAMP = re.compile(r"\d{4}-\d\d-\d\dT\d\d:\d\d")
#: How many signs fit the standard card's badges and its label.
_ROOM = {"cost": 6, "power": 9, "type": 40}
_SUM_OR_QUESTION = re.compile(r"[\d?]")
_CHOICE = re.compile(r"(?:option|choice).*|(?:answer|antwort|réponse|respuesta|a)_?[1-6a-f]")
_NUMBER = ("", "no", "nr", "num", "number", "n")
_SUITS = ("hearts", "diamonds", "clubs", "spades")
TwoColumns = tuple[Profile, Profile]


class RoleFinder:
    """Each step takes the columns that it recognises, and leaves the rest to the next."""

    def __init__(
        self, columns: list[Profile], art: ArtFinder, source: CardSource, stated: Mapping[Profile, str]
    ) -> None:
        self._stated = stated
        self._left, self._art, self._source = [column for column in columns if column.values], art, source
        self._roles = Roles()
        # A column that a text names, as in `Deal $damage`, is on the card already.
        texts = (value for column in columns for value in column.values if "$" in value)
        self._mentioned = {name for text in texts for name in re.findall(r"\$\{?(\w+)", text)}

    def roles(self) -> Roles:
        self._move(lambda it: self._is_named("skip", it), self._roles.skipped)
        self._take_keys()
        if self._has_own_designs():
            return self._roles
        self._take_files()
        if self._source.stated("hidden_columns") != "read":
            self._move(lambda it: it.is_hidden, self._roles.hidden)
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
        self._give(role, min(found, key=lambda column: column.word != role, default=None))
        return role in self._roles.fields

    def _give(self, role: str, column: Profile | None) -> None:
        if column and role not in self._roles.fields:
            self._roles.fields[role] = column
            self._left.remove(column)

    def _move(self, test: Callable[[Profile], object], to: list[Profile]) -> None:
        to += filter(test, self._left)
        self._left = [column for column in self._left if column not in to]

    def _is_named(self, key: str, column: Profile) -> bool:
        """Whether a setting names it."""
        return any(map(column.is_called, self._source.texts(key)))

    def _take_keys(self) -> None:
        self._take("count", None, lambda it: self._is_named("count_from", it))
        self._take("count", None, lambda it: it.field == "count")
        is_settled = "count" in (*self._roles.fields, *self._stated.values())
        if not is_settled and "none" not in self._source.texts("count_from"):
            self._take_copies()
        self._take("id", ("id",), lambda it: len({value.lower() for value in it.values}) == len(it.values))
        for key in ("kind", "instant", "back_color"):
            self._take(key, (key,))
        built_in = bundled.template_names()
        for key in ("template", "back"):
            self._take(key, (key,), lambda it: any(_names_a_design(text, built_in) for text in it.values))
        self._take(
            "template",
            ("template",),
            lambda it: self._art.find(f"{it.values[0]}.svg") == f"{it.values[0]}.svg",
        )

    def _take_copies(self) -> None:
        """A header that says so settles it. Any other column that may be the copies is a question."""
        numbers = [it for it in self._left if it not in self._stated and _may_be_copies(it)]
        self._give("count", next(filter(_is_copies, numbers), None))
        if "count" not in self._roles.fields and (
            column := next(filter(self._hints_at_copies, numbers), None)
        ):
            message = f"{column} holds {listing(column.values, most=3)}. Is that the number of copies?"
            place = self._source.place
            sheet = f"{place.sheet}!" if place.sheet else ""
            no = Choice("no", {"count_from": f"{sheet}none"})
            yes = Choice("yes", {"count_from": sheet + column.field})
            self._source.ask(question("count-unsure", place, message, no, yes))

    def _hints_at_copies(self, column: Profile) -> bool:
        if column.word in headers.VAGUE_COUNT:
            return True
        if column.header:
            says_so = column.header == "#" or column.word in headers.MAYBE_COUNT
            return says_so and not column.is_running_number
        # `Fireball,3` may be a deck list, but `What is 1 + 2?,3` is a flash card.
        names = [it for it in self._left if it.is_words and not it.share(_SUM_OR_QUESTION.search)]
        is_few = max(column.whole_numbers) <= 20 and (column.variety < 1 or len(column.values) < 5)
        return len(self._left) == 2 and bool(names) and is_few

    def _has_own_designs(self) -> bool:
        """A table that names its templates was written for them, and they know its columns."""
        back = self._roles.fields.get("back")
        draws_back = back and back.share(lambda name: name.endswith((".svg", "back-answer", "token", "aid")))
        return "template" in self._roles.fields or bool(draws_back)

    def _take_files(self) -> None:
        def is_there(column: Profile) -> bool:
            return any(map(self._art.find, list(dict.fromkeys(column.values))[:50]))

        self._take("art", None, lambda it: self._is_named("art_from", it))
        self._take("art", ("art",), lambda it: it.is_files or it.share(ICON.fullmatch) or is_there(it))
        pictures = [it for it in self._left if (it.is_pictures or it.word in headers.ART) and is_there(it)]
        fronts = [
            column for column in pictures if not column.mentions({"back", "backs", "cardback", "backside"})
        ]
        self._give("art", max(fronts, key=lambda column: len(set(column.values)), default=None))
        # None of its pictures is there, which the loader asks about.
        self._take("art", headers.ART, lambda it: it.is_pictures and not it.is_addresses)
        self._move(lambda it: it.is_files or it.word in headers.PICTURE_FILE, self._roles.unused_files)

    def _take_designers(self) -> None:
        if not all(map(_is_designers, self._left)):
            self._move(_is_designers, self._roles.skipped)

    def _take_playing_cards(self) -> bool:
        words = {column.word: column for column in self._left}
        if words.keys() - {"color"} != {"rank", "suit"} or words["rank"].filled < 1:
            return False
        return words["suit"].share(lambda suit: suit.lower() in _SUITS) == 1

    def _take_sides(self) -> bool:
        if not (sides := two_sides(self._left, is_game=bool(self._roles.fields.keys() - {"id"}))):
            return False
        self._give("question", sides[0])
        self._give("answer", sides[1])
        self._take("title", ("title", "name"))
        self._take("text", ("text",))
        self._take("type", headers.TYPE, lambda it: it.longest <= _ROOM["type"])
        self._take("color", headers.COLOR, _is_colors)
        # Whatever else the row says may give the answer away.
        self._move(_is_seen_first, self._roles.stats)
        self._move(bool, self._roles.back_stats)
        return True

    def _take_card(self) -> None:
        fields = self._roles.fields
        is_lone = len(self._left) == 1 and "art" not in fields
        if is_lone and "count" not in fields and self._left[0].word not in (*headers.TITLE, "text"):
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
        sentences = [
            it for it in self._left if it.is_words and (it.length >= LONG or it.mentions(headers.TEXT))
        ]
        # `Clue 1` to `Clue 9` belong together, and in their order.
        stems = [column.word.rstrip("_0123456789") for column in sentences]
        sentences = [
            it for it, stem in zip(sentences, stems, strict=True) if not stem or stems.count(stem) < 3
        ]
        self._give("text", max(sentences, key=_fitness_for_text, default=None))
        self._take_rest_of_sentence()
        names = [it for it in self._left if _is_name(it) and (it.variety > 0.5 or "text" not in fields)]
        self._give("title", max(names, key=_fitness_for_title, default=None))
        # Beside other numbers, power needs its label too.
        if not any(column.whole_numbers and column.word != "power" for column in self._left):
            self._take("power", ("power",), lambda it: it.longest <= _ROOM["power"])
        if fields:  # What is the same on every card tells a player nothing.
            self._move(_is_constant, self._roles.skipped)
        self._move(lambda column: column.field not in self._mentioned, self._roles.stats)

    def _take_rest_of_sentence(self) -> None:
        """A text in small letters goes on from the columns before it, as far as one that has a capital."""
        parts = [self._roles.fields["text"]] if "text" in self._roles.fields else []
        while parts and parts[0].share(lambda value: value[0].islower()) == 1:
            before = [it for it in self._left if it.index == parts[0].index - 1 and it.is_words]
            if not before:
                return
            parts[:0] = before
        if len(parts) > 1 and parts[0].share(lambda value: " " in value) == 1:
            self._left = [it for it in self._left if it not in parts]
            self._roles.fields["text"], *self._roles.more_text = parts


def _fitness_for_text(column: Profile) -> tuple[bool, float]:
    return column.mentions(headers.TEXT), column.length * column.filled


def _fitness_for_title(column: Profile) -> float:
    """Capped, so that the first of several good ones wins. Very short values are codes."""
    return min(column.variety * column.filled, 0.8) if column.length > 3 else 0


def _is_designers(column: Profile) -> bool:
    is_short_and_first = column.index == 0 and len(column.word) <= 2
    numbers_rows = column.is_running_number and (is_short_and_first or column.word in _NUMBER)
    is_json = column.share(lambda value: value.startswith(('{"', '["', "[{"))) > 0.5
    is_named_so = column.word in headers.DESIGNER or column.mentions({"id", "url"})
    is_remarks = column.mentions(headers.REMARKS) or column.share(_EMAIL.fullmatch) > 0.5
    return numbers_rows or is_json or is_named_so or is_remarks or column.share(_TIMESTAMP.match) == 1


def _is_constant(column: Profile) -> bool:
    """A few cards may have the same number by chance."""
    is_same = column.filled == 1 and len(set(column.values)) == 1
    return is_same and len(column.values) > (9 if any(column.whole_numbers) else 2)


def _is_copies(column: Profile) -> bool:
    """`Copies in deck`, or an `Amount` whose numbers are too small and too alike to be anything else."""
    if column.word in headers.VAGUE_COUNT or column.header == "#":
        return max(column.whole_numbers) <= _FEW_COPIES and column.variety < 1
    plain_words = (headers.COUNT - headers.VAGUE_COUNT).union(COUNT_KEYS)
    return column.word in headers.COUNT or (column.mentions(plain_words) and column.mentions(headers.DECK))


def _may_be_copies(column: Profile) -> bool:
    numbers_rows = column.is_running_number and len(column.values) > 5
    return 0 < max(column.whole_numbers, default=0) <= _MOST_COPIES and not numbers_rows


def _names_a_design(text: str, built_in: Collection[str]) -> bool:
    is_file = text.lower().endswith(PICTURE_SUFFIXES)
    return is_file or text.startswith("$") or text in built_in


def _is_colors(column: Profile) -> bool:
    return column.share(lambda value: parse_color(value) or value.startswith(("#", "$"))) == 1


def _is_name(column: Profile) -> bool:
    is_short = column.length < 1.5 * LONG
    return column.is_words and is_short and column.filled > 0.5 and column.word not in headers.ART


def _is_seen_first(column: Profile) -> bool:
    return column.word in headers.BEFORE_ANSWER or _CHOICE.fullmatch(column.word) is not None


def two_sides(columns: list[Profile], is_game: bool) -> TwoColumns | None:
    """The front and the back. `is_game` says that the table has more, such as counts or art."""
    if back := _named_back(columns):
        front = _front_for(back, [column for column in columns if column is not back])
        return (front, back) if front else None
    card_words = headers.TITLE | headers.TEXT | headers.TYPE
    if is_game or len(columns) < 2 or any(column.word in card_words for column in columns):
        return None
    return (columns[0], columns[1]) if _are_pairs(columns) else None


def _named_back(columns: list[Profile]) -> Profile | None:
    words = {column.word for column in columns}
    # `A` is the answer beside `Q`, and one of the choices beside `B`.
    backs = [it for it in columns if it.word in headers.BACK and (it.word != "a" or "q" in words)]
    if backs:
        return min(backs, key=lambda column: column.word != "answer")
    fronts = [column for column in columns if column.word in headers.FRONT]
    languages = [column for column in columns if column.word in headers.LANGUAGES]
    return next(iter(languages if fronts else languages[1:]), None)


def _front_for(back: Profile, others: list[Profile]) -> Profile | None:
    if named := [column for column in others if column.word in headers.FRONT]:
        return named[0]
    worded = [column for column in others if column.is_words and column.word not in headers.TYPE]
    texts = [column for column in worded if column.word in headers.TEXT]
    # A game's cards may have a `meaning` or a `solution` among their many fields.
    if back.word != "answer" and (texts or len(others) > 3):
        return None
    return next(iter(texts or worded), None)


def _are_pairs(columns: list[Profile]) -> bool:
    """Where the headers say nothing: two columns of words, or a few without a header row."""
    first, second, *more = columns
    if not any(column.word for column in columns):
        is_stat = second.whole_numbers and second.variety < 0.3
        return not (more or is_stat) or (len(more) < 3 and all(column.is_words for column in columns))
    is_name_and_text = second.length > max(LONG, 2 * first.length)
    return not more and second.is_words and second.variety > 0.6 and not is_name_and_text
