"""`from:` beside a table's `file:`. It is only read here, and `jobs/pull.py` downloads it."""

from __future__ import annotations

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from cardgen.diagnostics import DeckError, Place, brief, listing, refusal
from cardgen.loader.report import text_of
from cardgen.model.values import Node
from cardgen.storage.addresses import PULLED_SUFFIXES, Address, table_address
from cardgen.storage.deck_folder import Folder
from cardgen.storage.output import name_on_disk


@dataclass(frozen=True)
class Link:
    """`path` is the real path of the file, which need not exist yet."""

    path: Path
    address: Address
    place: Place | None = field(compare=False)


def read_link(given: Mapping[str, Node], root: Path) -> Link:
    """`given` has `file` and `from`. The file is to be written, so no `--allow` or base game counts."""
    name, place = text_of(given["file"], "`cards`"), given["file"].place
    try:
        path = Folder(root).find(name, place)
    except DeckError as failure:
        if failure.diagnostics[0].code == "outside-deck":
            message = f"`{brief(name)}` is outside the deck's folder, so nothing is pulled into it"
            raise refusal("outside-deck", place, message, "Name a file such as `cards.csv`.") from None
        if failure.diagnostics[0].code != "missing-file" or not name.isprintable():
            raise
        path = Path(os.path.realpath(root / name.strip().replace("\\", "/")))
    is_hidden = not path.is_relative_to(root) or any(it[0] == "." for it in path.relative_to(root).parts)
    if is_hidden or path.suffix.lower() not in PULLED_SUFFIXES:
        hint = f"Name a {listing(PULLED_SUFFIXES, joint='or')} file that is not hidden."
        raise refusal("bad-link", place, f"a sheet cannot be pulled into `{brief(name)}`", hint)
    at = given["from"].place
    return Link(path, table_address(text_of(given["from"], "`from`"), path.suffix.lower(), at), at)


def links_in(tree: Node | None, root: Path) -> list[Link]:
    """Those of a deck file, one for each file. Raises DeckError."""
    links: dict[str, Link] = {}
    for given in (_keys(node) for node in card_sources(tree)):
        if "file" in given and "from" in given:
            link = read_link(given, root)
            first = links.setdefault(name_on_disk(str(link.path)), link)
            if first.address != link.address:
                message = f"two different links are pulled into `{link.path.name}`"
                raise refusal("bad-link", link.place, message, "Give each link a file of its own.")
    return list(links.values())


def card_sources(tree: Node | None) -> list[Node]:
    """Each `cards:` of a deck file."""
    owners = [tree, *_keys(_keys(tree).get("kinds")).values()]
    return [keys["cards"] for keys in map(_keys, owners) if "cards" in keys]


def _keys(node: Node | None) -> dict[str, Node]:
    """What has the wrong shape is reported when the deck is read."""
    return node.value if node and isinstance(node.value, dict) else {}
