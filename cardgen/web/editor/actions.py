"""What the page asks to have done, from its JSON. Each action is one step to undo."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import get_args

from cardgen.diagnostics import DeckError, counted, refusal
from cardgen.editing import (
    Typed,
    cannot_edit,
    cards,
    conflict,
    converting,
    following,
    kinds,
    piles,
    rulebook,
    rules,
    settings,
    translations,
)
from cardgen.editing.editor import Editor, Overtaken
from cardgen.editing.icons import add_from_set
from cardgen.editing.review import columns, forget_answer, pictures, set_keys
from cardgen.editing.sources import column_behind
from cardgen.editing.values import NewValue, Scope, require_as_seen, set_values
from cardgen.jobs.proof import ProofCache
from cardgen.loader import is_deck_file
from cardgen.model.language import Phrase
from cardgen.model.values import as_text
from cardgen.options.values import read_column_roles
from cardgen.text.coverage import fonts_for
from cardgen.web.editor import design_actions
from cardgen.web.http import Json
from cardgen.web.viewer.snapshot import title_on_page

#: It gives its label, which goes on from "Undo". It may add to the `answer` in what was asked.
Action = Callable[[Editor, Json], str]
_ACTIONS: dict[str, Action] = {"start-design": design_actions.start, "design": design_actions.change}
#: These say how files are read, so the deck may not load before them, nor after.
_OF_READING = ("answer", "roles", "side", "framed", "bleed", "card-size", "pages", "cuts", "ask-again")


def perform(editor: Editor, asked: Json) -> Json:
    """Do what is asked, or raise DeckError. What the page would never send raises Python's own errors.

    Gives what was `done`, the number of that `step`, the cards `added` and the new files `written`.
    It says which title or name was `renamed`, if some text still has the old one.
    """
    name, typing = asked["do"], _text(asked.get("typing", ""))
    if name in ("undo", "redo"):
        return {"done": (editor.undo if name == "undo" else editor.redo)(asked.get("step")).label}
    if name == "make-deck-file":
        editor.make_deck_file()
        return {}
    if (
        name == "set"
        and not is_deck_file(editor.source)
        and any(map(partial(_adds_column, editor), asked["values"]))
    ):
        editor.make_deck_file()  # Otherwise the new column would change what is inferred of the others.
    try:
        return _in_one_step(editor, name, asked, typing)
    except Overtaken:
        if not typing:
            raise
        return _in_one_step(editor, name, asked, typing)  # To type a value twice does no harm.


def _adds_column(editor: Editor, given: Json) -> bool:
    card, field = editor.card(_text(given["card"])), _text(given["field"])
    table = card.origin.table
    return bool(table and field in card.origin.defaults and column_behind(card, field) not in table.columns)


def _in_one_step(editor: Editor, name: str, asked: Json, typing: str) -> Json:
    with editor.lock:
        if typing:
            _require_loading(editor)
        asked = asked | {"resumes": editor.is_typing(typing), "answer": {}}
        with editor.step(typing) as step:
            if name in _OF_READING:
                step.label = _ACTIONS[name](editor, asked)
                return dict(asked["answer"])
            before = editor.deck()
            step.label = _ACTIONS[name](editor, asked)
            titles = dict(following.follow(editor, before).titles)
            if (game := editor.deck().name) != before.name:
                titles = {before.name: game}
            if name in ("add", "duplicate") and len(editor.deck().cards) <= len(before.cards):
                raise cannot_edit(
                    None, "the table's settings would leave such a row out", "Paste a whole row."
                )
        known = set(before.identities.values())
        renamed = [
            (*pair, following.mentions(editor, pair[0])) for pair in titles.items() if len(titles) == 1
        ]
        return {
            **asked["answer"],
            "done": step.label,
            "step": step.number,
            "written": [path.name for path, it in step.files.items() if it.before is None],
            "added": [it for it in editor.deck().identities.values() if it not in known],
            "renamed": next((it for it in renamed if it[2]), None),
        }


def _require_loading(editor: Editor) -> None:
    """The file may be in the middle of a save. The page tries again as soon as it loads."""
    try:
        editor.deck()
    except DeckError as failure:
        message = f"the deck does not load just now: {failure.diagnostics[0].message}"
        raise refusal("deck-not-loading", None, message, "This is saved once it does.") from None


def _action(function: Action) -> Action:
    _ACTIONS[function.__name__.strip("_").replace("_", "-")] = function
    return function


@_action
def _set(editor: Editor, asked: Json) -> str:
    edits = [_new_value(it, asked) for it in asked["values"]]
    fields = {"copies" if it.field == "count" else it.field.replace("_", " ") for it in edits}
    whose = {"deck": "the deck", "kind": f"the kind {editor.card(edits[0].card).kind}"}.get(edits[0].scope)
    whose = whose or _named(editor, list(dict.fromkeys(it.card for it in edits)))
    set_values(editor, edits)
    return f"the change to the {fields.pop()} of {whose}" if len(fields) == 1 else f"the change to {whose}"


def _new_value(given: Json, asked: Json) -> NewValue:
    if (scope := given.get("scope", "card")) not in get_args(Scope) or not _text(given["field"]).strip():
        raise ValueError(given)
    value, was = _typed(given["value"]), None if asked["resumes"] else _typed(given.get("was"))
    return NewValue(_text(given["card"]), given["field"], value, scope, was, bool(given.get("hasNames")))


@_action
def _add(editor: Editor, asked: Json) -> str:
    """The `values` of cards that are there may be set along with it, as when rows are pasted."""
    rows = [{_text(name): _typed(value) for name, value in row.items()} for row in asked["rows"]]
    if asked.get("values"):
        _set(editor, asked)
    cards.add(editor, rows, _text(asked.get("after", "")), _text(asked.get("kind", "")))
    if asked.get("values"):
        return "pasting rows"
    return "adding a card" if len(rows) == 1 else f"adding {len(rows)} cards"


@_action
def _duplicate(editor: Editor, asked: Json) -> str:
    cards.duplicate(editor, asked["card"])
    return f"duplicating {_named(editor, [asked['card']])}"


@_action
def _delete(editor: Editor, asked: Json) -> str:
    label = f"deleting {_named(editor, asked['cards'])}"
    titles = {card.title for card in editor.cards(asked["cards"])}
    cards.delete(editor, asked["cards"])
    if len(titles) == 1 and titles.isdisjoint(card.title for card in editor.deck().cards):
        asked["answer"]["isMentioned"] = following.mentions(editor, *titles) > 0
    return label


@_action
def _move(editor: Editor, asked: Json) -> str:
    cards.move(editor, asked["card"], asked["to"])
    return f"moving {_named(editor, [asked['card']])}"


@_action
def _change_kind(editor: Editor, asked: Json) -> str:
    for identity in asked["cards"]:
        if editor.card(identity).kind != asked["kind"]:
            cards.change_kind(editor, identity, _text(asked["kind"]))
    return f"moving {_named(editor, asked['cards'])} to the kind {asked['kind']}"


@_action
def _write_out(editor: Editor, asked: Json) -> str:
    cards.single_out(editor, [asked["card"]])
    return "writing out a loop"


@_action
def _to_csv(editor: Editor, _: Json) -> str:
    converting.to_csv(editor)
    return "turning the cards into CSV"


@_action
def _add_kind(editor: Editor, asked: Json) -> str:
    kinds.add(editor, name := _name(asked["name"]))
    return f"adding the kind {name}"


@_action
def _rename_kind(editor: Editor, asked: Json) -> str:
    kinds.rename(editor, asked["kind"], _name(asked["name"]))
    return f"renaming the kind {asked['kind']}"


@_action
def _remove_kind(editor: Editor, asked: Json) -> str:
    kinds.remove(editor, _text(asked["kind"]))
    return f"removing the kind {asked['kind']}"


@_action
def _setting(editor: Editor, asked: Json) -> str:
    path, value = [_name(it) for it in asked["path"]], _typed(asked["value"])
    _require_as_seen(settings.value_at(editor.deck(), path), asked)
    settings.set_setting(editor, path, value)
    whose = f" in the {path[0]}" if len(path) > 1 else ""
    if path[0] == "kinds":
        whose = f" of the kind {path[1]}"
    return f"{'removing' if value is None else 'the change to'} {path[-1]}{whose}"


@_action
def _add_icon(editor: Editor, asked: Json) -> str:
    settings.add_icon(editor, name := _name(asked["name"]), _text(asked["path"]))
    return f"adding the icon {name}"


@_action
def _icon_from_set(editor: Editor, asked: Json) -> str:
    asked["answer"]["icon"] = name = add_from_set(editor, _text(asked["name"]))
    return f"adding the icon {name}"


@_action
def _remove_icon(editor: Editor, asked: Json) -> str:
    settings.remove_icon(editor, asked["name"])
    return f"removing the icon {asked['name']}"


@_action
def _add_font(editor: Editor, asked: Json) -> str:
    more = [ref.text for ref in editor.deck().fonts.get("more", ())]
    settings.set_setting(editor, ["fonts", "more"], list(dict.fromkeys([*more, *map(_text, asked["fonts"])])))
    return f"adding the font {', '.join(asked['fonts'])}"


@_action
def _find_font(editor: Editor, _: Json) -> str:
    """Among the installed ones, for the characters that the bundled fonts lack."""
    deck = editor.deck()
    texts = [deck.name, deck.credit, *deck.keywords.values(), *(as_text(card.fields) for card in deck.cards)]
    families = fonts_for("".join([*texts, rulebook.text_of(editor, rulebook.file_of(deck))]))
    if not (new := [it for it in families if it not in (ref.text for ref in deck.fonts.get("more", ()))]):
        hint = "Get one that has, such as a Noto font, and add its file under Game, Fonts."
        raise cannot_edit(None, "no other font on this computer has these characters", hint)
    editor.make_deck_file()
    return _add_font(editor, {"fonts": new})


@_action
def _ignore(editor: Editor, asked: Json) -> str:
    settings.ignore(editor, _text(asked["code"]), [card.id for card in editor.cards(asked["cards"])])
    return f"ignoring {asked['code']}"


@_action
def _save_rule(editor: Editor, asked: Json) -> str:
    body = asked["body"] if isinstance(asked["body"], str) else dict(asked["body"])
    rules.save(editor, _text(asked.get("rule", "")), sentence := _name(asked["sentence"]), body)
    return f"{'the change to' if asked.get('rule') else 'adding'} the rule “{sentence}”"


@_action
def _save_pile(editor: Editor, asked: Json) -> str:
    body = asked["body"] if isinstance(asked["body"], str) else dict(asked["body"])
    piles.save(editor, _text(asked.get("pile", "")), name := _name(asked["name"]), body)
    return f"{'the change to' if asked.get('pile') else 'adding'} the pile {name}"


@_action
def _move_pile(editor: Editor, asked: Json) -> str:
    piles.move(editor, _text(asked["pile"]), _text(asked["before"]))
    return f"moving the pile {asked['pile']}"


@_action
def _generate(editor: Editor, asked: Json) -> str:
    more = {_text(name): _typed(it) for name, it in asked["more"].items()}
    kind = _name(asked["kind"])
    kinds.generate(editor, kind, bool(asked["isNew"]), _text(asked["key"]), _text(asked["list"]), more)
    return f"generating the kind {kind}"


@_action
def _remove_rule(editor: Editor, asked: Json) -> str:
    rules.remove(editor, asked["rule"])
    return f"removing the rule “{asked['rule']}”"


@_action
def _recount(editor: Editor, asked: Json) -> str:
    rules.recount(editor, asked["rule"], asked["found"])
    return f"the change to the rule “{asked['rule']}”"


@_action
def _start_rulebook(editor: Editor, _: Json) -> str:
    rulebook.start(editor)
    return "starting a rulebook"


@_action
def _rulebook(editor: Editor, asked: Json) -> str:
    _require_as_seen(rulebook.text_of(editor, rulebook.file_of(editor.deck())), asked)
    rulebook.set_text(editor, _text(asked["value"]))
    return "the change to the rulebook"


@_action
def _hide_line(editor: Editor, asked: Json) -> str:
    rulebook.hide_line(editor, asked["line"])
    return "hiding a line of the rulebook"


@_action
def _take_out_missing_cards(editor: Editor, _: Json) -> str:
    rulebook.take_out_missing_cards(editor)
    return "taking cards out of the rulebook"


@_action
def _reword(editor: Editor, asked: Json) -> str:
    following.reword(editor, _text(asked["old"]), _text(asked["new"]))
    return f"renaming {asked['old']} in the texts"


@_action
def _add_language(editor: Editor, asked: Json) -> str:
    return f"adding the language {translations.add_language(editor, _text(asked['language']))}"


@_action
def _remove_language(editor: Editor, asked: Json) -> str:
    translations.remove_language(editor, asked["language"])
    return f"removing the language {asked['language']}"


@_action
def _translation(editor: Editor, asked: Json) -> str:
    language, phrase = _text(asked["language"]), Phrase(_text(asked["context"]), _text(asked["text"]))
    if language not in editor.deck().other_languages:
        raise conflict(None, "the list of languages")
    _require_as_seen(translations.translation_of(editor.deck(), language, phrase), asked)
    translations.set_translation(editor, language, phrase, _text(asked["value"]))
    return "the change to a translation"


@_action
def _roles(editor: Editor, asked: Json) -> str:
    roles = read_column_roles([f"{_text(name)}={_text(role)}" for name, role in asked["roles"]], None)
    columns.set_roles(editor, _text(asked["kind"]), roles)
    return "the change to the columns"


@_action
def _side(editor: Editor, asked: Json) -> str:
    pictures.set_side(editor, _text(asked["kind"]), _text(asked["name"]), _text(asked["value"]))
    return f"the change to {asked['name']}"


@_action
def _framed(editor: Editor, asked: Json) -> str:
    pictures.set_framed(editor, bool(asked["value"]))
    return f"{'adding' if asked['value'] else 'removing'} the frames"


@_action
def _bleed(editor: Editor, asked: Json) -> str:
    pictures.set_bleed(editor, asked["value"] and _text(asked["value"]))
    return "the change to the bleed"


@_action
def _card_size(editor: Editor, asked: Json) -> str:
    editor.make_deck_file()
    set_keys(editor, [], {"card": {"size": _text(asked["value"]), "shape": "rectangle"}})
    return "the change to the cards' size"


@_action
def _pages(editor: Editor, asked: Json) -> str:
    from cardgen.editing.review.pages import set_pages

    set_pages(editor, _text(asked["kind"]), {int(page): _text(it) for page, it in asked["roles"].items()})
    return "the change to the pages"


@_action
def _cuts(editor: Editor, asked: Json) -> str:
    from cardgen.editing.review.pages import set_cuts

    keys = [key for key in ("grid", "area", "gap", "flip") if key in asked["values"]]
    values = {key: _typed(asked["values"][key]) for key in keys}
    set_cuts(editor, _text(asked["kind"]), int(asked.get("page", 0)), values)
    return "the change to the cuts"


@_action
def _ask_again(editor: Editor, asked: Json) -> str:
    forget_answer(editor, _text(asked["key"]))
    return "taking back an answer"


@_action
def _answer(editor: Editor, asked: Json) -> str:
    """The question is looked for anew, since the files may have changed."""
    try:
        problems = ProofCache().proof(editor.deck()).diagnostics
    except DeckError as failure:
        problems = failure.diagnostics
    wanted = asked["message"], asked["label"], asked["text"]
    for question in problems:
        for choice in question.choices:
            if (question.message, choice.label, choice.line or choice.flags) == wanted:
                editor.answer(question, choice)
                return "the answer to a question"
    raise conflict(None, "this question")


def _require_as_seen(now: Typed, asked: Json) -> None:
    if not asked["resumes"]:
        require_as_seen(now, _typed(asked.get("was")), _typed(asked["value"]))


def _named(editor: Editor, identities: Sequence[str]) -> str:
    found = editor.cards(identities)
    return title_on_page(found[0]) if len(found) == 1 else counted(len(found), "card")


def _name(value: object) -> str:
    return " ".join(_text(value).split())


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
