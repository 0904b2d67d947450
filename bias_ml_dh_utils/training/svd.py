"""Vectors without gradient descent: weight the counts by PPMI, and keep their main directions."""

from __future__ import annotations

import numpy as np

from ..heavy import sparse
from ..threads import THREADS, in_threads

ROUNDS = 10  # of power iteration; fewer cost analogy accuracy


def context_shares(pairs: sparse.csr_array) -> np.ndarray:
    """How common each context word is, with the rare ones lifted a little, as in word2vec."""
    smoothed = pairs.sum(axis=0).astype(float) ** 0.75
    return smoothed / smoothed.sum()


def entry_rows(matrix: sparse.csr_array) -> np.ndarray:
    """The row of each stored entry."""
    return np.repeat(np.arange(matrix.shape[0], dtype=np.int32), np.diff(matrix.indptr))


def ppmi(pairs: sparse.csr_array) -> sparse.csr_array:
    """log(observed / expected) where that is positive, and zero elsewhere."""
    weighted = pairs.copy()
    weighted.data /= np.repeat(pairs.sum(axis=1), np.diff(pairs.indptr))
    weighted.data /= context_shares(pairs).astype(pairs.dtype)[pairs.indices]
    np.log(weighted.data.clip(1), out=weighted.data)
    weighted.eliminate_zeros()
    return weighted


def exact_vectors(matrix: sparse.csr_array, dim: int, rng: np.random.Generator) -> np.ndarray:
    """Word vectors from the exact SVD. The seed changes only their axes' signs, and no cosine."""
    from scipy.sparse.linalg import svds

    start = rng.standard_normal(matrix.shape[0], np.float32)
    contexts = svds(matrix, dim, v0=start, return_singular_vectors="vh")[2][::-1]
    words = matrix @ contexts.T
    return words / np.sqrt(np.linalg.norm(words, axis=0).clip(1e-30))


def product(matrix: sparse.sparray, dense: np.ndarray) -> np.ndarray:
    """`matrix @ dense`, with the columns shared among threads."""
    parts = np.array_split(dense, THREADS, axis=1)
    return np.hstack(list(in_threads(lambda part: matrix @ part, parts)))


def factorise(
    matrix: sparse.csr_array, dim: int, rng: np.random.Generator
) -> tuple[np.ndarray, np.ndarray]:
    """Word and context vectors whose products come close to the matrix: a quick start for descent.

    This is the randomised SVD of Halko, Martinsson and Tropp (2011), with the singular values
    shared equally between the two sides.
    """
    contexts = rng.standard_normal((matrix.shape[0], min(dim + 12, matrix.shape[0])), np.float32)
    for _ in range(ROUNDS):
        words = principal_axes(product(matrix, contexts))[0]
        contexts, sizes, rotation = principal_axes(product(matrix.T, words))
    scale = np.sqrt(sizes[:dim])
    return (words @ rotation[:, :dim]) * scale, contexts[:, :dim] * scale


def principal_axes(tall: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The SVD of a tall matrix, by way of its small square, which is several times quicker."""
    wide = tall.astype(np.float64)
    squares, axes = np.linalg.eigh(wide.T @ wide)
    sizes = np.sqrt(squares[::-1].clip(squares[-1] * 1e-12 + 1e-30))
    rotation = axes[:, ::-1].astype(np.float32)
    return tall @ (rotation / sizes.astype(np.float32)), sizes.astype(np.float32), rotation
