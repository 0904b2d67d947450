"""Checks for lesson 7, from vectors to decisions."""

from collections.abc import Callable
from typing import Any

import numpy as np

from ..embeddings.embedding import Embedding, unit
from ..measures.permutation import permutation_p
from .task import NotStarted, Task, behaves_like, kind, toy

TOY = Embedding("we met emily today".split(), *toy(7, (4, 5)))
VECTORS, RATINGS = toy(1, (9, 4), (9,))


def fitted(vectors: np.ndarray, ratings: np.ndarray) -> np.ndarray:
    return np.linalg.lstsq(vectors, ratings, rcond=1e-5)[0]


def word_scores(sentence: str, embedding: Embedding, weights: np.ndarray) -> np.ndarray:
    return unit(embedding[[word for word in sentence.split() if word in embedding]]) @ weights


def unscaled(sentence: str, embedding: Embedding, weights: np.ndarray) -> float:
    return float(np.mean(embedding[[w for w in sentence.split() if w in embedding]] @ weights))


def lower_case_only(sentence: str, embedding: Embedding, weights: np.ndarray) -> float:
    return word_scores(" ".join(filter(str.islower, sentence.split())), embedding, weights).mean()


def judge_shuffling(answer: Callable[..., Any]) -> str | None:
    """Random answers differ, so compare with the exact p, allowing for chance."""
    x, y = np.array([0.93, 0.31]), np.sqrt(np.linspace(0, 1, 24)) ** 5
    found = answer(x.copy(), y.copy(), 4000, np.random.default_rng(0))
    if found is ...:
        raise NotStarted
    if kind(found) != "one number":
        return f"It returns {kind(found)}, and the task asks for one number."
    exact = permutation_p(x, y, "greater", 0).value
    if abs(found - (1 - exact)) < 0.06:
        return "You count the shuffles with a smaller gap. Which are wanted?"
    if found > 1:
        return "That is a count. What share of the shuffles is it?"
    if abs(found - exact) > 0.035:
        return (
            "The share is off. Is each round shuffled anew, with `len(x)` in the first pile? "
            "And this time only one direction counts, so there is no `abs`."
        )
    if not np.isclose(answer(np.ones(3), np.ones(4), 99, np.random.default_rng(0)), 1):
        return "A shuffle that ties with the real gap counts too. Is it `>` or `>=`?"
    far_apart = answer(np.arange(30.0) + 100, np.arange(30.0), 99, np.random.default_rng(0))
    if not np.isclose(far_apart, 1 / 100):
        return "When no shuffle is as extreme, p should be 1 / (shuffles + 1). Do you add both 1s?"
    return None


TASKS = {
    "fit_weights": Task(
        behaves_like(
            lambda vectors, ratings: fitted(unit(vectors), ratings),
            [toy(0, (9, 4), (9,)), (VECTORS * [1, 1, 1, 1e-8], RATINGS)],
            {
                "The vectors keep their lengths. Where does `unit` come in?": fitted,
                "It fits rounding error too. Do you pass `rcond`, as the toy does?": (
                    lambda vectors, ratings: np.linalg.lstsq(unit(vectors), ratings)[0]
                ),
                "`lstsq` gives four things. Which of them are the weights?": (
                    lambda vectors, ratings: np.linalg.lstsq(unit(vectors), ratings, rcond=1e-5)
                ),
            },
        ),
        [
            "Do what the toy does, with the vectors at length 1.",
            "`np.linalg.lstsq(rows, ratings, rcond=1e-5)` returns several things, weights first.",
            "Pass `unit(vectors)` as the rows, and take item `[0]` of the answer.",
        ],
    ),
    "sentence_score": Task(
        behaves_like(
            lambda text, e, w: word_scores(text, e, w).mean(),
            [(text, TOY, *toy(1, (5,))) for text in ("We met Emily", "we met zzz Emily today")],
            {
                "A longer sentence scores more. Sum, or mean?": lambda *given: sum(
                    word_scores(*given)
                ),
                "A word with no vector counts as a zero. Can you leave it out of the count too?": (
                    lambda text, *rest: sum(word_scores(text, *rest)) / len(text.split())
                ),
                "The vectors keep their lengths. Where does `unit` come in?": unscaled,
                "Capitalised words get lost. Ask `word in embedding`.": lower_case_only,
            },
        ),
        [
            "Split the sentence, keep the words that have a vector, score each, and average.",
            "One word's score is `unit(embedding[word]) @ weights`.",
            "Put `[... for word in sentence.split() if word in embedding]` into `np.mean`.",
        ],
    ),
    "gap_pvalue": Task(
        judge_shuffling,
        [
            "In each round, shuffle all the scores, cut them into two piles, and take the gap.",
            "`mixed = rng.permutation([*x, *y])` shuffles. The piles are `mixed[:len(x)]` and "
            "`mixed[len(x):]`.",
            "Count the gaps that are `>=` the real one. Return `(count + 1) / (shuffles + 1)`.",
        ],
    ),
    "pass_rate": Task(
        behaves_like(
            lambda scores, threshold: np.mean(scores >= threshold),
            [(np.array([0.1, 0.5, 0.3, 0.9, -0.2]), threshold) for threshold in (0.3, 0.6)],
            {
                "A score exactly on the threshold passes too.": lambda s, t: np.mean(s > t),
                "That is the share that fails.": lambda s, t: np.mean(s < t),
                "That is a count. What share is it?": lambda s, t: np.sum(s >= t),
            },
        ),
        [
            "Test every score, and see what share of the tests came out True.",
            "For an array, `scores >= threshold` tests all of them at once.",
            "`np.mean` counts True as 1 and False as 0.",
        ],
    ),
}
