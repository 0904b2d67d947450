"""The calls that notebooks make: check, hint and solved."""

import pkgutil
import traceback
from collections import Counter
from dataclasses import dataclass, field
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

from ..arguments import require_choice, require_whole
from .task import NotStarted, Task

# What Python's messages usually mean in these lessons.
PLAIN_WORDS = {
    "'ellipsis'": "It meets a `...`. Is an earlier task that it uses still unfinished?",
    "are valid indices": "A row is found by its position. Is a word in the square brackets?",
    "only integer scalar arrays": "A list takes one position at a time. Can you loop over them?",
    "could not convert string": "It does arithmetic on a word. Did you look up its vector first?",
    "operands could not be broadcast": (
        "Two arrays differ in length. `x + y` adds arrays number by number; `[*x, *y]` joins them."
    ),
    "'dict_values'": "numpy needs a list. Put `list(...)` around `.values()`.",
    "AxisError": "A mean has shrunk to one number. Does it need `axis=0`?",
    "No vector in unnamed": "It uses a word that has no vector. Is every word tested with `in`?",
}


class CheckFailed(AssertionError):
    """In strict mode, a task is not solved."""


@dataclass
class Progress:
    """What has happened in this notebook so far."""

    strict: bool = False
    solved: set[str] = field(default_factory=set)
    hints: Counter[str] = field(default_factory=Counter)


progress = Progress()


@cache
def tasks() -> dict[str, Task]:
    """The TASKS of every module here whose name starts with "lesson"."""
    names = [module.name for module in pkgutil.iter_modules([str(Path(__file__).parent)])]
    lessons = [import_module(f"{__package__}.{n}") for n in names if n.startswith("lesson")]
    return {name: task for lesson in lessons for name, task in lesson.TASKS.items()}


def be_strict(strict: bool = True) -> None:
    """Make an unsolved task raise. Solution notebooks do this, so that nbval notices."""
    progress.strict = strict


def assess(name: str, answer: Any) -> tuple[str, str]:
    """The verdict ("right", "wrong" or "not started") and what to tell the student."""
    require_choice("task", name, tasks())
    try:
        if answer is ...:
            raise NotStarted
        fault = tasks()[name].judge(answer)
    except NotStarted:
        return "not started", "Put your code in place of the `...`, and run both cells again."
    except Exception as error:  # whatever a student's code raises is feedback, not a crash
        frames = traceback.extract_tb(error.__traceback__)
        own = getattr(getattr(answer, "__code__", None), "co_filename", None)
        lines = [f" at `{frame.line}`" for frame in frames if frame.filename == own and frame.line]
        where = lines[-1] if lines else ""
        said = f"{type(error).__name__}: {error}"
        plain = next((advice for sign, advice in PLAIN_WORDS.items() if sign in said), said)
        return "wrong", f"On a small test it stopped{where}. {plain}"
    return ("wrong", fault) if fault else ("right", "")


def check(name: str, answer: Any) -> None:
    """Say whether the answer to a task is right, wrong or not started."""
    verdict, feedback = assess(name, answer)
    if verdict == "right":
        progress.solved.add(name)
        print(f"✓ {name}: right.")
        return
    progress.solved.discard(name)
    mark = "✗" if verdict == "wrong" else "○"
    message = f'{mark} {name}: {verdict}. {feedback}\n  For help, run hint("{name}").'
    if progress.strict:
        raise CheckFailed(message)
    print(message)


def solved(*names: str) -> bool:
    """Have these tasks passed their checks? If not, say which one the cell is waiting for."""
    for name in names:
        require_choice("task", name, tasks())
        if name not in progress.solved:
            message = f"This cell needs the task {name}. Run it again once that check says right."
            if progress.strict:
                raise CheckFailed(message)
            print(message)
            return False
    return True


def hint(name: str, number: int | None = None) -> None:
    """Show the next hint for a task, or the one with this number."""
    require_choice("task", name, tasks())
    hints = tasks()[name].hints
    if number is None:
        number = progress.hints[name] % len(hints) + 1
    require_whole("number", number, most=len(hints))
    progress.hints[name] = number
    more = "\nRun this again for a stronger hint." if number < len(hints) else ""
    print(f"Hint {number} of {len(hints)}: {hints[number - 1]}{more}")
