"""The templates that a design starts from, and copying one into a deck at its cards' size."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from PIL import Image, ImageStat

from cardgen import bundled
from cardgen.editing import settings
from cardgen.editing.design import placing
from cardgen.editing.design.markup import Tag
from cardgen.editing.design.template_text import TemplateText
from cardgen.editing.editor import Editor
from cardgen.editing.values import NewValue, Scope, set_values
from cardgen.jobs.proof import Proof, ProofCache
from cardgen.model.deck import Card, Deck, Finish, Ref, Side
from cardgen.model.geometry import Box, CardFormat
from cardgen.render import svg
from cardgen.render.pictures.fitting import Size, fit_picture
from cardgen.storage.names import numbered
from cardgen.storage.output import Rewrite

BLANK = "blank"
_FRONTS = ("classic", "poster", "minimal", "sidebar", "storybook", "neon", "party", "medal")
_BACKS = ("emblem", "banner")
#: Only these suit a hexagon or a circle.
ROUND = ("medal", "emblem")
_NEAREST = {
    "standard": "classic",
    "full-art": "poster",
    "text-only": "party",
    "collectible": "storybook",
    **dict.fromkeys(("playing-card", "aid"), "minimal"),
    **dict.fromkeys(("token", "hex-tile"), "medal"),
    **dict.fromkeys(("back", "back-stars", "back-lattice"), "emblem"),
    **dict.fromkeys(("back-kind", "back-stripes"), "banner"),
}
_SAMPLE = 128
#: A little over the size that the preflight warns of.
_SMALLEST_FONT = 6.05


def starters_for(card: Card, side: Side) -> list[str]:
    """The one that is nearest to its present look comes first."""
    size, names = card.format, list(_FRONTS if side == "front" else _BACKS)
    if size.shape != "rectangle":
        names = [it for it in names if it in ROUND]
    elif size.width != size.height:
        names = [it for it in names if it != "medal"]
    return sorted(names, key=lambda name: name != nearest(card, side))


def nearest(card: Card, side: Side) -> str | None:
    return _NEAREST.get(ref.text) if (ref := card.design(side)) else None


def is_labelled_by_kind(deck: Deck) -> bool:
    """Where no card has a `type`, a starter shows the kind in its place, as the built-in fronts do."""
    return len(deck.kinds) > 1 and "type" not in deck.field_names


def start(editor: Editor, cards: Sequence[str], side: Side, scope: Scope, name: str, frame: str = "") -> Path:
    """Write a new template for these cards, their kind or the deck. `frame` is a picture of the deck's."""
    editor.make_deck_file()
    card = editor.card(cards[0]).flat
    if name not in (BLANK, *starters_for(card, side)):
        raise ValueError(name)
    stems = numbered(("card" if side == "front" else "back") if name == BLANK else name)
    path = next(it for stem in stems if not os.path.lexists(it := editor.root / f"{stem}.svg"))
    data = (bundled.STARTERS / f"{name}.svg").read_bytes()
    if is_labelled_by_kind(editor.deck()):
        data = data.replace(b"{{ type }}", b"{{ card.kind }}").replace(b" type,", b"")
    text = TemplateText(path, data)
    point = _fit(text, card.format, name in ROUND)
    if frame:
        _add_frame(text, editor.deck(), card, frame, point)
    editor.write({path: Rewrite(None, text.data)})
    key = "template" if side == "front" else "back"
    colors = list(_colors_of_kinds(editor.deck())) if scope == "deck" and name in _FRONTS else []
    set_values(editor, [*(NewValue(it, key, path.name, scope) for it in cards), *colors])
    return path


def _colors_of_kinds(deck: Deck) -> Iterator[NewValue]:
    """`standard` gives each kind without a `color` one of its own. A starter has to be told."""
    colored = {card.kind for card in deck.cards if card.fields.get("color")}
    plain = {it.kind: it for it in deck.cards if it.template.text == "standard" and it.kind not in colored}
    declared = [card for card in plain.values() if settings.node_at(deck, ["kinds", card.kind])]
    cache = ProofCache()
    for card in declared if len(plain) > 1 else ():
        if color := _edge_color(cache.proof_of_card(deck, card, with_checks=False), card):
            yield NewValue(deck.identities[card.id], "color", color, "kind")


