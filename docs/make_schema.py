"""Write the keys of `print:` into deck.schema.json, from the table of options."""

import json
import re
from pathlib import Path

from cardgen.options import OPTIONS, PRINT_KEYS

SCHEMA = Path(__file__).parent / "deck.schema.json"
_PRINT = re.compile(
    r'(?<=^    "print": \{\n      "type": "object",\n      "properties": \{\n).*?(?=\n      \})', re.M | re.S
)
#: What else an option takes, beside its choices.
_OTHERWISE = {"paper": {"$ref": "#/definitions/dimensions"}, "margin": {"$ref": "#/definitions/length"}}


def up_to_date(schema: str) -> str:
    lines = []
    for name in PRINT_KEYS:
        option = OPTIONS[name]
        shape = {"enum": list(option.choices)} if option.choices else {}
        if name in _OTHERWISE:
            shape = {"anyOf": [*filter(None, [shape, _OTHERWISE[name]])]}
        lines.append(f'        "{name}": {json.dumps({"description": option.help, **shape})}')
    return _PRINT.sub(lambda _: ",\n".join(lines), schema, count=1)


if __name__ == "__main__":
    SCHEMA.write_text(up_to_date(SCHEMA.read_text(encoding="utf-8")), encoding="utf-8", newline="\n")
