"""What the print dialog shows: its settings, and just what a download will be."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import asdict
from functools import partial
from itertools import product

from cardgen.diagnostics import DeckError, counted
from cardgen.impose.instructions import how_to_print
from cardgen.jobs.targets import release
from cardgen.model.deck import Card, Deck, noun_for
from cardgen.model.geometry import paper_name, paper_text, size_text
from cardgen.model.sheets import Sheet, sheet_count
from cardgen.options import EXPORTS, OPTIONS, Request, options_of
from cardgen.query import select_cards
from cardgen.reprint import Patch
from cardgen.storage.printers import NO_PRINTER, read_printers
from cardgen.web.editor.downloads import PrintPlan, file_name
from cardgen.web.http import Json, cache_key
from cardgen.web.session import Session
from cardgen.web.viewer.snapshot import format_name

#: The session serves only so many pictures beside the deck's own.
_MOST_PAGES = 200


def offered(job: str) -> list[str]:
    return [name for name, option in options_of(job).items() if option.label]


def settings_of(job: str, deck: Deck) -> Json:
    """Each setting of a job. A choice of "" gives none, and says what holds then."""
    own = asdict(deck.print) | {"paper": paper_name(deck.print.paper), "margin": size_text(deck.print.margin)}
    fields = {}
    for name in offered(job):
        option, usual = OPTIONS[name], own.get(name, "")
        choices = _printers() if name == "printer" else dict(option.choices)
        unset = option.unset
        if job == "release" and name == "paper":
            unset = "US Letter and A4"
        elif job == "build" and any(name in it for it in deck.kind_print.values()):
            unset = "As each kind has it"
        elif usual and choices and usual not in choices:
            unset = usual
        fields[name] = {
            "type": option.type.__name__,
            "label": option.label,
            "about": option.about,
            "isRare": option.is_rare,
            "needs": option.needs and option.needs[0],
            "choices": [("", unset), *choices.items()] if unset else [*choices.items()],
            "usual": "" if unset else usual or next(iter(choices), ""),
        }
    return fields


def _printers() -> dict[str, str]:
    names: list[str] = []
    with suppress(DeckError):  # The job that needs them says what is wrong.
        names = read_printers().names
    return {**{name: name for name in names}, NO_PRINTER: "No correction"}


def print_plan(session: Session, plan: PrintPlan) -> Json:
    run, sources = plan.run, session.sources(plan.proof)
    files = [
        {
            "name": file_name(file),
            "holds": _amount(one.cards),
            "sheets": sheet_count(one.sheets),
            "paper": paper_text(one.settings.paper),
            "advice": sources.worded(" ".join([*how_to_print(one.sheets, one.settings), one.correction])),
        }
        for file, one in zip(plan.card_files, run.sets, strict=True)
    ]
    rules = plan.rules_file and {"name": file_name(plan.rules_file), "holds": "The rulebook"}
    return {
        "language": run.deck.language,
        "cards": _amount(run.cards),
        "files": files,
        "rules": rules and rules | {"paper": paper_text(run.settings.paper)},
        "pageCount": len(run.sheets),
        "pages": [_page(session, plan, sheet) for sheet in run.sheets[:_MOST_PAGES]],
        "patch": run.patch and _patch(session, plan, run.patch),
        "refused": plan.refused,
        "problems": [sources.problem(item) for item in run.diagnostics if item.severity != "note"],
    }


def export_plan(deck: Deck, target: str, request: Request) -> Json:
    """Without making the files, which may take minutes."""
    amount = _amount(select_cards(deck, request.only))
    if target == "release":
        return {
            "files": [*_release_files(deck, request, amount), {"name": release.COVER, "holds": "The cover"}]
        }
    paper = paper_text(request.over(deck.print).paper) if "paper" in options_of(target) else ""
    about = {"name": EXPORTS[target][0], "holds": f"For {amount}", "paper": paper}
    return {"language": deck.language, "files": [about]}


def _amount(cards: Sequence[Card]) -> str:
    return counted(sum(card.count for card in cards), noun_for(cards))


def _release_files(deck: Deck, request: Request, amount: str) -> Iterator[Json]:
    for edition, low_ink, paper in product(*release.editions(deck.as_written, request)):
        yield {
            "name": release.pdf_name(edition, low_ink, paper),
            "holds": f"{amount}, saving ink" if low_ink else amount,
            "paper": paper_text(paper),
            "language": edition.language,
        }


def _page(session: Session, plan: PrintPlan, sheet: Sheet) -> Json:
    """The picture's key changes whenever its look does, since the browser keeps it."""
    faces = [
        (spot.matrix, spot.clip, plan.proof.faces[spot.card.id, spot.side].digest)
        for spot in sheet.placements
    ]
    look = ascii((sheet.size, sheet.matrix, sheet.marks, sheet.labels, faces))
    draw = partial(session.live_deck.sheet_picture, plan.proof, sheet)
    key = session.offer(cache_key(look), draw)
    return {"key": key, "sheet": sheet.number, "side": sheet.side, "aspect": sheet.size[0] / sheet.size[1]}


def pulled_in_words(session: Session, plan: PrintPlan) -> tuple[str, ...]:
    pull = _patch(session, plan, plan.run.patch)["pull"] if plan.run.patch else ()
    return tuple(", ".join([f"{it['copies']:,} × {it['name']}", *it["marks"]]) for it in pull)


def _patch(session: Session, plan: PrintPlan, patch: Patch) -> Json:
    """A card to pull is shown by its picture, if the deck still has one with just that front."""
    cards = {card.id: card for card in plan.run.deck.cards}
    alike = {
        it.front: cards[it.id] for it in patch.box.cards if it.id in cards and it.id not in patch.old_look
    }
    pull = []
    for old in patch.pulled:
        sight, card = patch.names[old.id], alike.get(old.front)
        key = card and session.offer_face(plan.proof, plan.proof.faces[card.id, "front"], card.format)
        marks = sight.marks if old.title else [sight.name]
        name = old.title or plan.labels.get(old.id) or old.id
        pull.append(
            {
                "copies": old.copies,
                "name": name,
                "marks": marks,
                "key": key,
                "format": card and format_name(card.format),
            }
        )
    return {
        "pull": pull,
        "remarks": [*map(session.sources().worded, (*patch.remarks, *patch.upgrade_remarks))],
    }
