"""Is one word used differently? Here a unit's score is a vector, and the effect a distance."""

from __future__ import annotations

import numpy as np

from .contexts import STYLE, Contexts, Occurrences
from .design import Design
from .questions import HALF_WEIGHT, Question, weight_of
from .shuffles import Outcome, Shuffles, p_values


def deviations(
    design: Design, means: np.ndarray, counts: np.ndarray, style: np.ndarray
) -> np.ndarray:
    """Each row's residual vector for a word, in units of the length of the word's pooled vector."""
    weights = weight_of(counts)
    pooled = weights @ means / weights.sum()
    return (design.deviations(means - pooled, weights) - style) / np.linalg.norm(pooled)


class Distances:
    """Squared distances between the groups' vectors, for the real labels and each shuffle.

    Noise adds to any squared length, the more so for a small group. So each unit's product with
    itself is taken out, and only products of different units remain.
    """

    def __init__(self, shuffles: Shuffles) -> None:
        self.estimator = shuffles.estimator.astype(np.float32)
        self.own = (shuffles.estimator**2 / shuffles.free).astype(np.float32)
        self.own_squared = self.own**2

    def __call__(self, vectors: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The squared distances, and a measure of their noise."""
        vectors = vectors.astype(np.float32)
        effects, lengths = self.estimator @ vectors, (vectors**2).sum(axis=1)
        own = self.own @ lengths
        noise = np.sqrt((own**2 - self.own_squared @ lengths**2).clip(1e-30))
        return np.einsum("ij,ij->i", effects, effects) - own, noise


def signed_root(squares: np.ndarray) -> np.ndarray:
    return np.sign(squares) * np.sqrt(abs(squares))


class Use(Question):
    overall, limits = 0.0, (-np.inf, np.inf)
    removes_style = True
    label = "position on the line between the groups"

    def __init__(self, word: str, contexts: Contexts) -> None:
        self.contexts, self.occurrences = contexts, Occurrences(contexts, [word])
        self.informative = self.occurrences.by_document()[0]
        self.counts, self.lists = {word: self.informative}, {"word": [word]}
        self.name = f"the use of {word!r}"
        self.method = (
            f"{contexts.method}{STYLE} "
            f"A unit's vector has the weight n / (n + {HALF_WEIGHT}), for n "
            "occurrences. The squared distance is estimated from products of different units' "
            "vectors, so that noise does not add to it. The word's own vector has length 1."
        )

    def vectors(self, design: Design) -> np.ndarray:
        (means,), (counts,) = self.occurrences.means(design)
        return deviations(design, means, counts, self.contexts.style(design))

    def scores(self, design: Design) -> np.ndarray:
        """Each row's position along the effect that the other rows show."""
        vectors, shuffles = self.vectors(design), Shuffles(design, 0, 0)
        estimator = shuffles.estimator[0]
        others = estimator @ vectors - (estimator / shuffles.free)[:, None] * vectors
        products = (vectors * others).sum(axis=1)
        return products / max(np.sqrt(abs(estimator @ products)), 1e-12)

    def cell_scores(self, design: Design) -> dict[str, np.ndarray]:
        scores, rows = np.zeros(len(design.unit)), self.scores(design)
        scores[design.first] = np.where(design.paired, rows / 2, rows)
        scores[design.first[design.paired] + 1] = -rows[design.paired] / 2
        return {"score": scores, "weight": np.ones(len(scores))}

    def test(self, design: Design, shuffles: Shuffles) -> Outcome:
        squares, noise = Distances(shuffles)(self.vectors(design))
        statistics = (squares / noise * noise[0]).astype(float)
        real, chance = statistics[0], float(shuffles.critical(statistics))
        # The estimate's noise grows with the true distance D. Its variance is that in the shuffles,
        # plus 4 D² times the variance of the positions' effect. The interval has each D that fits.
        error = shuffles.effects(self.scores(design)[:, None])[1][0, 0] if real > chance else 0
        variance = max(statistics[1:].var(), 1e-30)
        growth = 4 * error**2 if real > chance else variance / noise[0]
        low, high = 0.0, np.inf
        if np.isfinite(chance):
            low = ends(real, chance**2 / variance, variance, growth)[0] if real > chance else 0
            high = ends(max(real, 0), 2.5**2, variance, growth)[1]
        return Outcome(
            value=float(np.sqrt(max(real, 0))),
            low=float(np.sqrt(max(low, 0))),
            high=float(np.sqrt(high)),
            p_value=float(p_values(statistics)),
            detectable=float(np.sqrt(ends(max(chance, 0), 0.84**2, variance, growth)[1]))
            if np.isfinite(chance)
            else np.inf,
            shuffled=tuple(signed_root(statistics[1:]).tolist()),
        )


def ends(estimate: float, z_squared: float, variance: float, growth: float) -> tuple[float, float]:
    """The two values s for which (estimate - s)² = z² (variance + growth s)."""
    middle = estimate + z_squared * growth / 2
    half_width = np.sqrt(middle**2 - estimate**2 + z_squared * variance)
    return middle - half_width, middle + half_width
