"""The preflight stage: what would come out wrong on paper, found from the faces as drawn."""

from cardgen.preflight.faces import Inspector
from cardgen.preflight.fields import unused_fields
from cardgen.preflight.switches import without_ignored

__all__ = ["Inspector", "unused_fields", "without_ignored"]
