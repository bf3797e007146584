"""Adding, rewording, changing and removing rules. A rule is known by its sentence."""

from __future__ import annotations

import re
from collections.abc import Mapping

from cardgen.checks import check_rules
from cardgen.diagnostics import FORCIBLE, DeckError, Place
from cardgen.editing import cannot_edit, conflict, settings, sources
from cardgen.editing.editor import Editor
from cardgen.editing.sources import OpenFiles
from cardgen.editing.yaml_spans import YamlSpan
from cardgen.loader.report import LoadReport
from cardgen.loader.yaml.tree import read_yaml
from cardgen.model.deck import Deck
from cardgen.model.values import Value


def save(editor: Editor, old: str, sentence: str, body: Mapping[str, object] | str) -> None:
    """With no `old` sentence it is a new rule. A `body` that is text is read as YAML."""
    if not sentence:
        raise cannot_edit(None, "a rule needs a sentence", "Say in your own words what must be true.")
    if sentence != old and settings.node_at(editor.deck(), ["rules", sentence]):
        raise cannot_edit(None, "another rule has this very sentence", "Word it differently.")
    deck = write_entry(editor, "rules", old, sentence, body)
    results = [it for it in check_rules(deck) if it.sentence == sentence]
    # A rule that the cards do not keep yet is what a designer works towards. One with a mistake is not.
    mistakes = (it for rule in results for it in rule.diagnostics if it.severity == "error")
    if unsound := [it for it in mistakes if it.code not in FORCIBLE and not it.choices]:
        raise DeckError(*unsound)


def write_entry(editor: Editor, section: str, old: str, name: str, body: Mapping[str, object] | str) -> Deck:
    """A rule or a pile, in the place of the `old` one if there is one."""
    keys = _read(body, editor.deck()) if isinstance(body, str) else body

    def write(deck: Deck, files: OpenFiles) -> None:
        if not old:
            return settings.splice_at(deck, files, [section, name], keys)
        text, span = files.yaml(deck.source), entry_span(deck, section, old, files)
        if name != old:
            text.rename(span, name)
        return text.replace(span, keys)

    return editor.change_values(write)


def remove(editor: Editor, sentence: str) -> None:
    entry_span(editor.deck(), "rules", sentence, editor.files())
    settings.set_setting(editor, ["rules", sentence], None)


def recount(editor: Editor, sentence: str, found: int) -> None:
    """Make the rule's number what was `found`, also in its sentence if that has the old one once."""
    rule = next((it for it in check_rules(editor.deck()) if it.sentence == sentence), None)
    if not rule or not (count := rule.recount) or count.found != found:
        raise conflict(None, "this rule or its cards")

    def write(deck: Deck, files: OpenFiles) -> None:
        text = files.yaml(deck.source)
        if not (bound := text.spans.at(count.place, "scalar")):
            raise cannot_edit(rule.place, "this rule has no single number to change")
        text.replace(bound, str(found))
        new, times = re.subn(rf"(?<![\w.,]){re.escape(bound.value)}(?!\w|[.,]\d)", str(found), sentence)
        if times == 1 and not settings.node_at(deck, ["rules", new]):
            text.rename(entry_span(deck, "rules", sentence, files), new)

    editor.change_values(write)


def entry_span(deck: Deck, section: str, name: str, files: OpenFiles) -> YamlSpan:
    listed = sources.deck_mapping(deck, files).get(section)
    if not (span := listed and listed.get(name)):
        raise conflict(None, f"this {section.removesuffix('s')}")
    return span


def _read(text: str, deck: Deck) -> Mapping[str, Value]:
    tree = read_yaml(text, deck.source, report := LoadReport())
    if errors := [it for it in report.diagnostics if it.severity == "error"]:
        raise cannot_edit(None, errors[0].message, errors[0].hint)
    if not isinstance(body := tree and tree.plain(), Mapping):
        raise cannot_edit(
            Place(deck.source), "this has no keys", "Write it like `cards: spell`, with one key to a line."
        )
    return body
