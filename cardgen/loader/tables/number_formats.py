"""A number as Excel shows it in a cell of a given format: `007`, `25%`, `$1,200.50`, `12:30`."""

from __future__ import annotations

import math
import operator
import re
from datetime import datetime, timedelta
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction

#: Formats that a workbook names by number. 14 and 22 follow the viewer's country, so they get ISO dates.
#: So does the currency of 5 to 8, 42 and 44, which get dollars.
BUILT_IN = {
    **{1: "0", 2: "0.00", 3: "#,##0", 4: "#,##0.00", 9: "0%", 10: "0.00%", 12: "# ?/?", 13: "# ??/??"},
    **{14: "yyyy-mm-dd", 15: "d-mmm-yy", 16: "d-mmm", 17: "mmm-yy", 18: "h:mm AM/PM", 19: "h:mm:ss AM/PM"},
    **{20: "h:mm", 21: "h:mm:ss", 22: "yyyy-mm-dd h:mm", 45: "mm:ss", 46: "[h]:mm:ss", 47: "mm:ss.0"},
    **{11: "0.00E+00", 48: "##0.0E+0"},
    **dict.fromkeys((5, 6), "$#,##0;($#,##0)"),
    **dict.fromkeys((7, 8), "$#,##0.00;($#,##0.00)"),
    **{41: "#,##0;(#,##0);-", 42: "$#,##0;$(#,##0);$-"},
    **{43: "#,##0.00;(#,##0.00);-", 44: "$#,##0.00;$(#,##0.00);$-"},
    **dict.fromkeys(range(32, 36), "h:mm:ss"),
    **dict.fromkeys((37, 38), "#,##0;(#,##0)"),
    **dict.fromkeys((39, 40), "#,##0.00;(#,##0.00)"),
    **dict.fromkeys((*range(27, 32), 36, *range(50, 59)), "yyyy-mm-dd"),
}
#: Thai Excel has its own numbers for some of them.
_THAI = {59: 1, 60: 2, 61: 3, 62: 4, 67: 9, 68: 10, 69: 12, 70: 13, 71: 14, 72: 14, 73: 15, 74: 16, 75: 17}
_THAI |= {76: 20, 77: 21, 78: 22, 79: 45, 80: 46, 81: 47}
BUILT_IN |= {thai: BUILT_IN[usual] for thai, usual in _THAI.items()}
_TOKEN = re.compile(
    r'"[^"]*"|[\\_*].|\[[^\]]*\]|general|am/pm|a/p|y+|m+|d+|h+|s+|(?:[#0?]+ )?[#0?]+/[\d#?]+'
    r"|\.?[#0?][#0?,]*(?:\.[#0?]*)?,*(?:e[+-][0#]+)?|.",
    re.IGNORECASE | re.ASCII,
)
_MONTHS = (
    *("January", "February", "March", "April", "May", "June", "July", "August", "September", "October"),
    *("November", "December"),
)
_DAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_CLOCK = re.compile(r"\[?(?:y+|m+|d+|h+|s+)\]?", re.IGNORECASE | re.ASCII)
_DIGITS = re.compile(r"\.?[#0?]")
_CONDITION = re.compile(r"\[(<>|<=|>=|<|>|=) ?(-?\d+(?:\.\d+)?)\]", re.ASCII)
_TESTS = {"<>": operator.ne, "<=": operator.le, ">=": operator.ge, "<": operator.lt, ">": operator.gt}
_EXACT = Context(prec=700, rounding=ROUND_HALF_UP)


