"""Jinja2 templates: finding them, compiling them once, and filling them with a card."""

from __future__ import annotations

import hashlib
import re
from collections.abc import Callable, Mapping, MutableMapping, Set
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from types import CodeType
from typing import Any, Protocol

import jinja2
from jinja2 import nodes

from cardgen import bundled, limits
from cardgen.diagnostics import DeckError, Diagnostic, Place, choices_hint, error, refusal
from cardgen.model.deck import Card, Deck, Ref, Side
from cardgen.model.drawing import SourceElement
from cardgen.model.findings import Finding
from cardgen.model.language import MARK
from cardgen.model.values import QR, Number, NumberAsText, Unsure, as_key, as_text, scalar, yes_or_no
from cardgen.storage.cache import Cache
from cardgen.storage.deck_folder import Folder, read_bytes
from cardgen.template import switches, translating, variables
from cardgen.template.errors import (
    FOREIGN,
    field_aliases,
    foreign_placeholders,
    template_error,
    unknown_field,
)
from cardgen.template.filled import Filled, split
from cardgen.template.names import (
    LOW_INK,
    FileFields,
    TemplateNames,
    declared_fields,
    fields_shown,
    filtered,
    function_name,
    without_comments,
)
from cardgen.template.sandbox import Sandbox
from cardgen.template.source import as_template
from cardgen.template.switches import Answer
from cardgen.template.translated_text import as_written, case_filters, on_written, paired
from cardgen.template.translating import TranslatingSandbox
from cardgen.template.tree import TemplateTree
from cardgen.template.unsure_numbers import asking
from cardgen.template.variables import EMPTY, CardError

_CONTROL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_MOST_UNKNOWN_FIELDS = 30
_START_FROM_A_COPY = "Run `cardgen copy-template standard`, and make your changes in that copy."
_JINJA = re.compile(r"\{[{%#]")


class DeckPictures(Protocol):
    """What templates need of the stage that draws."""

    def has_icon(self, name: object) -> bool: ...

    def file(self, ref: Ref) -> Path: ...

    def svg_text(self, data: bytes, file: Path) -> str: ...


class _MissingPart(jinja2.TemplateNotFound, DeckError):
    """Jinja2 passes over it in a list of names, and after `ignore missing`."""

    def __init__(self, name: str, failure: DeckError) -> None:
        super().__init__(name)
        self.diagnostics = failure.diagnostics


