"""Templates, text layout, fonts and pictures: a Card to a Drawing, and a Drawing to a plain SVG."""

from cardgen.render.flatten import flattened
from cardgen.render.renderer import Renderer, shared_settings

__all__ = ["Renderer", "flattened", "shared_settings"]
