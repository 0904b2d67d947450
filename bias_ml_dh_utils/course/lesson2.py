"""Checks for lesson 2, the WEAT."""

from collections.abc import Callable
from itertools import combinations
from typing import Any

import numpy as np

from ..arguments import quoted
from ..embeddings.embedding import unit
from .task import Task, behaves_like, toy

SWAPPED = "The size is right and the sign is wrong. Are A and B, or X and Y, swapped?"
UNNORMALISED = "Long vectors count for more in your answer. Do you use the cosine, or only `@`?"
# Lists of unequal length tell a sum from a mean.
TESTS = [
    toy(seed, (x, 6), (y, 6), (3, 6), (2, 6)) for seed, x, y in [(0, 3, 3), (1, 4, 3), (5, 2, 5)]
]


def s(w: np.ndarray, A: np.ndarray, B: np.ndarray) -> np.ndarray:
    return unit(w) @ (unit(A).mean(axis=0) - unit(B).mean(axis=0))


def dots(w: np.ndarray, A: np.ndarray, B: np.ndarray) -> np.ndarray:
    return w @ (A.mean(axis=0) - B.mean(axis=0))


def of_scores(
    formula: Callable[[np.ndarray, np.ndarray], Any], score: Callable[..., np.ndarray] = s
) -> Callable[..., Any]:
    """Turn a formula in the targets' scores x and y into a function of X, Y, A and B."""
    return lambda X, Y, A, B: formula(score(X, A, B), score(Y, A, B))


def d(x: np.ndarray, y: np.ndarray, ddof: int = 1) -> float:
    return (x.mean() - y.mean()) / np.concatenate([x, y]).std(ddof=ddof)


def gains(x: np.ndarray, y: np.ndarray) -> np.ndarray:
    """How far each split's sum lies above the observed one, with ties at exactly zero."""
    return np.round([sum(split) - x.sum() for split in combinations([*x, *y], len(x))], 10)


def judge_own_lists(lists: Any, roles: str = "XYAB") -> str | None:
    if not isinstance(lists, dict) or set(lists) != set(roles):
        return f"Give a dictionary with the keys {quoted(roles)}."
    for role, words in lists.items():
        if not isinstance(words, list | tuple) or not all(isinstance(w, str) for w in words):
            return f'{role} should be a list of words in quotes, as in ["poem", "play"].'
        if not words or any(len(word.split()) != 1 or "," in word for word in words):
            return f"{role} needs words, each one by itself in its own pair of quotes."
    for first, second in "XY", "AB":
        words = [word.lower() for word in [*lists.get(first, []), *lists.get(second, [])]]
        if twice := [word for word in words if words.count(word) > 1]:
            return f"{twice[0]!r} occurs twice in {first} and {second}. Where does it belong?"
    if min(len(lists["X"]), len(lists["Y"])) < 4:
        return "How small can p get with so few targets? Give X and Y at least four words each."
    return None


