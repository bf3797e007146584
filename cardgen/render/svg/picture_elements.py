"""Where the picture of an `<image>` lands in its box: by `fit`, or by `focus` and `zoom`."""

from __future__ import annotations

import math

from cardgen.model.drawing import Picture
from cardgen.model.geometry import Box
from cardgen.model.values import QR
from cardgen.render import svg
from cardgen.render.svg import BadValue
from cardgen.render.svg.style import Context

_FITS = {
    "cover": "xMidYMid slice",
    "contain": "xMidYMid meet",
    "stretch": "none",
    "auto": "xMidYMid slice",
    "circle": "xMidYMid meet",
}
#: Under `fit="auto"`, an icon takes this share of its box.
_ICON_SHARE = 0.68
_MOST_ZOOM = 20


def own_box(picture: Picture, context: Context) -> Box:
    """A side that is not given follows from the picture's proportions."""
    box = context.box(-1, -1)
    aspect = picture.width / picture.height
    width = box.width
    if width < 0:
        width = box.height * aspect if box.height >= 0 else picture.width
    return Box(box.x, box.y, width, box.height if box.height >= 0 else width / aspect)


def is_aimed(context: Context) -> bool:
    return bool(context.own.get("focus") or context.own.get("zoom"))


def alignment(context: Context) -> str:
    """As a `preserveAspectRatio`."""
    own = context.own
    fit = own.get("fit") or own.get("preserveAspectRatio") or ("cover" if is_aimed(context) else "contain")
    return _FITS.get(fit, fit)


def landing(picture: Picture, box: Box, context: Context) -> Box:
    """Where the whole picture lies. Its focus comes as near to the box's centre as leaves no gap."""
    try:
        whole = svg.fitted(picture.width, picture.height, box, alignment(context))
    except ValueError:
        raise BadValue.among("fit", alignment(context), _FITS) from None
    if not is_aimed(context):
        return whole
    (across, down), zoom = _focus(context.own.get("focus", "")), _zoom(context.own.get("zoom") or "1")
    width, height = whole.width * zoom, whole.height * zoom
    return Box(
        box.x + _offset(box.width, width, across), box.y + _offset(box.height, height, down), width, height
    )


def whole_landing(name: str, picture: Picture, box: Box, context: Context) -> Box | None:
    """Where a picture lies that is not to be cropped, whatever else the template says. None for any other."""
    fit, side = context.own.get("fit"), min(box[2:])
    if fit == "circle":
        room = side * max(picture.width, picture.height) / math.hypot(picture.width, picture.height)
    elif name.startswith(QR):
        room = side
    elif fit == "auto" and name.startswith("{"):
        room = side * _ICON_SHARE
    else:
        return None
    square = Box(box.x + (box.width - room) / 2, box.y + (box.height - room) / 2, room, room)
    return svg.fitted(picture.width, picture.height, square, "xMidYMid")


def _offset(room: float, size: float, focus: float) -> float:
    return (room - size) / 2 if size <= room else min(0, max(room - size, room / 2 - focus * size))


def _focus(typed: str) -> tuple[float, float]:
    shares = svg.position(typed.lower().replace(" %", "%").replace(", ", " ").replace("%,", "% "))
    try:
        across, down = (svg.length(it, 1) for it in shares)
    except ValueError:
        across = down = -1
    if not (0 <= across <= 1 and 0 <= down <= 1):
        raise BadValue("focus", typed, "Say how far across and how far down, such as `70% 20%`, or `top`.")
    return across, down


def _zoom(typed: str) -> float:
    try:
        zoom = svg.length(typed.replace(",", "."), 1)
    except ValueError:
        zoom = 0
    if not 1 / _MOST_ZOOM <= zoom <= _MOST_ZOOM:
        raise BadValue("zoom", typed, f"Give a number up to {_MOST_ZOOM}, such as `1.5`.")
    return zoom
