"""The sandbox of a translated deck, where what is made of a text keeps both its languages."""

from __future__ import annotations

from typing import Any

from jinja2.runtime import Context

from cardgen.render.templates.sandbox import Sandbox
from cardgen.render.templates.translated_text import in_both, on_both, on_written

#: These filters make a text from texts, and are applied in both languages.
_FOR_BOTH = ("title", "capitalize", "trim", "replace", "string", "join", "format", "plain")
#: These take names, and not words.
_FOR_WRITTEN = ("hex", "mix", "ink", "contrast", "xmlattr", "int", "float")


class TranslatingSandbox(Sandbox):
    def adapt_filters(self) -> None:
        """Call it once all filters are there."""
        self.filters.update({name: on_both(self.filters[name]) for name in _FOR_BOTH})
        self.filters.update({name: on_written(self.filters[name]) for name in _FOR_WRITTEN})

    def call(self, context: Context, function: Any, /, *args: Any, **kwargs: Any) -> Any:
        call, text = super().call, getattr(function, "__self__", None)
        if not isinstance(text, str):
            return call(context, function, *args, **kwargs)
        name = function.__name__
        return in_both(
            lambda it, *a, **k: call(context, self.getattr(it, name), *a, **k), text, *args, **kwargs
        )

    def call_binop(self, context: Context, operator: str, left: Any, right: Any) -> Any:
        calculate = super().call_binop
        if not isinstance(left, str):
            return calculate(context, operator, left, right)
        return in_both(lambda *both: calculate(context, operator, *both), left, right)
