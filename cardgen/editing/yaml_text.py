"""Changes to a YAML text, as splices that leave every other character where it is."""

from __future__ import annotations

import re
import textwrap
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from cardgen.diagnostics import DeckError, Place
from cardgen.editing import cannot_edit
from cardgen.editing.text_file import Splice
from cardgen.editing.yaml_spans import YamlSpan, YamlSpans
from cardgen.loader.report import LoadReport
from cardgen.loader.yaml.tree import read_yaml
from cardgen.loader.yaml.writing import spelled, suits_a_block
from cardgen.model.values import ParsedFile

#: A new key goes above these, where people look for it.
_LONG_PARTS = ("cards", "kinds", "rules")
#: These get a line for each of their keys.
_LISTINGS = ("rules", "keywords", "colors", "kinds")
_BOOLEANS = ("true", "false")


class YamlText:
    """Its spans are those of the text as it was given. `splices` gathers the changes."""

    def __init__(
        self, path: Path, text: str, can_hold: Callable[[str], bool], known: ParsedFile | None = None
    ) -> None:
        """The loader reads the text, unless it is `known` already. Raises DeckError if it has a mistake."""
        if not known or known.text != text:
            report = LoadReport()
            with suppress(DeckError):
                read_yaml(text, path, report)
            if not (known := report.trees.get(path)):
                raise cannot_edit(Place(path), f"`{path.name}` has an error", "Mend it in a text editor.")
        self.text, self.can_hold = text, can_hold
        self.spans = YamlSpans(text, known.tree)
        self.splices: list[Splice] = []

    def replace(self, span: YamlSpan, value: object) -> None:
        """Of a list or a mapping, only the parts that differ are touched."""
        if span.kind == "mapping" and isinstance(value, Mapping) and value and _keeps_order(span, value):
            self.update(span, {child.name: None for child in span.children} | dict(value))
        elif span.kind == "list" and isinstance(value, list | tuple) and value and span.children:
            self._replace_items(span, list(value))
        elif not (span.kind == "scalar" and span.value == str(value) and span.value.lower() not in _BOOLEANS):
            self._replace_whole(span, value)

    def update(self, mapping: YamlSpan, values: Mapping[str, object]) -> None:
        """Set some keys of a mapping. A value of None takes its key out."""
        kept = [it for it in mapping.children if it.name not in values or values[it.name] is not None]
        new = {name: value for name, value in values.items() if value is not None and not mapping.get(name)}
        if not kept:
            return self._replace_whole(mapping, new)
        for child in kept:
            if child.name in values:
                self.replace(child, values[child.name])
        self.remove([child for child in mapping.children if child not in kept])
        if new and mapping.flow:
            self._splice(kept[-1].end, ", " + spelled(new, True, self.can_hold)[1:-1])
        elif new:
            self._add_keys(kept, new)
        return None

    def rename(self, span: YamlSpan, name: str) -> None:
        if span.key and span.parent:
            self._splice(
                span.key.start, spelled(name, span.parent.flow, self.can_hold, span.key.style), span.key.end
            )

    def remove(self, children: Sequence[YamlSpan]) -> None:
        """Some of one list's or one mapping's."""
        if not children or not (parent := children[0].parent):
            return
        kept = [it for it in parent.children if it not in children]
        if not kept:
            return self._replace_whole(parent, [] if parent.kind == "list" else {})
        first = parent.children[0]
        # In brackets, and after a dash, the first one that stays moves up to where the first one was.
        moves_up = first in children and (
            parent.flow or (parent.kind == "mapping" and not self._starts_line(first))
        )
        if moves_up:
            self._splice(first.opening, "", kept[0].opening)
        for child in children:
            if moves_up and child.start < kept[0].start:
                continue
            if parent.flow:
                self._splice(parent.children[parent.children.index(child) - 1].end, "", child.end)
            else:
                self._remove_lines(*self._lines_of(child))
        return None

    def insert(self, parent: YamlSpan, after: YamlSpan | None, texts: Sequence[str]) -> None:
        """Put items into a list, each a YAML text of its own. With no `after`, they come first."""
        beside = after or parent.children[0]
        if parent.flow:
            gap = ",\n" + self._indent(beside.opening) if self._starts_line(beside) else ", "
            start, end = beside.opening, beside.end
        else:
            (start, end), texts = self._lines_of(beside), [self._as_item(parent, text) for text in texts]
            last = self._lines_of(parent.children[-1], with_comment=True)[0]
            gap = "\n\n" if len(parent.children) > 1 and self.text[:last].endswith("\n\n") else "\n"
        self._splice(end if after else start, "".join(gap + it if after else it + gap for it in texts))

    def append(
        self, parent: YamlSpan, values: Sequence[Mapping[str, object]], after: YamlSpan | None = None
    ) -> None:
        """Add mappings to a list, in the style of their neighbour."""
        if not parent.children:
            return self._replace_whole(parent, list(values))
        after = after or parent.children[-1]
        return self.insert(parent, after, [self._written(it, after.flow or parent.flow) for it in values])

    def put_in_place_of(self, item: YamlSpan, texts: Sequence[str]) -> None:
        """Several items of a list, in the place of one."""
        if item.parent and not item.parent.flow:
            start, end = self._lines_of(item)
            self._splice(start, "\n".join(self._as_item(item.parent, text) for text in texts), end)
        else:
            self._splice(item.start, ", ".join(texts), item.end)

    def move(self, child: YamlSpan, target: YamlSpan, before: bool) -> None:
        """Within one list or mapping. The comment just above it goes along."""
        if child.parent and child.parent.flow:
            text, gap = self.text[child.opening : child.end], ", "
            start, end = target.opening, target.end
            self.remove([child])
        else:
            lines = self._lines_of(child, with_comment=True)
            text, (start, end) = self.text[slice(*lines)], self._lines_of(target, with_comment=True)
            gap = "\n\n" if self._remove_lines(*lines) else "\n"
        self._splice(start if before else end, text + gap if before else gap + text)

    def spell_out(self, span: YamlSpan) -> None:
        """Replace each alias that leads into this span or out of it by its value, so that it can go."""
        inside = set(span.all_inside()) if self.spans.aliased else set()
        anchors = {it.anchor for it in inside}
        for alias in self.spans.root.all_inside() if inside else ():
            if alias.node and (alias in inside) != (alias.value in anchors):
                self._splice(alias.start, spelled(alias.node.plain(), True, self.can_hold), alias.end)

    def changed_copy(self, item: YamlSpan, changes: Mapping[str, object]) -> str:
        """A mapping in a list with some keys set, as a YAML text of its own. This text stays as it is."""
        in_flow = bool(item.parent and item.parent.flow)
        end = item.end if in_flow else self._line_end(item.end)
        others, self.splices = self.splices, []
        self.update(item, changes)
        # A second anchor of one name would take over the aliases below it.
        for span in (it for child in item.children for it in child.all_inside() if it.anchor):
            if changes.get(span.name, "") is not None:
                at = self.text.rindex(f"&{span.anchor}", 0, span.start)
                stop = at + len(span.anchor) + 1
                self._splice(at, "", stop + 1 if self.text[stop] == " " else stop)
        own, self.splices = self.splices, others
        text = self.text[item.start : end]
        for start, stop, new in sorted(own, key=lambda it: it[:2])[::-1]:
            text = text[: max(0, start - item.start)] + new + text[stop - item.start :]
        return text if in_flow else textwrap.dedent(self._indent(item.start) + text.rstrip("\n"))

    def _replace_items(self, span: YamlSpan, values: list[object]) -> None:
        for child, value in zip(span.children, values, strict=False):
            self.replace(child, value)
        self.remove(span.children[len(values) :])
        if more := values[len(span.children) :]:
            self.insert(span, span.children[-1], [spelled(it, span.flow, self.can_hold) for it in more])

    def _replace_whole(self, span: YamlSpan, value: object) -> None:
        parent, start = span.parent, span.start
        in_flow = bool(parent and parent.flow)
        if span.key and start == span.end:  # The key has no value, and in braces perhaps no colon.
            return self._splice(span.key.end, ": " + spelled(value, in_flow, self.can_hold), span.end)
        if span.kind in ("list", "mapping") and not span.flow and span.key:  # It starts on the next line.
            colon = self.text.index(":", span.key.end) + 1
            if _is_list_of_cards(value):
                below = self._below(value, self._indent(span.key.start) + "  ")
                return self._splice(colon, below, self._line_end(span.end))
            return self._splice(colon, " " + spelled(value, False, self.can_hold), span.end)
        if span.key and not in_flow and self._may_hold_lines(span, value):
            indent = self._indent(span.key.start) + "  "
            if span.style == "|" and self._line_end(start) < span.end:  # Its first line may hold a comment.
                start = self._line_end(start)
                indent = " " * len(re.findall(r"^ *(?=\S)", self.text[start + 1 : span.end], re.MULTILINE)[0])
            text = self._below(value, indent)
            if start == span.start and isinstance(value, str):
                text = "|-" + text
            elif start == span.start:
                start = self.text.index(":", span.key.end) + 1
            return self._splice(start, text, span.end)
        quote = (
            span.style
            if span.kind == "scalar" and span.style in "'\"" and span.value and not isinstance(value, bool)
            else ""
        )
        return self._splice(start, spelled(value, in_flow, self.can_hold, quote), span.end)

    def _may_hold_lines(self, span: YamlSpan, value: object) -> bool:
        if not isinstance(value, str):
            return _is_list_of_cards(value) and not self.text[span.end : self._line_end(span.end)].strip()
        if not suits_a_block(value, self.can_hold):
            return False
        if span.style == "|":
            return not re.match(r"\|\S*\d", self.text[span.start : span.end])
        # A comment beside it or indented below it would become part of the text.
        rest = self.text[span.end : span.end + 2000] + "\n"
        depth = len(self._indent(span.opening))
        return "\n" in value and re.match(rf"\n+ {{0,{depth}}}(?:\S|\Z)", rest) is not None

    def _below(self, value: object, indent: str) -> str:
        """A text or a list of cards, on the lines after its key."""
        if isinstance(value, list):
            value = "\n".join("- " + textwrap.indent(self._written(it, False), "  ")[2:] for it in value)
        return "\n" + textwrap.indent(str(value), indent)

    def _written(self, mapping: Mapping[str, object], flow: bool) -> str:
        if flow or not mapping:
            return spelled(mapping, True, self.can_hold)
        lines = []
        for name, value in mapping.items():
            key = spelled(name, False, self.can_hold)
            if _is_list_of_cards(value):
                lines.append(f"{key}:{self._below(value, '  ')}")
            elif isinstance(value, Mapping) and (name in _LISTINGS or any(map(_holds_cards, value.values()))):
                lines.append(f"{key}:{self._below(self._written(value, False), '  ')}")
            else:
                lines.append(f"{key}: {spelled(value, False, self.can_hold)}")
        return "\n".join(lines)

    def _add_keys(self, kept: list[YamlSpan], values: Mapping[str, object]) -> None:
        indent = self._indent(kept[0].opening)
        lines = textwrap.indent(self._written(values, False), indent)
        is_long = not values.keys().isdisjoint(_LONG_PARTS)
        above = next((at for at, it in enumerate(kept) if it.name in _LONG_PARTS and not is_long), len(kept))
        if above:
            self._splice(self._line_end(kept[above - 1].end), "\n" + lines)
        else:
            self._splice(kept[0].opening, f"{lines.lstrip()}\n{indent}")

    def _as_item(self, parent: YamlSpan, text: str) -> str:
        first = parent.children[0]
        start = self._lines_of(first)[0]
        dash = self.text[start : first.start] if "\n" not in self.text[start : first.start] else ""
        dash = (re.findall(r"^ *- +", dash) or [self._indent(self.text.index("-", start)) + "- "])[0]
        return str(dash) + textwrap.indent(text, " " * len(dash))[len(dash) :]

    def _lines_of(self, child: YamlSpan, with_comment: bool = False) -> tuple[int, int]:
        """From the start of the line with its dash or key, to the end of its last line."""
        start = self._line_start(child.opening)
        while not child.key and start and not self.text[start : child.start].lstrip().startswith("-"):
            start = self._line_start(start - 1)
        indent = re.findall(r" *", self.text[start : start + 200])[0]
        while with_comment and start and self.text.startswith(f"{indent}#", self._line_start(start - 1)):
            start = self._line_start(start - 1)
        return start, self._line_end(child.end)

    def _remove_lines(self, start: int, end: int) -> bool:
        """Says whether they stood between blank lines, of which one then goes too."""
        is_apart = self.text[:start].endswith("\n\n") and self.text[end : end + 2] in ("\n\n", "\n", "")
        self._splice(max(0, start - 1 - is_apart), "", end + (start == 0))
        return is_apart

    def _starts_line(self, child: YamlSpan) -> bool:
        return not self.text[self._line_start(child.opening) : child.opening].strip()

    def _indent(self, at: int) -> str:
        return " " * (at - self._line_start(at))

    def _line_start(self, at: int) -> int:
        return self.text.rfind("\n", 0, at) + 1

    def _line_end(self, at: int) -> int:
        return end if (end := self.text.find("\n", at)) >= 0 else len(self.text)

    def _splice(self, start: int, text: str, end: int | None = None) -> None:
        self.splices.append(Splice(start, start if end is None else end, text))


def _keeps_order(mapping: YamlSpan, value: Mapping[str, object]) -> bool:
    """Whether setting its keys one by one gives the order that is wanted. Only stats print in their order."""
    kept = [it.name for it in mapping.children if it.name in value]
    return not mapping.name.endswith("stats") or kept == list(value)[: len(kept)]


def _is_list_of_cards(value: object) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(it, Mapping) for it in value)


def _holds_cards(value: object) -> bool:
    return _is_list_of_cards(value) or (isinstance(value, Mapping) and any(map(_holds_cards, value.values())))