def _edge_color(proof: Proof, card: Card) -> str:
    """That of the top of its front. It is empty if that could not be drawn."""
    if not (face := proof.faces.get((card.id, "front"))):
        return ""
    top_edge = Image.frombytes("RGB", (_SAMPLE, 2), proof.sample(face, card.format, _SAMPLE))
    return "#{:02x}{:02x}{:02x}".format(*ImageStat.Stat(top_edge).median)


def _fit(text: TemplateText, card: CardFormat, is_round: bool) -> float:
    """Gives the size of a point in its units. On a small card, words shrink less than the card does."""
    root, short_side = text.require_root(), min(card.width, card.height)
    unit = short_side / 180 if is_round else (short_side / 180) ** 0.6
    old, new = svg.numbers(text.raw(root, "viewBox"))[2:], (card.width / unit, card.height / unit)
    text.set(root, {"viewBox": f"0 0 {placing.number(new[0])} {placing.number(new[1])}"})
    inset = max(0, card.safe_margin / unit - 9)
    for at in range(1, len(text.markup.tags)):
        tag = text.markup.tags[at]
        if tag.parent is text.markup.root and all(name in tag.properties for name in placing.BOUNDS):
            tag = _refit(text, tag, old, new, inset)
        if least := text.raw(tag, "min-height"):
            tag = text.set(tag, {"min-height": placing.number(float(least) * min(1, new[1] / old[1]) ** 2)})
        if float(text.raw(tag, "font-size") or "inf") * unit < _SMALLEST_FONT:
            text.set(tag, {"font-size": placing.number(_SMALLEST_FONT / unit)})
    return 1 / unit


def _refit(text: TemplateText, tag: Tag, old: Sequence[float], new: Sequence[float], inset: float) -> Tag:
    """What is square or round stays so."""
    was = Box(*(float(text.raw(tag, it)) for it in placing.BOUNDS))
    turn = svg.transform(text.raw(tag, "transform"))
    is_sideways = abs(turn.a) < 0.5
    seen = turn.box(was) if is_sideways else was
    (x, width), (y, height) = (_anchored(seen[n], seen[n + 2], old[n], new[n], inset) for n in (0, 1))
    x, y = turn.inverse().point(x + width / 2, y + height / 2)
    if was.width == was.height and was.x > 0:
        width = height = was.width - 2 * inset if was.width > old[0] / 2 else was.width
    elif is_sideways:
        width, height = height, width
    return placing.place(text, tag, was, Box(x - width / 2, y - height / 2, width, height))


def _anchored(start: float, size: float, old: float, new: float, inset: float) -> tuple[float, float]:
    """A start and a size on a side of another length. What is long stretches. The rest keeps to its edge."""
    end = old - start - size
    start, end = (it + inset if it > 0 else it for it in (start, end))
    if size > old / 2:
        return start, new - start - end
    if abs(start - end) < old / 8:
        return (new - size + start - end) / 2, size
    return (start, size) if start < end else (new - end - size, size)


def _add_frame(text: TemplateText, deck: Deck, card: Card, frame: str, point: float) -> None:
    """It lies as a finished picture would. The background gets the colour of its edge, as its bleed."""
    ref = Ref(frame, card.place)
    finished = Card(card.id, card.kind, 1, {}, card.format, ref, None, card.place)
    proof = ProofCache().proof_of_card(deck, finished, with_checks=False)
    picture, _ = proof.renderer.illustration(frame, card.place, deck.folder.root)
    size = Size(picture.width, picture.height, getattr(picture, "dpi", 0))
    fit = fit_picture(size, card.format, Finish())
    box = card.format.extent() if fit.turned else fit.box
    if color := _edge_color(proof, card):
        text.set(text.require_root().children[0], {"fill": color})
    tag = text.put("<image/>", text.require_root())
    text.set(tag, placing.bounds(Box(*(it * point for it in box))) | {"href": frame, "fit": "cover"})
