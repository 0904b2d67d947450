"""A score for each unit in any measure of word vectors.

A cosine of one author's own vectors would be the lower the less they wrote, since noise lowers
cosines. So we start from everyone else's vectors, and take the measure's slope in the direction of
the author's own. That is linear in the author's occurrences, and their noise averages out.
"""

from __future__ import annotations

import numpy as np

from ..progress import progress_bar
from ..trust.interval import limits_of
from .contexts import STYLE, Contexts, Occurrences
from .design import Design
from .measured_words import MeasuredWords
from .questions import HALF_WEIGHT, Question, weight_of

STEP = 0.03  # of a vector's length, in the finite difference
BATCH = 32


class Slope(Question):
    """`pool` has all the texts from which vectors are pooled, with one cell for each unit."""

    def __init__(
        self, measure: MeasuredWords, contexts: Contexts, pool: Design, progress: bool
    ) -> None:
        self.measure, self.contexts, self.pool, self.progress = measure, contexts, pool, progress
        self.occurrences = Occurrences(contexts, list(measure.words))
        # A WEAT is a difference of differences, in which style cancels. Taking it out adds noise.
        self.removes_style = not measure.is_fraction
        self.counts = dict(zip(measure.words, self.occurrences.by_document()))
        self.informative = sum(self.counts.values(), np.zeros(len(pool.cell), int))
        self.known: dict[bytes, tuple[np.ndarray, np.ndarray]] = {}
        means, counts = self.means(pool)
        weights = weight_of(counts)
        self.pooled = np.einsum("wu,wud->wd", weights, means) / weights.sum(axis=1)[:, None]
        # Without each unit. A word that only this unit uses keeps its pooled vector.
        others = np.maximum(weights.sum(axis=1, keepdims=True) - weights, 1e-6)
        self.without = self.pooled[:, None] - (weights / others)[..., None] * (
            means - self.pooled[:, None]
        )
        self.function = measure.on_one_scale(self.pooled)
        # The slopes have a common part, which is the same for any group. Without it, the scores
        # average to the measure of the pooled vectors.
        self.overall = float(self.function(self.pooled[None])[0] - self.scores(pool).mean())
        self.name, self.label = measure.name, measure.label
        self.lists, self.dropped = measure.lists, measure.same.dropped
        if not measure.is_fraction:
            self.limits = limits_of(measure.outcome)
        self.method = (
            f"{contexts.method}{STYLE if self.removes_style else ''} "
            f"A unit's vector for a word has the weight n / (n + {HALF_WEIGHT}), "
            "for n occurrences. Its score is the measure's slope at the other units' pooled "
            "vectors, in the direction of its own, added to the measure for all the texts."
        )

    def means(self, design: Design) -> tuple[np.ndarray, np.ndarray]:
        """This is the slow step, and several designs in a row have the same cells."""
        if (cells := design.cell.tobytes()) not in self.known:
            self.known = {cells: self.occurrences.means(design)}
        return self.known[cells]

    def scores(self, design: Design) -> np.ndarray:
        means, counts = self.means(design)
        by_word = zip(means - self.pooled[:, None], weight_of(counts))
        steps = np.stack([design.deviations(*each) for each in by_word], axis=1)
        if self.removes_style:
            steps -= self.contexts.style(design)[:, None]
        units = self.pool.unit.searchsorted(design.unit[design.first])
        # No step is so long that the measure's curvature matters.
        longest = (np.linalg.norm(steps, axis=2) / np.linalg.norm(self.pooled, axis=1)).max(axis=1)
        sizes, rises = STEP / longest.clip(1e-12), []
        for start in progress_bar(
            self.progress, iterable=range(0, len(steps), BATCH), desc="scores"
        ):
            rows = slice(start, start + BATCH)
            base, step = (
                self.without[:, units[rows]].swapaxes(0, 1),
                steps[rows] * sizes[rows, None, None],
            )
            rises.append(self.function(base + step) - self.function(base - step))
        return np.concatenate(rises) / (2 * sizes)
