"""A pretend internet. Names are looked up in a table, and each connection goes to one server on loopback.

So the guard on addresses and the check of certificates run as they do for a user.
"""

import shutil
import socket
import ssl
import subprocess
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from cardgen.storage import download
from tests.support import needs, write

#: Not every openssl finds a configuration of its own.
CONFIG = """[req]
prompt = no
distinguished_name = name
x509_extensions = extensions
[name]
CN = test
[extensions]
basicConstraints = critical, CA:true
subjectKeyIdentifier = hash
authorityKeyIdentifier = keyid
"""
HOSTS = ("docs.google.com", "files.test", "inside.test", "game-icons.net")
LINK = "https://docs.google.com/spreadsheets/d/ID/edit#gid=0"
EXPORT = "docs.google.com/spreadsheets/d/ID/export?format=csv&gid=0"
#: The guard takes it for a public address. Nothing connects to it.
PUBLIC = "1.2.3.4"


def answer(body=b"", status=200, **headers):
    def send(handler):
        handler.send_response(status)
        for name, value in ({"Content_Length": len(body), "Content_Type": "text/csv"} | headers).items():
            handler.send_header(name.replace("_", "-"), value)
        handler.end_headers()
        handler.wfile.write(body)

    return send


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        page = self.server.pages.get(self.headers["Host"] + self.path, answer(status=404))
        with suppress(OSError):
            (page if callable(page) else answer(page))(self)

    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def certificate(tmp_path_factory):
    needs(shutil.which("openssl"), "openssl")
    folder = tmp_path_factory.mktemp("certificate")
    names = ",".join(f"DNS:{host}" for host in HOSTS)
    write(folder, {"own.cnf": CONFIG + f"subjectAltName = {names}\n"})
    command = "openssl req -x509 -newkey rsa:2048 -nodes -config own.cnf -keyout key.pem -out cert.pem"
    subprocess.run(command.split(), cwd=folder, check=True, capture_output=True)
    return folder / "cert.pem", folder / "key.pem"


@pytest.fixture
def internet(certificate, monkeypatch):
    """It has `pages` by host and path, `numbers` by host, and the numbers that were `dialled`."""
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(*certificate)
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.socket = context.wrap_socket(server.socket, server_side=True)
        server.pages, server.numbers, server.dialled = {}, {}, []

        def look_up(host, port, **_):
            return [(0, 0, 0, "", (number, port)) for number in server.numbers.get(host, [PUBLIC])]

        def connect(address, timeout):
            server.dialled.append(address[0])
            return socket.create_connection(server.server_address, timeout)

        monkeypatch.setattr(download, "getaddrinfo", look_up)
        monkeypatch.setattr(download, "create_connection", connect)
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate[0]))
        threading.Thread(target=server.serve_forever, args=(0.005,), daemon=True).start()
        yield server
        server.shutdown()
