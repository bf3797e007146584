"""How colours look to colour-blind eyes, and warnings where those that players must tell apart look alike."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations, product
from math import comb
from typing import TYPE_CHECKING

from cardgen import limits
from cardgen.diagnostics import Diagnostic, error, listing, merged, warning
from cardgen.model.colors import WHITE, css_of, linear_light, parse_color
from cardgen.model.deck import Deck, Ref

if TYPE_CHECKING:
    from coloraide import Color

Triple = tuple[float, float, float]
Matrix3 = tuple[Triple, Triple, Triple]
# The least CIEDE2000 distance for each kind of sight. There is no standard; Okabe and Ito's palette passes.
APART = {"typical": 10, "protan": 10, "deutan": 10, "tritan": 7}

_MOST_TOLD = 20


@dataclass(frozen=True, slots=True)
class Vision:
    """`matrix` takes linear RGB to what is seen.

    Tritan sight has no single matrix: `beyond` is for the colours on the positive side of `plane`.
    """

    label: str
    matrix: Matrix3
    plane: Triple | None = None
    beyond: Matrix3 | None = None

    def sees(self, linear: Triple) -> Triple:
        across = self.plane is not None and _dot(self.plane, linear) > 0
        red, green, blue = _times(self.beyond if across and self.beyond else self.matrix, linear)
        return min(max(red, 0), 1), min(max(green, 0), 1), min(max(blue, 0), 1)

    def svg_filter(self) -> str:
        """What goes inside a `<filter>` to show a picture this way. Filters work in linear RGB by default."""
        if not (self.plane and self.beyond):
            return _color_matrix(self.matrix, "seen")
        # A steep alpha ramp across the plane picks one matrix or the other.
        ramp = " ".join(f"{weight * 100_000:g}" for weight in self.plane)
        return (
            f'<feColorMatrix in="SourceGraphic" values="{"0 " * 15}{ramp} 0 0" result="across"/>'
            f"{_color_matrix(self.matrix, 'near')}{_color_matrix(self.beyond, 'far')}"
            '<feComposite in="far" in2="across" operator="in"/>'
            '<feComposite in2="near" operator="atop"/>'
        )


def _color_matrix(matrix: Matrix3, result: str) -> str:
    rows = " ".join(f"{red:g} {green:g} {blue:g} 0 0" for red, green, blue in matrix)
    return f'<feColorMatrix in="SourceGraphic" values="{rows} 0 0 0 1 0" result="{result}"/>'


_LUMINANCE = (0.212639, 0.715169, 0.072192)

TYPICAL = Vision("Typical", ((1, 0, 0), (0, 1, 0), (0, 0, 1)))

# Protan and deutan: Viénot, Brettel and Mollon (1999). Tritan: Brettel, Viénot and Mollon (1997).
VISIONS = {
    "protan": Vision(
        "Protan (red-blind)", ((0.112383, 0.887617, 0), (0.112383, 0.887617, 0), (0.004006, -0.004006, 1))
    ),
    "deutan": Vision(
        "Deutan (green-blind)", ((0.29275, 0.70725, 0), (0.29275, 0.70725, 0), (-0.022337, 0.022337, 1))
    ),
    "tritan": Vision(
        "Tritan (blue-blind)",
        ((0.936784, 0.189788, -0.126572), (0.061534, 0.815262, 0.123204), (-0.375608, 1.127654, 0.247954)),
        (0.039015, -0.027881, -0.011134),
        ((1.012773, 0.135484, -0.148257), (-0.012433, 0.868121, 0.144312), (0.075895, 0.805, 0.119106)),
    ),
    "grey": Vision("Grey print", (_LUMINANCE, _LUMINANCE, _LUMINANCE)),
}


def _dot(one: Triple, other: Triple) -> float:
    return one[0] * other[0] + one[1] * other[1] + one[2] * other[2]


def _times(matrix: Matrix3, color: Triple) -> Triple:
    return _dot(matrix[0], color), _dot(matrix[1], color), _dot(matrix[2], color)


def lab(color: str, vision: Vision = TYPICAL) -> Color:
    """CIELAB (D65) of `#rrggbb`, as these eyes see it."""
    from coloraide import Color

    red, green, blue = (linear_light(channel / 255) for channel in bytes.fromhex(color[1:]))
    return Color("srgb-linear", vision.sees((red, green, blue))).convert("lab-d65")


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
