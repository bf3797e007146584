"""A number in doubt, such as `1.500`, in a template: it prints as typed, and asks if it is computed with."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import Any, NoReturn

from cardgen.diagnostics import Diagnostic, Place
from cardgen.model.findings import Finding
from cardgen.model.values import Real, Unsure, read_with
from cardgen.template.variables import CardError

_ARITHMETIC = ("add", "sub", "mul", "truediv", "floordiv", "mod", "pow")
_WITH_ANOTHER = (*_ARITHMETIC, *(f"r{name}" for name in _ARITHMETIC), "lt", "le", "gt", "ge")
_BY_ITSELF = ("neg", "pos", "abs", "int", "float", "round", "trunc", "floor", "ceil", "index")


class Asking:
    _question: Diagnostic

    def _ask(self, *_: object) -> NoReturn:
        raise CardError(Finding(self._question))

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Asking):
            return str(self) == str(other)
        if isinstance(other, int | float) and other in [read_with(str(self), sign) for sign in ".,"]:
            self._ask()
        return super().__eq__(other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return super().__hash__()

    def __format__(self, spec: str) -> str:
        return self._ask() if spec else str(self)


def _operator(name: str) -> Callable[..., Any]:
    def operator(self: Asking, other: object) -> Any:
        if isinstance(other, int | float | Asking):
            self._ask()
        usual = getattr(super(Asking, self), name, None)
        return usual(other) if usual else NotImplemented

    return operator


for _name in _WITH_ANOTHER:
    setattr(Asking, f"__{_name}__", _operator(f"__{_name}__"))
for _name in _BY_ITSELF:
    setattr(Asking, f"__{_name}__", Asking._ask)


class _AskingReal(Asking, Real):
    pass


class _AskingText(Asking, str):
    pass


def asking(value: Unsure, place: Place | None) -> Asking:
    text = str(value)
    made = _AskingText(text) if isinstance(value, str) else _AskingReal(value.read_with(".")).typed(text)
    made._question = replace(value.question, place=place)
    return made


def ask_about(values: Any) -> None:
    """For `%f`, which takes a float without calling any of its methods."""
    if isinstance(values, Asking):
        values._ask()
    for value in values if isinstance(values, tuple | list) else ():
        ask_about(value)
