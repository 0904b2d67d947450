"""Look for a right version of an answer that its check did not get to see."""

import re
import textwrap
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

from ..checking.task import FunctionTask
from ..feedback import assess, earlier_tasks
from ..notebook import failed
from ..syllabus import tasks, tasks_by_lesson
from .written import Cell

# A definition or an assignment, with the lines that are indented under it or close its brackets.
DEFINITION = re.compile(r"(?m)^(?:def (\w+)\(|(\w+) *=).*(?:\n(?:[ \t\])}].*|#.*)?$)*")


def versions(
    name: str, cells: Sequence[Cell], notebook: dict[str, Any]
) -> Iterator[tuple[Any, str]]:
    """Each value that the notebook's text gives to this name, and where it stands."""
    is_function = isinstance(tasks()[name], FunctionTask)
    for number, (kind, text) in enumerate(cells, 1):
        for found in DEFINITION.finditer(textwrap.dedent(text)):
            own = found[1] or found[2]
            renamed = is_function and found[1] and own not in tasks()
            if own == name or renamed:
                place = (
                    f"cell {number}" if kind == "code" else f"cell {number}, which is a text cell"
                )
                with suppress(Exception):
                    exec(found[0], variables := dict(notebook))
                    yield variables[own], f"{place}, as `{own}`" if renamed else place


def right_version(name: str, cells: Sequence[Cell], notebook: dict[str, Any]) -> str | None:
    """A sentence for the instructor, once all the cells have run."""
    failed.clear()
    if name in notebook and assess(name, notebook[name], notebook)[0] == "right":
        return "It is right once all the cells have run, but it was not when its check ran."
    for answer, place in versions(name, cells, notebook):
        if assess(name, answer, notebook)[0] == "right":
            return (
                f"A right version stands in {place}. The check did not get it as it stands there."
            )
    return None


def right_by_itself(name: str, notebook: dict[str, Any]) -> str | None:
    """One slip should not look like four."""
    same_lesson = next(own for own in tasks_by_lesson().values() if name in own)
    earlier = {n: tasks()[n] for n in earlier_tasks(name) if n in same_lesson}
    own = dict(notebook)
    for other, task in earlier.items():
        if isinstance(task, FunctionTask):
            notebook[other] = task.right
    try:
        verdict, feedback = assess(name, notebook.get(name, ...), notebook)
    finally:
        notebook.clear()
        notebook |= own
    if verdict == "wrong":
        return f"With the earlier tasks mended, it would be wrong: {feedback}"
    return "With the earlier tasks mended, it would be right." if verdict == "right" else None
