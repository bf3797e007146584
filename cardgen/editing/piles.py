"""Adding, changing and reordering piles."""

from __future__ import annotations

from collections.abc import Mapping

from cardgen.diagnostics import FORCIBLE, DeckError
from cardgen.editing import cannot_edit, following, rulebook, rules, settings
from cardgen.editing.editor import Editor
from cardgen.editing.sources import OpenFiles
from cardgen.model.deck import Deck
from cardgen.query.piles import fill_piles


def save(editor: Editor, old: str, name: str, body: Mapping[str, object] | str) -> None:
    """With no `old` name it is a new pile. The rules and the rulebook follow a new name."""
    if not name or (name != old and name in editor.deck().piles):
        raise cannot_edit(None, f"there is a pile `{name}` already" if name else "a pile needs a name", "")
    if name != old and name in editor.deck().kinds and body != {"cards": [name]}:
        raise cannot_edit(None, f"`{name}` is the name of a kind", "Give the pile another.")
    deck = rules.write_entry(editor, "piles", old, name, body)
    if mistakes := [
        it for it in fill_piles(deck).diagnostics if it.severity == "error" and it.code not in FORCIBLE
    ]:
        raise DeckError(*mistakes)
    if old and old != name:
        following.follow_pile(editor, old, name)
        rulebook.rename_counts(editor, {old: name} if old not in deck.kinds else {})
    earlier = [it for it in list(deck.piles)[:-1] if settings.node_at(deck, ["piles", it, "cards"])]
    if not old and earlier and settings.node_at(deck, ["piles", name, "take"]):
        move(editor, name, earlier[0])  # That one would leave it nothing to take.


def move(editor: Editor, name: str, before: str) -> None:
    def reorder(deck: Deck, files: OpenFiles) -> None:
        one, other = (rules.entry_span(deck, "piles", it, files) for it in (name, before))
        files.yaml(deck.source).move(one, other, before=True)

    editor.change_values(reorder)
