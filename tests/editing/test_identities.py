"""Which card is which, after an edit in a text editor."""

import pytest

from cardgen.editing.reading import DeckReader


def deck(cards):
    rows = (card.split(":") for card in cards.split())
    return "cards:\n" + "".join(f"  - {{title: {title}, cost: {cost}}}\n" for title, cost in rows)


@pytest.mark.parametrize(
    ("saves", "identities"),
    [
        (["N:9 A:1 B:2 C:3"], "n a b c"),
        (["C:3 B:2 A:1"], "c b a"),
        (["A:1 X:2 C:3"], "a b c"),
        (["A:1 N:9 X:2 C:3"], "a n b c"),
        (["B:7 C:8 A:9"], "b c a"),
        (["B:2 C:3", "B:2 C:3 A:1"], "b c a"),
        # In doubt, it is another card.
        (["A:1 X:9 C:3"], "a x c"),
        (["A:1 X:2 Y:2 C:3"], "a x y c"),
        (["B:2 C:3 X:1"], "b c x"),
        (["A:1 X:2 C:3", "B:9 A:1 X:2 C:3"], "b~2 a b c"),
    ],
)
def test_a_card_is_known_again(tmp_path, saves, identities):
    reader = DeckReader(file := tmp_path / "deck.yaml")
    for cards in ("A:1 B:2 C:3", *saves):
        file.write_text(deck(cards))
        found = reader.deck().identities.values()
    assert " ".join(found).replace("card-", "") == identities