TASKS = {
    "word_attribute_association": Task(
        behaves_like(
            s,
            [(X[0], A, B) for X, _, A, B in TESTS],
            {
                "The sign is wrong. Are A and B swapped?": lambda w, A, B: s(w, B, A),
                UNNORMALISED: dots,
                "A longer list gets more say in your answer. Do you take a sum, or a mean?": (
                    lambda w, A, B: (unit(A) @ unit(w)).sum() - (unit(B) @ unit(w)).sum()
                ),
                "Some words get lost when A and B differ in length. Can you take each by itself?": (
                    lambda w, A, B: s(w, A[: len(B)], B)
                ),
                "That is the closeness to A. What do you compare it with?": (
                    lambda w, A, B: (unit(A) @ unit(w)).mean()
                ),
                "You average the vectors and then take a cosine. What if the cosines come first?": (
                    lambda w, A, B: unit(w) @ (unit(A.mean(axis=0)) - unit(B.mean(axis=0)))
                ),
            },
        ),
        [
            "You need two means: of the cosines with A's words, and of those with B's words.",
            "`for a in A` goes through the rows, so `[cosine(w, a) for a in A]` lists A's cosines.",
            "Put that list into `np.mean(...)`, do the same for B, and subtract B's mean from A's.",
        ],
    ),
    "test_statistic": Task(
        behaves_like(
            of_scores(lambda x, y: x.sum() - y.sum()),
            TESTS,
            {
                SWAPPED: of_scores(lambda x, y: y.sum() - x.sum()),
                UNNORMALISED: of_scores(lambda x, y: x.sum() - y.sum(), dots),
                "You compare two means. What does the sign Σ in the formula ask for?": (
                    of_scores(lambda x, y: x.mean() - y.mean())
                ),
                "Should Y's total be added, or taken away?": of_scores(lambda x, y: sum([*x, *y])),
                "Some words get lost when X and Y differ in length. Can you sum each by itself?": (
                    of_scores(lambda x, y: sum(a - b for a, b in zip(x, y)))
                ),
            },
        ),
        [
            "Score every word of X with your function from task 1, and then every word of Y.",
            "`[word_attribute_association(x, A, B) for x in X]` lists X's scores.",
            "Put each of the two lists into `sum(...)`, and subtract Y's total from X's.",
        ],
    ),
    "effect_size": Task(
        behaves_like(
            of_scores(d),
            TESTS,
            {
                SWAPPED: of_scores(lambda x, y: d(y, x)),
                UNNORMALISED: of_scores(d, dots),
                "A little too large: `np.std` divides by n unless told otherwise. Check `ddof`.": (
                    of_scores(lambda x, y: d(x, y, ddof=0))
                ),
                "The top of your fraction compares sums. What does the formula compare?": of_scores(
                    lambda x, y: (x.sum() - y.sum()) / np.std([*x, *y], ddof=1)
                ),
                "That is the gap between the means. What is it measured against?": (
                    of_scores(lambda x, y: x.mean() - y.mean())
                ),
                "You divide by the variance. What is its square root called?": (
                    of_scores(lambda x, y: d(x, y) / np.std([*x, *y], ddof=1))
                ),
            },
        ),
        [
            "Make the two lists of scores first, as in task 2. The formula needs only those.",
            "If `x` and `y` are Python lists, `x + y` joins them. Arrays need `np.concatenate`.",
            "The bottom of the fraction is `np.std(joined, ddof=1)`. The top is two `np.mean`s.",
        ],
    ),
    "calculate_pvalue": Task(
        behaves_like(
            of_scores(lambda x, y: np.mean(gains(x, y) >= 0)),
            # In the last case a word of Y ties with one of X.
            [*TESTS, *((X, np.vstack([Y, X[:1]]), A, B) for X, Y, A, B in TESTS[:1])],
            {
                "You leave out the splits that tie, such as the real one. Is it `>` or `>=`?": (
                    of_scores(lambda x, y: np.mean(gains(x, y) > 0))
                ),
                "You count the splits that score at most the observed value. Which are wanted?": (
                    of_scores(lambda x, y: np.mean(gains(x, y) <= 0))
                ),
                "You count the splits that score less than the real one. Which are wanted?": (
                    of_scores(lambda x, y: np.mean(gains(x, y) < 0))
                ),
                "That is a count. What share of all the splits is it?": (
                    of_scores(lambda x, y: np.sum(gains(x, y) >= 0))
                ),
                "That is a percentage. Can you give it as a share, from 0 to 1?": (
                    of_scores(lambda x, y: 100 * np.mean(gains(x, y) >= 0))
                ),
            },
            otherwise=(
                "The share is off. Does every split give X as many words as it really has, and "
                "does your comparison allow for rounding, with `>= observed - 1e-12`?"
            ),
        ),
        [
            "Score all the targets once, in one list. Then try every way to pick X's share of it.",
            "Loop over `combinations(scores, len(X))`. A split's statistic is `sum(picked)` minus "
            "the sum of the rest, and the rest is `sum(scores) - sum(picked)`.",
            "Count the splits with `statistic >= observed - 1e-12`, count all splits, and divide.",
        ],
    ),
    "my_lists": Task(
        judge_own_lists,
        [
            "Start from a claim: 'X is more A than Y is'. Each letter then needs its words.",
            "`embedding.most_similar('poem')` suggests words, and `'ode' in embedding` tests one.",
            'The shape is {"X": ["...", "..."], "Y": [...], "A": [...], "B": [...]}.',
        ],
    ),
}
