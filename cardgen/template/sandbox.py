"""Jinja2 with no way out: no Python objects, and a bound on a template's time and size."""

from __future__ import annotations

import re
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sized
from functools import wraps
from itertools import islice
from typing import Any

from jinja2 import nodes, pass_context
from jinja2.runtime import Context
from jinja2.sandbox import ImmutableSandboxedEnvironment
from jinja2.utils import missing
from jinja2.visitor import NodeTransformer

from cardgen import limits
from cardgen.diagnostics import refusal
from cardgen.template.names import filtered
from cardgen.template.unsure_numbers import ask_about
from cardgen.template.variables import CardView, DeckView

#: The longest text or list that one step of a template may make.
_LONGEST = limits.TEMPLATE_OUTPUT // 8
#: A step that makes no more than this takes no time worth reading the clock for.
_SHORT = 1000
_LARGEST_BITS = 256
#: These can make something far larger than what they are given, by a width or by repeating an argument.
_PADDING = {"center", "ljust", "rjust", "zfill", "expandtabs", "indent", "batch", "slice", "round", "tojson"}
_MULTIPLYING = {"replace", "join", "wordwrap", "indent", "translate"}
_FORMATTING = {"format", "format_map"}
#: These filters only pass a value on, or make a colour or a small number.
_NOT_GROWING = {"default", "d", "_or_empty", "_as_text", "hex", "mix", "ink", "contrast", "length"}
#: `random` would break "same input, same bytes". The others have no use on a card.
_REMOVED = ("random", "pprint", "urlize", "lipsum")
_OF_EVERY_DICT = frozenset(dir(dict))


class _RecordingContext(Context):
    """Notes each variable that a template looks up."""

    environment: Sandbox

    def resolve_or_missing(self, key: str) -> Any:
        self.environment.read.add(key)
        return self.vars[key] if key in self.vars else self.parent.get(key, missing)


