"""The one call of typst. As a script it serves a process of its own, so it imports nothing of cardgen.

typst is a scripting language, so its source holds nothing but file names that we number.
"""

import sys
from contextlib import suppress


def painted(drawings: list[bytes]) -> bytes:
    """A PDF with a page for each SVG."""
    import typst

    files = {f"{at}.svg": drawing for at, drawing in enumerate(drawings)}
    pages = "#pagebreak()\n".join(f'#image("{name}")\n' for name in files)
    files["main.typ"] = f"#set page(width: auto, height: auto, margin: 0pt, fill: none)\n{pages}".encode()
    fonts = typst.Fonts(include_system_fonts=False, include_embedded_fonts=False)
    return typst.compile(files, font_paths=fonts, timestamp=0, pdf_tags=False)  # type: ignore[call-overload,no-any-return]


if __name__ == "__main__":
    if sys.platform != "win32":
        import resource

        # It must end even if whoever started it has been killed.
        for kind, most in zip(
            (resource.RLIMIT_CPU, resource.RLIMIT_DATA), map(int, sys.argv[1:]), strict=True
        ):
            with suppress(ValueError, OSError):
                resource.setrlimit(kind, (most, most))
    sys.stdout.buffer.write(painted(sys.stdin.buffer.read().split(b"\0")))
