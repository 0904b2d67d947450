from itertools import combinations
from math import comb

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from bias_ml_dh_utils.measures.permutation import ALTERNATIVES, permutation_p, split_statistics
from bias_ml_dh_utils.measures.subset_sums import count_bounds, count_exactly

whole = st.lists(st.integers(-5, 5), min_size=2, max_size=7)
seeds = st.integers(0, 2**32 - 1)


def scipy_p(x, y, alternative):
    return stats.permutation_test(
        (x, y),
        lambda a, b, axis: a.sum(axis) - b.sum(axis),
        alternative=alternative,
        n_resamples=np.inf,
        vectorized=True,
    ).pvalue


@given(whole, whole, st.sampled_from(ALTERNATIVES))
def test_ties_equal_scipy(x, y, alternative):
    # scipy gets whole numbers, so its ties are exact; ours are blurred by rounding.
    ours = permutation_p(np.array(x) * 0.1, np.array(y) * 0.1, alternative, 0)
    assert ours.method == "exact"
    assert ours.value == pytest.approx(scipy_p(np.array(x), np.array(y), alternative), rel=1e-12)


@given(seeds, st.integers(2, 7), st.integers(2, 8), st.sampled_from(ALTERNATIVES))
def test_unequal_sizes_equal_scipy(seed, m, n, alternative):
    x, y = np.split(np.random.default_rng(seed).normal(size=m + n), [m])
    assert permutation_p(x, y, alternative, 0).value == pytest.approx(scipy_p(x, y, alternative))


def test_a_short_list_against_a_long_one_is_exact():
    x, y = np.split(np.random.default_rng(0).normal(size=203), [200])
    ours = permutation_p(x, y, "greater", 0)
    sums = np.array([sum(picked) for picked in combinations([*x, *y], 3)])
    assert (ours.method, ours.value) == ("exact", np.mean(sums <= y.sum() + 1e-12))


@given(seeds, st.integers(1, 14), st.integers(1, 14), st.floats(-2, 3), st.booleans())
def test_grid_bounds_hold_the_exact_count(seed, m, n, shift, ties):
    values = np.random.default_rng(seed).normal(size=m + n) + shift * (np.arange(m + n) < m)
    values = values.round(1) if ties else values
    threshold = values[:m].sum() - 1e-11
    low, high = count_bounds(values, m, threshold, cells=200)
    assert 1 <= low <= count_exactly(values, m, threshold) <= high


@pytest.mark.parametrize("size, method", [(18, "exact"), (40, "bounded"), (120, "sampled")])
def test_long_lists(size, method):
    rng = np.random.default_rng(size)
    x, y = rng.normal(0.3, size=size), rng.normal(size=size)
    p = permutation_p(x, y, "two-sided", 0)
    assert p.method == method and p.value <= 1.01 * p.low
    assert p == permutation_p(y, x, "two-sided", 0)
    assert p.value == pytest.approx(stats.ttest_ind(x, y).pvalue, abs=0.01)


def test_long_lists_of_ties_follow_the_hypergeometric_law():
    x, y = np.repeat([0.3, 0.1], [20, 10]), np.repeat([0.3, 0.1], [8, 22])
    p = permutation_p(x, y, "greater", 0)
    assert p.value == pytest.approx(stats.hypergeom.sf(19, 60, 28, 30))


@pytest.mark.parametrize("size, least", [(3, 1 / 20), (30, 1 / comb(60, 30)), (200, 1e-5)])
def test_p_is_never_zero(size, least):
    y = np.linspace(0, 1, size)
    assert permutation_p(y + 2, y, "greater", 0).value == pytest.approx(least, abs=0)


def test_split_statistics_when_x_is_the_longer_list():
    found = split_statistics(np.array([1.0, 2.0]), np.array([4.0]), 0)
    assert sorted(found) == [-1, 3, 5]
