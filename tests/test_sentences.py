import numpy as np
import pytest

import bias_ml_dh_utils as utils

MATH = utils.builtin_test("caliskan-7")


def test_a_word_is_the_mean_of_its_unit_sentences():
    vectors = {"a {x} w": [3, 4], "w, w": [2, 0]}
    embedding = utils.sentence_embedding(
        lambda ts: [vectors[t] for t in ts], ["w"], ["a {x} {}", "{}, {}"]
    )
    assert embedding["w"] == pytest.approx([0.8, 0.4])


def test_more_templates_are_not_more_evidence(sample, plt):
    def encode(texts):
        return sample[[text.split()[-1] for text in texts]]

    embedding = utils.sentence_embedding(encode, MATH, [f"{n} {{}}" for n in range(9)])
    audited = utils.audit(embedding, **MATH)
    assert audited.result.p_value == 202 / 12_870 and audited.frequency_basis == "unknown"
    assert len(utils.plot_audit(audited)) == 2


@pytest.mark.parametrize(
    "encode, template, message",
    [
        (None, "This is it.", "No place for the word"),
        (lambda texts: np.ones((len(texts), 3, 2)), "{}", "one vector for each text"),
        (lambda texts: np.zeros((len(texts), 2)), "{}!", "zeros or NaN for 'math!'"),
    ],
)
def test_refusals(encode, template, message):
    with pytest.raises(ValueError, match=message):
        utils.sentence_embedding(encode, MATH, template)