class Templates(jinja2.BaseLoader):
    """`origins` has each element that a template opens, and `ids` every `id` in one."""

    def __init__(
        self, deck: Deck, low_ink: bool, pictures: DeckPictures, has_font: Callable[[str], bool], cache: Cache
    ) -> None:
        self.origins: list[SourceElement] = []
        self.ids: set[str] = set()
        self._files: dict[str, FileFields] = {}
        self._trees: dict[str, TemplateTree] = {}
        #: The fields that a template can show, by its name and those of the files that it drew on.
        self._shown: dict[tuple[str, ...], frozenset[str]] = {}
        self._folder, self._pictures, self._cache = deck.folder, pictures, cache
        self._built_in = {name: bundled.TEMPLATES / f"{name}.svg" for name in bundled.template_names()}
        self._parts = {file.name for file in bundled.TEMPLATES.glob("*.svg")}
        self._attributes: set[str] = set()
        #: The name and digest of each loaded file that is the deck's own.
        self._own: dict[str, str] = {}
        self._filling: Path | None = None
        self._static: set[Path] = set()
        self._reads: dict[Path, set[str]] = {}
        #: The error of each template that has passed a limit.
        self._runaways: dict[Path, CardError] = {}
        #: By a template and the unknown field that stopped it, the others that it would ask for.
        self._unknown: dict[tuple[Path, str], list[Finding]] = {}
        #: The error of each file of the deck's that has another program's placeholders.
        self._foreign: dict[str, Diagnostic] = {}
        self._started: Deck | None = None
        self._ignores = deck.ignores
        self._mixed: frozenset[str] = frozenset()
        self._fields = deck.field_names
        self._known_as = field_aliases(deck)
        self._catalogue = deck.catalogue if deck.translation else None
        self._jinja = (TranslatingSandbox if deck.translation else Sandbox)(
            loader=self,
            undefined=jinja2.StrictUndefined,
            finalize=variables.printed,
            auto_reload=False,
            cache_size=-1,
        )
        self._jinja.filters.update(variables.filters(deck.colors))
        self._jinja.filters[switches.AS_TEXT] = switches.as_words
        self._jinja.tests.update(switches.TESTS)
        self._jinja.filters.update(case_filters(deck.language) | translating.FILTERS)
        if isinstance(self._jinja, TranslatingSandbox):
            self._jinja.adapt_filters()
        functions = {**self._jinja.globals, **variables.FUNCTIONS, "has_icon": on_written(pictures.has_icon)}
        functions["has_font"] = lambda text: has_font(MARK.sub("", str(variables.printed(text))))
        self._functions = {*functions, "fail"}
        self._function_names = set(map(function_name, self._functions))
        self._jinja.globals = {function_name(name): function for name, function in functions.items()}
        self._jinja.filters["_or_empty"] = lambda value: (
            EMPTY if isinstance(value, jinja2.Undefined) else value
        )
        self._deck = self._jinja.globals["deck"] = variables.DeckView(deck, low_ink)
        self._shared = {**self._jinja.globals, **dict.fromkeys(self._fields, EMPTY)}

    def find(self, ref: Ref) -> Path:
        """A built-in template's file, or the deck's own template or picture."""
        if ref.text in self._built_in:
            return self._built_in[ref.text]
        if ref.text.startswith(QR):
            return bundled.TEMPLATES / "_qr.svg"
        if ref.place.file == bundled.STARTERS:  # The editor shows a starter.
            return bundled.STARTERS / ref.text
        if ref.text.lower().endswith(".svg"):
            return self._cache.read(self._folder.find, ref.text, None, "template")
        if Path(ref.text).suffix:
            return self._pictures.file(ref)
        if self._cache.read(_is_in, self._folder, own := f"{ref.text}.svg"):
            return self._cache.read(self._folder.find, own, None, "template")
        hint = f"{choices_hint(ref.text, self._built_in)} There is no file `{own}` either."
        raise refusal("missing-template", ref.place, f"there is no built-in template `{ref.text}`", hint)

    def start(self, deck: Deck) -> None:
        """Go on to an edited deck. A template that passed a limit is not run again until then."""
        if deck is not self._started:
            self._deck.total, self._ignores = deck.total, deck.ignores
            self._mixed = switches.mixed_fields(deck)
        self._started = deck
        self._jinja.forget_imports()
        self._runaways.clear()
        self._unknown.clear()

    def is_static(self, path: Path) -> bool:
        """Whether a template that has been filled turned out to hold no Jinja2."""
        return path in self._static

    def own_files(self, path: Path) -> list[str]:
        """The name and digest of each file of the deck's that filling a template has used."""
        return sorted(self._own[name] for name in self._drawn_on(path) if name in self._own)

    def _drawn_on(self, path: Path) -> list[str]:
        names = [str(path)]
        for name in names:
            names += sorted(self._jinja.parts.get(name, set()).difference(names))
        return names

    def names_read(self, path: Path | None = None) -> Set[str]:
        """What one template has looked up so far, or all of them."""
        return self._reads.get(path, set()) if path else set().union(*self._reads.values())

    def fill(self, path: Path, card: Card, side: Side) -> tuple[Filled, frozenset[str]]:
        """Also gives the fields that the template, or one that it drew on, can show.

        Cards that agree in all that a template reads, as most do for a back, share one run of it.
        """
        values = {**card.fields, "card.count": str(card.count), "card.id": card.id, "card.kind": card.kind}
        values["card.number"] = str(card.number)
        reads = self._reads.setdefault(path, set())
        as_typed = self._as_typed(card)

        def key() -> object:
            used = [(name, as_key(value)) for name, value in values.items() if name in reads]
            written = tuple([(name, as_key(it)) for name, it in card.untranslated.items() if name in reads])
            return path, side, card.format, self._deck.total, self._mixed, as_typed, written, *used

        def run() -> tuple[Filled, frozenset[str]]:
            filled = split(self._run(path, card, side, as_typed))
            reads.update(self._jinja.read)
            used = (str(path), *sorted(self._jinja.included & self._files.keys()))
            if used not in self._shown:
                self._shown[used] = fields_shown(used[0], {name: self._files[name] for name in used})
            return filled, self._shown[used]

        # A run may read more than was known, and then it belongs under a longer key.
        known = len(reads)
        filled = self._cache.get(key(), run, keep=lambda _: len(reads) == known)
        if self._foreign:
            self._refuse_foreign_placeholders(path, card)
        return filled if len(reads) == known else self._cache.get(key(), lambda: filled)

    def _refuse_foreign_placeholders(self, path: Path, card: Card) -> None:
        """The cards of a folder are finished pictures, whatever they say."""
        found = [Finding(self._foreign[name]) for name in self._drawn_on(path) if name in self._foreign]
        if found and not card.origin.literal and not self._ignores(FOREIGN, card):
            raise CardError(*found)

    def _as_typed(self, card: Card) -> frozenset[str]:
        """The fields in which a word for no is text like any other."""
        return self._mixed if self._mixed and self._ignores(switches.NO_IS_TRUE, card) else frozenset()

    def may_read(self, attribute: str) -> bool:
        """Whether any template so far names this part of `card` or `deck`."""
        return attribute in self._attributes

    def shows_outside_stamps(self, path: Path, attribute: str) -> bool:
        """Whether a change to this part of `card` or `deck` could change more than a template's stamps."""
        trees = (self._trees[name] for name in self._drawn_on(path) if name in self._trees)
        return self.may_read(attribute) and any(attribute in it.parts_outside_stamps for it in trees)

    def _run(self, path: Path, card: Card, side: Side, as_typed: Set[str]) -> str:
        if path in self._runaways:
            raise self._runaways[path]
        fields = card_fields(card, self._mixed, as_typed)
        values = {**self._shared, **fields, **variables.card_variables(card, side, self._jinja.read)}
        try:
            text = self._render(path, values)
        except Exception as cause:  # A template can raise whatever Python's operators can.
            fault = template_error(cause, path, self._fields)
            if fault.diagnostics[0].code == "limit":
                self._runaways[path] = fault
            if field := unknown_field(cause):
                if (path, field) not in self._unknown:
                    self._unknown[path, field] = self._other_unknown_fields(path, values, field)
                fault = CardError(fault.finding, *self._unknown[path, field])
            raise fault from None
        if control := _CONTROL.search(text):
            code = f"U+{ord(control[0]):04X}"
            message = f"a value holds the control character {code}"
            about = next((t for t in map(as_text, card.fields.values()) if control[0] in t), "")
            problem = error("control-character", None, message, "Delete it, or retype the text.")
            several = "values hold the control characters {}"
            raise CardError(
                Finding(problem.or_several(code, several, "Delete them, or retype the texts."), about)
            )
        return text

    def _render(self, path: Path, values: dict[str, Any]) -> str:
        self._filling = path
        template = self._jinja.get_template(str(path))
        context = template.new_context(values, shared=True)
        return self._jinja.run(lambda: template.root_render_func(context))

    def _other_unknown_fields(self, path: Path, values: dict[str, Any], first: str) -> list[Finding]:
        """A run stops at one unknown field, so it is repeated with stand-ins, both true and false."""
        found: dict[str, Finding] = {}
        for stand_in in (scalar("1"), EMPTY):
            given = {first: stand_in}
            while len(given) < _MOST_UNKNOWN_FIELDS:
                try:
                    self._render(path, values | given)
                except Exception as cause:  # Any other fault may be the stand-in's.
                    if (field := unknown_field(cause)) and field not in given:
                        given[field] = stand_in
                        found.setdefault(field, template_error(cause, path, self._fields).finding)
                        continue
                break
        return list(found.values())

    def _source(self, name: str, path: Path) -> str:
        """A file's text as Jinja2 is to read it."""
        self._cache.watch(path, behind_all=True)
        data = read_bytes(path, None, limits.PICTURE_BYTES)
        if path.parent != bundled.TEMPLATES:
            self._own[name] = f"{path.name} {hashlib.sha256(data).hexdigest()}"
        source = self._pictures.svg_text(data, path)
        if len(source) > limits.TEXT_FILE_BYTES:
            message = f"`{path.name}` is larger than the limit of {limits.TEXT_FILE_BYTES // limits.MB} MB"
            raise refusal("limit", None, message, "Move its art into picture files.")
        return as_template(without_comments(source))

    def load(
        self, environment: jinja2.Environment, name: str, globals: MutableMapping[str, Any] | None = None
    ) -> jinja2.Template:
        """Compile a file, and note its names. Jinja2 calls this once for each file."""
        path = self._included(name)
        source = self._source(name, path)
        if not _JINJA.search(source):
            self._static.add(path)
        if self._catalogue:
            source = translating.with_words_translated(source, path, self._catalogue)
        syntax = environment.parse(source, name, str(path))
        tree = self._trees[name] = TemplateTree(syntax, path, self.origins)
        self.ids |= tree.ids()
        names, declared = TemplateNames(syntax, self._functions), declared_fields(source)
        if path.parent != bundled.TEMPLATES:
            self._refuse_idle_blocks(syntax, path)
            if problem := foreign_placeholders(
                tree, path, self._known_as, names.loaded, self._pictures.has_icon
            ):
                self._foreign[name] = problem
        self._attributes |= names.attributes
        shown = declared | {LOW_INK} if "low_ink" in names.attributes else declared
        file = self._files[name] = FileFields(syntax, shown)
        file.leave_out(self._function_names)
        switches.keep_text(syntax, declared)
        self._make_optional(syntax, declared)
        if self._catalogue:
            translating.translate_expressions(syntax, tree, path, self._catalogue)
        python = environment.compile(self._jinja.with_checks(syntax), name, str(path), raw=True)
        code = _compiled(python, str(path))
        return environment.template_class.from_code(environment, code, environment.globals)

    def _make_optional(self, tree: nodes.Template, names: Set[str]) -> None:
        """Make the template print nothing for these names, where no card has them."""
        for name in sorted(names - self._shared.keys() - {"card", "loop", "caller"}):
            value = filtered(nodes.Name(name, "load"), "_or_empty")
            tree.body.insert(0, nodes.Assign(nodes.Name(name, "store"), value).set_lineno(1))

    def _included(self, name: str) -> Path:
        """What an `include`, an `import` or an `extends` names. The deck's own file hides a built-in one."""
        if Path(name) == self._filling:
            return Path(name)
        if name in self._parts and not self._cache.read(_is_in, self._folder, name, behind_all=True):
            return bundled.TEMPLATES / name
        try:
            return self._cache.read(self._folder.find, name, None, "template", behind_all=True)
        except DeckError as failure:
            if name.startswith("_"):
                hint = f"If it was a built-in part, cardgen no longer has it. {_START_FROM_A_COPY}"
                failure = DeckError(replace(failure.diagnostics[0], hint=hint))
            if failure.diagnostics[0].code.startswith("missing"):
                raise _MissingPart(name, failure) from None
            raise

    def _refuse_idle_blocks(self, tree: nodes.Template, path: Path) -> None:
        """No built-in template has a block, and Jinja2 would pass over the child's in silence."""
        parent, block = tree.find(nodes.Extends), tree.find(nodes.Block)
        if parent and block and isinstance(parent.template, nodes.Const):
            name = str(parent.template.value)
            if self._included(name).parent == bundled.TEMPLATES:
                message = f"the built-in `{name}` has no block `{block.name}`"
                raise refusal("bad-template", Place(path, block.lineno), message, _START_FROM_A_COPY)


