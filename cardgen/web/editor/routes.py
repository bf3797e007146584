"""The addresses under `/edit/`. The guard lets only the person who ran the command reach them."""

from __future__ import annotations

import json
from contextlib import suppress

from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route

from cardgen import limits
from cardgen.diagnostics import DeckError
from cardgen.editing.editor import Editor
from cardgen.web.editor import actions, choices, forms
from cardgen.web.editor.printing import PrintRoutes
from cardgen.web.http import body_of, json_response
from cardgen.web.session import Session

#: Seconds for which the whole deck is not redrawn after a keystroke, since the next may follow.
_TYPING_PAUSE = 0.3


class EditorRoutes:
    def __init__(self, session: Session, editor: Editor) -> None:
        self.session, self.editor = session, editor

    def routes(self) -> list[BaseRoute]:
        return [
            Route("/edit/status", self.status),
            Route("/edit/card", self.card),
            Route("/edit/table", self.table),
            Route("/edit/choices/{what}", self.choices),
            Route("/edit/do", self.act, methods=["POST"]),
            Route("/edit/picture", self.picture, methods=["POST"]),
            *PrintRoutes(self.session).routes(),
        ]

    def status(self, request: Request) -> Response:
        return json_response(forms.status(self.editor, self.session))

    def card(self, request: Request) -> Response:
        with self.editor.lock:
            index = self.editor.index_of(request.query_params.get("id", ""))
            return json_response(forms.card_form(self.editor, self.session, index))

    def table(self, request: Request) -> Response:
        with self.editor.lock:
            return json_response(forms.table(self.editor, self.session))

    def choices(self, request: Request) -> Response:
        what, deck = request.path_params["what"], self.editor.deck()
        if what == "icons":
            return json_response(choices.icons(self.session, deck))
        if what == "card":
            return json_response(choices.sizes())
        card = self.editor.card(request.query_params.get("id", ""))
        return json_response(choices.designs(self.session, deck, card, "back" if what == "back" else "front"))

    async def act(self, request: Request) -> Response:
        return await run_in_threadpool(self._act, await body_of(request, limits.TEXT_FILE_BYTES, "an edit"))

    async def picture(self, request: Request) -> Response:
        data = await body_of(request, limits.PICTURE_BYTES, "a picture")
        path = await run_in_threadpool(self.editor.add_picture, request.query_params.get("name", ""), data)
        return json_response({"path": path})

    def _act(self, body: bytes) -> Response:
        """With the form of the card that it was about, so that the page need not ask again."""
        editor, session = self.editor, self.session
        with editor.lock:
            try:
                asked = json.loads(body)
                session.pause(_TYPING_PAUSE if asked["do"] == "set" else 0)
                done = actions.perform(editor, asked)
            except (AttributeError, LookupError, TypeError, ValueError, RecursionError) as cause:
                raise HTTPException(400, f"The editor cannot read this request: {cause!r}"[:200]) from cause
            session.live_deck.follow(editor.source, editor.options)
            session.live_deck.language = done.pop("language", session.live_deck.language)
            if (index := done.pop("index", None)) is not None:
                with suppress(DeckError):
                    done["form"] = forms.card_form(editor, session, index)
            edits = session.note_edit(_TYPING_PAUSE if asked["do"] == "set" else 0)
            return json_response({**done, **forms.status(editor, session), "edits": edits})
