"""Count the pairs in one shard.

N-grams are a window that slides over the text, so every word comes first in exactly one of them.
Pairing only the first word with the rest therefore counts each pair once, as in the text itself.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from ..corpora.tokens import spans
from ..heavy import pa, pc, sparse
from ..threads import in_threads
from ..training.cooccurrence import count_pairs
from .rows import Rows, read_rows
from .shards import local_copy

Tally = tuple[
    np.ndarray, "sparse.csr_array"
]  # a period's word counts, and its Cooccurrences.forward
Tallies = dict[int, Tally]
LONGEST = 5
GATHER = 4_000_000  # windows to collect before they are counted


@dataclass(frozen=True)
class Plan:
    """What to count."""

    words: Sequence[str]
    years: int
    start: int
    end: int
    window: int


def count_shard(shard: str, plan: Plan, scratch: Path) -> Tallies:
    tallies: Tallies = {}
    with local_copy(shard, scratch) as path:
        for ids, periods, weights in gather(path, plan):
            for period, singles, pairs in count_windows(ids, periods, weights, len(plan.words)):
                before = tallies.get(period, (0, 0))
                tallies[period] = before[0] + singles, before[1] + pairs
    return tallies


def gather(path: Path, plan: Plan) -> Iterator[list[np.ndarray]]:
    """Windows of word numbers, with their periods and weights, a few million at a time."""

    vocabulary, longest = pa.array([*plan.words, "_end_"]), 0
    waiting: list[tuple[np.ndarray, ...]] = []

    def use(rows: Rows) -> tuple[int, tuple[np.ndarray, ...]]:
        ids, lengths = word_numbers(rows.ngrams, vocabulary)
        return lengths.max(initial=0), windows(ids, lengths, rows, plan)

    for length, found in read_rows(path, use):
        longest = max(longest, length)
        waiting.append(found)
        if sum(len(part[0]) for part in waiting) > GATHER:
            yield [np.concatenate(column) for column in zip(*waiting)]
            waiting = []
    if 0 < longest <= plan.window:
        raise ValueError(
            f"{path.name} holds {longest}-grams, and a window of {plan.window} needs "
            f"{plan.window + 1}-grams or longer. Give the 5-gram shards, or a smaller window."
        )
    if waiting:
        yield [np.concatenate(column) for column in zip(*waiting)]


def word_numbers(ngrams: pa.Array, vocabulary: pa.Array) -> tuple[np.ndarray, np.ndarray]:
    """A row of numbers for each n-gram, with -1 for other words and for none, and its length."""

    tokens = pc.split_pattern(ngrams, " ", max_splits=LONGEST - 1)
    numbers = pc.index_in(tokens.flatten(), value_set=vocabulary).fill_null(-1)
    lengths = np.asarray(pc.list_value_length(tokens))
    ids = np.full((len(lengths), 2 * LONGEST), -1, np.int32)
    ids.ravel()[spans(np.arange(len(lengths)) * 2 * LONGEST, lengths)] = np.asarray(numbers)
    return ids, lengths


def windows(ids: np.ndarray, lengths: np.ndarray, rows: Rows, plan: Plan) -> tuple[np.ndarray, ...]:
    size = len(plan.words)
    periods = rows.years // plan.years * plan.years
    matches = rows.matches * ((rows.years >= plan.start) & (rows.years <= plan.end))
    # Add up the years of one period, which follow one another.
    new = np.ones(len(periods), bool)
    new[1:] = (rows.owners[1:] != rows.owners[:-1]) | (periods[1:] != periods[:-1])
    firsts = np.flatnonzero(new)
    owners, periods = rows.owners[firsts], periods[firsts]
    weights = np.add.reduceat(matches, firsts)
    # The last words of a sentence never come first, so an n-gram that ends one counts them too.
    ends = ids[np.arange(len(ids)), lengths - 1] == size
    ids[ids == -1] = size
    parts = []
    for shift in range(LONGEST - 1 if ends.any() else 1):
        counted = (ids[:, shift] < size) & (ends | (shift == 0))
        used = np.flatnonzero(counted[owners] & (weights > 0))
        window = ids[:, shift : shift + plan.window + 1].take(owners[used], axis=0)
        parts.append((window, periods[used], weights[used]))
    return tuple(np.concatenate(column) for column in zip(*parts))


def count_windows(
    ids: np.ndarray, periods: np.ndarray, weights: np.ndarray, size: int
) -> Iterator[tuple[int, np.ndarray, sparse.csr_array]]:
    def count(period: int) -> tuple[int, np.ndarray, sparse.csr_array]:
        used = np.flatnonzero(periods == period)
        own = ids.take(used, axis=0)
        singles = np.bincount(own[:, 0], weights[used], size).astype(np.int64)
        pairs = count_pairs(own[:, 0], own[:, 1:], weights[used].astype(float), size)
        pairs.sort_indices()
        return period, singles, pairs

    return in_threads(count, np.flatnonzero(np.bincount(periods)).tolist())
