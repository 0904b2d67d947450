"""Checks for lesson 1, words as vectors."""

from collections.abc import Sequence

import numpy as np
from numpy.linalg import norm

from ..embeddings.embedding import unit
from .task import Task, behaves_like, toy

VOCAB = list("abcdefghijklmnopqrstuvwxyz")
(MATRIX,) = toy(1, (26, 4))


def best(scores: np.ndarray, n: int) -> list[str]:
    return [VOCAB[row] for row in np.argsort(-scores)[:n]]


def complete(words: Sequence[str], barred: Sequence[str], rows: np.ndarray, sign: int = 1) -> str:
    a, b, c = (rows[VOCAB.index(word)] for word in words)
    ranked = best(unit(MATRIX) @ (sign * (b - a) + c), len(VOCAB))
    return next(word for word in ranked if word not in barred)


TRIPLES = [VOCAB[start : start + 3] for start in range(24)]
TASKS = {
    "lookup": Task(
        behaves_like(
            lambda word, vocab, matrix: matrix[vocab.index(word)],
            [("c", VOCAB, MATRIX), ("b", VOCAB[::-1], MATRIX)],
            {
                "That is the word's position. Which row of the matrix does it point to?": (
                    lambda word, vocab, matrix: vocab.index(word)
                ),
                "That is the row before. Where does Python start counting?": (
                    lambda word, vocab, matrix: matrix[vocab.index(word) - 1]
                ),
                "That is the row after. Where does Python start counting?": (
                    lambda word, vocab, matrix: matrix[vocab.index(word) + 1]
                ),
            },
        ),
        [
            "There are two steps: from the word to its position, and from there to the row.",
            "`vocab.index(word)` gives the position.",
            "`matrix[5]` is the row at position 5. Put the word's position in place of the 5.",
        ],
    ),
    "cosine": Task(
        behaves_like(
            lambda u, v: unit(u) @ unit(v),
            [toy(seed, (size,), (size,)) for seed, size in enumerate([2, 5, 30])],
            {
                "That is the dot product. What stops a long vector from scoring higher?": np.dot,
                "Only one length is divided out. Are both under the line, inside brackets?": (
                    lambda u, v: unit(u) @ v * norm(v)
                ),
                "You divide by the length of u. What about v?": lambda u, v: unit(u) @ v,
                "You divide by the length of v. What about u?": lambda u, v: u @ unit(v),
                "Should the two lengths be added, or multiplied?": (
                    lambda u, v: u @ v / (norm(u) + norm(v))
                ),
                "`len` counts a vector's numbers. Which function measures its arrow?": (
                    lambda u, v: u @ v / len(u) ** 2
                ),
                "That is a distance. What should two equal vectors score?": (
                    lambda u, v: 1 - unit(u) @ unit(v)
                ),
                "`*` leaves one product for each position. What adds them up?": (
                    lambda u, v: unit(u) * unit(v)
                ),
            },
        ),
        [
            "Follow the worked example: a dot product, two lengths, one division.",
            "`u @ v` is the dot product, and `np.linalg.norm(u)` is the length of u.",
            "Multiply the two lengths, in brackets, and divide the dot product by that.",
        ],
    ),
    "nearest": Task(
        behaves_like(
            lambda v, _, matrix, n: best(unit(matrix) @ v, n),
            [(MATRIX[3], VOCAB, MATRIX, 5), (MATRIX[7] - MATRIX[2], VOCAB, MATRIX, 3)],
            {
                "Those are the farthest words. Which end of the sorted list do you want?": (
                    lambda v, _, matrix, n: best(-unit(matrix) @ v, n)
                ),
                "Those are the right words. Which of them should come first?": (
                    lambda v, _, matrix, n: best(unit(matrix) @ v, n)[::-1]
                ),
                "You rank by the dot product, which favours long vectors. Use the cosine.": (
                    lambda v, _, matrix, n: best(matrix @ v, n)
                ),
                "Those are row numbers. Which words do they stand for?": (
                    lambda v, _, matrix, n: np.argsort(-unit(matrix) @ v)[:n]
                ),
                "You skip the best match. Keep it, even if it is the word that was asked about.": (
                    lambda v, _, matrix, n: best(unit(matrix) @ v, n + 1)[1:]
                ),
            },
        ),
        [
            "Give every row a score, sort the rows by score, and turn the best n into words.",
            "`[cosine(vector, row) for row in matrix]` gives the scores.",
            "`np.argsort(scores)[::-1][:n]` gives the best positions. Look up each one in `vocab`.",
        ],
    ),
    "analogy": Task(
        behaves_like(
            lambda a, b, c, _, matrix, barred: complete([a, b, c], barred, unit(matrix)),
            [(*words, VOCAB, MATRIX, barred) for words in TRIPLES for barred in ([], words)],
            {
                "The step goes backwards. To get from a to b, which do you subtract?": (
                    lambda a, b, c, _, m, barred: complete([a, b, c], barred, unit(m), -1)
                ),
                "The longest vector gets the most say. Did you apply `unit` to all three?": (
                    lambda a, b, c, _, m, barred: complete([a, b, c], barred, m)
                ),
                "A barred word gets through. Where do you use `barred`?": (
                    lambda a, b, c, _, m, barred: complete([a, b, c], [], unit(m))
                ),
                "You always bar a, b and c. What should happen when `barred` is empty?": (
                    lambda a, b, c, _, m, barred: complete([a, b, c], [a, b, c], unit(m))
                ),
            },
        ),
        [
            "First work out the point b - a + c, then find the words near it, then choose one.",
            "`unit(lookup(a, vocab, matrix))` is the vector for a. Do the same for b and c.",
            "Ask `nearest` for `len(barred) + 1` words. Return the first that is `not in barred`.",
        ],
    ),
}
