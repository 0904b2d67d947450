"""A question is a way to give each unit a score. All else is shared."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

import numpy as np

from .design import Design
from .shuffles import Outcome, Shuffles

# A unit with so many occurrences of a word counts half as much as one with very many.
HALF_WEIGHT = 15


def weight_of(occurrences: np.ndarray) -> np.ndarray:
    return occurrences / (occurrences + HALF_WEIGHT)


def group_values(
    mean: np.ndarray, difference: np.ndarray | float, is_first: np.ndarray, weights: np.ndarray
) -> np.ndarray:
    """The two groups' values that have this `difference`, and this `mean` over the cells."""
    share = weights[is_first].sum(axis=0) / weights.sum(axis=0)
    return np.array([mean + (1 - share) * difference, mean - share * difference])


class Question:
    """`overall` is the answer for all the texts together, and scores are deviations from it.

    `counts` has how often each of its words occurs in each document, and `informative` how many
    occurrences a document contributes, if it needs any. Where it `removes_style`, texts without
    any still show that. `method` describes the scores.
    """

    name: str
    label: str
    method: str
    overall: float
    counts: Mapping[str, np.ndarray]
    informative: np.ndarray | None
    lists: Mapping[str, Sequence[str]]
    removes_style = False
    window = 4  # how near another word must stand, in the passages too
    dropped: Sequence[str] = ()
    limits: tuple[float, float] = (-np.inf, np.inf)

    def scores(self, design: Design) -> np.ndarray:
        """One for each row of the design."""
        raise NotImplementedError

    def test(self, design: Design, shuffles: Shuffles) -> Outcome:
        return shuffles.test(self.scores(design))

    def cell_scores(self, design: Design) -> dict[str, np.ndarray]:
        """Columns for a table of the cells, in which a t-test finds the design's own effect."""
        scores = self.overall + self.scores(design.without_x() if design.paired.any() else design)
        if design.paired.all():
            middle, half = scores.reshape(-1, 2).mean(axis=1), self.scores(design) / 2
            scores = np.column_stack([middle + half, middle - half]).ravel()
        return {"score": scores, "weight": np.ones(len(scores))}
