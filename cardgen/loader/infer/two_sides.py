"""Whether a table is a two-sided list, and which columns are its sides."""

from __future__ import annotations

from cardgen.loader.infer import headers
from cardgen.loader.infer.profile import LONG, Profile

TwoColumns = tuple[Profile, Profile]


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
