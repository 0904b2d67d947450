"""Say how a wrong result differs from the right one, where no foreseen mistake explains it."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from .task import Function
from .trial import attempt
from .values import is_number, is_sequence, kind, same, show


def each_number(change: Function, value: Any) -> Any:
    if isinstance(value, Mapping):
        return {key: each_number(change, item) for key, item in value.items()}
    if is_sequence(value):
        return [each_number(change, item) for item in value]
    return change(float(value)) if is_number(value) else value


def part(value: Any, items: slice) -> Any:
    return dict(list(value.items())[items]) if isinstance(value, Mapping) else value[items]


# Slips that look alike in every task: the feedback, and what they do to the right result.
ANY_TASK: dict[str, Function] = {
    "The size is right and the sign is wrong. Which way round do you subtract?":
        lambda v: each_number(np.negative, v),
    "The sign is lost. Is `abs` needed here?":
        lambda v: each_number(abs, v),
    "It is 100 times too large, like a percentage.":
        lambda v: each_number(lambda x: 100 * x, v),
    "The fraction is upside down. Which number belongs on top?":
        lambda v: each_number(np.reciprocal, v),
    "The items are right, but their order is reversed.":
        lambda v: v[::-1],
    "That is only the first item. Is `return` inside the loop, or is there a `[0]` too many?":
        lambda v: next(iter(v.values())) if isinstance(v, Mapping) else v[0],
    "That is only the last item. Does each round replace the result of the one before?":
        lambda v: list(v.values())[-1] if isinstance(v, Mapping) else v[-1],
    "Only the first item is there. Is `return` inside the loop?":
        lambda v: part(v, slice(1)),
    "Only the last item is there. "
    "Is the result started anew in each round, or added to only after the loop?":
        lambda v: part(v, slice(-1, None)),
    "The result is right, but wrapped in a list. Return it by itself.":
        lambda v: [v],
    "Each item is right, but wrapped in a list of its own.":
        lambda v: [[item] for item in v],
    "Those are the right values, without their keys. Return a dictionary.":
        lambda v: [*v.values()],
    "Those are the right pairs. Return them as a dictionary.":
        lambda v: [*v.items()],
    "Keys and values have changed places.":
        lambda v: dict(zip(v.values(), v)),
    "The words are joined into one text. Return them as a list.":
        " ".join,
}  # fmt: skip


def general_slip(found: list[Any], expected: list[Any]) -> str | None:
    """What holds for the results of all the cases."""
    for feedback, change in ANY_TASK.items():
        changed = [attempt(change, [wanted]) for wanted in expected]
        if all(not each.error and same(own, each.value) for own, each in zip(found, changed)):
            return feedback
    if all(same(value, found[0]) for value in found):
        return not_a_number(found[0]) or same_every_time(found[0])
    for digits in range(6):
        if same(found, each_number(lambda x, digits=digits: round(x, digits), expected), 1e-9):
            return "The value is rounded. Return all its digits, and round only when you print."
    if all(map(is_number, [*found, *expected])) and all(expected):
        ratios = np.array(found, float) / expected
        if np.allclose(ratios, ratios[0]):
            return f"It is always {ratios[0]:.3g} times the right result."
        if np.allclose(ratios, 1, atol=0.005):
            return "It is always very near the right result. Is something rounded on the way?"
    return None


def same_every_time(value: Any) -> str:
    if isinstance(value, list | Mapping) and not value:
        return "Its result is always empty. Is anything ever added, and can its test ever be true?"
    return "It returns the same in all our tests, where the results should differ."


def not_a_number(value: Any) -> str | None:
    if same(each_number(lambda x: x if np.isfinite(x) else 0, value), value):
        return None
    if not (is_number(value) or is_sequence(value) or isinstance(value, Mapping)):
        return None
    return (
        "`nan` and `inf` come from the mean of an empty list, the spread of one number, a "
        "division by 0, or the logarithm of 0."
    )


def difference(found: Any, wanted: Any) -> str:
    """What holds for one result."""
    if isinstance(wanted, Mapping) and isinstance(found, Mapping):
        if lacking := [key for key in wanted if key not in found]:
            return f"Its result lacks the key {show(lacking[0])}."
        if extra := [key for key in found if key not in wanted]:
            return f"Its result should not have the key {show(extra[0])}."
        key = next(key for key in wanted if not same(found[key], wanted[key]))
        return f"For {show(key)} it gives {show(found[key])}, and not {show(wanted[key])}."
    if kind(found) != kind(wanted):
        return f"It returns {kind(found)}, where it should return {kind(wanted)}."
    if is_sequence(wanted) and sorted(map(show, found)) == sorted(map(show, wanted)):
        return "Those are the right items, in another order."
    return not_a_number(found) or (
        "The result is not the expected one. To find where it goes wrong, print each step inside "
        "your function, and run the check again."
    )
