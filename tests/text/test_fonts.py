import pytest
from PIL import ImageOps

from cardgen.text import fonts
from cardgen.text.font_files import installed_fonts, read_font_file
from tests.support import face_image, face_pdf, front, needs, one_card, pdf_text, told, write
from tests.text.fonts import make_font

BIG = '<text x="20" y="150" font-size="100" {}>{{{{ title }}}}</text>'
BOX = '<text x="20" y="30" width="140" height="190" font-size="16">{{ title }}</text>'


def bar_width(proof):
    left, _, right, _ = ImageOps.invert(face_image(proof)).getbbox()
    return (right - left) / 2


def runs(proof):
    return front(proof).slots[0].parts


def with_installed(tmp_path, family, text):
    needs(any(family in file.families for file in installed_fonts()), f"the font {family}")
    proof = one_card(tmp_path, BOX, f"title: {text}", f"fonts: {{text: Source Sans 3, more: {family}}}")
    assert [item.code for item in proof.diagnostics] == ["installed-font"]
    return proof


@pytest.mark.parametrize(
    ("kind", "suffix"), [("ttf", "ttf"), ("otf", "otf"), ("woff2", "woff2"), ("variable", "ttf")]
)
def test_a_font_from_the_deck_s_folder_draws_the_text(tmp_path, kind, suffix):
    files = {f"f.{suffix}": make_font(kind=kind)}
    proof = one_card(tmp_path, BIG.format('font-family="Bars"'), deck=f"fonts: [f.{suffix}]", files=files)
    assert proof.diagnostics == ()
    assert bar_width(proof) == pytest.approx(20, abs=1)
    assert pdf_text(face_pdf(proof)) == "A"


@pytest.mark.parametrize(
    "files",
    [
        {"fonts/v.ttf": make_font(kind="variable")},
        {"fonts/r.ttf": make_font(), "fonts/b.ttf": make_font(bar=600, weight=700)},
    ],
)
def test_bold_comes_from_an_axis_or_from_another_file(tmp_path, files):
    proof = one_card(tmp_path, BIG.format('font-weight="bold"'), deck="fonts: [fonts]", files=files)
    assert proof.diagnostics == ()
    assert bar_width(proof) == pytest.approx(60, abs=1)


def test_a_missing_style_is_imitated_and_told(tmp_path):
    proof = one_card(tmp_path, BIG.format(""), 'title: "**A**"', "fonts: [f.ttf]", {"f.ttf": make_font()})
    assert told(proof.diagnostics) == [
        "deck.yaml:5: warning[missing-style]: the font `Bars` has no bold, so it is imitated"
    ]
    assert bar_width(proof) > 22


def test_an_installed_font_is_found_by_name_with_a_note(tmp_path, monkeypatch):
    [file] = read_font_file(write(tmp_path, {"system/f.ttf": make_font()}) / "system/f.ttf", None)
    monkeypatch.setattr(fonts, "installed_fonts", lambda: (file,))
    proof = one_card(tmp_path / "deck", BIG.format('font-family="bars"'))
    assert told(proof.diagnostics) == [
        "t.svg:2: note[installed-font]: the font `bars` is installed here, so the deck depends on this machine"
    ]
    assert bar_width(proof) == pytest.approx(20, abs=1)


@pytest.mark.parametrize("data", [b"not a font", make_font()[:400], b"wOF2" + bytes(60), b""])
def test_a_damaged_font_is_an_error(tmp_path, data):
    proof = one_card(tmp_path, BIG.format(""), deck="fonts: [f.ttf]", files={"f.ttf": data})
    assert told(proof.diagnostics) == ["deck.yaml:5: error[bad-font]: `f.ttf` is damaged, or is not a font"]


@pytest.mark.parametrize("text", ["Ελλάδα", "Привет", "Tiếng Việt", "Łódź"])
def test_these_scripts_work_as_shipped_and_a_title_stays_in_one_font(tmp_path, text):
    proof = one_card(tmp_path, '<text x="20" y="50" font-family="title">{{ title }}</text>', f"title: {text}")
    assert proof.diagnostics == ()
    assert len(runs(proof)) == 1
    assert pdf_text(face_pdf(proof)) == text


def test_fallback_changes_only_the_run_that_needs_it(tmp_path):
    found = [(run.text, run.words[0].font.name) for run in runs(one_card(tmp_path, BOX, "title: a☃b"))]
    assert found == [("a", "SourceSans3-Regular"), ("☃", "DejaVuSans"), ("b", "SourceSans3-Regular")]


def test_right_to_left_text_starts_at_the_right_and_keeps_numbers_and_latin_in_order(tmp_path):
    found = runs(one_card(tmp_path, BOX, "title: אב 12 cd ef גד"))
    drawn = "".join(glyph.text for run in found for word in run.words for glyph in word.glyphs)
    assert drawn == "דג cd ef 12 בא"
    assert found[-1].x + found[-1].width == pytest.approx(160)


def test_arabic_letters_join(tmp_path):
    [run] = runs(one_card(tmp_path, BOX, "title: ببب"))
    assert len({glyph.id for glyph in run.words[0].glyphs}) == 3


def test_devanagari_is_shaped_and_searchable(tmp_path):
    proof = with_installed(tmp_path, "Lohit Devanagari", "क्षत्रिय")
    assert len(runs(proof)[0].words[0].glyphs) < len("क्षत्रिय")
    assert pdf_text(face_pdf(proof)) == "क्षत्रिय"


def test_japanese_breaks_between_characters_but_not_before_a_stop(tmp_path):
    text = "あいうえおかきく。けこさしすせそ「たち」つてと"
    lines = [run.text for run in runs(with_installed(tmp_path, "WenQuanYi Micro Hei", text))]
    assert lines[0] == "あいうえおかき"
    assert "".join(lines) == text
    assert not any(line[0] in "。」" or line[-1] == "「" for line in lines)


def test_a_joined_emoji_is_one_picture(tmp_path):
    [emoji] = runs(with_installed(tmp_path, "Noto Color Emoji", "👩‍🚀"))
    assert emoji.picture.mode == "RGBA"


def test_a_layered_colour_glyph_keeps_its_colour(tmp_path):
    files = {"e.ttf": make_font(kind="colour", char="🦄", bar=600)}
    proof = one_card(tmp_path, BIG.format(""), "title: 🦄", "fonts: [e.ttf]", files)
    assert face_image(proof).getpixel((100, 240)) == (255, 0, 0)
