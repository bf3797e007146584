"""Which text of a deck is an edit of which text that is gone.

Each new text is compared only with the few that share its rarest traits, so the cost grows with the number
of texts, and not with its square.
"""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Iterator, Mapping, Sequence, Set
from difflib import SequenceMatcher
from itertools import chain, islice, pairwise
from typing import NamedTuple

from cardgen.model.language import Phrase

#: In scripts without spaces, each character counts as a word.
_WORD = re.compile(r"[^\W\u0e00-\u1cff\u2e80-\ua4cf]+|\S")
_CANDIDATES = 12
#: Texts up to this length are also compared letter by letter, which finds a corrected spelling.
_SHORT = 40
#: A name may become so many words longer or shorter.
_WORDS_GAINED = 2
_SAME_WORDS, _SAME_LETTERS = 0.5, 0.6
#: The last phrase before a text that was not edited, which is often its card's title, and how far back it is.
_Spot = tuple[Phrase | None, int]


class _Text(NamedTuple):
    """`outlines` are its words without those that were renamed, by ever wider guesses at which these are."""

    phrase: Phrase
    spot: _Spot
    words: list[str]
    outlines: list[int]

    def traits(self) -> Iterator[Hashable]:
        ends = self.phrase.text[:3], self.phrase.text[-3:]
        return chain(self.outlines, [self.spot], ends, dict.fromkeys(self.words))

    def pairs(self) -> set[tuple[str, str]]:
        return set(pairwise(["", *self.words, ""]))


def earlier_wordings(now: Collection[Phrase], before: Collection[Phrase]) -> dict[Phrase, Phrase]:
    """For each phrase that is only in `now`, the one only in `before` that it looks like an edit of.

    Both are in the order of the deck.
    """
    kept = set(now) & set(before)
    new, gone = _spots(now, kept), _spots(before, kept)
    # A text may have moved to another field. One without a context served every field.
    by_text = {it.text: it for it in sorted(gone, key=lambda it: not it.context)}
    found = {phrase: by_text[phrase.text] for phrase in new if phrase.text in by_text}
    new = {phrase: spot for phrase, spot in new.items() if phrase not in found}
    if not new or not gone:
        return found
    words = {phrase: _WORD.findall(phrase.text) for phrase in (*new, *gone)}
    renamed = _renamed_words([words[it] for it in new], [words[it] for it in gone])

    def by_context(spots: Mapping[Phrase, _Spot]) -> dict[str, list[_Text]]:
        texts = defaultdict(list)
        for phrase, spot in spots.items():
            outlines = [hash(tuple([it for it in words[phrase] if it not in guess])) for guess in renamed]
            texts[phrase.context].append(_Text(phrase, spot, words[phrase], outlines))
        return texts

    earlier = by_context(gone)
    for context, texts in by_context(new).items():
        found |= _paired(texts, earlier[context])
    return found


def _spots(phrases: Collection[Phrase], kept: Collection[Phrase]) -> dict[Phrase, _Spot]:
    spots: dict[Phrase, _Spot] = {}
    last, steps = None, 0
    for phrase in phrases:
        if phrase in kept:
            last, steps = phrase, 0
        else:
            steps += 1
            spots[phrase] = last, steps
    return spots


def _renamed_words(new: Sequence[list[str]], gone: Sequence[list[str]]) -> list[set[str]]:
    """Guesses, the surest first: words that came or went often, that shifted most, or that came or went."""
    now, before = (Counter(chain.from_iterable(side)) for side in (new, gone))
    shifts = (now - before) + (before - now)
    one_sided = now.keys() ^ before.keys()
    most = [word for word, _ in shifts.most_common(4)]
    return [{word for word in one_sided if shifts[word] > 1}, set(most[:2]), set(most), one_sided]


def _paired(new: Sequence[_Text], gone: Sequence[_Text]) -> dict[Phrase, Phrase]:
    """The likeliest pairs are made first. Two new texts share an old one only if nothing else is left."""
    holders = defaultdict(list)
    for at, text in enumerate(gone):
        for trait in dict.fromkeys(text.traits()):
            holders[trait].append(at)
    ranked, pairs = [], [text.pairs() for text in gone]
    for at, text in enumerate(new):
        rarest = sorted(filter(None, map(holders.get, text.traits())), key=len)
        own = text.pairs()
        for other in _first_few(chain.from_iterable(rarest)):
            old = gone[other]
            same = text.outlines[0] == old.outlines[0], text.outlines[1] == old.outlines[1]
            is_renamed = same[0] and abs(len(text.words) - len(old.words)) <= _WORDS_GAINED
            if is_renamed or _is_alike(text, old):
                rank = same, _overlap(own, pairs[other]), text.spot == old.spot, -abs(at - other)
                ranked.append((rank, at, other))
    ranked.sort(reverse=True)
    partners: dict[int, int] = {}
    taken = set()
    for _, at, other in ranked:
        if at not in partners and other not in taken:
            partners[at] = other
            taken.add(other)
    for _, at, other in ranked:
        partners.setdefault(at, other)
    return {new[at].phrase: gone[other].phrase for at, other in partners.items()}


def _first_few(numbers: Iterator[int]) -> Iterator[int]:
    return islice(dict.fromkeys(islice(numbers, 4 * _CANDIDATES)), _CANDIDATES)


def _is_alike(one: _Text, other: _Text) -> bool:
    if _overlap(set(one.words), set(other.words)) >= _SAME_WORDS:
        return True
    texts = one.phrase.text.lower(), other.phrase.text.lower()
    if max(map(len, texts)) > _SHORT:
        return False
    letters = SequenceMatcher(None, *texts)
    return letters.quick_ratio() >= _SAME_LETTERS and letters.ratio() >= _SAME_LETTERS


def _overlap(one: Set[Hashable], other: Set[Hashable]) -> float:
    return 2 * len(one & other) / (len(one) + len(other) or 1)
