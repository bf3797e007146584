from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardgen.diagnostics import DeckError, Place
from cardgen.reprint import Record, RecordedCard, changes_between, identified, parse_record, patch_between

decks = st.dictionaries(
    st.sampled_from("abcde"), st.tuples(st.integers(1, 4), st.sampled_from("xyz"), st.text(max_size=2))
).map(
    lambda cards: Record(
        "Deck",
        tuple(
            RecordedCard(name, "card", copies, "rectangle 180 252", look, "back", front_words=(text,))
            for name, (copies, look, text) in cards.items()
        ),
    )
)


def looks(pairs):
    return sum((Counter({look: copies}) for look, copies in pairs), Counter())


@settings(derandomize=True, max_examples=200, deadline=None, database=None)
@given(decks, decks)
def test_pulling_and_adding_gives_the_new_deck_and_wastes_nothing(old, new):
    patch = patch_between(old, new)
    before, after, pulled = (
        looks((card.front, card.copies) for card in cards) for cards in (old.cards, new.cards, patch.pulled)
    )
    printed = looks((card.front, patch.needed.get(card.id, 0)) for card in new.cards)
    assert (pulled, printed) == (before - after, after - before)
    stored = parse_record(patch.box.encoded(patch.needed), Place(None))
    assert changes_between(identified(stored, new, "{}-{}".format), new) == ()
    growth = sum(change.copies[1] - change.copies[0] for change in changes_between(old, new))
    assert growth == after.total() - before.total()


@settings(derandomize=True, max_examples=200, deadline=None, database=None)
@given(decks, decks, st.integers(0, 4))
def test_the_new_look_replaces_exactly_the_copies_with_an_old_one(old, new, most):
    old = Record("Deck", tuple(card._replace(old_look=min(most, card.copies)) for card in old.cards))
    patch = patch_between(old, new, new_look=True)
    fresh = looks((card.front, card.copies - card.old_look) for card in old.cards)
    wanted = looks((card.front, card.copies) for card in new.cards)
    assert looks((card.front, patch.needed.get(card.id, 0)) for card in new.cards) == wanted - fresh
    left = sum(card.copies for card in old.cards) - sum(card.copies for card in patch.pulled)
    assert (left + sum(patch.needed.values()), patch.old_look) == (wanted.total(), {})


@pytest.mark.parametrize("key", ["front_source", "back_source", "drawn_by", "old_look", "name"])
@pytest.mark.parametrize("value", [None, -1, [], 1.5])
def test_a_damaged_addition_to_the_record_is_refused(key, value):
    card = RecordedCard("a", "card", 1, "rectangle 180 252", "x", "")._replace(**{key: value})
    with pytest.raises(DeckError) as raised:
        parse_record(Record("Deck", (card,)).encoded({"a"}), Place(None))
    assert raised.value.diagnostics[0].code == "bad-record"
