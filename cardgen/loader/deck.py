"""The top of a deck file, and the order in which its parts are read."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import reduce
from pathlib import Path
from typing import TypeVar

from cardgen.diagnostics import DeckError, Diagnostic, Place, brief, error, refusal, short_path, usage_error
from cardgen.loader import assets
from cardgen.loader.card_source import Asker
from cardgen.loader.entries import EntryReader
from cardgen.loader.entry import Keys
from cardgen.loader.expand.cards import CardMaker
from cardgen.loader.expand.loops import Lists, range_of
from cardgen.loader.extending import DeckFile, chain_of, extended, rebased
from cardgen.loader.keywords import Keyword, read_keywords
from cardgen.loader.languages import read_language, read_other_languages, translated, with_phrases
from cardgen.loader.locating import folder_of, is_deck_file, slug_of
from cardgen.loader.report import LoadReport, mapping_of, text_of, wrong_type
from cardgen.loader.rules import Ignored, check_targets, read_ignore, read_rules
from cardgen.loader.settings import CARD_KEYS, DECK_KEYS, read_print
from cardgen.loader.tables.files import TableFiles
from cardgen.loader.text_files import decode
from cardgen.loader.yaml.writing import spelled
from cardgen.model.deck import Deck, PrintSettings, Ref
from cardgen.model.language import field_suffix
from cardgen.model.values import Integer, Node
from cardgen.options import PRINT_KEYS
from cardgen.options.values import NO_OPTIONS, LoadOptions
from cardgen.storage.deck_folder import Folder, read_bytes

FORMAT = 1
_MISPLACED = {
    **dict.fromkeys(PRINT_KEYS, "Put it under `print:`."),
    **dict.fromkeys(CARD_KEYS, "Put it under `card:`."),
    **dict.fromkeys(("count", "text", "art", "cost", "color"), "Indent it under its card or its kind."),
}
_FIRST_DECK = "A deck starts with `name: My Game`, then `cards:` and a `- title: ...` for each card."
_PILES = "Write each as `market: {cards: [crew, gear]}`."
T = TypeVar("T")


def read_deck(source: Path, options: LoadOptions = NO_OPTIONS) -> tuple[Deck | None, tuple[Diagnostic, ...]]:
    """As much of the deck as can be read, and all that is wrong with it. `source` comes from `locate`."""
    source = source.resolve()
    folder, report = folder_of(source, options), LoadReport()
    tables = TableFiles(report)
    try:
        own = DeckFile(source, top_of(source, options, tables, report))
        chain = chain_of(own, folder, lambda path: _top(path, report))
        deck = _deck(chain, folder, tables, options.sheets, report)
        deck = with_phrases(_with_bases(deck, chain[:-1]))
    except DeckError as refused:
        deck = None
        report.diagnostics |= dict.fromkeys(refused.diagnostics)
    # While a question is open, what was inferred rests on a guess.
    is_open = any(item.choices for item in report.diagnostics)
    told = (item for item in report.diagnostics if not (is_open and item.code == "inferred"))
    meant = {code for code, targets in deck.ignore.items() if not targets} if deck else ()
    told = (item for item in told if not (item.may_be_meant and item.code in meant))
    problems = tuple(sorted(told, key=lambda item: _reading_order(item.place, source)))
    if deck and options.language:
        deck = translated(replace(deck, diagnostics=problems), options.language)
        problems = deck.diagnostics
    return deck, problems


def top_of(source: Path, options: LoadOptions, tables: TableFiles, report: LoadReport) -> Keys:
    """The top level of its deck file, or of the one that an input by itself lacks."""
    if is_deck_file(source):
        _refuse_flags(options, source)
        return _top(source, report)
    from cardgen.loader.infer import inferred_top

    return inferred_top(source, options, tables, report)


def _reading_order(place: Place | None, source: Path) -> tuple[bool, str, int, int]:
    place = place or Place(source)
    return place.file != source, str(place.file), place.line, place.column


def _refuse_flags(options: LoadOptions, source: Path) -> None:
    """These flags stand in for inferred settings, and a deck file has its own."""
    lines = {
        "--size": options.size and f"card: {options.size}",
        "--template": options.template and f"template: {options.template}",
        "--list": options.deck_list and f"cards: {{file: ..., list: {options.deck_list.name}}}",
        "--column": options.columns and "columns: {HEADER: FIELD}",
        "--set": options.settings and f"cards: {spelled({'file': 'FILE', **options.settings})}",
    }
    for flag, line in lines.items():
        if line:
            message = f"`{flag}` is for an input without a deck file"
            raise usage_error(message, f"Write `{line}` in `{short_path(source)}`.")


def _top(source: Path, report: LoadReport) -> Keys:
    place = Place(source)
    from cardgen.loader.yaml.tree import read_yaml

    tree = read_yaml(decode(read_bytes(source, place), source, report), source, report)
    if tree is None:
        raise refusal("empty-deck", place, f"`{source.name}` is empty", _FIRST_DECK)
    if version := mapping_of(tree, "a deck file", _FIRST_DECK).get("format"):
        _check_format(version)
    return report.known(tree, "a deck", DECK_KEYS, loses_cards=True, hints=_MISPLACED)


def _check_format(node: Node) -> None:
    if not isinstance(node.value, Integer) or node.value < 1:
        raise wrong_type(node, "`format`", "the number of the deck format", f"Write `format: {FORMAT}`.")
    if node.value > FORMAT:
        message = f"the deck is in format {node.value}, and this cardgen reads format {FORMAT}"
        raise refusal("newer-format", node.place, message, "Upgrade cardgen.")


def _with_bases(deck: Deck, bases: Sequence[DeckFile]) -> Deck:
    """Templates see the kinds and fields of the base games too, so that they draw as they do there."""
    if not bases:
        return deck
    kinds: list[str] = []
    fields: list[str] = []
    for end, file in enumerate(bases, 1):
        with suppress(DeckError):  # The faults of their cards are no concern of this deck's.
            folder, report = Folder(file.path.parent, (deck.folder.root, *deck.folder.allowed)), LoadReport()
            base = _deck(bases[:end], folder, TableFiles(report), (), report)
            kinds += base.kinds
            fields += base.field_names
    game = slug_of(bases[0].path)
    return replace(
        deck,
        slug=deck.slug if deck.slug.lower().startswith(f"{game.lower()}-") else f"{game}-{deck.slug}",
        kinds=tuple(dict.fromkeys((*kinds, *deck.kinds))),
        base_fields=tuple(fields),
    )


def _deck(
    chain: Sequence[DeckFile], folder: Folder, tables: TableFiles, sheets: tuple[str, ...], report: LoadReport
) -> Deck:
    """`chain` ends with the deck's own file, after those that it extends."""
    homes = dict.fromkeys(file.path.parent for file in reversed(chain[:-1]))
    folder = replace(folder, bases=tuple(home for home in homes if home != folder.root))
    layers = [*(rebased(file, folder) for file in chain[:-1]), chain[-1].top]
    source, top = chain[-1].path, reduce(extended, layers)

    def optional(key: str, read: Callable[[Node], T], default: T) -> T:
        if key in top:
            with report.part():
                return read(top[key])
        return default

    page = optional("page", _page, None)
    lists: Lists = optional("lists", lambda node: _lists(node, report), {})
    icons: dict[str, Ref] = optional("icons", lambda node: assets.read_icons(node, folder, report), {})
    ignored: Ignored = optional("ignore", read_ignore, {})
    ignore = {code: tuple(target.text for target in targets) for code, targets in ignored.items()}
    colors: dict[str, str] = {}
    keywords: dict[str, Keyword] = {}
    for layer in layers:
        with report.part():
            colors = assets.read_colors(layer["colors"], colors, report) if "colors" in layer else colors
        with report.part():
            if "keywords" in layer:
                keywords |= read_keywords(
                    Asker("keywords", layer["keywords"], ignore, report), folder, tables, icons
                )
    reader = EntryReader(folder, tables, sheets, ignore, report, top.get("card"), lists)
    entries, declared = reader.read(top)
    language = optional("language", read_language, "en")
    others: tuple[str, ...] = optional("languages", lambda node: read_other_languages(node, language), ())
    cards = CardMaker(top, Place(source), page, lists, report).make(entries, tuple(map(field_suffix, others)))
    if not cards and report.whole:
        report.lose(error("empty-deck", Place(source), "the deck has no cards", _FIRST_DECK))
    deck = Deck(
        name=optional("name", lambda node: text_of(node, "`name`"), "") or slug_of(chain[0].path),
        slug=slug_of(source),
        source=source,
        folder=folder,
        cards=cards,
        kinds=tuple(dict.fromkeys((*(entry.kind for entry in entries), *declared))) or ("card",),
        credit=optional("credit", lambda node: text_of(node, "`credit`"), ""),
        version=optional("version", lambda node: text_of(node, "`version`"), ""),
        language=language,
        other_languages=others,
        base_files=tuple(file.path for file in chain[:-1]),
        keywords={name: keyword.reminder for name, keyword in keywords.items()},
        keyword_places={name: keyword.place for name, keyword in keywords.items()},
        rulebook=optional("rulebook", lambda node: Ref(text_of(node, "`rulebook`"), node.place), None),
        cover=optional("cover", lambda node: Ref(text_of(node, "`cover`"), node.place), None),
        page=page,
        print=optional("print", lambda node: PrintSettings(**read_print(node, report)), PrintSettings()),
        kind_print=reader.kind_print,
        fonts=optional("fonts", lambda node: assets.read_fonts(node, report), {}),
        substitutes=optional("fonts", assets.read_substitutes, {}),
        icons=icons,
        icon_authors=assets.icon_authors(icons, folder),
        colors=colors,
        lists={name: tuple(item.plain() for item in items) for name, items in lists.items()},
        rules=optional("rules", lambda node: read_rules(node, lists, report), ()),
        piles=optional("piles", lambda node: mapping_of(node, "`piles`", _PILES), {}),
        playtest=optional("playtest", lambda node: node, None),
        tell_apart=optional(
            "tell_apart", lambda node: assets.read_tell_apart(node, colors, lists, report), ()
        ),
        ignore=ignore,
        whole=report.whole,
        trees=report.trees,
    )
    if ignored and deck.whole:
        check_targets(ignored, deck, report)
    return deck


def _page(node: Node) -> int:
    if not isinstance(node.value, Integer) or node.value < 1:
        hint = "It says how many cards `1 page` means. The paper goes under `print:`."
        raise wrong_type(node, "`page`", "a whole number of cards", hint)
    return int(node.value)


def _lists(node: Node, report: LoadReport) -> Lists:
    lists = {}
    hint = "Write it as `lists: {hues: [red, blue]}`."
    for name, item in mapping_of(node, "`lists`", hint).items():
        with report.part():
            values = item.value if isinstance(item.value, tuple) else range_of(item, report)
            if values is None:
                raise wrong_type(item, f"`{brief(name)}`", "a list", hint)
            lists[name] = values
    return lists
