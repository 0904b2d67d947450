"""Measures of one list of targets, X, against two lists of attributes, A and B."""

import numpy as np

from ..embeddings.embedding import Embedding, unit
from .permutation import permutation_p
from .result import Result, make_result
from .selection import Words, select
from .weat import NoVariationError, checked_effect_size, effect_sizes


def single_category_weat(
    embedding: Embedding,
    X: Words,
    A: Words,
    B: Words,
    *,
    alternative: str = "greater",
    missing: str = "raise",
    seed: int = 0,
) -> Result:
    """Does X lean toward A rather than B? Also called WEFAT (Caliskan et al. 2017).

    A word's score is mean cos(w, A) - mean cos(w, B), over the sample standard deviation of its
    cosines with A and B together. The statistic, d and p treat X as one word, by averaging each
    attribute's cosines over X. p counts splits of the attributes.

    >>> import bias_ml_dh_utils as utils
    >>> A, B = utils.builtin_list("female-terms"), utils.builtin_list("male-terms")
    >>> single_category_weat(utils.load_embedding(), ["nurse"], A, B).p_value < 0.001
    True
    """
    chosen = select(embedding, {"X": X, "A": A, "B": B}, missing)
    targets = chosen.units("X")
    to_a, to_b = targets @ chosen.units("A").T, targets @ chosen.units("B").T
    scores = effect_sizes(to_a, to_b)
    if np.isnan(scores).any():
        raise NoVariationError(
            f"The cosines of {chosen.lists['X'][int(np.isnan(scores).argmax())]!r} with A and B "
            "do not vary, so its score is undefined. Use more attribute words, or other ones."
        )
    a, b = to_a.mean(axis=0), to_b.mean(axis=0)
    d, p = checked_effect_size(a, b), permutation_p(a, b, alternative, seed)
    near, far = map(chosen.label, "AB" if d >= 0 else "BA")
    finding = f"the words for {chosen.label('X')} lean toward {near} rather than {far}"
    gap, name = a.mean() - b.mean(), "single-category WEAT"
    return make_result(
        name, finding, chosen, gap, {"X": scores}, d, p, alternative=alternative, seed=seed
    )


def rnd(embedding: Embedding, X: Words, A: Words, B: Words, *, missing: str = "raise") -> Result:
    """Relative norm distance (Garg et al. 2018). Negative means that X is nearer to A.

    The mean over X of `|w - mean(A)| - |w - mean(B)|`, on unit vectors.

    >>> toy = Embedding(["w", "a", "b"], [[1, 0], [1, 0], [-1, 0]])
    >>> rnd(toy, ["w"], ["a"], ["b"]).statistic
    -2.0
    """
    chosen = select(embedding, {"X": X, "A": A, "B": B}, missing)
    centres = chosen.centre("A"), chosen.centre("B")
    # |w - m|² = 1 - 2 w·m + m·m, which spares a subtraction for every value.
    to_a, to_b = (np.sqrt(abs(1 + m @ m - chosen.units("X") @ (2 * m))) for m in centres)
    scores = to_a - to_b
    mean = scores.sum() / len(scores)
    near, far = map(chosen.label, "AB" if mean <= 0 else "BA")
    finding = f"the words for {chosen.label('X')} lie nearer to {near} than to {far}"
    return make_result("RND", finding, chosen, mean, {"X": scores})


def ect(embedding: Embedding, X: Words, A: Words, B: Words, *, missing: str = "raise") -> Result:
    """Embedding coherence test (Dev and Phillips 2019). 1 means that A and B rank X alike.

    Spearman's correlation between X's cosines with the mean of A and with the mean of B. A word's
    score is its rank for A minus its rank for B.

    >>> toy = Embedding(["v", "w", "a", "b"], [[2, 1], [1, 2], [1, 0], [0, 1]])
    >>> round(ect(toy, ["v", "w"], ["a"], ["b"]).statistic, 2)
    -1.0
    """
    chosen = select(embedding, {"X": X, "A": A, "B": B}, missing)
    centres = np.array([chosen.vectors(role).sum(axis=0) for role in "AB"])
    a, b = map(centred_ranks, centres @ chosen.units("X").T)
    if not (a.any() and b.any()):
        raise NoVariationError(
            "The cosines of X do not vary, so there is no ranking. Give X more words."
        )
    X, A, B = map(chosen.label, "XAB")
    finding = f"this is how alike {A} and {B} rank the words for {X} (1 is the same order)"
    return make_result("ECT", finding, chosen, unit(a) @ unit(b), {"X": a - b})


def centred_ranks(values: np.ndarray) -> np.ndarray:
    """Ranks around zero, with ties sharing their mean rank."""
    ordered = np.sort(values)
    return (ordered.searchsorted(values) + ordered.searchsorted(values, "right") - len(values)) / 2


def rnsb(embedding: Embedding, X: Words, A: Words, B: Words, *, missing: str = "raise") -> Result:
    """Relative negative sentiment bias (Sweeney and Najafian 2019). 0 means all of X fare alike.

    A logistic regression learns to tell the positive words A from the negative words B. A word of
    X scores its chance of being negative. The statistic is the Kullback-Leibler divergence of those
    scores, scaled to sum to 1, from equal shares.

    >>> toy = Embedding(["v", "w", "a", "b"], [[0, 1], [0, -1], [1, 0], [-1, 0]])
    >>> round(rnsb(toy, ["v", "w"], ["a"], ["b"]).statistic, 6)
    0.0
    """
    from scipy.special import expit, rel_entr
    from sklearn import config_context
    from sklearn.linear_model import LogisticRegression

    chosen = select(embedding, {"X": X, "A": A, "B": B}, missing)
    if len(chosen.rows["X"]) < 2:
        raise ValueError("RNSB compares the words of X with each other. Give X at least two.")
    negative = np.repeat([False, True], [len(chosen.rows[role]) for role in "AB"])
    with config_context(assume_finite=True, skip_parameter_validation=True):
        few = len(negative) < embedding.dim  # then the dual form of the same problem is quicker
        model = LogisticRegression(solver="liblinear", dual=few, max_iter=10_000, random_state=0)
        model.fit(np.vstack([chosen.vectors("A"), chosen.vectors("B")]), negative)
    scores = expit(chosen.vectors("X") @ model.coef_[0] + model.intercept_[0])
    divergence = max(rel_entr(scores / scores.sum(), 1 / len(scores)).sum(), 0.0)
    X, A, B = map(chosen.label, "XAB")
    finding = f"this is how unevenly the words for {X} are taken for {B}, not {A} (0 is evenly)"
    return make_result("RNSB", finding, chosen, divergence, {"X": scores})
