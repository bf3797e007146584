"""`language:` and `languages:`, and the fields such as `title_de` that they give a meaning."""

from __future__ import annotations

import re

from cardgen import limits
from cardgen.diagnostics import listing, refusal, usage_error
from cardgen.loader.report import brief, one_or_more, text_of, wrong_type
from cardgen.model.deck import Deck
from cardgen.model.values import Node

_TAG = re.compile(r"[A-Za-z]{2,3}(?:-[A-Za-z0-9]{1,8}){0,6}")
_EXAMPLES = "Write one such as `en`, `de` or `pt-BR`."


def read_language(node: Node, what: str = "`language`") -> str:
    tag = text_of(node, what).strip().replace("_", "-")
    if not _TAG.fullmatch(tag):
        raise wrong_type(node, what, "a language tag", _EXAMPLES)
    return tag


def read_other_languages(node: Node, first: str) -> tuple[str, ...]:
    tags = {
        tag.lower(): tag for tag in (read_language(it, "each of `languages`") for it in one_or_more(node))
    }
    if len(tags) > limits.LANGUAGES:
        message = f"the deck has more than the limit of {limits.LANGUAGES} languages"
        raise refusal("limit", node.place, message, "List those that it is translated into.")
    return tuple(tag for key, tag in tags.items() if key != first.lower())


def spelled_tag(deck: Deck, typed: str) -> str:
    """A tag from the command line, as the deck spells it if it lists it."""
    tag = typed.strip().replace("_", "-")
    if not _TAG.fullmatch(tag):
        raise usage_error(f"`{brief(typed)}` is not a language tag", _EXAMPLES)
    return next((listed for listed in deck.languages if listed.lower() == tag.lower()), tag)


def listed_tag(deck: Deck, typed: str) -> str:
    if (tag := spelled_tag(deck, typed)) not in deck.languages:
        known = listing(f"`{it}`" for it in deck.languages)
        hint = f"It has {known}. To add one, list it under `languages:` and run `cardgen translate`."
        raise usage_error(f"{deck.name} has no language `{tag}`", hint)
    return tag


def field_suffix(language: str) -> str:
    """`_de`, or `_pt_br`."""
    return "_" + language.lower().replace("-", "_")
