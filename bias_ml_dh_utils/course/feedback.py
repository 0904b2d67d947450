"""The calls that notebooks make: check, hint and solved."""

import sys
from collections import Counter
from dataclasses import dataclass, field
from difflib import get_close_matches
from typing import Any

from ..arguments import require_whole
from .checking.copies import variables_used
from .checking.diagnosis import diagnose
from .checking.task import FunctionTask, NotChecked, Notebook, ValueTask
from .checking.values import as_lists
from .notebook import RUN_ABOVE, failed
from .output import say
from .syllabus import tasks

MARKS = {"right": "✓", "wrong": "✗", "not started": "○", "not checked": "○"}
# What the lessons' own cells define, and answers may use.
GIVEN = {"np", "re", "utils", "unit", "cosine", "d_of", "sigmoid", "Counter", "combinations"}


class CheckFailed(AssertionError):
    """In strict mode, a task is not solved."""


@dataclass
class Progress:
    """What has happened in this notebook. `solved` has the accepted answers, with their helpers."""

    strict: bool = False
    solved: dict[str, list[Any]] = field(default_factory=dict)
    hints: Counter[str] = field(default_factory=Counter)


progress = Progress()


def be_strict(strict: bool = True) -> None:
    """Make an unsolved task raise. Solution notebooks do this, so that nbval notices."""
    progress.strict = strict


def no_such_task(name: str) -> str:
    near = get_close_matches(str(name), tasks(), n=1, cutoff=0.8)
    return f"This version of the course has no task {name!r}. " + (
        f"Did you mean {near[0]!r}?" if near else "If it came with your notebook, you can skip it."
    )


def assess(name: str, answer: Any, notebook: Notebook | None = None) -> tuple[str, str]:
    """The verdict, which is a key of MARKS, and what to tell the student."""
    if (task := tasks().get(name)) is None:
        return "not checked", no_such_task(name)
    if name in failed:
        return "not checked", "The cell with your answer ended in an error. Mend that first."
    try:
        if isinstance(task, FunctionTask):
            return assess_function(name, task, answer)
        return assess_value(task, as_lists(answer), notebook or {})
    except RecursionError:
        return "wrong", "A list or a dictionary has been put inside itself. What do you add to it?"


def assess_value(task: ValueTask, answer: Any, notebook: Notebook) -> tuple[str, str]:
    if answer is ...:
        return "not started", "Put your answer in place of the `...`, and run both cells again."
    blanks = list(answer.values()) if isinstance(answer, dict) else [answer]
    if blanks and all(isinstance(blank, str) and blank == "?" for blank in blanks):
        return "not started", 'Put a letter in place of each "?", and run the cell again.'
    try:
        fault = task.judge(answer, notebook)
    except NotChecked as error:
        return "not checked", f"The check needs `{error}`, from a cell above. {RUN_ABOVE}"
    return ("wrong", fault) if fault else ("right", task.remark(answer))


def assess_function(name: str, task: FunctionTask, answer: Any) -> tuple[str, str]:
    if answer is ...:
        return "not started", "Put your code in place of the `...`, and run both cells again."
    try:
        verdict, feedback = diagnose(task, answer, GIVEN | tasks().keys())
    except NotChecked as error:
        fact = f"It uses `{error}`, which is not defined."
        return "not checked", f"{fact} Names from other lessons do not carry over. {RUN_ABOVE}"
    if verdict == "wrong":
        for other, function in reversed(variables_used(answer).items()):
            earlier = other in earlier_tasks(name) and isinstance(tasks()[other], FunctionTask)
            if earlier and callable(function) and not is_solved(other, function, {}):
                advice = "Mend that first, and then run this check again."
                return "not checked", f"It uses `{other}`, which is not right yet. {advice}"
    return verdict, feedback


def earlier_tasks(name: str) -> list[str]:
    names = list(tasks())
    return names[: names.index(name)]


def with_helpers(answer: Any) -> list[Any]:
    return [answer, *variables_used(answer).values()]


def remembered(name: str, answer: Any) -> bool:
    """Was this very function accepted, with the helpers that it has now?"""
    then, now = progress.solved.get(name, []), with_helpers(answer)
    return callable(answer) and list(map(id, then)) == list(map(id, now))


def judged(name: str, answer: Any, notebook: Notebook) -> tuple[str, str]:
    """Assess an answer, and remember it if it is right."""
    verdict, feedback = assess(name, answer, notebook)
    progress.solved.pop(name, None)
    if verdict == "right":
        progress.solved[name] = with_helpers(answer)
    return verdict, feedback


def is_solved(name: str, answer: Any, notebook: Notebook) -> bool:
    return remembered(name, answer) or judged(name, answer, notebook)[0] == "right"


def check(name: str, answer: Any) -> None:
    """Say whether the answer to a task or a question is right and, if not, why."""
    verdict, feedback = judged(name, answer, sys._getframe(1).f_globals)
    message = f"{MARKS[verdict]} {name}: {verdict}. {feedback}".strip()
    if verdict in ("wrong", "not started") and tasks()[name].hints:
        message += f'\n  For help, run hint("{name}").'
    if progress.strict and verdict != "right":
        raise CheckFailed(message)
    say(message)


def solved(*names: str) -> bool:
    """Are the notebook's answers to these tasks right? If not, say which the cell waits for."""
    notebook = sys._getframe(1).f_globals
    for name in names:
        if not is_solved(name, notebook.get(name, ...), notebook):
            message = f"This cell needs the task {name}. Run it again once that check says right."
            if name not in tasks():
                message = no_such_task(name)
            if progress.strict:
                raise CheckFailed(message)
            say(message)
            return False
    return True


def hint(name: str, number: int | None = None) -> None:
    """Show the next hint for a task, or the one with this number."""
    if name not in tasks():
        say(no_such_task(name))
    elif not (hints := tasks()[name].hints):
        say("A question has no hints. Try a letter: each one gets a reply of its own.")
    else:
        if number is None:
            number = min(progress.hints[name] + 1, len(hints))
        require_whole("number", number, most=len(hints))
        progress.hints[name] = number
        more = "\nRun this again for a stronger hint." if number < len(hints) else ""
        say(f"Hint {number} of {len(hints)}: {hints[number - 1]}{more}")
