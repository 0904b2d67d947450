"""Make the vectors of two embeddings comparable."""

import numpy as np

from ..embeddings.embedding import Embedding, unit
from ..embeddings.vocabulary import MissingWordError

ANCHORS = 20_000


def rotation(embedding: Embedding, reference: Embedding) -> np.ndarray:
    """The turn of `embedding` that best lays it over `reference` (orthogonal Procrustes).

    It is fitted on the unit vectors of the words that both have, and changes no cosine within.
    """
    own = np.flatnonzero(embedding.lengths > 0)
    theirs = reference.find_all(embedding.words[row] for row in own.tolist())
    rows = np.array([pair for pair in zip(own, theirs) if pair[1] is not None][:ANCHORS])
    if len(rows) <= embedding.dim or embedding.dim != reference.dim:
        raise MissingWordError(
            f"{embedding.name} and {reference.name} share {len(rows):,} words. To be aligned they "
            "need the same number of dimensions, and more shared words than that."
        )
    overlap = unit(embedding.matrix[rows[:, 0]]).T @ unit(reference.matrix[rows[:, 1]])
    left, _, right = np.linalg.svd(overlap)
    return left @ right
