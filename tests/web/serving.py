"""A preview on a free port, and a page's way of talking to it."""

import io
import json
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from typing import NamedTuple
from urllib.parse import urlsplit

from PIL import Image

from cardgen.editing.reading import DeckReader
from cardgen.loader import locate
from cardgen.options.values import LoadOptions
from cardgen.web import Server

DUEL = """\
name: Duel
template: face.svg
back: back.svg
kinds:
  spell:
    cards:
      - title: Fireball
        color: "#ffb0a0"
        cost: 3
        count: 4
      - title: Épée
        color: "#a0c0ff"
        cost: 1
  land:
    title: Forest
    color: "#a0ffb0"
    cost: 0
    count: 3
rules:
  There are 8 cards: {exactly: 8}
  Most hands hold a land:
    chance: {of: land, hand: 3, at_least: 80%}
"""
FILL = '<rect x="-20" y="-20" width="400" height="400" fill="{}"/>'
FACE = FILL.format("{{ color }}") + '<text x="20" y="40" font-size="14">{{ title }} {{ cost }}</text>'
SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {{ card.width }} {{ card.height }}">%s</svg>'
FILES = {
    "deck.yaml": DUEL,
    "face.svg": SVG % FACE,
    "back.svg": SVG % FILL.format("#203040"),
}


class Answer(NamedTuple):
    status: int
    headers: object
    data: bytes

    def json(self):
        return json.loads(self.data)


class Client:
    def __init__(self, url):
        self.url, self.port = url, urlsplit(url).port
        self.key = urlsplit(url).query.removeprefix("key=")
        self.seen, self.has, self.deck = "", "", None

    def get(self, path, headers=None, method="GET"):
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=60)) as connection:
            connection.request(method, path, headers={"X-Cardgen-Key": self.key, **(headers or {})})
            response = connection.getresponse()
            return Answer(response.status, response.headers, response.read())

    def until(self, wanted=lambda deck: True):
        """The deck, once it is as wanted."""
        while not (self.deck and wanted(self.deck)):
            news = self.get(f"/state?seen={self.seen}&has={self.has}").json()
            assert news["seen"] != self.seen, f"no more news after {self.deck}"
            self.seen, self.has, self.deck = (
                news["seen"],
                news.get("revision", self.has),
                news.get("deck", self.deck),
            )
        return self.deck

    def picture(self, key, width=200):
        answer = self.get(f"/picture/{key}?width={width}")
        assert answer.status == 200
        return Image.open(io.BytesIO(answer.data))


@contextmanager
def serving(deck, port=0, **options):
    with Server(DeckReader(locate(deck), LoadOptions(**options)), port) as server:
        yield Client(server.url)


def edit(file, old, new):
    text = file.read_text(encoding="utf-8")
    assert old in text
    file.write_text(text.replace(old, new), encoding="utf-8")


def titles(deck):
    return [card["title"] for card in deck["cards"]]


def codes(deck):
    return [problem["code"] for problem in deck["problems"]]


def fronts(deck):
    return [card["front"]["key"] for card in deck["cards"]]
