"""Checks for lesson 4, training."""

from collections import Counter
from collections.abc import Iterable

import numpy as np

from ..embeddings.embedding import Embedding
from .task import Task, behaves_like, toy


def pairs_at(
    words: list[str], steps: Iterable[int], wrap: bool = False
) -> Counter[tuple[str, str]]:
    places = [(i, i + step) for step in steps for i in range(len(words))]
    return Counter((words[i], words[j]) for i, j in places if (wrap or j >= 0) and j < len(words))


def around(window: int) -> list[int]:
    return [*range(-window, 0), *range(1, window + 1)]


def pmi(counts: np.ndarray) -> np.ndarray:
    expected = np.outer(counts.sum(axis=1), counts.sum(axis=0)) / counts.sum()
    return np.log2(np.where(counts > 0, counts / expected, 1))


def step(w: np.ndarray, c: np.ndarray, real: int, rate: float) -> tuple[np.ndarray, np.ndarray]:
    size = rate * (real - 1 / (1 + np.exp(-w @ c)))
    return w + size * c, c + size * w


def step_in_turn(w: np.ndarray, c: np.ndarray, real: int, rate: float) -> tuple[np.ndarray, ...]:
    size = rate * (real - 1 / (1 + np.exp(-w @ c)))
    return w + size * c, c + size * (w + size * c)


def gap(embedding: Embedding) -> float:
    return embedding.similarity("women", "men") - embedding.similarity("women", "children")


TEXT = ["of", "the", "people", "by", "the", "people", "for", "the", "people", "people"]
TASKS = {
    "count_pairs": Task(
        behaves_like(
            lambda words, window: pairs_at(words, around(window)),
            [(TEXT, 1), (TEXT, 3)],
            {
                "You count the words to a word's right. What about those to its left?": (
                    lambda words, window: pairs_at(words, range(1, window + 1))
                ),
                "Each word is paired with itself. Which position should you skip?": (
                    lambda words, window: pairs_at(words, range(-window, window + 1))
                ),
                "The window is one word short. Does a word exactly `window` places away count?": (
                    lambda words, window: pairs_at(words, around(window - 1))
                ),
                "The window is one word short on the right. Where does `range` stop?": (
                    lambda words, window: pairs_at(words, around(window)[:-1])
                ),
                "The first word meets the last. What does a negative position mean in Python?": (
                    lambda words, window: pairs_at(words, around(window), wrap=True)
                ),
                "A word may stand near a second copy of itself. Compare positions, not words.": (
                    lambda words, window: {
                        (a, b): n for (a, b), n in pairs_at(words, around(window)).items() if a != b
                    }
                ),
            },
            otherwise="The counts are off. Look at the first words: what does a position, or the "
            "start of a slice, do when it falls below 0?",
        ),
        [
            "Use two loops: one over each position i, and one over the positions j around it.",
            "j runs through `range(i - window, i + window + 1)`. Skip it if it equals i, is below "
            "0, or is past the end of the list.",
            "Start with `counts = Counter()`. For each pair, do `counts[words[i], words[j]] += 1`.",
        ],
    ),
    "ppmi": Task(
        behaves_like(
            lambda counts: pmi(counts).clip(0),
            [(np.array([[8.0, 2, 0], [1, 9, 4], [3, 3, 7]]),), (np.array([[8, 2], [12, 58]]),)],
            {
                "Some values are negative. What does the first P of PPMI stand for?": pmi,
                "That is the natural logarithm. Ours counts doublings: use `np.log2`.": (
                    lambda counts: pmi(counts).clip(0) * np.log(2)
                ),
                "The fraction is upside down. Which goes on top, observed or expected?": (
                    lambda counts: (-pmi(counts)).clip(0)
                ),
            },
            otherwise="The values are off. Does every ratio below 1 end as 0, and not as a "
            "negative number or -inf? Are the row totals first in `np.outer`? (A copy of a "
            "table of whole numbers cannot hold fractions.)",
        ),
        [
            "Work on whole tables: the expected counts, then the ratios, then the logarithms.",
            "`np.outer(row_totals, column_totals) / counts.sum()` is the table of expected counts.",
            "`np.maximum(ratio, 1)` raises every ratio below 1 to 1, whose logarithm is 0.",
        ],
    ),
    "skipgram_step": Task(
        behaves_like(
            step,
            [(*(v / 3 for v in toy(real, (4,), (4,))), real, 0.3) for real in (1, 0)],
            {
                "The vectors move the wrong way. Is the error real - guess, or guess - real?": (
                    lambda w, c, real, rate: step(w, c, real, -rate)
                ),
                "The steps are too large. Where does `rate` come in?": (
                    lambda w, c, real, rate: step(w, c, real, 1)
                ),
                "The new c uses a w that has already moved. Is the old one kept?": step_in_turn,
                "Only w moves. What about c?": lambda w, c, *rest: (step(w, c, *rest)[0], c),
                "The two are in the wrong order. Return the new w first.": (
                    lambda *arguments: step(*arguments)[::-1]
                ),
            },
        ),
        [
            "Follow the three numbered steps: guess, error, move.",
            "The guess is `sigmoid(w @ c)`, and the error is `real - guess`.",
            "The new w is `w + rate * error * c`. The new c mirrors it, with the old w.",
        ],
    ),
    "men_or_children": Task(
        behaves_like(
            gap,
            [(Embedding(["women", "men", "children"], *toy(seed, (3, 5))),) for seed in (0, 1)],
            {"The sign is wrong. Which cosine comes first?": lambda embedding: -gap(embedding)},
            otherwise="The values are off. Do you use the embedding that the function is given?",
        ),
        [
            "It is one cosine minus another, and both involve the word women.",
            '`embedding.similarity("women", "men")` is the first of them.',
            "Subtract the same call with children in the place of men.",
        ],
    ),
}
