"""What a deck says that its templates pass over. It is often a mistake, and it will not be on the card."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Set

from cardgen import bundled
from cardgen.diagnostics import Diagnostic, doubt, error, listing, warning
from cardgen.model.deck import SIDES, Card, Deck
from cardgen.model.drawing import Faces
from cardgen.model.values import as_key, as_text, words_in
from cardgen.spelling import closest

Names = Callable[[Card], Set[str]]

#: What people call the fields that the built-in templates have.
_USUAL = {
    **dict.fromkeys(("description", "effect", "ability", "rules", "body"), "text"),
    **dict.fromkeys(("image", "picture", "img", "photo", "icon"), "art"),
    **dict.fromkeys(("amount", "number"), "count"),
    "name": "title",
    "colour": "color",
}


def unused_fields(deck: Deck, front: Names, drawn: Names, faces: Faces) -> Iterator[Diagnostic]:
    """`front` gives the names that a card's front reads, and `drawn` those that either side does."""
    bodies = [*deck.piles.values(), *(case.body for rule in deck.rules for case in rule.cases)]
    in_rules = {word for body in bodies for word in words_in(body)}
    used = {"title", *in_rules}
    used.update(name for card in deck.cards for name in card.loop_fields)
    some_have_fields = any(card.fields for card in deck.cards)
    unused = {card.id: card.fields.keys() - used - drawn(card) for card in deck.cards}
    blank = list(_blank_cards(deck, front, unused))
    yield from (_blank_face(card, deck, front(card)) for card in blank)
    for cards, lost in _equal_cards(deck, front, faces, in_rules - {"title"}):
        yield _no_placeholders(cards, lost)
        blank += cards
    for card in blank:
        unused.pop(card.id, None)
    holders: dict[str, list[Card]] = {}
    for card in deck.cards:
        for name in unused.get(card.id, ()):
            holders.setdefault(name, []).append(card)
        if not card.fields and card.kind == "card" and card.template.text == "standard" and some_have_fields:
            hint = "In a list of cards, only a card's first line starts with `- `."
            yield warning(
                "blank-card", card.place, "this card has no fields, so it prints blank", hint
            ).about(card.id)
    for name, cards in sorted(holders.items()):
        first = cards[0]
        message = f"no template or rule uses the field `{name}`"
        place, meant = first.places.get(name, first.place), _meant(name, first, drawn(first))
        if meant:
            found = doubt("unused-field", place, message, f"Did you mean `{meant}`?")
        else:
            found = warning("unused-field", place, message, _hint(name, drawn(first)))
        yield found.about(*(card.id for card in cards))


def _blank_cards(deck: Deck, front: Names, unused: Mapping[str, Set[str]]) -> Iterator[Card]:
    """The cards to print whose front could show fields, and shows none of theirs.

    A template may draw such a card well, and a built-in one shows its kind. So it is a mistake only where a
    field serves nothing else, or where nothing on a built-in template tells the card from others.
    """
    bare = [card for card in deck.cards if card.count and card.fields and front(card)]
    bare = [card for card in bare if front(card).isdisjoint(card.fields) and not _is_cover(card)]
    in_kind = Counter(card.kind for card in bare)
    built_in = bundled.template_names() if bare else ()
    for card in bare:
        is_anonymous = card.template.text in built_in and (card.kind == "card" or in_kind[card.kind] > 1)
        is_lost = unused[card.id] and not deck.ignores("unused-field", card)
        if (is_anonymous or is_lost) and not deck.ignores("blank-card", card):
            yield card


def _is_cover(card: Card) -> bool:
    """It names a back as its own front, and so is meant to show nothing."""
    return "template" in card.origin.own and card.template.text.partition("-")[0] == "back"


