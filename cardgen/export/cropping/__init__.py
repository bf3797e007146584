"""Taking out of an export the parts of its pixel pictures that do not show."""

from cardgen.export.cropping.cropper import Cropper

__all__ = ["Cropper"]
