"""Reading a request's body, and answering with JSON."""

from __future__ import annotations

import json

from starlette.requests import Request
from starlette.responses import Response

from cardgen import limits
from cardgen.diagnostics import refusal


def json_response(value: object, status: int = 200) -> Response:
    """In ASCII, since a file's name may hold what UTF-8 cannot."""
    return Response(json.dumps(value), status, media_type="application/json")


async def body_of(request: Request, limit: int, what: str) -> bytes:
    """Raises DeckError for one that is too large, without holding more than the limit."""
    body = bytearray()
    too_large = refusal("limit", None, f"{what} may have at most {limit // limits.MB} MB", "Make it smaller.")
    if int(request.headers.get("content-length", 0)) > limit:
        raise too_large
    async for chunk in request.stream():
        body += chunk
        if len(body) > limit:
            raise too_large
    return bytes(body)
