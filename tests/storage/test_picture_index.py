from cardgen import limits
from cardgen.storage.deck_folder import pictures_by_name
from tests.support import link, write


def test_pictures_are_listed_by_name(tmp_path):
    found = ["Moth.PNG", "a/b/c/d/moth.jpg"]
    ignored = [
        ".git/x.png",
        "output/x.png",
        "node_modules/x.png",
        "x.txt",
        "../far/x.png",
    ]
    root = write(tmp_path / "deck", dict.fromkeys([*found, *ignored], b""))
    link(root / "folder", tmp_path / "far")
    link(root / "link.png", tmp_path / "far/x.png")
    assert pictures_by_name(root) == {"moth": found}


def test_the_search_ends_after_so_many_folders(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "FOLDERS", 6)
    assert len(pictures_by_name(write(tmp_path, {f"{n}/{n}.png": b"" for n in range(9)}))) == 5
