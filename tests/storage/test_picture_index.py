from cardgen.storage import picture_index
from cardgen.storage.picture_index import pictures_by_name
from tests.support import write


def test_pictures_are_listed_by_name_and_only_so_far(tmp_path):
    found = ["Moth.PNG", "a/b/c/moth.jpg"]
    ignored_properties = [
        "a/b/c/d/x.png",
        ".git/x.png",
        "output/x.png",
        "node_modules/x.png",
        "x.txt",
        "../far/x.png",
    ]
    root = write(tmp_path / "deck", dict.fromkeys([*found, *ignored_properties], b""))
    (root / "folder").symlink_to(tmp_path / "far")
    (root / "link.png").symlink_to(tmp_path / "far/x.png")
    assert pictures_by_name(root) == {"moth": found}


def test_the_search_ends_in_a_crowded_folder(tmp_path, monkeypatch):
    monkeypatch.setattr(picture_index, "_MOST_ENTRIES", 5)
    assert len(pictures_by_name(write(tmp_path, {f"{n}.png": b"" for n in range(9)}))) == 5
