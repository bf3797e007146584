"""Build the app for this system: dist/cardgen, which needs no Python, and an archive of it.

Usage: pip install ".[app]", then python app/build.py
"""

from __future__ import annotations

import ast
import json
import platform
import re
import shutil
import subprocess
import sys
import sysconfig
import tempfile
import tomllib
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path

import PyInstaller.__main__
from packaging.requirements import Requirement

from cardgen.storage.installation import install_address

ROOT = Path(__file__).resolve().parents[1]
APP = ROOT / "dist" / "cardgen"
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
#: They import modules by name, or read files of their own.
WHOLE = ("chardet", "coloraide", "icu4py", "pillow_heif", "pyphen", "reportlab", "rich", "uvicorn")
#: For a `game.py`, which can import only what the app has.
FOR_GAMES = ("array", "bisect", "cmath", "copy", "decimal", "graphlib", "heapq", "pprint", "queue", "string")
UNUSED = ("tkinter", "readline", "curses", "sqlite3", "pydoc", "unittest")
_LICENCE = re.compile(r"licen[cs]e|copying|notice|copyright|authors", re.IGNORECASE)


def libraries() -> dict[str, metadata.Distribution]:
    """All that cardgen needs, at any remove."""
    found: dict[str, metadata.Distribution] = {}
    wanted = [(text, "") for text in PROJECT["project"]["dependencies"]]
    for text, extra in wanted:
        need = Requirement(text)
        if not need.marker or need.marker.evaluate({"extra": extra}):
            library = metadata.distribution(need.name)
            found[library.name] = library
            more = ((it, extra) for it in library.requires or () for extra in need.extras or [""])
            wanted += [it for it in more if it not in wanted]
    return found


def freeze(work: Path) -> None:
    package, needed = ROOT / "cardgen", libraries()
    data = {file: file.parent.relative_to(ROOT) for file in package.rglob("*.*") if ".py" not in file.suffix}
    for source, target in PROJECT["tool"]["hatch"]["build"]["targets"]["wheel"]["force-include"].items():
        data[ROOT / source] = Path(target) if (ROOT / source).is_dir() else Path(target).parent
    modules = [".".join(it.relative_to(ROOT).with_suffix("").parts) for it in package.rglob("[!_]*.py")]
    # Whatever else is installed stays out, so that no part lacks its licence.
    others = [
        module
        for module, owners in metadata.packages_distributions().items()
        if module.isidentifier() and module != "cardgen" and not set(owners) & set(needed)
    ]
    PyInstaller.__main__.run(
        [
            *(str(ROOT / "app" / "main.py"), "--name=cardgen", "--noconfirm", "--log-level=WARN"),
            *(f"--paths={ROOT}", f"--distpath={APP.parent}", f"--workpath={work}", f"--specpath={work}"),
            "--python-option=hash_seed=0",  # As every worker has it.
            *(f"--add-data={source}:{target}" for source, target in data.items()),
            *(f"--hidden-import={it}" for it in (*modules, *FOR_GAMES)),
            *(f"--collect-all={it}" for it in WHOLE),
            *(f"--exclude-module={it}" for it in (*others, *UNUSED)),
        ]
    )


def record_origin() -> None:
    """A new deck's workflow installs cardgen from there. pip's own record has a local path."""
    address = install_address()
    print(f"New decks' workflows will install cardgen from {address or 'an address that their users give'}.")
    folder = next(APP.glob("_internal/cardgen-*.dist-info"), APP / "_internal" / "cardgen-0.dist-info")
    folder.mkdir(exist_ok=True)
    (folder / "direct_url.json").write_text(
        json.dumps({"url": address, "archive_info": {}}), encoding="utf-8"
    )


def licences(work: Path) -> Iterator[tuple[str, str]]:
    """The name of each part, and the text of its licence."""
    for file in (ROOT / "LICENSE", *sorted((ROOT / "cardgen" / "fonts").glob("*.txt"))):
        yield f"cardgen: {file.name}", _text(file)
    homes = (Path(sys.base_prefix), Path(sysconfig.get_path("stdlib")))
    yield (
        f"Python {platform.python_version()}",
        _text(next(it for home in homes for it in home.glob("LICENSE*"))),
    )
    for library in (*libraries().values(), metadata.distribution("pyinstaller")):
        files = [Path(str(it.locate())) for it in library.files or () if _LICENCE.search(str(it))]
        stated = library.metadata["License-Expression"] or library.metadata["License"]
        texts = [_text(it) for it in files if ".py" not in it.suffix] or [stated]
        if not all(texts):
            sys.exit(f"{library.name} states no licence.")
        yield f"{library.name} {library.version}", "\n\n".join(map(str, texts))
    [collected] = ast.literal_eval((work / "cardgen" / "COLLECT-00.toc").read_text(encoding="utf-8"))
    binaries = [Path(source) for _, source, kind in collected if kind == "BINARY"]
    yield from dict(
        it for file in binaries if "site-packages" not in file.parts for it in _system(file)
    ).items()


def _system(file: Path) -> Iterator[tuple[str, str]]:
    """The licence of a library that is Debian's or conda's. That of any other is among Python's."""
    if shutil.which("dpkg") and not file.is_relative_to(sys.base_prefix):
        pattern = f"*/{file.resolve().name}"
        owner = subprocess.run(["dpkg", "-S", pattern], capture_output=True, text=True, check=True).stdout
        yield (name := owner.split(":")[0]), _text(Path("/usr/share/doc", name, "copyright"))
    for record in Path(sys.base_prefix).glob("conda-meta/*.json"):
        package = json.loads(_text(record))
        if any(Path(it).name.lower() == file.name.lower() for it in package["files"]):
            files = Path(package["extracted_package_dir"], "info", "licenses").rglob("*")
            yield record.stem, "\n\n".join([package["license"], *(_text(it) for it in files if it.is_file())])


def _text(file: Path) -> str:
    return file.read_text(encoding="utf-8", errors="replace")


def main() -> None:
    with tempfile.TemporaryDirectory() as work:
        freeze(Path(work))
        parts = [f"{'=' * 78}\n{name}\n{'=' * 78}\n\n{text}\n\n" for name, text in licences(Path(work))]
    for file in APP.glob("_internal/libmvec.*"):  # It is a part of glibc, and must match the system's.
        file.unlink()
    record_origin()
    (APP / "LICENSES.txt").write_text("".join(parts), encoding="utf-8")
    shutil.copy(ROOT / "app" / "README.txt", APP)
    name = APP.with_name(
        f"cardgen-{platform.system()}-{platform.machine()}".lower().replace("darwin", "macos")
    )
    # A ZIP would lose the links and the permissions that the other systems need.
    print(shutil.make_archive(str(name), "zip" if sys.platform == "win32" else "gztar", APP.parent, APP.name))


if __name__ == "__main__":
    main()
