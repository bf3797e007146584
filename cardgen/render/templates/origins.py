"""Where each element of a filled template came from, which Jinja2 would otherwise lose."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from jinja2.ext import Extension
from jinja2.lexer import Token, TokenStream

from cardgen.diagnostics import Place
from cardgen.render.svg import ORIGIN

_OPENING_TAG = re.compile(r"<[A-Za-z][\w:.-]*+(?=[\s/>])|\n")
_SOURCE_SPACE = re.compile(r"[ \t]*\n\s*")


class OriginMarker(Extension):
    """Marks each element with its place, and the template's own spacing as tabs."""

    def filter_stream(self, stream: TokenStream) -> Iterable[Token]:
        file = Path(stream.filename or "")
        origins: list[Place] = self.environment.origins  # type: ignore[attr-defined]
        for token in stream:
            if token.type == "data":
                text = "".join(_marked(token, file, origins))
                token = Token(token.lineno, token.type, _SOURCE_SPACE.sub("\t", text))
            yield token


def _marked(token: Token, file: Path, origins: list[Place]) -> Iterator[str]:
    line, at = token.lineno, 0
    for found in _OPENING_TAG.finditer(token.value):
        if found[0] == "\n":
            line += 1
            continue
        yield f'{token.value[at : found.end()]} {ORIGIN}="{len(origins)}"'
        origins.append(Place(file, line))
        at = found.end()
    yield token.value[at:]
