"""Links to tables online, and the address at which Google Sheets gives one out as a file."""

from __future__ import annotations

import re
import string
from pathlib import PurePosixPath
from typing import NamedTuple
from urllib.parse import parse_qsl, quote, urlencode, urlsplit

from cardgen.diagnostics import Place, brief, refusal

#: Not `.txt` or `.json`, which are as often the settings of some other program.
PULLED_SUFFIXES = (".csv", ".tsv", ".xlsx", ".ods")
WORKBOOK_SUFFIXES = (".xlsx", ".ods")
SHARING_HINT = "In Google Sheets, choose Share, and let anyone with the link view it. cardgen never signs in."
_GOOGLE = "docs.google.com"
#: A `gviz` link has a query of its own, and is taken as it is.
_GOOGLE_SHEET = re.compile(
    r"(?:/a/[^/]+)?/spreadsheets(?:/u/\d+)?/d/(?P<published>e/)?(?P<id>[\w-]+)(?:/(?!gviz/).*)?"
)


class Address(NamedTuple):
    """`host` is in ASCII, so that it cannot pass for another. `target` is the path with its query."""

    url: str
    host: str
    port: int
    target: str


def https_address(url: str) -> Address | None:
    """None for any other scheme, and for a link with a name or a password before its host."""
    try:
        parts = urlsplit(url := url.strip())
        host, port = (parts.hostname or "").encode("idna").decode(), parts.port or 443
        target = quote((parts.path or "/") + (parts.query and f"?{parts.query}"), safe=string.punctuation)
    except ValueError:
        return None
    is_plain = parts.scheme == "https" and "@" not in parts.netloc and re.fullmatch(r"[\w.:-]+", host)
    return Address(url, host, port, target) if is_plain else None


def table_address(link: str, suffix: str, place: Place | None) -> Address:
    """Where to get the link's table for a file with this suffix. Raises DeckError."""
    if not (address := https_address(link)):
        hint = "Copy the sheet's address from the browser. It starts with `https://`, and holds no password."
        raise refusal("bad-link", place, f"`{brief(link)}` is not a link that cardgen can pull", hint)
    if not (sheet := _google_sheet(address)):
        return address
    kept = ("resourcekey",) if suffix in WORKBOOK_SUFFIXES else ("gid", "resourcekey")
    query = {key: value for key, value in _settings(address).items() if key in kept}
    if sheet["published"]:
        query |= {"single": "true"} if "gid" in query else {}
        target = f"/spreadsheets/d/e/{quote(sheet['id'])}/pub?{urlencode({'output': suffix[1:], **query})}"
    else:
        target = f"/spreadsheets/d/{quote(sheet['id'])}/export?{urlencode({'format': suffix[1:], **query})}"
    return Address(f"https://{_GOOGLE}{target}", _GOOGLE, 443, target)


def suffix_for(link: str) -> str:
    """The kind of file that suits a link. A Google sheet is taken whole, unless the link names a tab."""
    if not (address := https_address(link)):
        return ".csv"
    settings = _settings(address)
    named = [f".{settings.get(key)}" for key in ("format", "output")]
    named.append(PurePosixPath(urlsplit(address.url).path).suffix.lower())
    usual = ".xlsx" if _google_sheet(address) and "gid" not in settings else ".csv"
    return next((suffix for suffix in named if suffix in PULLED_SUFFIXES), usual)


def _google_sheet(address: Address) -> re.Match[str] | None:
    return _GOOGLE_SHEET.fullmatch(urlsplit(address.url).path) if address.host == _GOOGLE else None


def _settings(address: Address) -> dict[str, str]:
    """What stands after `#` wins, since that is the tab that the browser shows."""
    parts = urlsplit(address.url)
    return dict(parse_qsl(parts.query) + parse_qsl(parts.fragment))