def shown(number: float, code: str, first_day: int = 0) -> str:
    """`first_day` is the workbook's day 0, in days from 30 December 1899."""
    sections = [tokens for index, tokens in enumerate(_sections(code)[:3]) if not index or "@" not in tokens]
    if not sections or "@" in sections[0] or not math.isfinite(number):
        return _general(number)
    tokens, signed = _section_for(number, sections)
    if any(_CLOCK.fullmatch(token) for token in tokens):
        return _moment(number, first_day, tokens) if 0 <= number < 2_900_000 else _general(number)
    size = abs(number) * (100 if "%" in tokens else 1)
    groups = [token for token in tokens if _DIGITS.match(token) and token.strip("?")]
    if len(groups) > 1 and ("".join(groups).strip("0#") or not math.isfinite(size)):
        return _general(number)
    pieces = _spread(size, tokens) if len(groups) > 1 else [_piece(size, token) for token in tokens]
    text = "".join(pieces).strip()
    return f"-{text}" if number < 0 and signed and re.search("[1-9]", text) else text


def shown_text(text: str, code: str) -> str:
    """Text in a format such as `"Level "@`."""
    tokens = next((tokens for tokens in _sections(code) if "@" in tokens), [])
    if tokens.count("@") != 1 or not text:
        return text
    return "".join(text if token == "@" else _literal(token) for token in tokens)


def _section_for(number: float, sections: list[list[str]]) -> tuple[list[str], bool]:
    """The tokens for this number, and whether they leave its minus sign to be added."""
    usual = {1: [], 2: [(">=", 0.0)], 3: [(">", 0.0), ("<", 0.0)]}[len(sections)]
    for index, tokens in enumerate(sections):
        own = [(found[1], float(found[2])) for found in map(_CONDITION.fullmatch, tokens) if found]
        tests = own or usual[index : index + 1]
        if not tests:
            return tokens, not index or any(map(_CONDITION.fullmatch, sections[0]))
        sign, bound = tests[0]
        if _TESTS.get(sign, operator.eq)(number, bound):
            return tokens, not (sign in ("<", "<=", "=") and bound <= 0)
    return ["general"], True


def _spread(size: float, tokens: list[str]) -> list[str]:
    """A whole number's digits over several groups, as in `000-0000`. The first takes what is left."""
    groups = [at for at, token in enumerate(tokens) if token[0] in "0#"]
    pieces, digits = [_literal(token) for token in tokens], _piece(size, "#")
    for at in reversed(groups):
        cut = 0 if at == groups[0] else -len(tokens[at])
        digits, pieces[at] = digits[:cut], digits[cut:].zfill(tokens[at].count("0"))
    return pieces


def _sections(code: str) -> list[list[str]]:
    """The tokens for positive numbers, negative ones, zero and text. Empty where the plain number is best."""
    if code.lower() in ("", "general") or len(code) > 255:
        return []
    if code.upper().startswith(("[$-F800]", "[$-X-SYSDATE]")):  # The viewer's own long date.
        code = "dddd, mmmm d, yyyy"
    sections: list[list[str]] = [[]]
    for token in _TOKEN.findall(code):
        if token == ";":
            sections.append([])
        else:
            sections[-1].append(token)
    return sections


def _general(number: float) -> str:
    """Without the noise in a float's last digits, and without an exponent for any likely value."""
    text = f"{number or 0:.15g}"
    return f"{Decimal(text):f}" if 1e-12 < abs(number) < 1e21 else text


def _piece(size: float, token: str) -> str:
    if token.lower() == "general":
        return _general(size)
    if not _DIGITS.match(token) or not math.isfinite(size):
        return _literal(token)
    if "/" in token:
        return _fraction(size, token)
    number = Decimal(f"{size:.15g}")
    if "e" in token.lower():
        return _scientific(number, *re.split("([eE])", token))
    thousands = len(token) - len(token.rstrip(","))
    return _fixed(number.scaleb(-3 * thousands), token)


def _scientific(number: Decimal, pattern: str, letter: str, exponent: str) -> str:
    """The exponent is a multiple of the number of digits before the point: `##0.0E+0` gives `12.3E+3`."""
    digits = len(pattern.partition(".")[0].replace(",", ""))
    step, power = digits or 1, 0
    if number:
        power = number.adjusted() // step * step if digits else number.adjusted() + 1
    if _rounded(number.scaleb(-power), pattern) >= 10**digits:
        power += step
    sign = "-" if power < 0 else exponent[0].strip("-")
    mantissa = _fixed(number.scaleb(-power), pattern)
    return f"{mantissa or 0}{letter}{sign}{str(abs(power)).zfill(exponent.count('0'))}"


