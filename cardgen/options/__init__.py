"""Every option of the commands, declared once.

The command line, the API, the print dialog and the deck schema are all made from the table in `Request`.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields, replace
from functools import partial
from pathlib import Path
from typing import Annotated, Any, get_args

from cardgen.diagnostics import Answers, Place
from cardgen.model.deck import Correction, PrintSettings
from cardgen.model.geometry import INCH, PAPER_SIZES, Point
from cardgen.options.values import (
    ROLES,
    ColumnRoles,
    LoadOptions,
    read_choice,
    read_column_roles,
    read_length,
    read_offset,
    read_paper,
    read_settings,
    read_thickness,
)


@dataclass(frozen=True)
class Option:
    """`jobs` names the commands and exports that take it. `type` and `metavar` are of the value as given.

    `label` is what the print dialog calls it, if it is there, and `about` a line of help below that.
    `choices` has the dialog's words for each value, and `unset` those for giving none.
    Where there is a function to `read` a value, the choices are only the usual ones.
    """

    jobs: str
    help: str
    metavar: str = ""
    type: type = str
    flags: tuple[str, ...] = ()
    label: str = ""
    about: str = ""
    choices: Mapping[str, str] = field(default_factory=dict)
    unset: str = ""
    read: Callable[[Any, Place | None], Any] | None = None
    is_rare: bool = False
    #: The option that it goes with, and what to tell someone who gives it alone.
    needs: tuple[str, str] | None = None


#: The targets of `export --to`, each with its name and a line about it, in the print dialog's order.
EXPORTS = {
    "box": ("A box", "To print on card, cut out and fold."),
    "release": ("A release", "The whole game for others to print, in one ZIP."),
    "png": ("Pictures", "A PNG of each side of each card."),
    "pdf": ("A PDF for a print shop", "One card to a page."),
    "gamecrafter": ("The Game Crafter", "Pictures to order real cards with."),
    "mpc": ("MakePlayingCards", "Pictures to order real cards with."),
    "tts": ("Tabletop Simulator", "To play on a computer."),
    "pcio": ("playingcards.io", "To play online. Also for VirtualTabletop."),
    "cut": ("A cutting machine", "Sheets, and the outlines to cut along."),
    "svg": ("Drawings", "An SVG of each side of each card."),
}
_WRITING = " ".join(["build", *EXPORTS])
_READING = f"{_WRITING} load check list odds diff preview edit"


@dataclass(frozen=True)
class Request:
    """What a job is asked to do. One that comes from outside is made by `make_request`, which checks it."""

    output: Annotated[
        Path,
        Option(f"{_WRITING} calibrate playtest", "The folder to write in.", "DIR", Path, ("--output", "-o")),
    ] = Path("output")
    paper: Annotated[
        Point | None,
        Option(
            "build cut box release calibrate",
            f"{', '.join(PAPER_SIZES)}, or a size such as 100x150mm.",
            "SIZE",
            label="Paper",
            choices={name: name.title() for name in PAPER_SIZES}
            | {"letter": "US Letter", "legal": "US Legal"},
            read=read_paper,
        ),
    ] = None
    layout: Annotated[
        str | None,
        Option(
            "build cut box release",
            "Two-sided, fronts alone, or fold and glue.",
            label="Sides",
            choices={
                "duplex": "Fronts and backs",
                "fronts": "Fronts only",
                "fold": "One side, to fold and glue",
            },
        ),
    ] = None
    dpi: Annotated[
        int | None,
        Option(
            "png",
            "Pixels to the inch. Default: 300.",
            "N",
            int,
            label="Sharpness",
            about="In pixels to the inch. 300 suits printing.",
        ),
    ] = None
    bleed: Annotated[
        bool, Option("svg png", "Keep the bleed.", type=bool, label="Keep the art past the cut")
    ] = False
    transparent: Annotated[
        bool,
        Option("png", "Leave nothing around a card's shape.", type=bool, label="Cut each card to its shape"),
    ] = False
    cmyk: Annotated[
        Path | bytes | None,  # The editor gives the file's contents.
        Option(
            "pdf",
            "Write PDF/X-1a in this colour profile, which the shop gives.",
            "PROFILE.icc",
            Path,
            label="CMYK",
            about="For a shop that asks for CMYK or PDF/X-1a. Without it, the colours are RGB.",
        ),
    ] = None
    base_url: Annotated[
        str | None,
        Option(
            "tts",
            "The web folder that will hold the pictures.",
            "URL",
            label="Web folder",
            about="Where you will put the pictures, to play with others.",
        ),
    ] = None
    machine: Annotated[
        str | None,
        Option(
            "cut",
            "The cutting machine. Default: silhouette, with three marks.",
            label="Machine",
            choices={
                "silhouette": "Silhouette",
                "silhouette-4": "Silhouette, four marks",
                "cricut": "Cricut",
            },
        ),
    ] = None
    stock: Annotated[
        str | None,
        Option(
            "box",
            "What the cards are made of.",
            label="Card material",
            choices={"plain": "One layer of card", "glued": "Two layers, glued", "sleeved": "In sleeves"},
            unset="As the sides suggest",
        ),
    ] = None
    thickness: Annotated[
        float | None,
        Option(
            "box",
            "The height of the whole stack, as measured.",
            "LENGTH",
            label="Height of the stack",
            about="If you have measured it, such as 18 mm.",
            read=read_thickness,
        ),
    ] = None
    lang: Annotated[
        str | None,
        Option(
            f"{_WRITING} load list diff preview edit",
            "One of the deck's `languages:`. `build`, `export` and `list` also take de,fr or all.",
            "TAG",
            label="Language",
        ),
    ] = None
    low_ink: Annotated[
        bool,
        Option(
            _WRITING,
            "A playtest print, without large fills.",
            type=bool,
            label="Save ink",
            about="Leaves out large areas of colour.",
        ),
    ] = False
    only: Annotated[
        tuple[str, ...],
        Option(
            _WRITING,
            "Only these kinds or card ids, with commas between.",
            "NAMES",
            list,
            label="Only some cards",
        ),
    ] = ()
    since: Annotated[
        str | None,
        Option(
            "build",
            "Also write a patch: only what changed since this PDF, deck or printed.json.",
            "OLD",
            label="Only what changed",
            about="Since the cards that are in your box.",
        ),
    ] = None
    spacing: Annotated[
        str | None,
        Option(
            "build cut release",
            "A full bleed for each card, or one cut between neighbours.",
            label="Spacing",
            choices={"bleed": "Apart: forgives a crooked cut", "touching": "Touching: fewer cuts"},
            is_rare=True,
        ),
    ] = None
    backs: Annotated[
        str | None,
        Option(
            "build cut",
            "Where the pages of backs go in the PDF.",
            label="Pages of backs",
            choices={
                "after": "After each front",
                "before": "Before each front",
                "last": "Last: I turn the paper myself",
            },
            is_rare=True,
        ),
    ] = None
    flip: Annotated[
        str | None,
        Option(
            "build cut calibrate",
            "The edge that the printer flips on.",
            label="The paper turns on its",
            choices={"long": "Long edge", "short": "Short edge"},
            is_rare=True,
        ),
    ] = None
    marks: Annotated[
        str | None,
        Option(
            "build",
            "The guides to cut by.",
            label="Cutting guides",
            choices={"crop": "Marks at the corners", "outline": "A line around each card", "none": "None"},
            is_rare=True,
        ),
    ] = None
    margin: Annotated[
        float | None,
        Option(
            "build cut box release",
            "No cut lies nearer the paper's edge.",
            "LENGTH",
            label="Margin",
            about="No cut lies nearer the paper's edge.",
            read=partial(read_length, "margin", 4 * INCH),
            is_rare=True,
        ),
    ] = None
    printer: Annotated[
        str | None,
        Option(
            "build cut",
            "Correct for this calibrated printer, or for `none`.",
            "NAME",
            label="Printer",
            about="Lines up the backs, for a printer that you have measured.",
            unset="The usual one",
            is_rare=True,
        ),
    ] = None
    offset: Annotated[
        Correction | None,
        Option(
            "build cut",
            "Move each sheet's second side: 1mm,-0.5mm.",
            "RIGHT,DOWN",
            label="Move the backs",
            about="Right and down, such as 1mm, -0.5mm.",
            read=read_offset,
            is_rare=True,
        ),
    ] = None
    new_look: Annotated[
        bool,
        Option(
            "build diff",
            "Also reprint the cards that only an upgrade of cardgen has redrawn.",
            type=bool,
            label="Replace the old look",
            about="Also reprints the cards that a newer cardgen draws differently.",
            is_rare=True,
            needs=("since", "Leave it out: a full build has the new look."),
        ),
    ] = False
    strict: Annotated[
        bool,
        Option(
            f"{_WRITING} check", "Let warnings fail too.", type=bool, label="Stop at warnings", is_rare=True
        ),
    ] = False
    force: Annotated[
        bool,
        Option(
            _WRITING,
            "Go on although a rule is broken or a translation is unfinished.",
            type=bool,
            label="Go on",
        ),
    ] = False
    allow: Annotated[
        tuple[str, ...],
        Option(
            f"{_READING} translate pull playtest",
            "Let the deck read files in this folder too.",
            "FOLDER",
            list,
        ),
    ] = ()
    sheet: Annotated[
        tuple[str, ...] | None,
        Option(
            f"{_READING} new translate",
            "A workbook's sheet. Repeat it, or say `all`, for a kind each.",
            "NAME",
            list,
        ),
    ] = None
    size: Annotated[
        str | None, Option(f"{_READING} new", "Without a deck file: poker, tarot, mini, 63x88mm...", "SIZE")
    ] = None
    template: Annotated[
        str | None,
        Option(f"{_READING} new", "Without a deck file: a built-in template, or an SVG file.", "NAME"),
    ] = None
    deck_list: Annotated[
        Path | None,
        Option(
            f"{_READING} new",
            "Without a deck file: lines like `4 Fireball` give the counts.",
            "FILE",
            Path,
            ("--list",),
        ),
    ] = None
    settings: Annotated[
        Answers | None,
        Option(
            f"{_READING} new",
            "Without a deck file: a setting, such as the answer to a question.",
            "KEY=VALUE",
            list,
            ("--set",),
            read=read_settings,
        ),
    ] = None
    column: Annotated[
        ColumnRoles | None,
        Option(
            f"{_READING} new",
            f"Without a deck file: give a column its role, of {', '.join(ROLES)}.",
            "HEADER=ROLE",
            list,
            read=read_column_roles,
        ),
    ] = None

    @property
    def loading(self) -> LoadOptions:
        """How to read the deck, in its first language."""
        allow = tuple(map(Path, self.allow))
        options = LoadOptions(allow, self.sheet or (), self.size, self.template, self.deck_list)
        return replace(options, columns=self.column or ()).with_settings(self.settings or {})

    def over(self, settings: PrintSettings) -> PrintSettings:
        """An option wins over the same key of a deck's `print:`."""
        given = {key: value for key in PRINT_KEYS if (value := getattr(self, key)) is not None}
        return replace(settings, **given)


OPTIONS: dict[str, Option] = {name: get_args(hint)[1] for name, hint in Request.__annotations__.items()}
PRINT_KEYS = tuple(it.name for it in fields(PrintSettings))
USUAL = Request()


def options_of(*jobs: str) -> dict[str, Option]:
    """Those that any of the jobs takes."""
    return {name: option for name, option in OPTIONS.items() if set(option.jobs.split()).intersection(jobs)}


def read_option(name: str, value: Any, place: Place | None) -> Any:
    """Its value in a request, or in `print:`. Raises DeckError."""
    option = OPTIONS[name]
    if option.read:
        return option.read(value, place)
    return read_choice(name, value, place, option.choices) if option.choices else value
