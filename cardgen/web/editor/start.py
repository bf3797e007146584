"""What the start page asks for. All but its pictures lies under `/edit/`, behind the guard."""

from __future__ import annotations

import io
import json
import re
import tempfile
import threading
from collections.abc import Callable
from functools import partial
from pathlib import Path

from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route

from cardgen import limits
from cardgen.diagnostics import DeckError, counted, usage_error
from cardgen.editing import uploads
from cardgen.editing.editor import Editor
from cardgen.editing.reading import DeckReader
from cardgen.editing.starting import Starter
from cardgen.model.deck import Card, Deck, noun_for
from cardgen.options.values import LoadOptions
from cardgen.web.editor.wording import in_page_words
from cardgen.web.http import body_of, json_response
from cardgen.web.live_deck import LiveDeck
from cardgen.web.viewer.snapshot import Sources, format_json, format_name

_SAMPLES = 3
_SAMPLE_WIDTH = 320


class StartRoutes:
    def __init__(self, starter: Starter, edit: Callable[[Editor], str]) -> None:
        """`edit` opens a deck that was chosen, and gives its address."""
        self._starter, self._edit = starter, edit
        self._pictures: dict[str, Callable[[int], bytes]] = {}
        self._choosing = threading.Lock()

    def routes(self) -> list[BaseRoute]:
        return [
            Route("/picture/{key}", self.picture),
            Route("/edit/start/choices", self.choices),
            Route("/edit/start/sample/{group}", self.sample),
            Route("/edit/start/{how}", self.choose, methods=["POST"]),
        ]

    def choices(self, request: Request) -> Response:
        starter = self._starter
        most = {"files": limits.DROPPED_FILES, "megabytes": limits.DROPPED_BYTES // limits.MB}
        decks = {"games": [*starter.games()], "own": [*starter.own_decks()]}
        return json_response({"here": str(starter.here), "most": most, **decks})

    def sample(self, request: Request) -> Response:
        """A deck's name and a few of its faces. One that does not load can still be opened and mended."""
        decks = self._starter.games() if request.path_params["group"] == "game" else self._starter.own_decks()
        if (source := decks.get(request.query_params.get("name", ""))) is None:
            raise HTTPException(404)
        live_deck = LiveDeck(DeckReader(source, LoadOptions(self._starter.options.allow)))
        try:
            deck = live_deck.reader.deck()
        except DeckError:
            return json_response({"summary": "It has errors", "faces": []})
        faces = []
        for card in _samples(deck):
            proof, _ = live_deck.proof_of_card(deck, card, with_checks=False)
            if face := proof.faces.get((card.id, "front")):
                name = format_name(card.format)
                self._pictures[face.digest + name] = partial(live_deck.face_picture, proof, face, card.format)
                faces.append({"key": face.digest + name, "format": name, "shape": format_json(card.format)})
        summary = counted(deck.copies, noun_for(deck.cards))
        return json_response({"name": deck.name, "summary": summary, "faces": faces})

    def picture(self, request: Request) -> Response:
        if (draw := self._pictures.get(request.path_params["key"])) is None:
            raise HTTPException(404)
        return Response(draw(_SAMPLE_WIDTH), media_type="image/png")

    async def choose(self, request: Request) -> Response:
        try:
            body = await body_of(request, limits.DROPPED_BYTES, "the files together")
        except DeckError as failure:
            return _refused(failure, self._starter.here)
        return await run_in_threadpool(self._choose, request, body)

    def _choose(self, request: Request, body: bytes) -> Response:
        with self._choosing, tempfile.TemporaryDirectory(prefix="cardgen-") as name:
            scratch, source = Path(name).resolve(), None
            query = request.query_params
            answers = {key: tuple(query.getlist(key)) for key in query}
            try:
                if request.path_params["how"] == "files":
                    source = uploads.save(_files_in(body), scratch)
                    deck_file = self._starter.from_files(source, answers)
                elif request.path_params["how"] == "quick":
                    deck_file = self._starter.quick_game(
                        query.get("game", ""), query.get("name", ""), _files_in(body)
                    )
                elif request.path_params["how"] == "link":
                    link = body.decode(errors="replace").strip()
                    deck_file = self._starter.from_link(link, scratch, answers)
                else:
                    deck_file = self._named(request.path_params["how"], request.query_params.get("name", ""))
                if request.path_params["how"] != "own":
                    languages = request.headers.get("accept-language") or "en"
                    self._starter.pass_on_paper(deck_file, re.split("[,;]", languages)[0])
                address = self._edit(self._starter.editor(deck_file))
            except DeckError as failure:
                return _refused(failure, source.parent if source else scratch)
            return json_response({"folder": str(deck_file.parent), "address": address})

    def _named(self, how: str, name: str) -> Path:
        if how == "new":
            return self._starter.new_deck(name)
        if how == "game":
            return self._starter.copy_game(name)
        if source := self._starter.own_decks().get(name):
            return source
        raise usage_error(f"there is no deck in `{name[:80]}`", "Reload this page.")


def _refused(failure: DeckError, folder: Path) -> Response:
    problems = map(Sources([folder]).problem, map(in_page_words, failure.diagnostics))
    return json_response({"problems": list(problems)}, 422)


def _files_in(body: bytes) -> list[tuple[str, bytes]]:
    """A line of JSON gives each file's name and size, and their contents follow it."""
    stream = io.BytesIO(body)
    try:
        return [(str(name), stream.read(size)) for name, size in json.loads(stream.readline(limits.MB))]
    except (TypeError, ValueError, OverflowError, RecursionError) as cause:
        raise HTTPException(400, "The list of files cannot be read.") from cause


def _samples(deck: Deck) -> list[Card]:
    """Cards from all through the deck, so that they differ."""
    cards = [card for card in deck.cards if card.count and card.format == deck.cards[0].format]
    return cards[:: max(1, len(cards) // _SAMPLES)][:_SAMPLES]
