"""One template that is being changed: its values, and the splices that set them or move its elements.

Each change reads the text anew, so it gives the element as it then is. Earlier `Tag`s no longer hold.
"""

from __future__ import annotations

import re
from collections.abc import Container, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from cardgen.diagnostics import DeckError, Place
from cardgen.editing import cannot_edit, conflict
from cardgen.editing.design import values
from cardgen.editing.design.markup import LAYOUTS, Markup, Stretch, Tag
from cardgen.editing.design.values import Value
from cardgen.editing.text_file import Splice, TextFile
from cardgen.storage.names import numbered
from cardgen.template.names import declared_fields

#: These are not attributes. `words` is what a text says, and the other two are the halves of `border`.
WORDS, BORDER = "words", ("border-width", "border-color")
_GRADIENT = re.compile(r"url\(#(fade(?:-\d+)?)\)")
_DECLARATION = re.compile(r"\{# Fields:([\w ,]*)#\}")
_PAINTS = (
    "fill",
    "stroke",
    "stroke-width",
    "font-family",
    "font-size",
    "font-weight",
    "font-style",
    "opacity",
)


class TemplateText:
    def __init__(self, path: Path, data: bytes) -> None:
        self.path, self.data = path, data
        self._file = TextFile(path, data)
        self.markup = Markup(self._file.text)
        #: What it read before any change.
        self.fields = values.fields_in(self.markup.text)
        self._gradients = set(_GRADIENT.findall(self.markup.text))

    def find(self, key: str) -> Tag:
        if found := [tag for tag, its in self.markup.keys.items() if its == key]:
            return found[0]
        raise conflict(Place(self.path), "this part")

    def with_id(self, name: str) -> Tag | None:
        return next((it for it in self.markup.tags if self.raw(it, "id") == name), None)

    def raw(self, tag: Tag, name: str) -> str:
        return self.markup[it.value] if (it := tag.properties.get(name)) else ""

    def refusal(self, line: int, what: str) -> DeckError:
        message = f"{what} is worked out by the template's own code"
        return cannot_edit(Place(self.path, line), message, "Change that line in a text editor.")

    def value(self, tag: Tag, name: str) -> Value:
        if name == WORDS:
            return values.read_words(self.markup[tag.opened, tag.closing], tag.line)
        if not (found := tag.properties.get("border" if name in BORDER else name)):
            return None
        raw, line = self.markup[found.value], tag.line + self.markup[tag.start, found.value.start].count("\n")
        if found.is_conditional or (name in BORDER and not re.match(r"[\d.]+( |$)", raw)):
            return {"line": line} if found.is_conditional or "{" in raw else None
        if name in BORDER:
            raw = raw.partition(" ")[2 * BORDER.index(name)]
        return self._gradient(raw) or values.read(raw, line, self.fields)

    def plain(self, tag: Tag, name: str) -> str:
        """Raises DeckError unless it is written out, or missing."""
        if isinstance(value := self.value(tag, name), dict):
            raise self.refusal(tag.line, f"this part's `{name}`")
        return value or ""

    def is_own_gradient(self, tag: Tag) -> bool:
        """Whether it is changed as the value of the parts that use it."""
        return bool(self._gradient(f"url(#{self.raw(tag, 'id')})"))

    def _gradient(self, raw: str) -> Value:
        if not (named := _GRADIENT.fullmatch(raw)) or not (tag := self.with_id(named[1])):
            return None
        colors = [self.value(it, "stop-color") for it in tag.children]
        if len(colors) != 2 or not all(it and (isinstance(it, str) or "field" in it) for it in colors):
            return None
        gradients = ({"way": way, "colors": colors} for way in values.WAYS)
        own = self.markup[tag.start, tag.end]
        return next((it for it in gradients if values.written_gradient(named[1], it) == own), None)

    def rule(self, tag: Tag, word: str) -> dict[str, Any] | None:
        """Its own condition for `if`, or its own loop for `for`."""
        if not (found := self._wrapper(tag, word)):
            return None
        line = tag.line - self.markup[found[0].start, tag.start].count("\n")
        return values.read_wrapper(word, self.markup[found[0]], line)

    def branch_at(self, tag: Tag, at: int) -> int:
        """The line of the hand-written branch or loop around an offset in or beside `tag`. 0 for none."""
        shown = {
            found[0].start
            for it in tag.lineage()
            for word in ("if", "for")
            if (found := self._wrapper(it, word)) and "how" in (self.rule(it, word) or {})
        }
        starts = [it for it in self.markup.blocks_at(at) if it not in shown]
        return self.markup.line_at(starts[-1]) if starts else 0

    def branch(self, tag: Tag) -> int:
        """The one that it would leave behind if it were moved."""
        return self.branch_at(tag, self.markup.outer(tag).start)

    def _wrapper(self, tag: Tag, word: str) -> tuple[Stretch, Stretch] | None:
        wrappers = self.markup.wrappers(tag)
        return next((it for it in wrappers if self.markup[it[0]].lstrip("{%-+ \n\t").startswith(word)), None)

    def splice(self, splices: Sequence[Splice], at: int) -> Tag:
        """Gives the first element that stood at the offset `at`, or after it."""
        at += _growth(splices, at)
        self.data = self._file.spliced(splices)
        self._file = TextFile(self.path, self.data, self._file.encoding)
        self.markup = Markup(self._file.text)
        return next((it for it in self.markup.tags if it.start >= at), self.markup.tags[-1])

    def set(self, tag: Tag, given: Mapping[str, Value]) -> Tag:
        """None or an empty text takes an attribute out."""
        for name, value in given.items():
            if not re.fullmatch(r"[A-Za-z][\w:.-]*", name, re.ASCII):
                raise ValueError(name)
            if isinstance(now := self.value(tag, name), dict) and "line" in now:
                raise self.refusal(now["line"], f"this part's `{name}`")
            if name == WORDS:
                tag = self.splice([self._filling(tag, values.written_words(str(value or "")))], tag.start)
            elif (value or None) != now:
                tag = self._set(tag, name, value)
        return tag

    def _set(self, tag: Tag, name: str, value: Value) -> Tag:
        if isinstance(value, dict) and "way" in value:
            tag, value = self._with_gradient(tag, name, value)
        found = tag.properties.get("border" if name in BORDER else name)
        holder = tag.properties["style"] if found and found.in_style else found
        quote = self.markup.text[holder.value.end] if holder else '"'
        raw = values.written(value, quote) if value else ""
        if name in BORDER:
            width, _, color = (
                self.raw(tag, "border").partition(" ") if self.value(tag, name) else ("", "", "")
            )
            width, color = (raw, color) if name == BORDER[0] else (width or "1", raw)
            name, raw = "border", f"{width} {color}".strip() if width not in ("", "0") else ""
        if found:
            return self.splice([Splice(*found.value, raw) if raw else Splice(*found.whole, "")], tag.start)
        # A style sheet would win over an attribute.
        if raw and name in _PAINTS and "class" in tag.properties:
            if style := tag.properties.get("style"):
                raw = values.written(value or "", self.markup.text[style.value.end])
                return self.splice(
                    [Splice(style.value.start, style.value.start, f"{name}:{raw};")], tag.start
                )
            name, raw = "style", f"{name}:{raw}"
        end = self._end_of_attributes(tag)
        return self.splice([Splice(end, end, f' {name}="{raw}"' if raw else "")], tag.start)

    def _end_of_attributes(self, tag: Tag) -> int:
        return tag.start + len(self.markup[tag.start, tag.opened - 1 - tag.is_self_closed].rstrip())

    def _filling(self, tag: Tag, content: str) -> Splice:
        if not tag.is_self_closed:
            return Splice(tag.opened, tag.closing, content)
        name = re.split(r"[\s/]", self.markup[tag.start + 1, tag.end], maxsplit=1)[0]
        return Splice(self._end_of_attributes(tag), tag.end, f">{content}</{name}>")

    def _with_gradient(self, tag: Tag, name: str, gradient: dict[str, Any]) -> tuple[Tag, str]:
        """One that another part shares is left as it is."""
        old = _GRADIENT.fullmatch(raw := self.raw(tag, name))
        if old and self._gradient(raw) and self.markup.text.count(raw) == 1 and (own := self.with_id(old[1])):
            written = values.written_gradient(old[1], gradient)
            return self.splice([Splice(own.start, own.end, written)], tag.start), raw
        new = next(it for it in numbered("fade") if not self.with_id(it))
        root = self.require_root()
        line = f"\n{self._child_indent(root)}{values.written_gradient(new, gradient)}"
        at = self._after_declaration(root)
        return self.splice([Splice(at, at, line)], tag.start), f"url(#{new})"

    def _after_declaration(self, root: Tag) -> int:
        found = re.compile(rf"\s*{_DECLARATION.pattern}").match(self.markup.text, root.opened)
        return found.end() if found else root.opened

    def set_rule(self, tag: Tag, word: str, rule: dict[str, str] | None) -> Tag:
        self.require_whole(tag)
        opening, outer = values.written_wrapper(word, rule) if rule else "", self.markup.outer(tag)
        if not (found := self._wrapper(tag, word)):
            closing = f"{{% end{word} %}}" if rule else ""
            return self.splice(
                [Splice(outer.start, outer.start, opening), Splice(outer.end, outer.end, closing)], tag.start
            )
        if "line" in (now := self.rule(tag, word) or {}):
            raise self.refusal(now["line"], "this")
        return self.splice(
            [Splice(*found[0], opening)] if rule else list(map(self._removal, found)), tag.start
        )

    def require_root(self) -> Tag:
        if not self.markup.root:
            raise self.refusal(1, "the card itself")
        return self.markup.root

    def require_whole(self, tag: Tag) -> None:
        if not self.markup.is_whole(tag):
            raise self.refusal(tag.line, "where this part starts and ends")

    def _child_indent(self, parent: Tag) -> str:
        own = self.markup.indent(parent.start)
        first = self.markup.indent(self.markup.outer(parent.children[0]).start) if parent.children else own
        return first if first != own else own + "  "

    def _removal(self, span: Stretch) -> Splice:
        """With its line, if it has one to itself."""
        start = self.markup.line_start(span.start)
        rest = re.compile(r"[ \t]*\n").match(self.markup.text, span.end)
        is_alone = rest and not self.markup[start, span.start].strip()
        return Splice(start, rest.end(), "") if rest and is_alone else Splice(*span, "")

    def cutting(self, tag: Tag) -> Splice:
        """An emptied row is closed in its own tag, since it would vanish from the card otherwise."""
        self.require_whole(tag)
        outer, parent = self.markup.outer(tag), tag.parent
        if (
            parent
            and parent.name in LAYOUTS
            and self.markup[parent.opened, parent.closing].strip() == self.markup[outer]
        ):
            return Splice(parent.opened - 1, parent.end, "/>")
        return self._removal(outer)

    def block(self, tag: Tag) -> str:
        """With its wrappers, and without the indent of its first line."""
        outer = self.markup.outer(tag)
        return re.sub(rf"\n{self.markup.indent(outer.start)}(?=[ \t]*(<|\{{%))", "\n", self.markup[outer])

    def put(self, block: str, into: Tag, before: Tag | None = None, also: Sequence[Splice] = ()) -> Tag:
        """Gives the first element of the block."""
        if not into.is_closed:
            raise self.refusal(into.line, "where this part ends")
        at = self.markup.outer(before).start if before else into.closing
        indent = self.markup.indent(at) if before else self._child_indent(into)
        block = re.sub(r"\n(?=[ \t]*(<|\{%))", "\n" + indent, block)
        line_start, last_line = self.markup.line_start(at), f"\n{self.markup.indent(into.start)}"
        if into.is_self_closed:
            splice = self._filling(into, f"\n{indent}{block}{last_line}")
        elif not self.markup[line_start, at].strip():
            splice = Splice(line_start, line_start, f"{indent}{block}\n")
        else:
            splice = Splice(at, at, block if before else f"\n{indent}{block}{last_line}")
        self.splice([*also, splice], 0)
        return next(it for it in self.markup.tags if it.start >= splice.start + _growth(also, splice.start))

    def tidy(self, tag: Tag, deck_fields: Container[str]) -> Tag:
        """Last of all: declare the new fields that no card has, and drop what the change left unused."""
        if splices := [*self._declaring(deck_fields), *map(self._removal, self._unused_gradients())]:
            return self.splice(splices, tag.start)
        return tag

    def _unused_gradients(self) -> Iterator[Stretch]:
        for name in self._gradients - set(_GRADIENT.findall(self.markup.text)):
            if self._gradient(f"url(#{name})") and (tag := self.with_id(name)):
                yield Stretch(tag.start, tag.end)

    def _declaring(self, deck_fields: Container[str]) -> Iterator[Splice]:
        now, declared = values.fields_in(self.markup.text), declared_fields(self.markup.text)
        new, gone = sorted(now - self.fields - declared), (self.fields - now) & declared
        for name in (it for it in values.LOOP_NAMES if it in new and it not in deck_fields):
            hint = "Keep it inside what is repeated, or take it out of the words."
            raise cannot_edit(Place(self.path), f"`{{{{ {name} }}}}` means nothing without its list", hint)
        if found := _DECLARATION.search(self.markup.text):
            names = [it for it in re.findall(r"\w+", found[1]) if it not in gone] + new
            if new or gone:
                yield Splice(*found.span(1), f" {', '.join(names)} ".replace("  ", " "))
        elif (root := self.markup.root) and (lacking := [it for it in new if it not in deck_fields]):
            yield Splice(
                root.opened, root.opened, f"\n{self._child_indent(root)}{{# Fields: {', '.join(lacking)} #}}"
            )


def _growth(splices: Sequence[Splice], before: int) -> int:
    return sum(len(it.text) - (it.end - it.start) for it in splices if it.end <= before)
