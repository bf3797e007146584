"""Which older encoding a file is in. Spreadsheets still save CSV in them."""

from __future__ import annotations

import io
import re
from collections import Counter
from itertools import islice

#: A deck has few accented letters, too few for a statistical detector. But they come from one language.
_ALPHABETS = {
    "cp1252": (
        "àâæçéèêëîïôœùûüÿñ",
        "äöüßéè",
        "áéíóúñüçàèòï",
        "áàâãçéêíóôõú",
        "àèéìòù",
        "åäöæøéü",
        "áðéíóúýþæö",
    ),
    "cp1250": ("ąćęłńóśźż", "áčďéěíňóřšťúůýžäľĺôŕ", "áéíóöőúüű", "ăâîşţ", "čćđšž"),
    "cp1254": ("çğıi̇öşüâî",),
    "cp1257": ("ąčęėįšųūž", "āčēģīķļņšūž"),
}
_ALPHABETS["mac-roman"] = _ALPHABETS["cp850"] = _ALPHABETS["cp1252"]
_SIGNS = "€£¥¢©®™°±×÷½¼¾²§«»“”„‘•¿¡ºª"
_INSIDE_WORDS = "’–—…·´\xa0"
_OTHERS = [
    "cp1251",
    "cp1253",
    "cp1255",
    "cp1256",
    "cp874",
    "cp932",
    "gb18030",
    "cp949",
    "cp950",
    "koi8_r",
    "cp866",
]
_SAMPLE = 100_000


def mixes_in_utf8(data: bytes) -> bool:
    """Whether most of the file is UTF-8, so that reading it as anything else would garble it."""
    text = data[:_SAMPLE].decode("utf-8", "replace")
    broken = text.count("\ufffd")
    return len(re.findall(r"[^\x00-\x7f\ufffd]", text)) >= max(broken, 1)


def likeliest_code_page(data: bytes) -> str | None:
    lines = (line for line in io.BytesIO(data) if not line.isascii())
    sample = b"".join(islice(lines, _SAMPLE))[:_SAMPLE]
    in_runs = sum(map(len, re.findall(rb"[\x80-\xff]{3,}", sample)))
    if in_runs * 2 < len(re.findall(rb"[\x80-\xff]", sample)):
        fits = {
            name: _fit(sample.decode(name, "replace"), alphabets) for name, alphabets in _ALPHABETS.items()
        }
        best = max(fits, key=lambda name: fits[name] + 0.1 * (name == "cp1252"))
        if fits[best] >= 0.6:
            return best
    from charset_normalizer import from_bytes

    found = from_bytes(sample, cp_isolation=[*_OTHERS, "cp1252"], preemptive_behaviour=False).best()
    return found.encoding if found else None


def _fit(text: str, alphabets: tuple[str, ...]) -> float:
    """The share of the characters beyond ASCII that make sense where they stand."""
    letters: Counter[str] = Counter()
    signs = total = 0
    for found in re.finditer(r"[^\x00-\x7f]", text):
        char, at = found[0], found.start()
        before, after = text[at - 1 : at], text[at + 1 : at + 2]
        total += 1
        if char in _INSIDE_WORDS or (char in _SIGNS and not (before.isalpha() and after.isalpha())):
            signs += 1
        elif not (char.isupper() and before.islower()):
            letters[char.lower()] += 1
    return (
        signs + max(sum(n for c, n in letters.items() if c in alphabet) for alphabet in alphabets)
    ) / total
