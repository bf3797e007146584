"""What the page asks for only when it shows it: templates, backs, sizes, icons, fonts, a rulebook's pages."""

from __future__ import annotations

from dataclasses import replace

from cardgen import bundled
from cardgen.editing import sources
from cardgen.model.deck import Card, Deck, Ref, Side
from cardgen.model.geometry import CARD_SIZES, FLATS, INCH, MM, CardFormat
from cardgen.model.nets import Net
from cardgen.storage import icon_set
from cardgen.text.font_files import installed_fonts
from cardgen.text.fonts import SYMBOLS, TEXT, TITLE
from cardgen.web.http import Json, cache_key
from cardgen.web.session import Session

_MOST_OWN, _MOST_ICONS = 24, 200


def designs(session: Session, deck: Deck, card: Card, side: Side) -> list[Json]:
    """The card in each of the deck's own templates or backs, and in each built-in one."""
    used = (it.template if side == "front" else it.back for it in deck.cards)
    refs = (ref for ref in used if ref and not ref.finish.part and (side == "back" or ref.is_svg))
    own = list(dict.fromkeys(ref.text for ref in refs))[:_MOST_OWN]
    if side == "front" and sources.is_finished_picture(card):
        card = replace(card, fields={**card.fields, "art": card.template.text})
    built_in = [name for name in bundled.template_names() if name.startswith("back") == (side == "back")]
    choices = []
    for name in dict.fromkeys([*own, *built_in]):
        ref = Ref(name, card.place)
        sample = replace(card, template=ref) if side == "front" else replace(card, back=ref)
        proof, _ = session.live_deck.proof_of_card(deck, sample, with_checks=False)
        face = proof.faces.get((card.id, side))
        choices.append(
            {"name": name, "value": name, "key": face and session.offer_face(proof, face, card.format)}
        )
    return choices + ([{"name": "none", "value": "none", "key": None}] if side == "back" else [])


def sizes(session: Session, deck: Deck) -> list[Json]:
    named = [(name, name, CardFormat("rectangle", *size)) for name, size in CARD_SIZES.items()]
    named.insert(1, ("landscape", "poker landscape", CardFormat("rectangle", *CARD_SIZES["poker"][::-1])))
    named += [
        ("hexagon", "2.5in", CardFormat("hexagon", 2.5 * INCH / FLATS, 2.5 * INCH)),
        ("circle", "2.5in", CardFormat("circle", 2.5 * INCH, 2.5 * INCH)),
        ("token", "1in", CardFormat("circle", INCH, INCH)),
        ("standee", "25x40mm", Net.of("standee", CardFormat("rectangle", 25 * MM, 40 * MM))),
        ("die", "20mm", Net.of("die", CardFormat("rectangle", 20 * MM, 20 * MM))),
    ]
    return [
        {
            "name": name,
            "value": {"size": size, "shape": it.piece if isinstance(it, Net) else it.shape},
            "about": str(it),
            "size": (it.width, it.height),
        }
        for name, size, it in named
    ]


def icons(session: Session, deck: Deck) -> list[Json]:
    names = dict.fromkeys([*deck.icons, *sorted(path.stem for path in bundled.ICONS.glob("*.svg"))])
    drawn = session.live_deck.icon_pictures(deck, names)
    return [{"name": name, "key": session.offer(*picture)} for name, picture in drawn.items()]


def icons_in_set(words: str) -> Json:
    installed, names = icon_set.installed(), icon_set.search(words)
    icons = [(name, *installed[name]) for name in names[:_MOST_ICONS]]
    return {"isInstalled": bool(installed), "found": len(names), "icons": icons}


def fonts(session: Session, deck: Deck) -> list[Json]:
    families = (font.families[0] for font in (TITLE[0], TEXT[0], SYMBOLS[0]))
    installed = sorted({font.families[0] for font in installed_fonts()}, key=str.casefold)
    return [
        {"name": "With cardgen", "fonts": list(families)},
        {"name": "On this computer", "fonts": installed},
    ]


def rulebook_pages(session: Session, deck: Deck) -> list[Json]:
    proof = session.snapshot.state.proof if session.snapshot else None
    pages = session.live_deck.rulebook_pictures(proof) if proof else []
    return [{"key": session.offer(cache_key(pdf), draw)} for pdf, draw in pages]


LISTS = {"card": sizes, "icons": icons, "fonts": fonts, "rulebook": rulebook_pages}
