"""Students' notebooks from version 0.2 import these from here."""

from .coding import EXAMPLE_CODES, letters, slip_in

__all__ = ["EXAMPLE_CODES", "letters", "slip_in"]
