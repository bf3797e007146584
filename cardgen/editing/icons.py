"""Copying icons from the user's set into a deck, so that the deck builds on any machine."""

from __future__ import annotations

import os

from cardgen import bundled
from cardgen.diagnostics import brief, refusal
from cardgen.editing import settings
from cardgen.editing.editor import Editor
from cardgen.spelling import closest
from cardgen.storage import icon_set
from cardgen.storage.names import numbered
from cardgen.storage.output import Rewrite


def add_from_set(editor: Editor, name: str) -> str:
    """Gives its name in the deck, which is another if that name has an icon already."""
    if not (icon := icon_set.installed().get(name)):
        near = closest(name, icon_set.installed())
        hint = f"Did you mean `{near}`?" if near else "Look for one with `cardgen icons search WORD`."
        hint = hint if icon_set.installed() else "Run `cardgen icons install` first."
        raise refusal("unknown-icon", None, f"the set has no icon `{brief(name)}`", hint)
    editor.make_deck_file()
    own, data = editor.deck().icons, icon.svg()
    for wanted in numbered(name):
        file = editor.root / "icons" / f"{wanted}.svg"
        is_listed = wanted in own and own[wanted].text == f"icons/{wanted}.svg"
        if is_listed and editor.bytes_of(file) == data:
            return wanted
        if not (wanted in own or os.path.lexists(file) or (bundled.ICONS / file.name).exists()):
            break
    editor.write({file: Rewrite(None, data)})
    if wanted not in editor.deck(afresh=True).icons:
        settings.add_icon(editor, wanted, f"icons/{wanted}.svg")
    return wanted