def _equal_cards(
    deck: Deck, front: Names, faces: Faces, in_rules: Set[str]
) -> Iterator[tuple[list[Card], list[str]]]:
    """Cards that an SVG without placeholders makes all alike, with the fields in which they were to differ.

    A card that names the SVG itself, or by a `$name`, has chosen it as its picture.
    """
    sharing: dict[str, list[Card]] = {}
    for card in deck.cards:
        given = {**card.origin.shared, **card.origin.defaults}.get("template")
        is_shared = given and "template" not in card.origin.own and "$" not in as_text(given.plain())
        is_own_svg = card.template.text.lower().endswith(".svg")
        has_no_placeholder = is_own_svg and not front(card)
        if card.count and is_shared and has_no_placeholder and not deck.ignores("blank-card", card):
            sharing.setdefault(card.template.text, []).append(card)
    for first, *others in sharing.values():
        if all(
            faces.get((card.id, side)) == faces.get((first.id, side)) for card in others for side in SIDES
        ):
            cards = [first, *others]
            written = [
                {name: as_key(node.plain()) for name, node in card.origin.own.items() if name in card.fields}
                for card in cards
            ]
            names = dict.fromkeys(name for own in written for name in own if name not in in_rules)
            lost = [name for name in names if len({own.get(name) for own in written}) > 1]
            if lost:
                yield cards, lost


def _no_placeholders(cards: list[Card], lost: list[str]) -> Diagnostic:
    template = cards[0].template
    message = f"`{template.text}` shows no field, so {len(cards):,} different cards would print alike"
    wanted = listing((f"`{{{{ {name} }}}}`" for name in lost), most=4)
    hint = f"Write {wanted} in its texts. If it is a finished picture, add `ignore: [blank-card]`."
    return error("blank-face", template.place, message, hint).about(*(card.id for card in cards))


def _blank_face(card: Card, deck: Deck, front: Set[str]) -> Diagnostic:
    pairs = _likely_targets(card, front)
    is_yaml = deck.source.suffix.lower() in (".yaml", ".yml")
    if is_yaml and card.place.file == deck.source and not card.origin.headers:
        cure = f"Add {listing(f'`{target}: ${name}`' for name, target in pairs)} to the card or its kind."
    else:
        renames = ", ".join(f"{name}: {target}" for name, target in pairs)
        cure = f"Fill in its row, or add `columns: {{{renames}}}` beside `cards:` in a deck file."
    message = f"the template `{card.template.text}` shows none of the card's fields, so it would print blank"
    hint = f"{cure} If it is meant so, add `ignore: [blank-card]`."
    # Rows with other cells filled would get other hints, for the same cause.
    return error("blank-face", card.place, message, hint).or_several("", message).about(card.id)


def _likely_targets(card: Card, front: Set[str]) -> list[tuple[str, str]]:
    """Fields, each with the one of the template that it may be: by name, else the first and the longest."""
    meant = {name: _USUAL.get(name) or closest(name, front, cutoff=0.75) for name in card.fields}
    if pairs := {target: name for name, target in meant.items() if target and target in front}:
        return [(name, target) for target, name in pairs.items()]
    first, *others = card.fields
    longest = sorted(others, key=lambda name: -len(as_text(card.fields[name])))[:1]
    targets = [name for name in ("title", "text", "value", "rank") if name in front] or sorted(front)
    return list(zip([first, *longest], targets, strict=False))


def _meant(name: str, card: Card, drawn: Set[str]) -> str | None:
    """The field that the card lacks, if this name is a slip or a usual word for it."""
    free = sorted(field for field in drawn if field not in card.fields)
    return _USUAL[name] if _USUAL.get(name) in free else closest(name, free, cutoff=0.75)


def _hint(name: str, drawn: Set[str]) -> str:
    if _USUAL.get(name) == "count":
        return "Did you mean `count`?"
    if name == "answer":
        return "`back: back-answer` prints it on the back."
    shown = f" This card's templates show {listing(sorted(drawn), most=10)}." if drawn else ""
    if "stats" in drawn:
        return f"Show it with `stats: {{{name.capitalize()}: ${name}}}` in its kind, or take it out.{shown}"
    return f"Show it in a template, or take it out.{shown}"
