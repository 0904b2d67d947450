"""Train word vectors."""

from __future__ import annotations

from typing import Any

import numpy as np

from ..arguments import warn
from ..corpora.corpus import Corpus
from ..embeddings.embedding import Embedding
from ..embeddings.provenance import Provenance
from ..heavy import sparse
from ..progress import progress_bar
from .cooccurrence import Cooccurrences
from .descent import descend
from .settings import Method, Settings, takes_settings
from .svd import exact_vectors, factorise, ppmi

FEWEST_WORDS, FEW_WORDS = 10_000, 100_000
STEPS_PER_WORD = 1500  # of the vocabulary, at most. More scarcely change the benchmarks' scores
NAMES = {"sgns": "skip-gram", "nce": "NCE", "glove": "GloVe", "svd": "SVD"}


class TooLittleTextError(ValueError):
    """There is too little text for vectors to mean anything."""


@takes_settings
def train_embedding(
    corpus: Corpus | Cooccurrences,
    method: Method = "sgns",
    dim: int = 100,
    window: int | None = None,
    max_words: int | None = None,
    seed: int = 0,
    *,
    progress: bool = True,
    **options: Any,
) -> Embedding:
    """Train vectors on a `corpus`, or on counts. docs/training.md has the details.

    `progress=False` hides the progress bar.

    >>> import bias_ml_dh_utils as utils
    >>> embedding = utils.train_embedding(utils.load_corpus("sotu"), "svd", max_words=3000)
    >>> "army" in dict(embedding.most_similar("navy"))
    True
    """
    settings = Settings(method, dim, window, max_words, seed=seed, **options)
    counts = settings.count(corpus)
    embedding = fit(counts, settings, progress)
    warn_if_small({counts.name: counts.word_counts.sum()})
    return embedding


def warn_if_small(sizes: dict[str, int]) -> None:
    if names := [name for name, words in sizes.items() if words < FEW_WORDS]:
        warn(
            f"Fewer than {FEW_WORDS:,} words to train on in: {'; '.join(names)}. Such vectors are "
            "mostly noise. Resample the documents before you trust any result."
        )


def fit(counts: Cooccurrences, settings: Settings, progress: bool = False) -> Embedding:
    """Words that are too rare in these counts keep their rows, as zeros."""
    import scipy.linalg  # noqa: F401  (numba multiplies with scipy's BLAS, so limit that one too)
    from threadpoolctl import threadpool_limits

    present, total = counts.word_counts >= settings.min_count, int(counts.word_counts.sum())
    if total < FEWEST_WORDS or not counts.forward.nnz:
        raise TooLittleTextError(
            f"{counts.name} has {total:,} words to train on, in {counts.forward.nnz:,} different "
            f"pairs. Vectors need {FEWEST_WORDS:,} words of running text at the very least, and "
            "a million to be good. Add texts, or merge groups or periods."
        )
    if present.sum() <= settings.dim:
        raise TooLittleTextError(
            f"{counts.name} has {present.sum():,} different words that occur {settings.min_count} "
            f"times, too few for dim={settings.dim}. Add texts, or lower dim."
        )
    steps = settings.steps or max(min(3 * total, STEPS_PER_WORD * int(present.sum())), 100_000)
    # We run our own threads. BLAS's would compete with them, and change the last digits.
    with (
        threadpool_limits(1),
        progress_bar(progress, total=steps, desc="training", unit_scale=True) as bar,
    ):
        pairs = scaled(counts, present * keep_shares(counts.word_counts, settings.subsample))
        rng = np.random.default_rng(settings.seed)
        if settings.method == "svd":
            words = exact_vectors(ppmi(pairs), settings.dim, rng)
        else:
            words, contexts = factorise(ppmi(pairs), settings.dim, rng)
            if settings.method == "glove":  # its own weighting takes the place of subsampling
                pairs = scaled(counts, present)
            for taken in descend(pairs, words, contexts, settings.method, steps, settings.seed):
                bar.update(taken)
    if settings.method == "glove":
        # Its vectors share an offset that says nothing about any word, and inflates every cosine.
        words += contexts
        words -= words[present].mean(axis=0)
    words[np.diff(pairs.indptr) == 0] = 0
    name = f"{NAMES[settings.method]} word vectors of {counts.name}"
    training = (
        f"method {settings.method}, {settings.dim} dimensions, window {counts.window}, seed "
        f"{settings.seed}; a vocabulary of {present.sum():,} words that occur {total:,} times"
    )
    origin = Provenance(
        name, counts.source, counts.language, counts.word_counts, True, training, texts=counts.texts
    )
    return Embedding._trusted(counts.words, words, origin)


def keep_shares(word_counts: np.ndarray, subsample: float | None) -> np.ndarray:
    """The share of each word's occurrences that word2vec would keep."""
    if subsample is None:
        return np.ones(len(word_counts))
    ratio = subsample * word_counts.sum() / word_counts.clip(1)
    return np.minimum(np.sqrt(ratio) + ratio, 1)


def scaled(counts: Cooccurrences, factors: np.ndarray) -> sparse.csr_array:
    """The matrix of counts, with each pair multiplied by the factors of both its words."""

    forward, factors = counts.forward, factors.astype(np.float32)
    values = np.repeat(factors / counts.window, np.diff(forward.indptr))
    values *= factors[forward.indices]
    values *= forward.data
    half = sparse.csr_array((values, forward.indices, forward.indptr), forward.shape)
    return half + half.T