class Sandbox(ImmutableSandboxedEnvironment):
    context_class = _RecordingContext
    intercepted_binops = frozenset(("*", "**", "+", "%"))

    def __init__(self, **options: Any) -> None:
        # Without the optimizer nothing is evaluated before the clock runs.
        super().__init__(autoescape=True, optimized=False, **options)
        self._earliest_end = self._work_limit = 0.0
        self._made = 0
        self._safe: dict[tuple[type, str], bool] = {}
        #: The variables that the last run looked up.
        self.read: set[str] = set()
        #: The templates that it included, imported or extended.
        self.included: set[str] = set()
        #: What each template has drawn on, in all runs.
        self.parts: dict[str, set[str]] = {}
        for name in _REMOVED:
            self.filters.pop(name, None)
            self.globals.pop(name, None)
        for name in (_PADDING | _MULTIPLYING | _FORMATTING | {"sum"}) & self.filters.keys():
            self.filters[name] = self._guarded(name, self.filters[name])
        self.filters.update(_timed=self._timed, _bounded=self._bounded)

    def run(self, render: Callable[[], Iterable[str]]) -> str:
        """Join a template's output, and raise DeckError as soon as it passes a limit."""
        self._earliest_end, self._made = time.monotonic() + limits.TEMPLATE_SECONDS, 0
        self._work_limit = time.thread_time() + limits.TEMPLATE_SECONDS
        self.read.clear()
        self.included.clear()
        output, parts, size = iter(render()), [], 0
        while some := list(islice(output, 16)):
            parts.append("".join(some))
            size += len(parts[-1])
            if size > limits.TEMPLATE_OUTPUT:
                raise _too_large()
        return "".join(parts)

    def forget_imports(self) -> None:
        """Jinja2 runs a file that is imported without context only once, and it may have read `deck`."""
        for template in self.cache.values() if self.cache else ():
            template._module = None

    def join_path(self, template: str, parent: str) -> str:
        self.included.add(template)
        self.parts.setdefault(parent, set()).add(template)
        return template

    def with_checks(self, tree: nodes.Template) -> nodes.Template:
        """The template with a check in every loop and on everything that it joins or stores."""
        _CheckInserter().visit(tree)
        return tree.set_environment(self)  # type: ignore[return-value]

    def call_binop(self, context: Context, operator: str, left: Any, right: Any) -> Any:
        if type(left) is float and isinstance(right, (int, float)):
            return self.binop_table[operator](left, right)
        if operator == "**" and abs(right) > _LARGEST_BITS:
            raise _too_large()
        if operator == "*":
            for items, times in ((left, right), (right, left)):
                if isinstance(items, Sized) and isinstance(times, int) and _size(items) * times > _LONGEST:
                    raise _too_large()
        if operator == "%" and isinstance(left, str):
            _check_call("format", (left, right))
        return self._bounded(context, self.binop_table[operator](left, right))

    def call(self, context: Context, function: Any, /, *args: Any, **kwargs: Any) -> Any:
        self._check_time()
        name = getattr(function, "__name__", "")
        if name in _PADDING or name in _MULTIPLYING:
            args = _listed(args)
            _check_call(name, (getattr(function, "__self__", ""), *args, *kwargs.values()))
        return self._bounded(context, super().call(context, function, *args, **kwargs))

    def wrap_str_format(self, value: Any) -> Callable[..., str] | None:
        formatter = super().wrap_str_format(value)
        if formatter is None:
            return None

        def checked(*args: Any, **kwargs: Any) -> str:
            _check_call("format", (value.__self__, *args, *kwargs.values()))
            return formatter(*args, **kwargs)

        return checked

    def getattr(self, obj: Any, attribute: str) -> Any:
        if type(obj) in (CardView, DeckView) and attribute in obj.__dict__ and attribute[0] != "_":
            return obj.__dict__[attribute]  # Plain data of our own, which needs none of the slow checks.
        if type(obj) is dict and attribute in obj and attribute not in _OF_EVERY_DICT:
            return obj[attribute]
        return super().getattr(obj, attribute)

    def is_safe_attribute(self, obj: Any, attr: str, value: Any) -> bool:
        """Jinja2 goes by the object's type alone, and is slow to."""
        if (key := (type(obj), attr)) not in self._safe:
            is_barred = attr in ("typed", "to_bytes")
            self._safe[key] = not is_barred and super().is_safe_attribute(obj, attr, value)
        return self._safe[key]

    def _guarded(self, name: str, function: Callable[..., Any]) -> Callable[..., Any]:
        skipped = 1 if hasattr(function, "jinja_pass_arg") else 0

        @wraps(function)
        def guarded(*args: Any, **kwargs: Any) -> Any:
            args = _listed(args)
            _check_call(name, (*args[skipped:], *kwargs.values()))
            return function(*args, **kwargs)

        return guarded

    # Asking for the context keeps Jinja2 from running these two filters while it compiles.
    @pass_context
    def _timed(self, _: Context, items: Iterable[Any]) -> Iterator[Any]:
        for item in items:
            self._check_time()
            yield item

    @pass_context
    def _bounded(self, _: Context, value: Any) -> Any:
        if isinstance(value, (str, list, tuple, dict)):
            size = len(value) if isinstance(value, str) else _size(value)
            self._made += size
            if size > _LONGEST or self._made > 4 * limits.TEMPLATE_OUTPUT:
                raise _too_large()
            if size > _SHORT:
                self._check_time()
        elif isinstance(value, int) and value.bit_length() > _LARGEST_BITS:
            raise _too_large()
        return value

    def _check_time(self) -> None:
        """Only work counts, not a pause. The wall clock is asked first because it is quicker to read."""
        if time.monotonic() > self._earliest_end and time.thread_time() > self._work_limit:
            message = f"the template ran past the limit of {limits.TEMPLATE_SECONDS} seconds for one card"
            raise refusal("limit", None, message, "Look for a loop or a macro that does not end.")


