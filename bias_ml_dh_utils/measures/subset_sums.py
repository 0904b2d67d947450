"""Three ways to find the share of the k-subsets of some numbers whose sum reaches a threshold."""

from collections.abc import Iterator
from math import comb

import numpy as np


def sums_by_size(values: np.ndarray, most: int) -> list[np.ndarray]:
    """Item j holds the sums of all j-subsets of the values, for j up to `most`."""
    if len(values) <= 12:  # few enough to list every subset by doubling
        sums, sizes = np.zeros(1), np.zeros(1, np.int8)
        for value in values:
            sums, sizes = np.concatenate([sums, sums + value]), np.concatenate([sizes, sizes + 1])
        return [sums[sizes == size] for size in range(min(most, len(values)) + 1)]
    left, right = (sums_by_size(half, most) for half in np.array_split(values, 2))
    return [
        np.concatenate([np.add.outer(a, b).ravel() for a, b in pairings(left, right, size)])
        for size in range(min(most, len(values)) + 1)
    ]


def pairings(
    left: list[np.ndarray], right: list[np.ndarray], size: int
) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """Every way to take j values from the left half and the other size - j from the right."""
    return ((a, right[size - j]) for j, a in enumerate(left) if 0 <= size - j < len(right))


def count_exactly(values: np.ndarray, k: int, threshold: float) -> int:
    """Meet in the middle: list each half's subset sums, and pair them by binary search."""
    middle = len(values) // 2
    left, right = sums_by_size(values[:middle], k), sums_by_size(values[middle:], k)
    return sum(
        a.size * b.size - int(np.searchsorted(np.sort(b), np.sort(threshold - a)).sum())
        for a, b in pairings(left, right, k)
    )


def count_bounds(values: np.ndarray, k: int, threshold: float, cells: int) -> tuple[float, float]:
    """Bound the count from both sides, by counting with the values rounded to a grid.

    Every subset is the k largest values with some j of them swapped for j smaller ones. Swaps lower
    the sum, and the threshold says how much we can afford. The grid spans only that budget, so it
    is finest far out in the tail, where precision is hardest to get.
    """
    ordered = np.sort(values)[::-1]
    budget = ordered[:k].sum() - threshold
    costs = np.abs(ordered - ordered[k]) * (cells / budget)
    leaving, entering = costs[:k][::-1], costs[k:]
    cheapest = np.cumsum(leaving[: len(entering)] + entering[:k])
    swaps = int(np.searchsorted(cheapest, cells + 1))
    errors = [np.sort(side - np.rint(side)) for side in (leaving, entering)]
    ways_out, ways_in = (
        tally_costs(np.rint(side), swaps, cells + swaps + 2) for side in (leaving, entering)
    )
    low = high = 1.0  # no swap at all
    for j in range(1, swaps + 1):
        within = np.cumsum(ways_in[j])
        # The most that rounding can have taken from, and added to, the cost of j swaps.
        surely = int(cells - sum(error[-j:].sum() for error in errors) - 1e-6)
        perhaps = int(cells - sum(error[:j].sum() for error in errors) + 1e-6)
        low += (ways_out[j, : surely + 1] * within[surely::-1]).sum()
        high += (ways_out[j, : perhaps + 1] * within[perhaps::-1]).sum()
    return low, high


def tally_costs(costs: np.ndarray, most: int, width: int) -> np.ndarray:
    """Entry [j, c] counts the j-subsets of the ascending whole costs that add up to c."""
    ways = np.zeros((most + 1, width))
    ways[0, 0] = 1
    steps = [int(cost) for cost in costs if cost < width]
    total = [0, *np.cumsum(steps, dtype=int).tolist()]
    for i, step in enumerate(steps):
        for j in range(min(i, most - 1), -1, -1):
            # Row j is zero outside the sums of the j cheapest and the j dearest costs so far.
            start, stop = total[j], min(total[i] - total[i - j] + 1, width - step)
            if start < stop:
                ways[j + 1, start + step : stop + step] += ways[j, start:stop]
    return ways


def sample_sums(values: np.ndarray, k: int, draws: int, seed: int) -> np.ndarray:
    """The sums of random k-subsets. Each value is taken with the chance wanted / remaining."""
    rng = np.random.default_rng(seed)
    sums, wanted = np.zeros(draws), np.full(draws, k, np.float32)
    for remaining, value in zip(range(len(values), 0, -1), values):
        taken = rng.random(draws, np.float32) * remaining < wanted
        sums += taken * value
        wanted -= taken
    return sums


def listing_size(n: int, k: int) -> int:
    """How many sums `count_exactly` lists for the larger half, or some huge number if many."""
    return sum(comb(n - n // 2, j) for j in range(min(k, 20) + 1))
