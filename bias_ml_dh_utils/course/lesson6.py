"""Checks for lesson 6, debiasing."""

import numpy as np

from ..embeddings.embedding import unit
from .task import Task, behaves_like, toy


def mean_step(A: np.ndarray, B: np.ndarray) -> np.ndarray:
    return (unit(A) - unit(B)).mean(axis=0)


def matching(sides: np.ndarray, clusters: np.ndarray) -> float:
    return float(np.mean(sides == clusters))


SIDES = np.array([1, 1, 1, 0, 0, 0, 0, 0])
TASKS = {
    "gender_direction": Task(
        behaves_like(
            lambda A, B: unit(mean_step(A, B)),
            [toy(seed, (3, 5), (3, 5)) for seed in range(2)],
            {
                "It points the wrong way. Which list do you subtract?": (
                    lambda A, B: unit(mean_step(B, A))
                ),
                "The direction is right. Is its length 1?": mean_step,
                "Long vectors get more say. Did you apply `unit` to each word first?": (
                    lambda A, B: unit((A - B).mean(axis=0))
                ),
                "Each step is stretched to length 1. Should `unit` apply to the words instead?": (
                    lambda A, B: unit(unit(A - B).mean(axis=0))
                ),
            },
        ),
        [
            "Three things happen: each word gets length 1, the steps are averaged, and the average "
            "gets length 1.",
            "`unit(A) - unit(B)` has one step in each row.",
            "`.mean(axis=0)` averages the rows into one. Put the result into `unit`.",
        ],
    ),
    "project_out": Task(
        behaves_like(
            lambda w, g: w - (w @ g) * g,
            [(w, unit(g)) for w, g in (toy(seed, (5,), (5,)) for seed in range(3))],
            {
                "That is the shadow itself. What is left without it?": lambda w, g: (w @ g) * g,
                "The shadow has doubled. Add it, or take it away?": lambda w, g: w + (w @ g) * g,
                "Every word loses the same amount. How much of g does this word have?": np.subtract,
                "`w @ g` is only a number. Along which vector do you take it away?": (
                    lambda w, g: w - w @ g
                ),
                "The direction is right. This task does not ask for length 1.": (
                    lambda w, g: unit(w - (w @ g) * g)
                ),
            },
        ),
        [
            "Find how long the shadow is, turn that into a vector, and subtract it.",
            "`w @ g` is the shadow's length, and a number times `g` is a vector along g.",
            "Subtract `(w @ g) * g` from w.",
        ],
    ),
    "cluster_accuracy": Task(
        behaves_like(
            lambda sides, clusters: max(matching(sides, clusters), 1 - matching(sides, clusters)),
            [
                (SIDES, np.array([1, 1, 0, 0, 0, 0, 0, 1])),
                (SIDES, np.array([0, 0, 0, 1, 1, 1, 1, 0])),
            ],
            {
                "What if the clusters are right, but numbered the other way round?": matching,
                "That is the worse of the two numberings. Which do you want?": (
                    lambda s, c: min(matching(s, c), 1 - matching(s, c))
                ),
                "That is a count. What share of the words is it?": (
                    lambda s, c: max(sum(s == c), sum(s != c))
                ),
            },
        ),
        [
            "Find the share of words on which the arrays agree. Then think about renumbering.",
            "`np.mean(sides == clusters)` is that share. Swapping 0 and 1 gives 1 minus it.",
            "Return the larger of the share and 1 minus the share.",
        ],
    ),
}
