"""What the page asks to have done, from its JSON. Each action gives the index of the card to show next."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, get_args

from cardgen.checks import check_rules
from cardgen.diagnostics import DeckError
from cardgen.editing import Typed, cannot_edit, cards, conflict, sources, translations, values
from cardgen.editing.editor import Editor
from cardgen.editing.values import NewValue, Scope
from cardgen.jobs.proof import ProofCache
from cardgen.model.deck import Deck
from cardgen.model.values import as_text

Json = dict[str, Any]


def perform(editor: Editor, asked: Json) -> Json:
    """Do what is asked, or raise DeckError. What the page would never send raises Python's own errors."""
    return _ACTIONS[asked["do"]](editor, asked)


def _set(editor: Editor, asked: Json) -> Json:
    edits = [_new_value(it) for it in asked["values"]]
    if not edits:
        raise ValueError("there is no value to set")
    renamed = {edit.card: edit.card for edit in edits}
    for edit in edits:
        if edit.scope == "translation":
            translations.set_translation(editor, edit)
    if own := [edit for edit in edits if edit.scope != "translation"]:
        renamed |= {edit.card: card.id for edit, card in zip(own, editor.set(own), strict=True)}
    index = editor.index_of(renamed[edits[0].card]) if len(renamed) == 1 else None
    return {"renamed": renamed, "index": index}


def _language(editor: Editor, asked: Json) -> Json:
    if (language := asked["language"]) not in editor.deck().languages:
        raise conflict(None, "the list of languages")
    return {"language": None if language == editor.deck().language else language}


def _new_value(given: Json) -> NewValue:
    if given.get("scope", "card") not in get_args(Scope) or not _text(given["field"]).strip():
        raise ValueError(given)
    value, was = _typed(given["value"]), _typed(given.get("was"))
    return NewValue(_text(given["card"]), given["field"], value, given.get("scope", "card"), was)


def _add(editor: Editor, asked: Json) -> Json:
    """The `values` of cards that are there may be set along with it, as when rows are pasted."""
    rows = [{_text(name): _typed(value) for name, value in row.items()} for row in asked["rows"]]
    with editor.step("adding cards" if len(rows) > 1 else "adding a card"):
        at = editor.index_of(asked["after"]) if asked.get("after") else None
        if asked.get("values"):
            _set(editor, asked)
        before = editor.deck()
        beside = None if at is None else before.cards[at]
        after = editor.change("", lambda deck, files: cards.add_cards(deck, beside, rows, files))
        return {"index": _first_new(before, after)}


def _add_kind(editor: Editor, asked: Json) -> Json:
    before, name = editor.deck(), _text(asked["name"]).strip()
    after = editor.change("adding a kind", lambda deck, files: cards.add_kind(deck, name, files))
    return {"index": _first_new(before, after)}


def _duplicate(editor: Editor, asked: Json) -> Json:
    with editor.step("duplicating a card"):
        at = _out_of_loop(editor, asked["card"])
        editor.change("", lambda deck, files: cards.duplicate(deck.cards[at], files))
        return {"index": at + 1}


def _delete(editor: Editor, asked: Json) -> Json:
    """Each card comes with its fields as the page has `seen` them."""
    with editor.step("deleting a card" if len(asked["cards"]) == 1 else "deleting cards"):
        for given in asked["cards"]:
            card = editor.card(given["id"])
            versions = translations.in_each_language(editor.deck(), card)
            texts = ({name: as_text(value) for name, value in it.fields.items()} for it in versions)
            if dict(given["seen"]) not in texts:
                raise conflict(card.place, f"`{card.title}`")
        indexes = [_out_of_loop(editor, given["id"]) for given in asked["cards"]]
        left = editor.change("", lambda deck, files: cards.delete([deck.cards[at] for at in indexes], files))
        return {"index": min(*indexes, len(left.cards) - 1)}


def _move(editor: Editor, asked: Json) -> Json:
    at, target = editor.index_of(asked["card"]), editor.index_of(asked["to"])
    editor.change(
        "moving a card",
        lambda deck, files: cards.move(deck.cards[at], deck.cards[target], target < at, files),
    )
    return {"index": editor.index_of(asked["card"])}


def _write_out(editor: Editor, asked: Json) -> Json:
    with editor.step("writing out a loop"):
        return {"index": _out_of_loop(editor, asked["card"])}


def _out_of_loop(editor: Editor, card: str) -> int:
    """The card's index, once it stands by itself and no longer in a loop."""
    at = editor.index_of(card)
    before = editor.deck()
    if sources.is_in_loop(before.cards[at]):
        after = editor.change("", lambda deck, files: cards.write_out_loop(deck, deck.cards[at], files))
        was, now = ([(it.id, it.fields, it.count) for it in deck.cards] for deck in (before, after))
        if was != now:
            raise cannot_edit(before.cards[at].place, "this loop cannot be written out as it is")
    return at


def _recount(editor: Editor, asked: Json) -> Json:
    found = [rule for rule in check_rules(editor.deck()) if rule.sentence == asked["rule"]]
    if not found or not found[0].recount or found[0].recount.found != asked["found"]:
        raise conflict(None, "this rule or its cards")
    editor.change("the change to a rule", lambda _, files: values.recount(found[0], files))
    return {}


def _answer(editor: Editor, asked: Json) -> Json:
    """The question is looked for anew, since the files may have changed."""
    try:
        problems = ProofCache().proof(editor.deck()).diagnostics
    except DeckError as failure:
        problems = failure.diagnostics
    for question in problems:
        for choice in question.choices:
            if (question.message, choice.label, choice.line or choice.flags) == (
                asked["message"],
                asked["label"],
                asked["text"],
            ):
                editor.answer(question, choice)
                return {}
    raise conflict(None, "this question")


def _first_new(before: Deck, after: Deck) -> int:
    pairs = enumerate(zip(before.cards, after.cards, strict=False))
    return next(
        (at for at, (old, new) in pairs if (old.kind, old.fields) != (new.kind, new.fields)),
        len(before.cards),
    )


def _without_answer(method: Callable[[Editor], None]) -> Callable[[Editor, Json], Json]:
    def action(editor: Editor, _: Json) -> Json:
        method(editor)
        return {}

    return action


def _text(value: object) -> str:
    if not isinstance(value, str):
        raise TypeError(type(value))
    value.encode()  # Half of a surrogate pair raises a ValueError.
    return value


def _typed(value: object) -> Typed:
    if value is None or isinstance(value, bool):
        return value
    if isinstance(value, dict):
        return {_text(name): _text(item) for name, item in value.items()}
    return list(map(_text, value)) if isinstance(value, list) else _text(value)


_ACTIONS: dict[str, Callable[[Editor, Json], Json]] = {
    "set": _set,
    "add": _add,
    "add-kind": _add_kind,
    "duplicate": _duplicate,
    "delete": _delete,
    "move": _move,
    "write-out": _write_out,
    "recount": _recount,
    "answer": _answer,
    "language": _language,
    "undo": _without_answer(Editor.undo),
    "redo": _without_answer(Editor.redo),
    "make-deck-file": _without_answer(Editor.make_deck_file),
}
