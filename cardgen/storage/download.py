"""The one way to the network: HTTPS, to public addresses only, within a time and a size."""

from __future__ import annotations

import ssl
import string
import threading
import time
from concurrent.futures import Future
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException, HTTPResponse
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from socket import SHUT_RDWR, SOCK_STREAM, create_connection, getaddrinfo, socket
from typing import NamedTuple
from urllib.parse import quote, urljoin

from cardgen import limits
from cardgen.diagnostics import DeckError, Place, refusal
from cardgen.storage.addresses import SHARING_HINT, Address, https_address

_REDIRECTS = (301, 302, 303, 307, 308)
_INTERNET_V6 = ip_network("2000::/3")
_NAT64 = ip_network("64:ff9b::/96")
#: Seconds for one of a host's addresses, so that there is time left for the next.
_CONNECT_SECONDS = 10
_TRY_AGAIN = "Check the link and your connection, and try again."


class Fetched(NamedTuple):
    """`name` is what the server calls the file, if it says."""

    data: bytes
    content_type: str
    name: str


class Downloader:
    """All its downloads share one time limit and one size limit."""

    def __init__(self) -> None:
        self._deadline = time.monotonic() + limits.PULL_SECONDS
        self._room = limits.PULL_BYTES
        self._socket: socket | None = None

    def get(self, address: Address, place: Place | None) -> Fetched:
        """Raises DeckError. It waits for a thread, since a socket's time-out starts anew with each byte."""
        result: Future[Fetched] = Future()

        def work() -> None:
            try:
                result.set_result(self._follow(address, place))
            except Exception as cause:
                result.set_exception(cause)

        threading.Thread(target=work, daemon=True).start()
        try:
            return result.result(self._deadline - time.monotonic())
        except TimeoutError:
            message = f"`{address.host}` took too long to answer"
            hint = f"A pull may take {limits.PULL_SECONDS} seconds. {_TRY_AGAIN}"
            raise refusal("cannot-pull", place, message, hint) from None
        except ssl.SSLCertVerificationError as cause:
            message = f"the certificate for this link is not trusted: {cause.verify_message.rstrip('.')}"
            hint = "Check the link. If Python lacks your system's certificates, name them in `SSL_CERT_FILE`."
            raise refusal("cannot-pull", place, message, hint) from cause
        except (OSError, HTTPException, ValueError) as cause:
            why = getattr(cause, "strerror", None) or "the answer broke off"
            message = f"cannot download from `{address.host}`: {why}"
            raise refusal("cannot-pull", place, message, _TRY_AGAIN) from cause
        finally:
            if self._socket:
                with suppress(OSError), self._socket:
                    self._socket.shutdown(SHUT_RDWR)

    def _follow(self, address: Address, place: Place | None) -> Fetched:
        for _ in range(limits.PULL_REDIRECTS + 1):
            with closing(HTTPConnection(address.host, address.port)) as connection:
                connection.default_port = 443
                connection.sock = self._connect(address, place)
                connection.request("GET", address.target, headers={"User-Agent": "cardgen"})
                with connection.getresponse() as response:
                    location = response.getheader("Location")
                    if response.status not in _REDIRECTS or not location:
                        return self._read(response, address.host, place)
            location = quote(location, safe=string.punctuation, encoding="latin-1")  # Its bytes, as sent.
            if not (onward := https_address(urljoin(address.url, location))):
                message = f"`{address.host}` leads on to an address that is not a plain `https://` link"
                raise refusal("bad-link", place, message, "Use the link of the table itself.")
            address = onward
        message = f"the link is redirected more than the limit of {limits.PULL_REDIRECTS} times"
        raise refusal("limit", place, message, SHARING_HINT)

    def _connect(self, address: Address, place: Place | None) -> socket:
        """It connects to the very numbers that were checked, since a second look-up could give others."""
        numbers = [str(it[4][0]) for it in getaddrinfo(address.host, address.port, type=SOCK_STREAM)]
        if not all(_is_public(ip_address(number)) for number in numbers):
            raise _local(address, place)
        failure = OSError()
        for number in numbers:
            if (left := self._deadline - time.monotonic()) <= 0:
                raise TimeoutError
            try:
                plain = create_connection((number, address.port), min(left, _CONNECT_SECONDS))
            except OSError as cause:
                failure = cause
                continue
            with plain:
                if _are_neighbours(plain.getsockname()[0], number):
                    raise _local(address, place)
                if self._socket:
                    self._socket.close()
                self._socket = plain.dup()  # Shutting this one down ends the transfer.
                plain.settimeout(left)
                return ssl.create_default_context().wrap_socket(plain, server_hostname=address.host)
        raise failure

    def _read(self, response: HTTPResponse, host: str, place: Place | None) -> Fetched:
        if response.status in (401, 403):
            raise refusal("private-sheet", place, f"`{host}` says that this sheet is private", SHARING_HINT)
        if response.status in (404, 410):
            message = f"`{host}` has no sheet at this link, or keeps it private"
            raise refusal("cannot-pull", place, message, f"Copy the link again. {SHARING_HINT}")
        if response.status != 200:
            message = f"`{host}` answered with the error {response.status}"
            raise refusal("cannot-pull", place, message, "Copy the link again, or try later.")
        data = response.read(self._room + 1)
        self._room -= len(data)
        if self._room < 0:
            message = f"the download is larger than the limit of {limits.PULL_BYTES // limits.MB} MB"
            raise refusal("limit", place, message, "Pull only the tab with the cards, into a .csv file.")
        if response.length:
            raise HTTPException
        return Fetched(data, response.headers.get_content_type(), response.headers.get_filename(""))


def _is_public(number: IPv4Address | IPv6Address) -> bool:
    """An IPv6 address may stand for an IPv4 one, which then decides."""
    if isinstance(number, IPv4Address):
        return number.is_global and not number.is_multicast
    inner = IPv4Address(number.packed[-4:]) if number in _NAT64 else number.ipv4_mapped or number.sixtofour
    return _is_public(inner) if inner else number.is_global and number in _INTERNET_V6


def _are_neighbours(own: str, other: str) -> bool:
    """This machine may have a public address itself. With IPv6, so has its whole network."""
    return ip_address(other) in ip_network(f"{own}/64" if ":" in own else own, strict=False)


def _local(address: Address, place: Place | None) -> DeckError:
    message = f"`{address.host}` is on this computer or its local network, which a deck may not reach"
    return refusal("bad-link", place, message, "Save the table in the deck's folder yourself.")
