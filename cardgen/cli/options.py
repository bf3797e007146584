"""Arguments and flags that several commands share."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from cardgen.loader import LoadOptions

_DECK = "A deck.yaml or its folder, a table, a list, a PDF, a folder of pictures, or a bundled deck's name."
_DEFAULT = "Default: ./deck.yaml, else every deck in ./decks."

OneDeck = Annotated[str | None, typer.Argument(metavar="[DECK]", help=_DECK, show_default=False)]
Decks = Annotated[
    list[str] | None, typer.Argument(metavar="[DECK]...", help=f"{_DECK} {_DEFAULT}", show_default=False)
]
Output = Annotated[Path, typer.Option("--output", "-o", metavar="DIR", help="The folder to write in.")]
Only = Annotated[
    list[str] | None, typer.Option(metavar="NAMES", help="Only these kinds or card ids, with commas between.")
]
Strict = Annotated[bool, typer.Option("--strict", help="Let warnings fail too.")]
Force = Annotated[
    bool, typer.Option("--force", help="Go on although a rule is broken or a translation is unfinished.")
]
NewLook = Annotated[
    bool,
    typer.Option("--new-look", help="Also reprint the cards that only an upgrade of cardgen has redrawn."),
]
LowInk = Annotated[bool, typer.Option("--low-ink", help="A playtest print, without large fills.")]
Allow = Annotated[
    list[Path] | None, typer.Option(metavar="FOLDER", help="Let the deck read files in this folder too.")
]
Sheets = Annotated[
    list[str] | None,
    typer.Option(
        "--sheet", metavar="NAME", help="A workbook's sheet. Repeat it, or say `all`, for a kind each."
    ),
]
Size = Annotated[
    str | None, typer.Option(metavar="SIZE", help="Without a deck file: poker, tarot, mini, 63x88mm...")
]
Template = Annotated[
    str | None, typer.Option(metavar="NAME", help="Without a deck file: a built-in template, or an SVG file.")
]
DeckList = Annotated[
    Path | None,
    typer.Option(
        "--list", metavar="FILE", help="Without a deck file: lines like `4 Fireball` give the counts."
    ),
]
Settings = Annotated[
    list[str] | None,
    typer.Option(
        "--set", metavar="KEY=VALUE", help="Without a deck file: a setting, such as the answer to a question."
    ),
]
Language = Annotated[
    str | None, typer.Option("--lang", metavar="TAG", help="One of the deck's `languages:`, such as de.")
]
Languages = Annotated[
    str | None,
    typer.Option("--lang", metavar="TAG|all", help="Some of the deck's `languages:`, such as de,fr."),
]

Paper = Annotated[
    str | None, typer.Option(metavar="SIZE", help="letter, a4, legal, a3, tabloid, or such as 100x150mm.")
]
Layout = Annotated[
    str | None, typer.Option(metavar="duplex|fronts|fold", help="Two-sided, fronts alone, or fold and glue.")
]
Flip = Annotated[str | None, typer.Option(metavar="long|short", help="The edge that the printer flips on.")]
Backs = Annotated[
    str | None, typer.Option(metavar="after|before|last", help="Where the pages of backs go in the PDF.")
]
Spacing = Annotated[
    str | None, typer.Option(metavar="bleed|touching", help="A full bleed each, or one cut between cards.")
]
Margin = Annotated[str | None, typer.Option(metavar="LENGTH", help="No cut lies nearer the paper's edge.")]
Marks = Annotated[str | None, typer.Option(metavar="crop|outline|none", help="The guides to cut by.")]
Offset = Annotated[
    str | None, typer.Option(metavar="RIGHT,DOWN", help="Move each sheet's second side: 1mm,-0.5mm.")
]
Printer = Annotated[
    str | None, typer.Option(metavar="NAME", help="Correct for this calibrated printer, or for `none`.")
]


def given(**flags: str | None) -> dict[str, str]:
    return {name: value for name, value in flags.items() if value is not None}


def loading(
    allow: list[Path] | None,
    sheets: list[str] | None,
    size: str | None,
    template: str | None,
    deck_list: Path | None,
    settings: list[str] | None,
    language: str | None = None,
) -> "LoadOptions":
    from cardgen.diagnostics import usage_error
    from cardgen.loader import LoadOptions

    options = LoadOptions(tuple(allow or ()), tuple(sheets or ()), size, template, deck_list, language)
    for setting in settings or ():
        key, equals, value = setting.partition("=")
        if not equals:
            raise usage_error(f"`--set {setting}` has no value", "Write it as in `--set hidden=skip`.")
        options = options.with_settings({key: value})
    return options
