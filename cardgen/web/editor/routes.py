"""The addresses under `/edit/`. The guard lets only the person who ran the command reach them."""

from __future__ import annotations

import json
from collections.abc import Callable
from contextlib import suppress

from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route

from cardgen import limits
from cardgen.diagnostics import DeckError, listing
from cardgen.editing import converting, pulling, sources, uploads
from cardgen.editing.editor import Editor
from cardgen.jobs import pull
from cardgen.loader import is_deck_file
from cardgen.loader.links import links_in
from cardgen.model.deck import Side
from cardgen.storage import icon_set
from cardgen.storage.names import digest
from cardgen.web.editor import actions, choices, design, forms, game, review
from cardgen.web.editor.printing import PrintRoutes
from cardgen.web.http import Json, body_of, json_response, language_of
from cardgen.web.session import Session, Sessions

#: Seconds for which the whole deck is not redrawn after a keystroke or a drag, since the next may follow.
_TYPING_PAUSE = 0.3
#: What the page may have in view. The query names those that it wants.
_PARTS: dict[str, Callable[[Editor, Session, str], object]] = {
    "form": forms.card_form,
    "design": design.design_of,
    "table": forms.table,
    "game": game.settings_of,
    "rulebook": game.rulebook_of,
    "translations": game.translations_of,
}


class EditorRoutes:
    def __init__(self, sessions: Sessions, editor: Editor, home: str) -> None:
        self.sessions, self.editor, self.home = sessions, editor, home

    def routes(self) -> list[BaseRoute]:
        return [
            Route("/edit/state", self.state),
            Route("/edit/choices/{what}", self.choices),
            Route("/edit/do", self.act, methods=["POST"]),
            Route("/edit/pull", self.refresh, methods=["POST"]),
            Route("/edit/icon-set", self.icon_set, methods=["GET", "POST"]),
            Route("/edit/upload/{what}", self.upload, methods=["POST"]),
            *PrintRoutes(self.sessions, self.editor).routes(),
        ]

    def state(self, request: Request) -> Response:
        with self.editor.lock:
            return json_response({"state": self._state(request)})

    def choices(self, request: Request) -> Response:
        what, session = request.path_params["what"], self.sessions.of(language_of(request))
        if what in ("template", "back", "starters"):
            with self.editor.lock:
                card, deck = self.editor.card(request.query_params.get("id", "")).flat, self.editor.deck()
            if what == "starters":
                side: Side = "back" if request.query_params.get("side") == "back" else "front"
                return json_response(design.starters_of(session, deck, card, side))
            return json_response(choices.designs(session, deck, card, "back" if what == "back" else "front"))
        if what not in choices.LISTS:
            raise HTTPException(404)
        return json_response(choices.LISTS[what](session, self.editor.deck()))

    async def act(self, request: Request) -> Response:
        body = await body_of(request, limits.TEXT_FILE_BYTES, "an edit")
        return await run_in_threadpool(self._act, request, body)

    async def upload(self, request: Request) -> Response:
        is_font = request.path_params["what"] == "font"
        limit, what = (limits.FONT_BYTES, "a font") if is_font else (limits.PICTURE_BYTES, "a picture")
        data, name = await body_of(request, limit, what), request.query_params.get("name", "")
        place_for = uploads.place_for_font if is_font else uploads.place_for
        path = await run_in_threadpool(
            lambda: self.editor.copy_in(place_for(self.editor.root, name, data), data)
        )
        return json_response({"path": path})

    async def icon_set(self, request: Request) -> Response:
        """A POST installs it: from the ZIP that it holds, or else from its site."""
        if request.method == "POST":
            archive = await body_of(request, limits.ICON_SET_BYTES, "the icons")
            await run_in_threadpool(lambda: icon_set.install(archive or icon_set.download()))
        return json_response(
            await run_in_threadpool(choices.icons_in_set, request.query_params.get("words", ""))
        )

    def refresh(self, request: Request) -> Response:
        """The editor is locked only once the download is over."""
        downloads = pull.download(pull.links_of(self.editor.source))
        with self.editor.lock:
            step, changes = pulling.refresh(self.editor, downloads, "overwrite" in request.query_params)
            for session in self.sessions:
                session.note_edit(0)
        told = " ".join(f"{verb}: {listing(cards, most=4)}." for verb, cards in changes.items())
        done = {"done": step.label, "step": step.number} if step.files else {}
        return json_response({**done, "changes": told or "No card differs."})

    def _act(self, request: Request, body: bytes) -> Response:
        """With the new state, so that the page never shows what was there before."""
        with self.editor.lock:
            try:
                asked = json.loads(body)
                pause = _TYPING_PAUSE if asked.get("typing") or asked["do"] == "design" else 0
                for session in self.sessions:
                    session.pause(pause)
                done = actions.perform(self.editor, asked)
            except (AttributeError, LookupError, TypeError, ValueError, RecursionError) as cause:
                raise HTTPException(400, f"The editor cannot read this request: {cause!r}"[:200]) from cause
            state = self._state(request)
            # If not, a save from elsewhere has come in between, and the state may have its value.
            done["isAsTyped"] = self.editor.is_typing(asked.get("typing", ""))
            for session in self.sessions:
                session.note_edit(pause)
            return json_response({**done, "state": state, "edits": self.sessions.first.edits})

    def _state(self, request: Request) -> Json:
        """A part is left out while the deck does not load, and a form while its card is gone."""
        editor, session = self.editor, self.sessions.of(language_of(request))
        state: Json = {
            name: {"label": steps[-1].label, "step": steps[-1].number} if steps else None
            for name, steps in (("undo", editor.history.done), ("redo", editor.history.undone))
        }
        state |= {
            "hasDeckFile": is_deck_file(editor.source),
            "home": self.home,
            "folder": digest(str(editor.root)),
            "hasInputs": True,
        }
        if "review" in request.query_params:
            with suppress(DeckError):  # It is there even if the deck does not load, as it may show why.
                state["review"] = review.review_of(editor, session)
        with suppress(DeckError):
            deck = editor.deck()
            state["hasInputs"] = not deck.whole or any(it.place.file not in deck.trees for it in deck.cards)
            state["languages"] = deck.languages
            state["toConvert"] = next(map(sources.why_fixed, converting.tables_to_convert(deck)), "")
            with suppress(DeckError):
                links = links_in(file.tree if (file := deck.trees.get(deck.source)) else None, editor.root)
                state["hosts"] = listing(dict.fromkeys(link.address.host for link in links), most=len(links))
            for name in _PARTS.keys() & request.query_params.keys():
                with suppress(DeckError):
                    state[name] = _PARTS[name](editor, session, request.query_params[name])
        return state
