"""Say what an error in a student's function probably means, in place of numpy's message."""

import re
import tomllib
import traceback
from difflib import get_close_matches
from functools import cache
from pathlib import Path
from types import FrameType

import numpy as np

from .task import Function
from .trial import TooSlow
from .values import is_sequence, kind


@cache
def plain_words() -> list[dict[str, str]]:
    return tomllib.loads(Path(__file__).with_name("errors.toml").read_text("utf-8"))["error"]


def in_plain_words(error: BaseException, line: str = "") -> str | None:
    said = f"{type(error).__name__}: {error}"
    for entry in plain_words():
        pattern = entry["pattern"]
        if found := re.search(pattern, f"{said}\n{line}" if pattern.startswith("(?s)") else said):
            return entry["words"].format(*found.groups())
    return None


def explain_error(error: BaseException, answer: Function) -> str:
    if isinstance(error, TooSlow):
        return "It was still running after some seconds. Is there a loop that never ends?"
    frames = list(traceback.walk_tb(error.__traceback__))
    own = getattr(getattr(answer, "__code__", None), "co_filename", None)
    frame, number = next(
        (each for each in frames[::-1] if each[0].f_code.co_filename == own), frames[0]
    )
    line = traceback.FrameSummary(frame.f_code.co_filename, number, "").line or ""
    where = (
        f"It stopped at `{line}`." if frame.f_code.co_filename == own and line else "It stopped."
    )
    if type(error) is NameError:
        return f"{where} {unknown_name(error.name or '', frame)}"
    return " ".join(filter(None, [where, in_plain_words(error, line), shapes(line, frame)]))


def unknown_name(name: str, frame: FrameType) -> str:
    for prefix, module in ("np", np), ("np.linalg", np.linalg):
        if callable(getattr(module, name, None)):
            return f"Python does not know `{name}`. Do you mean `{prefix}.{name}`?"
    known = [*frame.f_locals, *(name for name, value in frame.f_globals.items() if callable(value))]
    if near := get_close_matches(name, [*known, "True", "False", "None"], 1, cutoff=0.8):
        advice = f"Do you mean `{near[0]}`?"
    elif len(name) == 1:
        advice = "For a letter of a formula, write the name that your function or variable has."
    else:
        advice = "If it is a word, it needs quotes. If it is a variable, give it a value first."
    return f"Nothing is called `{name}` there. {advice}"


def shapes(line: str, frame: FrameType) -> str:
    """What the variables of the line held, which is usually the clue."""
    names = [name for name in dict.fromkeys(re.findall(r"\w+", line)) if name in frame.f_locals]
    values = {name: frame.f_locals[name] for name in names[:5]}
    facts = [
        f"`{name}` is {kind(v)}" for name, v in values.items() if not callable(v) or is_sequence(v)
    ]
    return f"(There, {'; '.join(facts)}.)" if facts else ""
