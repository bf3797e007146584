"""Finding installed fonts for the characters that the bundled ones lack."""

from __future__ import annotations

from cardgen import bundled

#: The bundled fonts have what lies below: Latin, Greek and Cyrillic.
_BEYOND_BUNDLED = "\u0530"
_MOST_FONTS = 4


def fonts_for(text: str) -> list[str]:
    """A few families that together have as many of the missing characters as any can."""
    missing = {ord(char) for char in set(text) if char >= _BEYOND_BUNDLED and char.isprintable()}
    if not missing:
        return []
    from cardgen.text.font_files import characters_in, installed_fonts

    for path in bundled.FONTS.glob("*.ttf"):
        missing -= characters_in(path, 0, missing)
    missing -= {0xFE0F}  # It only asks for an emoji's coloured form.
    upright = (font for font in (installed_fonts() if missing else ()) if not font.italic)
    # Apple's font of last resort has a placeholder for every character, under a name that starts with a dot.
    families = {
        font.families[0]: font
        for font in upright
        if "LastResort" not in font.families[0] and font.families[0][0] != "."
    }
    has = {name: characters_in(font.path, font.index, missing) for name, font in families.items()}
    chosen: list[str] = []
    while missing and has and len(chosen) < _MOST_FONTS:
        best = max(has, key=lambda name: (len(has[name] & missing), "Sans" in name, "Mono" not in name))
        if not has[best] & missing:
            break
        chosen.append(best)
        missing -= has[best]
    return chosen
