"""What most tests need: a deck on disk, the command, and a look at the result."""

import io
import os
import textwrap
from contextlib import suppress
from functools import cache
from unittest.mock import patch

import pypdfium2
import pytest
from PIL import Image
from typer.main import get_command
from typer.testing import CliRunner

from cardgen.cli.commands import app
from cardgen.export.images.rasterizer import Rasterizer, rasterize
from cardgen.export.pdf import Painter
from cardgen.jobs.decks import open_deck
from cardgen.jobs.proof import ProofCache
from cardgen.options.requests import make_request
from cardgen.render import Renderer
from cardgen.storage.cache import Cache


def write(folder, files):
    """Write texts (dedented), bytes and pictures by name, and return the folder."""
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, str):
            path.write_text(textwrap.dedent(content).lstrip("\n"), encoding="utf-8", newline="\n")
        elif isinstance(content, bytes):
            path.write_bytes(content)
        else:
            content.save(path)
    return folder


#: Building it takes longer than most commands do.
_command = cache(get_command)


def run(*args, **options):
    """The command, in this process. The result has `exit_code`, `stdout` and `stderr`."""
    with patch("typer.testing._get_command", _command):
        return CliRunner().invoke(app, [str(arg) for arg in args], catch_exceptions=False, **options)


def proof_of(deck):
    return ProofCache().proof(open_deck(deck))


def renderer_of(deck, low_ink=False):
    return Renderer(deck, low_ink, Cache(), Rasterizer(Painter()).transparent)


def settings_for(deck, flags):
    return make_request("build", flags).over(deck.print)


def template(body):
    """A poker card in points, with `body` on its second line."""
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 180 252">\n{body}\n</svg>'


def one_card(folder, body, fields="title: A", deck="", files=None):
    """The proof of a deck whose one card, from line 4 on, has these fields and this template."""
    card = textwrap.indent(textwrap.dedent(fields).strip(), "    ").lstrip()
    text = f"template: t.svg\nback: none\ncards:\n  - {card}\n{deck}\n"
    # The comment makes it a template, which unlike a finished picture gets no bleed made for it.
    return proof_of(write(folder, {"deck.yaml": text, "t.svg": template(body) + "{# #}", **(files or {})}))


def front(proof):
    return proof.faces[proof.deck.cards[0].id, "front"]


def face_pdf(proof, face=None, grow=0):
    document = proof.document()
    document.add_drawing(face or front(proof), proof.deck.cards[0].format.extent(grow))
    return document.finish()


def face_image(proof, face=None, grow=0, zoom=2):
    """The first card's front as the PDF shows it, with `zoom` pixels to the point."""
    _, _, width, height = proof.deck.cards[0].format.extent(grow)
    [image] = rasterize(face_pdf(proof, face, grow), [(round(width * zoom), round(height * zoom))])
    return image


def pdf_text(pdf):
    with pypdfium2.PdfDocument(pdf) as document:
        return "\n".join(page.get_textpage().get_text_range() for page in document).replace("\r\n", "\n")


def encoded(image, kind, **options):
    image.save(buffer := io.BytesIO(), kind, **options)
    return buffer.getvalue()


def solid(color, size=(600, 600), mode="RGB"):
    return Image.new(mode, size, color)


def near(pixel, color, within=12):
    return all(abs(a - b) <= within for a, b in zip(pixel, color, strict=False))


def told(diagnostics):
    """Each one as `file:line: severity[code]: message`."""
    return [
        f"{item.place.file.name}:{item.place.line}: {item.severity}[{item.code}]: {item.message}"
        for item in diagnostics
    ]


def needs(present, what):
    """Skip without an outside program or font, but not in CI, which installs them all."""
    if not present and os.environ.get("CI"):
        pytest.fail(f"CI lacks {what}")
    if not present:
        pytest.skip(f"needs {what}")


def link(path, target):
    """Windows makes a symbolic link only with a privilege, and Wine only pretends to."""
    with suppress(OSError):
        path.symlink_to(target, (path.parent / target).is_dir())
    if not path.is_symlink():
        pytest.skip("this system makes no symbolic links")
