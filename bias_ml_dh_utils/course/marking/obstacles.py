"""Failures that are the marker's own: it lacks a file, a package, a keyboard or a newer Python."""

import re
import sys
from collections.abc import Iterable

from .names import Names

# What Python 3.12 and 3.13 accept, and students may have used there.
NEWER_PYTHON = re.compile(r"f-string|has no attribute '(sumprod|batched|fma)'")


def obstacle(error: BaseException | None) -> str | None:
    """Why code that may have run for the student cannot run here."""
    if isinstance(error, SyntaxError | AttributeError) and NEWER_PYTHON.search(str(error)):
        if sys.version_info < (3, 13):
            return f"It may need a newer Python than the marker's {sys.version.split()[0]}: {error}"
        return None
    if isinstance(error, ImportError):
        return f"It needs a package that the marker lacks: {error}"
    if isinstance(error, OSError):
        return f"It needs a file or a download that the marker lacks: {error}"
    if isinstance(error, EOFError):
        return "It asks for typed input, which the marker cannot give."
    return None


class Missing:
    """The variables that an obstacle has left unset, and those made from them, with the reason."""

    def __init__(self) -> None:
        self.reasons: dict[str, str] = {}

    def reason_for(self, names: Iterable[str]) -> str | None:
        return next((self.reasons[name] for name in sorted(names) if name in self.reasons), None)

    def note(self, cell: Names, rebound: set[str], reason: str | None) -> None:
        """Follow one cell, which gave new values to `rebound`, and may have met an obstacle."""
        if inherited := self.reason_for((cell.reads - rebound) | cell.later):
            self.reasons |= dict.fromkeys(cell.sets, inherited)
            return
        for name in rebound:
            self.reasons.pop(name, None)
        if reason:
            self.reasons |= dict.fromkeys(cell.sets - rebound, reason)
