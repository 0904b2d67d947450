"""Notice what happens in the notebook: cells that fail, and names that a restart has wiped."""

import re
import sys
from collections.abc import Callable
from typing import Any

from .checking.errors import in_plain_words
from .output import say

RUN_ABOVE = (
    "After a restart, or if you skipped a cell, click on this cell and run everything above: in "
    "JupyterLab with Run > Run All Above Selected Cell, and in Colab with Runtime > Run before."
)
# Names whose cell failed when it last ran. They still hold whatever they held before.
failed: set[str] = set()


def names_set_in(code: str | None) -> set[str]:
    """By a pattern, since the cell may not be valid Python."""
    starts = re.findall(r"(?m)^def (\w+)|^((?:\w+ *= *)+)", code or "")
    return {name for start in starts for name in re.findall(r"\w+", " ".join(start))}


def before_cell(info: Any) -> None:
    failed.difference_update(names_set_in(info.raw_cell))


def after_cell(result: Any) -> None:
    if result.success:
        return
    failed.update(names_set_in(result.info.raw_cell))
    if type(error := result.error_in_exec) is NameError:
        say(f"Nothing is called {error.name}. Is it misspelled, or text that needs quotes?")
        say(RUN_ABOVE)
    elif type(error) is TypeError and (words := in_plain_words(error)):
        say(words)


def watch(event: str, listener: Callable[[Any], None]) -> None:
    if "IPython" in sys.modules and (shell := sys.modules["IPython"].get_ipython()):
        shell.events.register(event, listener)
