"""What a task is, and how to judge a function by the values that it returns."""

from collections.abc import Callable, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass
from inspect import signature
from typing import Any

import numpy as np

Function = Callable[..., Any]
CHANGES_INPUT = (
    "It changes a list or array that it was given. "
    "Can you build a new one, in place of `.append`, `.remove`, `-=` or `/=`?"
)


class NotStarted(Exception):
    """The answer is still the stub's `...`."""


@dataclass(frozen=True)
class Task:
    """`judge` returns what is wrong with an answer, or None. The hints go from gentle to plain."""

    judge: Callable[[Any], str | None]
    hints: Sequence[str]


def behaves_like(
    right: Function,
    cases: Sequence[tuple[Any, ...]],
    mistakes: Mapping[str, Function],
    otherwise: str = "The values are off. Go through the steps of the task once more.",
) -> Callable[[Any], str | None]:
    """Make a judge that compares with `right`. `mistakes` maps feedback to a wrong answer."""

    def judge(answer: Any) -> str | None:
        if not callable(answer):
            return "Give check the function itself: its name, with no brackets after it."
        try:
            signature(answer).bind(*cases[0])
        except TypeError:
            return f"Keep the stub's first line: the check passes {len(cases[0])} arguments."
        given = deepcopy(cases)
        found = [answer(*case) for case in given]
        if any(value is ... for value in found):
            raise NotStarted
        if all(value is None for value in found):
            return "Your function returns nothing. Does it print where it should `return`?"
        expected = [right(*case) for case in cases]
        if not same(given, cases):
            return CHANGES_INPUT
        if all(map(same, found, expected)):
            return None
        for feedback, mistake in mistakes.items():
            if all(same(value, mistake(*case)) for value, case in zip(found, cases)):
                return feedback
        got, wanted = next(pair for pair in zip(found, expected) if not same(*pair))
        if kind(got) != kind(wanted):
            return f"On a small test it returns {kind(got)}, where it should return {kind(wanted)}."
        if kind(got) == "one number":
            return f"{otherwise} On a small test it gives {got:.6g}, and not {wanted:.6g}."
        return otherwise

    return judge


def same(a: Any, b: Any) -> bool:
    """Equal up to rounding, in a list, a tuple or an array. Other objects match by their type."""
    if isinstance(a, Mapping) and isinstance(b, Mapping):
        return a.keys() == b.keys() and all(same(a[key], b[key]) for key in b)
    if is_sequence(a) and is_sequence(b):
        return len(a) == len(b) and all(map(same, a, b))
    if kind(a) == kind(b) == "one number":
        return bool(np.isclose(a, b, rtol=1e-5, atol=1e-6, equal_nan=True))
    return kind(a) == kind(b) and (kind(a) not in ("one word", "nothing") or bool(a == b))


def is_sequence(value: Any) -> bool:
    return isinstance(value, list | tuple) or getattr(value, "ndim", 0) > 0


def kind(value: Any) -> str:
    """Say what a value is, in a student's words."""
    if isinstance(value, str):
        return "one word"
    if isinstance(value, Mapping):
        return "a dictionary"
    if is_sequence(value):
        inner = {kind(item) for item in value}
        plural = {"one number": "numbers", "one word": "words"}
        if len(inner) == 1 and (item := inner.pop()):
            if len(value) == 1:
                return f"a list of {item}"
            return f"{len(value)} {plural.get(item, f'groups of {item}')}"
        return f"{len(value)} items"
    if np.ndim(value) == 0 and np.asarray(value).dtype.kind in "biuf":
        return "one number"
    return "nothing" if value is None else f"a {type(value).__name__}"


def toy(seed: int, *shapes: tuple[int, ...]) -> tuple[np.ndarray, ...]:
    """Random arrays to try answers on. Their rows differ in length, to expose a missing norm."""
    rng = np.random.default_rng(seed)
    return tuple(rng.normal(size=s) * rng.uniform(0.3, 3, size=(*s[:-1], 1)) for s in shapes)
