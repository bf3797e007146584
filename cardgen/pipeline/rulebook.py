"""The rules booklet of a proof. A deck without one imports nothing of the booklet."""

from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING

from cardgen import limits
from cardgen.access import read_bytes
from cardgen.colors import WHITE, Color, contrast, parse_color
from cardgen.diagnostics import DeckError, Diagnostic, Place, has_errors, merged, refusal, warning
from cardgen.export.pixels import rasterize
from cardgen.loader.decoding import clean, decode
from cardgen.loader.report import Report
from cardgen.model import Deck, PrintSettings, Ref
from cardgen.pipeline.studio import SIDES, Proof

if TYPE_CHECKING:
    from pathlib import Path

    from cardgen.booklet import Layout

#: The name in `colors:` that sets the booklet's colour.
COLOR_NAME = "rulebook"
_SAMPLE = (24, 24)


def rulebook_problems(proof: Proof, settings: PrintSettings) -> tuple[Diagnostic, ...]:
    """All that `rulebook_pdf` would say. Breaking the pages cannot fail, so it is left out."""
    return _laid_out(proof, settings, None)[1]


def rulebook_pdf(proof: Proof, settings: PrintSettings) -> tuple[bytes | None, tuple[Diagnostic, ...]]:
    """No PDF for a deck without a rulebook, or if the rulebook has errors."""
    if proof.deck.rulebook is None:
        return None, ()
    try:
        layout, problems = _laid_out(proof, settings, _color(proof))
        return (_pdf(proof, layout) if layout and not has_errors(problems) else None), problems
    except DeckError as failure:
        return None, failure.diagnostics


def _laid_out(
    proof: Proof, settings: PrintSettings, color: Color | None
) -> tuple[Layout | None, tuple[Diagnostic, ...]]:
    deck, report = proof.deck, Report()
    if deck.rulebook is None:
        return None, ()
    from cardgen.booklet import Design, lay_out, parse
    from cardgen.pipeline.prose import Prose

    try:
        text, file = _read(deck, deck.rulebook, report)
        rulebook, problems = parse(text, file)
        design = Design(settings.paper, settings.margin, color, proof.renderer.low_ink)
        prose = Prose(proof.renderer, file.parent)
        layout = lay_out(rulebook, deck, design, prose)
    except DeckError as failure:
        return None, merged([*report.diagnostics, *failure.diagnostics])
    # A card's title that cannot be set is told once, with the card.
    told = {(item.code, item.message) for item in proof.diagnostics}
    fresh = (it for it in prose.problems if _line(it, file) or (it.code, it.message) not in told)
    found = [*report.diagnostics, *problems, *fresh, *layout.problems]
    return layout, merged(sorted(found, key=lambda item: _line(item, file)))


def _line(problem: Diagnostic, file: Path) -> int:
    """0 for one in another file."""
    return problem.place.line if problem.place and problem.place.file == file else 0


def _read(deck: Deck, ref: Ref, report: Report) -> tuple[str, Path]:
    file = deck.folder.find(ref.text, ref.place)
    if file.suffix.lower() in (".pdf", ".doc", ".docx", ".odt", ".rtf", ".html", ".htm"):
        hint = "Save its text as Markdown, in a file such as `rules.md`."
        raise refusal("bad-rulebook", ref.place, f"the rulebook `{file.name}` is not Markdown", hint)
    text = decode(read_bytes(file, ref.place, limits.RULEBOOK_BYTES), file, report)
    if not text.strip():
        hint = "Write the rules in it, or take out `rulebook:`."
        report.add(warning("bad-rulebook", ref.place, f"the rulebook `{file.name}` is empty", hint))
    # Only the file's own line ends may count as lines, so any other break becomes a space.
    lines = (clean(line, Place(file, at), report) for at, line in enumerate(text.split("\n"), 1))
    return "\n".join(line.replace("\n", " ") for line in lines), file


def _color(proof: Proof) -> Color | None:
    """The deck's colour for its booklet, or else the main colour of the back that most of its cards have."""
    if named := parse_color(proof.deck.colors.get(COLOR_NAME, "")):
        return WHITE.mixed(named._replace(alpha=1), named.alpha)
    if proof.renderer.low_ink:  # These cards have lost their colour.
        return None
    for side in SIDES[::-1]:
        areas, cards = Counter[str](), {}
        for card in proof.deck.cards:
            if face := proof.faces.get((card.id, side)):
                areas[face.digest] += round(card.count * face.width * face.height)
                cards[face.digest] = face, card.format
        for digest, _ in areas.most_common(1):
            (face, size), document = cards[digest], proof.document()
            document.add_drawing(face, size.extent())
            [image] = rasterize(document.finish(), [_SAMPLE])
            if found := _main_color(image.tobytes()):
                return found
    return None


def _main_color(pixels: bytes) -> Color | None:
    """The mean of the largest group of like colours, but for those that are too pale to print a rule in."""
    groups: dict[tuple[int, ...], list[Color]] = {}
    for at in range(0, len(pixels), 3):
        color = Color(*(part / 255 for part in pixels[at : at + 3]))
        if contrast(color, WHITE) > 1.4:
            groups.setdefault(tuple(part // 48 for part in pixels[at : at + 3]), []).append(color)
    largest = max(groups.values(), key=len, default=[])
    if len(largest) < 8:
        return None
    return Color(*(round(sum(parts) / len(largest), 2) for parts in zip(*largest, strict=True)))


def _pdf(proof: Proof, layout: Layout) -> bytes:
    from cardgen.booklet.pages import paginate

    document = proof.document(title=layout.title)
    for page in paginate(layout):
        document.add_page(layout.page.design.paper, lettering=page.ink, backdrop=page.backdrop)
        for level, title, y in page.bookmarks:
            document.add_bookmark(title, level, y)
    return document.finish()
