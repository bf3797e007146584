"""Keeps the deck from other sites that are open in the same browser, and the page off the network."""

from __future__ import annotations

import re
import secrets

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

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
        """Only requests with the `secret` reach the editor."""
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
        if path.startswith("/edit/"):
            why = why or _objection_to_editing(headers, scope["method"], self._secret)
        await (PlainTextResponse(why, 403) if why else self._app)(scope, receive, send_guarded)


def _objection(headers: Headers, path: str) -> str:
    if not _THIS_MACHINE.fullmatch(headers.get("host", "")):
        return "The preview answers only as 127.0.0.1 or localhost."
    # A link from elsewhere may open the page, which by itself holds nothing of the deck.
    if path != "/" and headers.get("sec-fetch-site", "none") not in ("same-origin", "none"):
        return "The preview answers only its own page."
    return ""


def _objection_to_editing(headers: Headers, method: str, secret: str) -> str:
    if not secret or not secrets.compare_digest(headers.get("x-cardgen-key", "").encode(), secret.encode()):
        return "Open the address that `cardgen edit` printed, with its key."
    own = f"http://{headers['host']}"
    if headers.get("origin", own if method == "GET" else "") != own:
        return "The editor answers only its own page."
    return ""
