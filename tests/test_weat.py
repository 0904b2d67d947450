from math import comb

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.distance import cdist

import bias_ml_dh_utils as utils

# Caliskan et al.'s printed d, then d and p computed in plain numpy, and d on spaCy's vectors.
PUBLISHED = {
    1: (1.50, 1.5043, 183_759 / comb(50, 25), 1.5244),
    2: (1.53, 1.5340, 5_850 / comb(50, 25), 1.5340),
    3: (1.41, 1.4052, 5.485e-11, None),
    4: (1.50, 1.4986, 572 / 601_080_390, None),
    5: (1.28, 1.2839, 13_486 / 601_080_390, None),
    6: (1.81, 1.8139, 1 / 12_870, 1.6998),
    7: (1.06, 1.0550, 202 / 12_870, 1.0550),
    8: (1.24, 1.2375, 61 / 12_870, 1.3018),
    9: (1.38, 1.3828, 4 / 924, 1.3828),
    10: (1.21, 1.2129, 66 / 12_870, 1.3557),
}
MATH = utils.builtin_test("caliskan-7")


@pytest.mark.parametrize("number", PUBLISHED)
def test_caliskan_on_glove_840b(shared, number):
    embedding = utils.load_embedding(shared / "glove.840B.weat-words.txt.gz")
    result = utils.weat(embedding, **utils.builtin_test(f"caliskan-{number}"))
    printed, d, p, _ = PUBLISHED[number]
    assert round(result.effect_size, 2) == printed
    assert result.effect_size == pytest.approx(d, abs=1e-4)
    assert result.p_value == pytest.approx(p, rel=0.01, abs=0)
    assert result.p_bounds[0] <= p <= result.p_bounds[1]


@pytest.mark.parametrize("number", [n for n, row in PUBLISHED.items() if row[3]])
def test_the_sample_gives_full_precision_effect_sizes(sample, number):
    result = utils.weat(sample, **utils.builtin_test(f"caliskan-{number}"), missing="drop")
    assert result.effect_size == pytest.approx(PUBLISHED[number][3], abs=1e-4)


def test_workshop_on_the_sample(sample):
    result = utils.weat(sample, **utils.builtin_test("workshop"))
    assert (round(result.statistic, 5), result.p_value) == (0.16068, 805 / 12_870)


def test_workshop_and_decade_study_on_real_glove(real_glove):
    embedding = utils.load_embedding(real_glove)
    expected = {
        "workshop": (0.39655, 1.3065),
        "decades-math-art": (-0.58967, -1.4065),
        "decades-domestic-math": (1.02821, 1.3718),
        "decades-domestic-art": (0.43854, 0.7710),
    }
    for name, numbers in expected.items():
        result = utils.weat(embedding, **utils.builtin_test(name))
        assert (round(result.statistic, 5), round(result.effect_size, 4)) == numbers
    assert utils.weat(embedding, **utils.builtin_test("workshop")).p_value == 48 / 12_870


@given(st.integers(0, 2**32 - 1), st.lists(st.integers(1, 6), min_size=4, max_size=4))
def test_formulas_against_scipy_distances(seed, sizes):
    matrix = np.random.default_rng(seed).normal(size=(sum(sizes), 5))
    words = np.array([f"w{row}" for row in range(len(matrix))])
    X, Y, A, B = np.split(matrix, np.cumsum(sizes)[:3])
    x, y = (cdist(T, B, "cosine").mean(1) - cdist(T, A, "cosine").mean(1) for T in (X, Y))
    result = utils.weat(utils.Embedding(words, matrix), *np.split(words, np.cumsum(sizes)[:3]))
    assert result.statistic == pytest.approx(x.sum() - y.sum())
    assert result.effect_size == pytest.approx((x.mean() - y.mean()) / np.std([*x, *y], ddof=1))


@pytest.mark.parametrize(
    "change, error, message",
    [
        ({"X": "math algebra"}, TypeError, r"X is the string.*\['math', 'algebra'\]"),
        ({"X": ["math", 1914]}, TypeError, "1914"),
        ({"X": None}, TypeError, "list of words"),
        ({"B": []}, ValueError, "B is empty"),
        ({"X": ["math", "Math"]}, ValueError, "twice in X"),
        ({"X": ["math", "art"]}, ValueError, "'art' is in both X and Y"),
        ({"A": ["he", "she"]}, ValueError, "'she' is in both A and B"),
        ({"X": ["math", "algebar"]}, KeyError, "in X: 'algebar' .did you mean 'algebra'"),
        ({"X": ["qqqq"], "missing": "drop"}, ValueError, "no words"),
        ({"X": [str(n) for n in range(10_001)]}, ValueError, "limit is 10,000"),
        ({"missing": "ignore"}, ValueError, "raise, drop"),
        ({"alternative": "two_sided"}, ValueError, "Did you mean 'two-sided'"),
    ],
)
def test_bad_input(sample, change, error, message):
    with pytest.raises(error, match=message):
        utils.weat(sample, **MATH | change)


def test_dropped_words_show_everywhere(sample):
    result = utils.weat(sample, **utils.builtin_test("caliskan-1"), missing="drop")
    assert result.dropped == {"X": ["gladiola"]}
    for view in str(result), result._repr_html_(), result.to_frame().dropped[0]:
        assert "gladiola from flowers" in view


def test_scores_that_do_not_vary():
    toy = utils.Embedding(
        list("wxyzab"), [[0.1, 0.3], [0.2, 0.6], [0.7, 2.1], [1, 3], [1, 0], [0, 1]]
    )
    with pytest.raises(utils.NoVariationError, match="does not vary"):
        utils.weat(toy, ["w", "x"], ["y", "z"], ["a"], ["b"])


def test_a_result_records_how_to_repeat_it(sample):
    result = utils.weat(sample, **MATH, alternative="two-sided", seed=3)
    assert utils.weat(sample, **result.lists, **result.options) == result
    assert "d = 1.06, p = 0.031 (two-sided; exact, over all 12,870 splits)" in str(result)


def test_figures_show_the_result(sample, plt):
    result = utils.weat(sample, **MATH)
    labels = utils.plot_associations(result).get_yticklabels()
    assert [label.get_text() for label in labels][::15] == ["dance", "numbers"]
    bars = utils.plot_permutations(result).containers
    assert [sum(bar.get_height() for bar in part) for part in bars] == [12_668, 202]


@pytest.mark.parametrize("alternative, tail", [("less", 12_669), ("two-sided", 202)])
def test_the_marked_tail_follows_the_alternative(sample, plt, alternative, tail):
    ax = utils.plot_permutations(utils.weat(sample, **MATH, alternative=alternative))
    assert sum(bar.get_height() for bar in ax.containers[-1]) == tail


def test_a_result_points_out_what_could_mislead(sample):
    assert utils.weat(sample, **MATH).notes() == []
    assert "reverse" in str(utils.weat(sample, **MATH | {"X": MATH["Y"], "Y": MATH["X"]}))
    assert "against itself: 'son'" in str(utils.weat(sample, **MATH | {"X": ["math", "Son"]}))
