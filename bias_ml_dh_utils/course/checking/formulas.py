"""The formulas of lessons 1 and 2, on which later lessons build."""

from collections.abc import Iterable

import numpy as np
from numpy.linalg import norm

from .task import Function


def cosine(u: np.ndarray, v: np.ndarray) -> float:
    return u @ v / (norm(u) * norm(v))


def cosines(w: np.ndarray, rows: Iterable[np.ndarray]) -> np.ndarray:
    return np.array([cosine(w, row) for row in rows])


def d_of(x: Iterable[float], y: Iterable[float], ddof: int = 1) -> float:
    first, second = list(x), list(y)
    return float((np.mean(first) - np.mean(second)) / np.std(first + second, ddof=ddof))


def sd(values: Iterable[float]) -> float:
    return float(np.std(list(values), ddof=1))


def gap(x: np.ndarray, y: np.ndarray) -> float:
    return x.mean() - y.mean()


# How d goes wrong, for two arrays of scores.
MISTAKES_IN_D: dict[str, Function] = {
    "A little too large: `np.std` divides by n unless told otherwise. Check `ddof`.":
        lambda x, y: d_of(x, y, ddof=0),
    "The top of your fraction compares sums. What does the formula compare?":
        lambda x, y: (x.sum() - y.sum()) / sd([*x, *y]),
    "The top of your fraction compares sums, and not means. And `np.std` needs `ddof=1`.":
        lambda x, y: (x.sum() - y.sum()) / np.std([*x, *y]),
    "Should the second mean be added, or taken away?":
        lambda x, y: (x.mean() + y.mean()) / sd([*x, *y]),
    "Python divides before it subtracts. Is the top of the fraction in brackets?":
        lambda x, y: x.mean() - y.mean() / sd([*x, *y]),
    "That is the gap between the means. What is it measured against?":
        gap,
    "You multiply by the standard deviation. The formula divides.":
        lambda x, y: gap(x, y) * sd([*x, *y]),
    "You divide by the square of the standard deviation. Do you use the variance, or divide twice?":
        lambda x, y: gap(x, y) / sd([*x, *y]) ** 2,
    "You take a square root too many. `np.std` has taken it already.":
        lambda x, y: gap(x, y) / sd([*x, *y]) ** 0.5,
    "You use the spread of the first list only. Join both lists first.":
        lambda x, y: gap(x, y) / sd(x),
    "You use the spread of the second list only. Join both lists first.":
        lambda x, y: gap(x, y) / sd(y),
    "You add two standard deviations. Take one, of all the scores together.":
        lambda x, y: gap(x, y) / (sd(x) + sd(y)),
    "You subtract two standard deviations. Take one, of all the scores together.":
        lambda x, y: gap(x, y) / (sd(x) - sd(y)),
    "You average two standard deviations. Take one, of all the scores together.":
        lambda x, y: gap(x, y) / np.mean([sd(x), sd(y)]),
    "You average two variances. Take one standard deviation, of all the scores together.":
        lambda x, y: gap(x, y) / np.sqrt((sd(x) ** 2 + sd(y) ** 2) / 2),
    "You take the spread of the two means. Take that of all the scores.":
        lambda x, y: gap(x, y) / sd([x.mean(), y.mean()]),
    "You take medians, which are middle values. The formula has means.":
        lambda x, y: (np.median(x) - np.median(y)) / sd([*x, *y]),
}  # fmt: skip


def mistakes_in_d(two_lists: Function) -> dict[str, Function]:
    """Those mistakes, for a task whose arguments `two_lists` turns into two arrays of scores."""
    return {
        feedback: lambda *given, wrong=wrong: wrong(*two_lists(*given))
        for feedback, wrong in MISTAKES_IN_D.items()
    }