def _rounded(number: Decimal, pattern: str) -> Decimal:
    places = pattern.rstrip(",").partition(".")[2]
    return _EXACT.quantize(number, Decimal(1).scaleb(-len(places)))


def _fixed(number: Decimal, pattern: str) -> str:
    whole, _, places = pattern.rstrip(",").partition(".")
    rounded = _rounded(number, pattern)
    before, _, after = (f"{rounded:,f}" if "," in whole else f"{rounded:f}").partition(".")
    after = after.rstrip("0").ljust(places.count("0"), "0")
    return before.lstrip("0").zfill(whole.count("0")) + (f".{after}" if after else "")


def _fraction(size: float, token: str) -> str:
    pattern = token.rpartition("/")[2]
    if pattern.isdigit() and int(pattern):
        above, below = round(Fraction(size) * int(pattern)), int(pattern)
    else:
        above, below = Fraction(size).limit_denominator(10 ** len(pattern) - 1).as_integer_ratio()
    if " " not in token:
        return f"{above}/{below}"
    whole, above = divmod(above, below)
    return f"{whole or ''} {above}/{below}".strip() if above else str(whole)


def _literal(token: str) -> str:
    if token.startswith("[$"):
        return token[2:-1].partition("-")[0]
    if token[0] in "[_*":  # A colour, a condition or padding.
        return ""
    return token[1:-1] if token[0] == '"' else token.removeprefix("\\")


def _half_of_day(token: str, hour: int) -> str:
    """`AM/PM` always gives capitals, and `A/P` keeps its case. Empty for any other token."""
    names = {"am/pm": "AM/PM", "a/p": token}.get(token.lower())
    return names.split("/")[hour >= 12] if names else ""


def _moment(days: float, first_day: int, tokens: list[str]) -> str:
    decimals = next((token for token in tokens if token in (".0", ".00", ".000")), ".")
    places = len(decimals) - 1
    seconds, part = divmod(round(days * 86400 * 10**places), 10**places)
    # Excel believes in 29 February 1900.
    when = datetime(1899, 12, 30) + timedelta(days=first_day or days < 60, seconds=seconds)
    clock = [(at, token.lower()) for at, token in enumerate(tokens) if _CLOCK.fullmatch(token)]
    twelve = any(token.lower() in ("am/pm", "a/p") for token in tokens)
    pieces = [_half_of_day(token, when.hour) or _literal(token) for token in tokens]
    if places:
        pieces[tokens.index(decimals)] = f".{part:0{places}}"
    units = ["", *(token.strip("[")[0] for _, token in clock), ""]
    for index, (at, token) in enumerate(clock):
        unit, length = units[index + 1], len(token.strip("[]"))
        if token[0] == "[":
            pieces[at] = str(seconds // {"h": 3600, "m": 60}.get(unit, 1)).zfill(length)
        elif unit == "y":
            pieces[at] = str(when.year)[-2 if length < 3 else 0 :]
        elif unit in "md" and length > 2:
            name = _MONTHS[when.month - 1] if unit == "m" else _DAYS[when.weekday()]
            spelled = name[:3] if length == 3 else name
            pieces[at] = name[0] if token == "mmmmm" else spelled
        else:
            is_minute = units[index] == "h" or units[index + 2] == "s"
            hour = (when.hour % 12 or 12) if twelve else when.hour
            values = {
                "d": when.day,
                "h": hour,
                "m": when.minute if is_minute else when.month,
                "s": when.second,
            }
            pieces[at] = str(values[unit]).zfill(min(length, 2))
    return "".join(pieces).strip()
