"""`cardgen export`."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated, Literal

import typer

from cardgen.cli import decks, options
from cardgen.cli.terminal import progress_bar, reporting, say, tell

Target = Literal["svg", "png", "pdf", "gamecrafter", "mpc", "tts", "pcio", "cut", "box", "release"]


def export(
    target: Annotated[Target, typer.Option("--to", help="What to make.", show_default=False)],
    name: options.OneDeck = None,
    output: options.Output = Path("output"),
    only: options.Only = None,
    bleed: Annotated[bool, typer.Option("--bleed", help="Keep the bleed (svg, png).")] = False,
    dpi: Annotated[
        int | None, typer.Option(metavar="N", help="Pixels to the inch (png). Default: 300.")
    ] = None,
    transparent: Annotated[
        bool, typer.Option("--transparent", help="Cut each card to its shape, with nothing around it (png).")
    ] = False,
    base_url: Annotated[
        str | None, typer.Option(metavar="URL", help="The web folder that will hold the pictures (tts).")
    ] = None,
    machine: Annotated[
        Literal["silhouette", "silhouette-4", "cricut"] | None,
        typer.Option(help="The cutting machine (cut). Default: silhouette, with three marks."),
    ] = None,
    stock: Annotated[
        Literal["plain", "glued", "sleeved"] | None, typer.Option(help="What the cards are made of (box).")
    ] = None,
    thickness: Annotated[
        str | None, typer.Option(metavar="LENGTH", help="The height of the whole stack, as measured (box).")
    ] = None,
    paper: options.Paper = None,
    margin: options.Margin = None,
    layout: options.Layout = None,
    flip: options.Flip = None,
    backs: options.Backs = None,
    spacing: options.Spacing = None,
    offset: options.Offset = None,
    printer: options.Printer = None,
    low_ink: options.LowInk = False,
    strict: options.Strict = False,
    force: options.Force = False,
    lang: options.Languages = None,
    allow: options.Allow = None,
    sheet: options.Sheets = None,
    size: options.Size = None,
    template: options.Template = None,
    deck_list: options.DeckList = None,
    settings: options.Settings = None,
) -> None:
    """Write a deck as pictures, for a print shop, a tabletop or a cutter, or make its box or a release."""
    with reporting():
        from cardgen.diagnostics import counted, short_path
        from cardgen.pipeline.decks import in_languages, open_deck, told_in
        from cardgen.pipeline.export import export_deck
        from cardgen.pipeline.targets import ExportOptions

        loading = options.loading(allow, sheet, size, template, deck_list, settings)
        request = ExportOptions(
            output=output,
            only=only or (),
            flags=options.given(
                paper=paper, margin=margin, layout=layout, flip=flip, backs=backs, spacing=spacing
            ),
            offset=offset,
            printer=printer,
            low_ink=low_ink,
            strict=strict,
            force=force,
            bleed=bleed,
            dpi=dpi,
            transparent=transparent,
            base_url=base_url,
            machine=machine,
            stock=stock,
            thickness=thickness,
            lang=lang if target == "release" else None,
        )
        for deck in in_languages(open_deck(decks.one(name), loading), None if request.lang else lang):
            with progress_bar() as progress:
                done = export_deck(deck, target, request, progress)
            tell(told_in(deck, done.diagnostics))
            say(
                f"{deck.name}: {counted(len(done.files), 'file')} in {short_path(done.folder)}",
                "green",
                bold=True,
            )
            for line in done.advice:
                say(f"  {line}")
