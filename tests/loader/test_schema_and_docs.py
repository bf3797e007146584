import json

import jsonschema
import pytest
import yaml

from cardgen import bundled
from cardgen.loader.assets import FONT_KEYS
from cardgen.loader.card_source import SOURCE_KEYS
from cardgen.loader.deck import DECK_KEYS, FORMAT
from cardgen.loader.entry import COUNT_KEYS, RESERVED
from cardgen.loader.settings import CARD_KEYS, SHAPES
from cardgen.model.geometry import CARD_SIZES, PAPER_SIZES, size_text
from cardgen.options import OPTIONS, PRINT_KEYS
from docs import make_schema
from tests.loader.test_mistakes import CASES
from tests.loader.workbook_files import xlsx
from tests.manual import blocks, page

SCHEMA = json.loads(page("deck.schema.json"))
CHOICES = {key: tuple(OPTIONS[key].choices) for key in PRINT_KEYS} | {"shape": SHAPES}
VALIDATOR = jsonschema.Draft7Validator(SCHEMA)


def test_the_schema_has_the_loaders_keys_and_choices():
    jsonschema.Draft7Validator.check_schema(SCHEMA)
    top, parts = SCHEMA["properties"], SCHEMA["definitions"]
    card, printing = parts["card"]["anyOf"][1]["properties"], top["print"]["properties"]
    assert (tuple(top), tuple(card), tuple(printing)) == (DECK_KEYS, CARD_KEYS, PRINT_KEYS)
    assert tuple(top["fonts"]["anyOf"][1]["properties"]) == FONT_KEYS
    assert tuple(parts["cards"]["anyOf"][2]["properties"]) == SOURCE_KEYS
    assert {*RESERVED, *COUNT_KEYS} <= {*parts["fields"]["properties"], *parts["kind"]["properties"]}
    assert make_schema.up_to_date(page("deck.schema.json")) == page("deck.schema.json")
    assert tuple(card["shape"]["anyOf"][0]["enum"]) == SHAPES
    assert parts["size"]["anyOf"][0]["enum"] == list(CARD_SIZES)
    assert printing["paper"]["anyOf"][0]["enum"] == list(PAPER_SIZES)
    assert top["format"]["const"] == FORMAT
    assert set(parts["template"]["examples"]) <= set(bundled.template_names())


@pytest.mark.parametrize("name", bundled.deck_names())
def test_the_schema_takes_the_bundled_decks(name):
    deck = yaml.safe_load((bundled.DECKS / name / "deck.yaml").read_text(encoding="utf-8"))
    assert list(VALIDATOR.iter_errors(deck)) == []


def test_the_schema_refuses_the_keys_and_choices_that_the_loader_refuses():
    codes = (
        "[unknown-key]",
        "[bad-choice]",
        "[newer-format]",
        "has no unit",
        "not a number of cards",
        "must be a",
    )
    refused = [text for text, told in CASES.items() if any(code in told for code in codes)]
    assert len(refused) > 10
    assert [text for text in refused if VALIDATOR.is_valid(yaml.safe_load(text))] == []


@pytest.mark.parametrize("example", blocks("deck-file.md", "yaml") + blocks("tables.md", "yaml")[:-1])
def test_each_example_loads_and_fits_the_schema(load, folder, example):
    (folder / "spells.csv").write_text(blocks("tables.md", "csv")[0], encoding="utf-8")
    (folder / "book.xlsx").write_bytes(xlsx(Spells=[["title"], ["A"]], Traps=[["title"], ["B"]]))
    (folder / "scans").mkdir()
    (folder / "scans/a.png").touch()
    assert load(example).cards
    assert list(VALIDATOR.iter_errors(yaml.safe_load(example))) == []


def test_the_manual_has_every_key_choice_and_size():
    text = page("deck-file.md") + page("printing.md")
    words = (
        *DECK_KEYS,
        *CARD_KEYS,
        *PRINT_KEYS,
        *RESERVED,
        *PAPER_SIZES,
        *(w for ws in CHOICES.values() for w in ws),
    )
    assert [word for word in words if f"`{word}`" not in text] == []
    assert [name for name, size in CARD_SIZES.items() if f"`{name}` | {size_text(*size)} |" not in text] == []
