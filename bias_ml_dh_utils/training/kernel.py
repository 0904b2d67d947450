"""The inner loops of gradient descent, compiled by numba."""

import numpy as np
from numba import njit

f32 = np.float32
compiled = njit(nogil=True, cache=True, fastmath=True, error_model="numpy")
SGNS, NCE, GLOVE = range(3)


@njit(nogil=True, cache=True)
def draw(totals: np.ndarray, offset: float, random: np.ndarray) -> np.ndarray:
    """One entry for each random number, taken at even steps of a running total and shuffled.

    Even steps give every entry its due share, with far less noise than independent draws.
    """
    drawn, step = np.empty(len(random), np.int32), totals[-1] / max(len(random), 1)
    entry = 0
    for i in range(len(random)):
        while entry < len(totals) - 1 and totals[entry] < (i + offset) * step:
            entry += 1
        other = (np.int64(random[i]) * (i + 1)) >> 32
        drawn[i] = drawn[other]
        drawn[other] = entry
    return drawn


@compiled
def sigmoid(x: np.float32) -> np.float32:
    """1 / (1 + exp(-x)), with exp as (1 - x / 1024) ** 1024, which the compiler can vectorise."""
    power = f32(1) - min(max(x, f32(-20)), f32(20)) * f32(1 / 1024)
    for _ in range(10):
        power *= power
    return f32(1) / (f32(1) + power)


@compiled
def descend(
    method: int,
    pairs: np.ndarray,
    values: np.ndarray,
    noise: np.ndarray,
    words: np.ndarray,
    word_bias: np.ndarray,
    contexts: np.ndarray,
    context_bias: np.ndarray,
    rate: np.float32,
) -> None:
    """Move each pair together, and its word away from the noise words that its batch shares.

    `pairs`, `values` and `noise` have a row for each batch. `values` holds a pair's log count for
    GloVe, and otherwise the weight of each of its noise words. Sharing the noise words turns most
    of the work into three small matrix products.
    """
    size, shared, dim = pairs.shape[1], noise.shape[1], words.shape[1]
    W, pushes = np.empty((size, dim), f32), np.zeros((size, dim), f32)
    N, changes = np.empty((shared, dim), f32), np.empty((shared, dim), f32)
    errors = np.empty((size, shared), f32)
    for batch in range(len(pairs)):
        if shared:
            copy_rows(words, pairs[batch, :, 0], W)
            copy_rows(contexts, noise[batch], N)
            np.dot(W, N.T, errors)
            biases = context_bias[noise[batch]]
            for i in range(size):
                weight = -rate * values[batch, i]
                for k in range(shared):
                    errors[i, k] = weight * sigmoid(errors[i, k] + biases[k])
            np.dot(errors, N, pushes)
            np.dot(errors.T, W, changes)
            for k, n in enumerate(noise[batch]):
                for d in range(dim):
                    contexts[n, d] += changes[k, d]
                if method == NCE:
                    context_bias[n] += errors[:, k].sum()
        for i in range(size):
            w, c = pairs[batch, i, 0], pairs[batch, i, 1]
            score = word_bias[w] + context_bias[c]
            for d in range(dim):
                score += words[w, d] * contexts[c, d]
            if method == GLOVE:
                step = rate * min(max(values[batch, i] - score, f32(-1)), f32(1))
                word_bias[w] += step
            else:
                step = rate * (f32(1) - sigmoid(score))
            if method != SGNS:
                context_bias[c] += step
            for d in range(dim):
                word, context = words[w, d], contexts[c, d]
                words[w, d] = word + step * context + pushes[i, d]
                contexts[c, d] = context + step * word


@compiled
def copy_rows(matrix: np.ndarray, rows: np.ndarray, out: np.ndarray) -> None:
    for i, row in enumerate(rows):
        for d in range(matrix.shape[1]):
            out[i, d] = matrix[row, d]
