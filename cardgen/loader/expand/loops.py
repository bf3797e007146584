"""`for_each`: the values that its names take, turn by turn."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations, permutations

from cardgen import limits
from cardgen.diagnostics import DeckError, Place, brief, choices_hint, counted, refusal
from cardgen.loader.expand.substitution import Scope, weight
from cardgen.loader.report import LoadReport, key_place, mapping_of, wrong_type
from cardgen.model.values import NAME, Node, as_text, scalar

Turn = dict[str, Node]
Lists = Mapping[str, tuple[Node, ...]]

_PICK = re.compile(
    r"(?:any (?P<many>\d{1,4}) (?:of )?)?(?P<other>other )?(?P<list>.+?)(?P<ordered> in order)?"
)
_RANGE = re.compile(r"(-?\d{1,9})(?: to | ?\.\. ?)(-?\d{1,9})", re.ASCII)
_FORMS = "Write a list, a list's name, `1 to 6`, `any 2 NAME`, `any 2 NAME in order` or `other NAME`."


def turns_of(
    loop: Node | None, lists: Lists, report: LoadReport, outer: Sequence[Turn] = ({},)
) -> list[Turn]:
    """Every combination, within each turn of the `outer` loop. The first name changes slowest."""
    turns = list(outer)
    if loop is None:
        return turns
    clauses = mapping_of(loop, "`for_each`", "Write it as `for_each: {color: [red, blue]}`.")
    if not clauses:
        raise _bad(loop.place, "`for_each` names nothing", "Write it as `for_each: {color: [red, blue]}`.")
    taken: set[str] = set()
    for key, source in clauses.items():
        names = _names(key, key_place(source), taken)
        longer: list[Turn] = []
        for turn in turns:
            for values in _choices(names, Scope(turn, {}, report).fill(source), turn, lists, report):
                report.spend(len(turn) + sum(map(weight, values)), source.place)
                longer.append(turn | dict(zip(names, values, strict=True)))
                if len(longer) > limits.COMBINATIONS:
                    raise too_many(source.place)
        if not longer:
            message = f"there are too few values for `{brief(key)}`, so the loop gives nothing"
            raise _bad(source.place, message, "Add values to the list, or pick fewer.")
        turns = longer
    return turns


def range_of(node: Node, report: LoadReport) -> tuple[Node, ...] | None:
    """The numbers of `1 to 6` or `1..6`, or None if the node is no range."""
    found = _RANGE.fullmatch(node.value) if isinstance(node.value, str) else None
    if not found:
        return None
    first, last = int(found[1]), int(found[2])
    if abs(last - first) >= limits.COMBINATIONS:
        raise too_many(node.place)
    report.spend(abs(last - first), node.place)
    step = 1 if last >= first else -1
    digits = len(found[1]) if found[1].startswith("0") else 0
    return tuple(Node(scalar(str(n).zfill(digits)), node.place) for n in range(first, last + step, step))


def loop_names(loop: Node | None) -> set[str]:
    clauses = loop.value if loop and isinstance(loop.value, dict) else {}
    return {name for key in clauses for name in _split(key)}


def _split(key: str) -> list[str]:
    return re.split(r",? and |, ?", " ".join(key.split()))


def _names(key: str, place: Place, taken: set[str]) -> list[str]:
    names = _split(key)
    for name in names:
        if not re.fullmatch(NAME, name):
            hint = "Use letters, digits and `_`, and join several names with `and`."
            raise _bad(place, f"`{brief(name)}` cannot name a loop value", hint)
        if name in taken:
            raise _bad(place, f"the loop names `{brief(name)}` twice", "Give each value its own name.")
        taken.add(name)
    return names


def _choices(
    names: list[str], source: Node, turn: Turn, lists: Lists, report: LoadReport
) -> Iterable[Sequence[Node]]:
    if isinstance(source.value, tuple):
        return _unpacked(names, source.value)
    if not isinstance(source.value, str):
        raise wrong_type(source, f"the values of `{brief(names[0])}`", "a list", _FORMS)
    if source.value in lists:
        return _unpacked(names, lists[source.value])
    pick = _PICK.fullmatch(" ".join(source.value.split()))
    pool = pick and lists.get(pick["list"], range_of(Node(pick["list"], source.place), report))
    if not pick or pool is None:
        name = pick["list"] if pick else source.value
        hint = _FORMS if " " in name or not lists else choices_hint(name, report.search(lists, source.place))
        raise refusal("unknown-list", source.place, f"`lists:` has no list `{brief(name)}`", hint)
    if pick["other"]:
        report.spend(sum(map(weight, (*pool, *turn.values()))), source.place)
        picked = {as_text(node.plain()) for node in turn.values()}
        pool = tuple(node for node in pool if as_text(node.plain()) not in picked)
    if not pick["many"]:
        return _unpacked(names, pool)
    many = int(pick["many"])
    arrangements = permutations if pick["ordered"] else combinations
    if len(names) == 1 and many > 1:
        return ((Node(values, source.place),) for values in arrangements(pool, many))
    if many != len(names):
        message = f"`any {many}` does not match the {counted(len(names), 'name')} before it"
        raise _bad(source.place, message, "Give a name to each value, as in `a and b: any 2 colors`.")
    return arrangements(pool, many)


def _unpacked(names: list[str], pool: tuple[Node, ...]) -> Iterable[Sequence[Node]]:
    for node in pool:
        if len(names) == 1:
            yield (node,)
        elif isinstance(node.value, tuple) and len(node.value) == len(names):
            yield node.value
        else:
            message = f"`{brief(' and '.join(names))}` needs {len(names)} values at a time"
            raise _bad(node.place, message, f"Write `any {len(names)} NAME`, or a list of lists.")


def _bad(place: Place, message: str, hint: str) -> DeckError:
    return refusal("bad-loop", place, message, hint)


def too_many(place: Place) -> DeckError:
    message = f"`for_each` gives more than the limit of {limits.COMBINATIONS:,} combinations"
    return refusal("limit", place, message, "Use shorter lists, or fewer names.")
