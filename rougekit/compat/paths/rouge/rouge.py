"""`import rouge` finds this module after `rougekit.compat.install()`."""

from rougekit.compat.importing import stand_in

stand_in(__name__)
