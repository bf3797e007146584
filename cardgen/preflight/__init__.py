"""The preflight stage: what would come out wrong on paper, found from the faces as drawn."""

from cardgen.preflight.faces import FaceChecker
from cardgen.preflight.fields import unused_fields

__all__ = ["FaceChecker", "unused_fields"]
