"""The one call of typst. A worker imports it too, so it lies outside `pdf/`, which is slow to import.

typst is a scripting language, so its source holds nothing but file names that we number.
"""

from cardgen.diagnostics import refusal
from cardgen.storage.libraries import loading


def painted(drawings: list[bytes]) -> bytes:
    """A PDF with a page for each SVG. Raises DeckError."""
    with loading("typst"):
        import typst

    files = {f"{at}.svg": drawing for at, drawing in enumerate(drawings)}
    pages = "#pagebreak()\n".join(f'#image("{name}")\n' for name in files)
    files["main.typ"] = f"#set page(width: auto, height: auto, margin: 0pt, fill: none)\n{pages}".encode()
    fonts = typst.Fonts(include_system_fonts=False, include_embedded_fonts=False)
    try:
        return typst.compile(files, font_paths=fonts, timestamp=0, pdf_tags=False)  # type: ignore[call-overload,no-any-return]
    except (KeyboardInterrupt, SystemExit, MemoryError):
        raise
    except BaseException as cause:  # A panic in Rust arrives as a BaseException of its own kind.
        hint = "Look for a template or a picture with huge numbers in it, or a shape that refers to itself."
        raise refusal("bad-svg", None, f"an SVG could not be painted: {cause}", hint) from cause