class _CheckInserter(NodeTransformer):
    """Passes the items of each loop through `_timed`, and each value that may grow through `_bounded`."""

    #: How many macros or `set` blocks, and how many loops, are around the node that is being visited.
    _buffers = _loops = 0

    def visit_For(self, node: nodes.For) -> nodes.Node:
        self._loops += 1
        self.generic_visit(node)
        self._loops -= 1
        node.iter = filtered(node.iter, "_timed")
        return node

    def visit_Output(self, node: nodes.Output) -> nodes.Node:
        """Inside a macro or a `set` block, output piles up where `Sandbox.run` cannot count it.

        Fixed text outside a loop is not counted, since there is no more of it than the file holds.
        """
        self.generic_visit(node)
        for at, child in enumerate(node.nodes):
            if self._buffers and (self._loops or not isinstance(child, nodes.TemplateData)):
                node.nodes[at] = filtered(child, "_bounded")
        return node

    def _buffering(self, node: nodes.Node) -> nodes.Node:
        self._buffers += 1
        self.generic_visit(node)
        self._buffers -= 1
        return node

    visit_Macro = visit_AssignBlock = visit_CallBlock = visit_FilterBlock = _buffering

    def _growing(self, node: nodes.Expr) -> nodes.Node:
        self.generic_visit(node)
        constant = all(isinstance(child, nodes.Const) for child in node.iter_child_nodes())
        # The target of a `set`, and the filter of a block, have no value that could be checked.
        has_no_value = getattr(node, "ctx", "load") != "load" or getattr(node, "node", node) is None
        if has_no_value or (constant and not isinstance(node, nodes.Filter)):
            return node
        return filtered(node, "_bounded")

    visit_Concat = visit_List = visit_Tuple = visit_Dict = _growing

    def visit_Filter(self, node: nodes.Filter) -> nodes.Node:
        return self.generic_visit(node) if node.name in _NOT_GROWING else self._growing(node)


def _listed(args: tuple[Any, ...]) -> tuple[Any, ...]:
    return tuple(list(arg) if isinstance(arg, Iterator) else arg for arg in args)


def _size(value: Any) -> int:
    """About how long it would print. The count stops once it is over the limit."""
    if isinstance(value, str):
        return len(value)
    if isinstance(value, (int, float)) or not isinstance(value, (list, tuple, dict, range, Mapping)):
        return 1
    total = 1
    for item in value if isinstance(value, (list, tuple, range)) else value.items():
        total += 8 + _size(item)
        if total > _LONGEST:
            break
    return total


def _check_call(name: str, args: tuple[Any, ...]) -> None:
    """Refuse a call of a method or a filter whose result would be too large. `args` start with its text."""
    widths = [abs(arg) for arg in args[1:] if isinstance(arg, int)]
    if name in _FORMATTING:
        pattern = str(args[0])
        if re.search(r"%[^a-z%]*[a-qt-z]", pattern.replace("%%", ""), re.IGNORECASE):
            ask_about(args[1:])
        widths = [int(digits[:12]) for digits in re.findall(r"[%:][^%{}a-z\d]{0,4}\d*?\.?(\d+)", pattern)]
        if re.search(r"%[^a-z%]{0,9}\*|:[^{}]*\{", pattern) or len(pattern) * _size(args[1:]) > 64 * _LONGEST:
            raise _too_large()
    sizes = sorted(_size(arg) for arg in args)
    if name in _MULTIPLYING and len(sizes) > 1 and sizes[-1] * sizes[-2] > 16 * _LONGEST:
        raise _too_large()
    if name != "sum" and max(widths, default=0) > (1000 if name != "replace" else _LONGEST):
        raise _too_large()


def _too_large() -> Exception:
    message = "the template makes more text or a larger number than the limit allows"
    return refusal("limit", None, message, "Look for a loop, a `*` or a `**` that runs away.")
