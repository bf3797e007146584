"""`--to gamecrafter` and `mpc`: fit the cards to the shop's products, and draw them with its bleed."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial

from cardgen.diagnostics import DeckError, Diagnostic, counted, error, listing, warning
from cardgen.export.images.rasterizer import Rasterizer
from cardgen.export.public_names import public_cards
from cardgen.export.shops import (
    GAME_CRAFTER,
    MAKE_PLAYING_CARDS,
    ORDER_FILE,
    PROJECT_CARDS,
    TABLE,
    Product,
    Shop,
    ShopOrder,
)
from cardgen.jobs import Progress
from cardgen.jobs.proof import Proof, ProofCache
from cardgen.jobs.targets import ExportResult, left_out, require_translated
from cardgen.model.deck import Card, Deck, noun_for
from cardgen.model.geometry import SAFE_MARGIN, CardFormat, size_text
from cardgen.model.nets import Net
from cardgen.model.values import PICTURE_SUFFIXES
from cardgen.options import Request
from cardgen.preflight import FaceChecker
from cardgen.query import select_cards

_PICTURES = tuple(suffix for suffix in PICTURE_SUFFIXES if suffix != ".svg")


class _MachineCut(CardFormat):
    """A shop's cut drifts as far on a token as on a card."""

    @property
    def safe_margin(self) -> float:
        return SAFE_MARGIN


def export_to_shop(shop: Shop, deck: Deck, request: Request, progress: Progress) -> ExportResult:
    require_translated([deck], request)
    fits = {size: shop.product_for(size) for size in {card.format for card in deck.cards}}
    deck = replace(deck, cards=tuple(_with_bleed(card, fits[card.format]) for card in deck.cards))
    proof = ProofCache().proof(deck, request.low_ink, progress)
    if not deck.whole:
        raise DeckError(*proof.diagnostics)
    cards = select_cards(deck, request.only)
    sizes = dict.fromkeys(card.format for card in cards)
    products = {size: product for size in sizes if (product := shop.product_for(size))}
    made = [card for card in cards if card.format in products]
    refused = (_no_product(shop, size, cards, made) for size in sizes if size not in products)
    proof = proof.with_problems([*refused, *_unsafe_texts(shop, proof, made)])
    proof.require_printable(request.strict, request.force)
    named, faces, ids = public_cards(made, proof.faces, deck.name)
    shared = proof.renderer.shared_backs().items()
    order = ShopOrder(named, faces, products, {ids[a]: ids[b] for a, b in shared if a in ids and b in ids})
    files = order.files(Rasterizer(proof.painter, progress("Exporting", len(order))))
    return ExportResult(
        files, proof.diagnostics, [*_advice(shop, made, products), *left_out(cards, made, shop.name)]
    )


def _with_bleed(card: Card, product: Product | None) -> Card:
    """The card with enough bleed to fill the shop's picture."""
    size = card.format
    # A finished picture is searched for a bleed of the deck's own width, so that width has to stay.
    finished = any(ref.text.lower().endswith(_PICTURES) for ref in (card.template, card.back) if ref)
    if product is None or (finished and size.bleed):
        return card
    canvas = product.canvas(size)
    return replace(card, format=replace(size, bleed=max(size.bleed, -canvas.x, -canvas.y)))


def _no_product(shop: Shop, size: CardFormat, cards: Sequence[Card], made: Sequence[Card]) -> Diagnostic:
    left, nearest = [card for card in cards if card.format == size], shop.nearest(size)[:3]
    offers = listing(f"`{product.size}` ({product.name})" for product in nearest)
    if nearest[0].shape == size.shape:
        hint = f"The nearest sizes are {offers}. Set one as `size:` under `card:`."
    else:
        hint = f"The nearest are the rectangles {offers}. Set `shape:` and `size:` under `card:`."
    if is_folded := isinstance(size, Net):
        hint = "Print it at home."
    what = f"a card of {size}" if size.shape == "rectangle" and not is_folded else f"a {size}"
    message = f"cardgen knows no product of {shop.name} for {what}"
    place, ids = left[0].place, [card.id for card in left]
    if made:
        return warning("shop-size", place, f"{message}, so it is left out", hint).about(*ids)
    return error("shop-size", place, message, hint).about(*ids)


def _unsafe_texts(shop: Shop, proof: Proof, cards: Sequence[Card]) -> Iterator[Diagnostic]:
    """Preflight lets the text of a small piece come nearer the cut than a shop does."""
    small = {
        card.id: replace(card, format=_MachineCut(size.shape, size.width, size.height, size.bleed))
        for card in cards
        if (size := card.format).safe_margin < SAFE_MARGIN
    }
    faces = {key: face for key, face in proof.faces.items() if key[0] in small}
    message = f"a text is outside the safe zone of {shop.name}, and may be cut"
    hint = f"The shop asks for {size_text(SAFE_MARGIN)} between text and the cut, on small pieces too."
    checker = FaceChecker(Rasterizer(proof.painter).canvases)
    for item in checker.inspect(replace(proof.deck, cards=tuple(small.values())), faces):
        if item.code == "unsafe-text":
            yield warning("unsafe-text", item.place, message, hint).about(*item.cards)


def _advice(shop: Shop, cards: Sequence[Card], products: Mapping[CardFormat, Product]) -> Iterator[str]:
    copies: Counter[Product] = Counter()
    for card in cards:
        copies[products[card.format]] += card.count
    for product, count in copies.items():
        caveat = (
            "" if product.confirmed else " This size is unconfirmed: compare it with the shop's template."
        )
        noun = noun_for(card for card in cards if products[card.format] == product)
        yield "{}: {}, {} x {} px.{}".format(product.name, counted(count, noun), *product.pixels, caveat)
    if any(product.turns(size) for size, product in products.items()):
        yield "Landscape cards are turned upright, each back the opposite way to its front."
    if not all(card.back for card in cards):
        yield "Cards without a back get a white one."
    yield f"{TABLE} has each card's quantity and its back."
    for product in (product for product in shop.products if product.autofill):
        if not copies[product]:
            yield f"There is no file for MPC Autofill, which orders only `size: {product.name}`."
            continue
        which = "the order" if len(copies) == 1 else f"the {product.name} cards, and no others"
        yield f"MPC Autofill can upload {which}: run it in this folder, where it finds {ORDER_FILE}."
        if copies[product] > PROJECT_CARDS:
            yield f"A project holds {PROJECT_CARDS} cards, so it will ask how to split them."


to_gamecrafter = partial(export_to_shop, GAME_CRAFTER)

to_mpc = partial(export_to_shop, MAKE_PLAYING_CARDS)
