import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.linear_model import LogisticRegression

import bias_ml_dh_utils as utils
from bias_ml_dh_utils.embeddings.embedding import unit

FEMALE, MALE = utils.builtin_list("female-pairs"), utils.builtin_list("male-pairs")
# The first three values that WEFE 1.0.1's HardDebias gives on the sample, with ignore=["aunt"],
# after scaling to length 1: it leaves the equalised words longer.
WEFE = {
    "nurse": [0.0279735, -0.0801978, -0.0405088],
    "aunt": [0.0424597, 0.0076708, -0.0552239],
    "she": [0.0454212, 0.067777, -0.0128094],
    "john": [-0.0448564, 0.0285723, 0.0310318],
}


def test_hard_debiasing_agrees_with_wefe(sample):
    before = sample.matrix.copy()
    after = utils.hard_debias(sample, FEMALE, MALE, keep=["aunt"])
    for word, start in WEFE.items():
        assert after[word][:3] == pytest.approx(start, abs=1e-6)
    assert (sample.matrix == before).all() and after.words == sample.words


@given(st.integers(0, 2**32 - 1), st.integers(2, 4), st.integers(1, 3))
def test_neutral_words_end_equally_far_from_each_set(seed, groups, sets):
    lists = {role: [f"{role}{i}" for i in range(sets)] for role in "ABCD"[:groups]}
    words = ["neutral", "zero", *sum(lists.values(), [])]
    matrix = np.random.default_rng(seed).normal(size=(len(words), 12))
    matrix[1] = 0
    after = utils.hard_debias(utils.Embedding(words, matrix), **lists)
    assert "zero" not in after and np.delete(after.lengths, 1) == pytest.approx(1)
    for matched in zip(*lists.values()):
        assert np.ptp([after.similarity("neutral", word) for word in matched]) < 1e-9


def test_a_pair_with_a_missing_word_goes_whole(sample):
    dropped = utils.hard_debias(sample, ["qqqq", "she"], ["man", "he"], missing="drop")
    assert (dropped.matrix == utils.hard_debias(sample, ["she"], ["he"]).matrix).all()
    with pytest.raises(ValueError, match="only one set"):
        utils.hard_debias(sample, ["her", "her"], ["him", "his"])


def test_a_score_with_nothing_left_to_vary_says_so(sample):
    lists = utils.builtin_test("caliskan-7") | {"A": MALE, "B": FEMALE}
    with pytest.raises(utils.NoVariationError):
        utils.weat(utils.hard_debias(sample, FEMALE, MALE), **lists)


@pytest.mark.parametrize("groups", [2, 3])
def test_nullspace_projection_defeats_a_linear_classifier(groups):
    rng, labels = np.random.default_rng(0), np.arange(1200) % groups
    matrix = rng.normal(size=(1200, 30)) + 3 * np.eye(30)[labels]
    toy = utils.Embedding(words := np.arange(1200).astype(str), matrix)
    lists = {role: words[:600][labels[:600] == i] for i, role in enumerate("ABC"[:groups])}
    after = utils.nullspace_projection(toy, **lists, rounds=3).matrix

    def accuracy(rows):
        return (
            LogisticRegression().fit(rows[600:900], labels[600:900]).score(rows[900:], labels[900:])
        )

    assert accuracy(unit(matrix)) > 0.9 and accuracy(after) < 1 / groups + 0.1
    assert np.linalg.matrix_rank(after, tol=1e-6) == 30 - 3 * (groups - 1)


def test_probes_tell_hidden_structure_from_none(plt):
    rng, words = np.random.default_rng(0), np.arange(400).astype(str)
    noise, side = rng.normal(size=(400, 20)), np.repeat([4.0, -4.0], 200)[:, None]
    before, hidden, gone = (
        utils.Embedding(words, noise + side * (np.arange(20) < n)) for n in (2, 1, 0)
    )
    table = utils.probe(before, {"hidden": hidden, "gone": gone}, words[:200], words[200:])
    accuracies = table.drop(columns="quality")
    assert (accuracies.loc["hidden"] > 0.95).all() and (
        abs(accuracies.loc["gone"] - 0.5) < 0.1
    ).all()
    assert 1 == table.quality["before"] > table.quality["hidden"] > table.quality["gone"]
    assert [bar.get_width() for bar in utils.plot_probes(table)[1].patches] == list(
        table.classifier
    )


def test_extreme_words():
    toy = utils.Embedding(list("abcdz"), [[1, 0], [1, 1], [0, 1], [-1, 0], [0, 0]])
    assert utils.extreme_words(toy, np.array([1, 0]), 1, exclude=["a"]) == (["b"], ["d"])