def _is_in(folder: Folder, name: str) -> bool:
    try:
        return bool(folder.find(name, None))
    except DeckError:
        return False


@lru_cache(maxsize=64)
def _compiled(python: str, file: str) -> CodeType:
    """A process that draws a deck again, as the preview and a release do, meets the same templates."""
    return compile(python, file, "exec")


def card_fields(card: Card, mixed: Set[str], as_typed: Set[str]) -> dict[str, Any]:
    """`mixed` fields hold a word for no among other text. In those `as_typed`, such a word is only text."""

    def prepared(value: Any, field: str, place: Place | None) -> Any:
        if isinstance(value, Unsure):
            return asking(value, place)
        if isinstance(value, str):
            written = as_written(value)
            if yes_or_no(written) is None or field in as_typed:
                return str(value) if isinstance(value, NumberAsText) else value
            return Answer.of(value, written, field, place, field in mixed)
        if isinstance(value, (Number, bool)):
            return value
        if isinstance(value, Mapping):
            return {key: prepared(item, f"{field}.{as_written(key)}", place) for key, item in value.items()}
        return tuple(prepared(item, field, place) for item in value)

    fields = dict(card.fields)
    for name, written in card.untranslated.items():
        is_text = isinstance(written, str | bool) and isinstance(fields[name], str)
        fields[name] = paired(str(as_text(written)) if is_text else written, fields[name])
    return {name: prepared(value, name, card.places.get(name)) for name, value in fields.items()}
