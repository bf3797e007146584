"""Warns where colours that players must tell apart look alike, and finds a nearby one that does not."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import combinations, product
from math import comb

from coloraide import Color

from cardgen import limits
from cardgen.checks.vision.simulate import TYPICAL, VISIONS, lab
from cardgen.diagnostics import Diagnostic, error, listing, merged, warning
from cardgen.model.colors import WHITE, css_of, parse_color
from cardgen.model.deck import Deck, Ref

# The least CIEDE2000 distance for each kind of sight. There is no standard; Okabe and Ito's palette passes.
APART = {"typical": 10, "protan": 10, "deutan": 10, "tritan": 7}

_MOST_TOLD = 20


def compare_colors(deck: Deck) -> tuple[Diagnostic, ...]:
    """A warning for each pair that looks alike. The suggested colours can all be used together."""
    problems: list[Diagnostic] = []
    colors: dict[str, str] = {}
    pairs: dict[frozenset[str], tuple[Ref, Ref]] = {}
    compared = 0
    for group in deck.tell_apart:
        refs = _read_group(deck, group, colors, problems)
        compared += comb(len(refs), 2)
        if compared > limits.COMBINATIONS:
            message = f"the groups make more than the limit of {limits.COMBINATIONS:,} pairs of colours"
            return (error("limit", refs[0].place, message, "Group only the colours that meet in play."),)
        for one, other in combinations(refs, 2):
            pairs.setdefault(frozenset((one.text, other.text)), (one, other))
    alike = [pair for pair in pairs.values() if any(_too_close(*(colors[ref.text] for ref in pair)))]
    replacements: dict[str, str] = {}
    for one, other in alike[:_MOST_TOLD]:
        if one.text not in replacements and other.text not in replacements:
            replacements |= _replacement((other.text, one.text), pairs, colors, replacements)
        problems.append(_warning(one, other, colors, replacements))
    if rest := alike[_MOST_TOLD:]:
        message = f"other pairs of colours look alike too: {len(rest):,} more"
        problems.append(warning("colors-alike", rest[0][1].place, message, "Use fewer colours, and symbols."))
    return merged(problems)


def _read_group(
    deck: Deck, group: tuple[Ref, ...], colors: dict[str, str], problems: list[Diagnostic]
) -> list[Ref]:
    """The group's colours that can be read, each once. Their values go into `colors`."""
    refs = list({ref.text: ref for ref in group}.values())
    if len(refs) > limits.COLORS_APART:
        message = f"{len(refs):,} colours to tell apart are more than the limit of {limits.COLORS_APART}"
        problems.append(error("limit", refs[0].place, message, "Group only the colours that meet in play."))
        return []
    if len(group) > len(refs) == 1:
        message = f"`{refs[0].text}` is compared only with itself"
        problems.append(error("bad-color", refs[0].place, message, "Name two or more different colours."))
    for ref in refs:
        if value := _as_hex(css_of(ref.text, deck.colors)):
            colors[ref.text] = value
        else:
            message = f"`{ref.text}` is not a colour that can be compared"
            problems.append(error("bad-color", ref.place, message, 'Write it like "#d55e00".'))
    return [ref for ref in refs if ref.text in colors]


def _as_hex(text: str) -> str | None:
    """Any CSS colour as `#rrggbb`, as it prints on white paper."""
    color = parse_color(text)
    return WHITE.mixed(color._replace(alpha=1), color.alpha).hex if color else None


@lru_cache(maxsize=32_768)
def _seen(color: str, sight: str) -> Color:
    return lab(color, VISIONS.get(sight, TYPICAL))


def _too_close(one: str, other: str) -> Iterator[tuple[str, float]]:
    for sight, least in APART.items():
        if (apart := _seen(one, sight).delta_e(_seen(other, sight), method="2000")) < least:
            yield sight, apart


def _replacement(
    names: tuple[str, str],
    pairs: Iterable[frozenset[str]],
    colors: dict[str, str],
    replacements: dict[str, str],
) -> dict[str, str]:
    """A new value for whichever of two colours needs the smaller change."""
    options = []
    for name in names:
        neighbours = sorted(neighbour for pair in pairs if name in pair for neighbour in pair - {name})
        avoid = [
            values[neighbour]
            for values in (colors, replacements)
            for neighbour in neighbours
            if neighbour in values
        ]
        for change, color in _nearby(colors[name]):
            if not any(any(_too_close(color, neighbour)) for neighbour in avoid):
                options.append((change, {name: color}))
                break
    return min(options, key=lambda option: option[0])[1] if options else {}


def _nearby(color: str) -> list[tuple[float, str]]:
    """Its own tints and shades, and a grid of all colours, nearest first."""
    channels = bytes.fromhex(color[1:])
    tones = (
        "#" + bytes(round(channel + (end - channel) * step / 50) for channel in channels).hex()
        for end in (0, 255)
        for step in range(1, 50)
    )
    origin = _seen(color, "typical")
    grid = ("#" + bytes(channels).hex() for channels in product(range(0, 256, 17), repeat=3))
    return sorted((origin.delta_e(_seen(it, "typical"), method="2000"), it) for it in (*tones, *grid))


def _warning(one: Ref, other: Ref, colors: dict[str, str], replacements: dict[str, str]) -> Diagnostic:
    close = dict(_too_close(colors[one.text], colors[other.text]))
    worst = "typical" if "typical" in close else min(close, key=lambda sight: close[sight] / APART[sight])
    eyes = "even to typical" if worst == "typical" else f"to {listing(close)}"
    message = (
        f"`{one.text}` and `{other.text}` look alike {eyes} eyes: "
        f"they are {int(close[worst] * 10) / 10} apart, and need {APART[worst]}"
    )
    changed = other if other.text in replacements else one
    hint = "No colour stands apart from all the rest. Use fewer colours, and symbols."
    if color := replacements.get(changed.text):
        hint = f'Change `{changed.text}` to "{color}", which stands apart from all the rest.'
    return warning("colors-alike", changed.place, message, hint)
