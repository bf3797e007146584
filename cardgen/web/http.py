"""Requests and answers. A guard keeps the deck from other users and sites, and the page off the network."""

from __future__ import annotations

import hashlib
import json
import re
import secrets
from typing import Any

from starlette.datastructures import Headers, MutableHeaders, QueryParams
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from cardgen import limits
from cardgen.diagnostics import refusal

Json = dict[str, Any]
#: Any port, since a forwarded one arrives under its own number.
_THIS_MACHINE = re.compile(r"(127\.0\.0\.1|localhost|\[::1\])(:\d{1,5})?", re.ASCII | re.IGNORECASE)
_POLICY = (
    *("default-src 'none'", "base-uri 'none'", "form-action 'none'", "frame-ancestors 'none'"),
    *(f"{kind}-src 'self'" for kind in ("script", "style", "img", "font", "connect")),
    "require-trusted-types-for 'script'",
)
_HEADERS = {
    "Content-Security-Policy": "; ".join(_POLICY),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cross-Origin-Opener-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-store",
}


class Guard:
    def __init__(self, app: ASGIApp, secret: str) -> None:
        """Without the `secret`, a request reaches only cardgen's own files, and `/`, which asks for it."""
        self._app, self._secret = app, secret

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        headers, path = Headers(scope=scope), scope["path"]
        why = _objection(headers, path)
        if not (why or path == "/" or path.startswith("/static/") or is_key(key_of(scope), self._secret)):
            why = "Open the address that cardgen printed, with its key."
        if path.startswith("/edit/"):
            why = why or _objection_to_editing(headers, scope["method"])
        await (PlainTextResponse(why, 403) if why else self._app)(scope, receive, send_guarded)


def key_of(scope: Scope) -> str:
    """A picture's request can have no header. A cookie would go to every port of this machine."""
    return Headers(scope=scope).get("x-cardgen-key") or QueryParams(scope["query_string"]).get("key", "")


def language_of(request: Request) -> str | None:
    """The one that the tab has chosen, if it has."""
    return request.headers.get("x-cardgen-language") or None


def is_key(given: str, secret: str) -> bool:
    return bool(secret) and secrets.compare_digest(given.encode(errors="replace"), secret.encode())


def _objection(headers: Headers, path: str) -> str:
    if not _THIS_MACHINE.fullmatch(headers.get("host", "")):
        return "The preview answers only as 127.0.0.1 or localhost."
    # A link from elsewhere may open the page, which by itself holds nothing of the deck.
    if path != "/" and headers.get("sec-fetch-site", "none") not in ("same-origin", "none"):
        return "The preview answers only its own page."
    return ""


def _objection_to_editing(headers: Headers, method: str) -> str:
    own = f"http://{headers['host']}"
    if headers.get("origin", own if method == "GET" else "") != own:
        return "The editor answers only its own page."
    return ""


def cache_key(look: str | bytes) -> str:
    """What the browser keeps something under. It is too long for two looks to share by chance."""
    data = look.encode(errors="backslashreplace") if isinstance(look, str) else look
    return hashlib.sha256(data).hexdigest()[:24]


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
