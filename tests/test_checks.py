"""The solutions' own answers are checked when nbval runs them, in strict mode."""

import pytest
from answers import ANSWERS

from bias_ml_dh_utils.course import CheckFailed, be_strict, check, feedback, hint, solved
from bias_ml_dh_utils.course.feedback import assess, tasks

WRONG = [(name, phrase) for name, (_, wrong) in ANSWERS.items() for phrase in wrong]


@pytest.fixture(autouse=True)
def new_notebook(monkeypatch):
    monkeypatch.setattr(feedback, "progress", feedback.Progress())


@pytest.mark.parametrize("name", tasks())
def test_another_right_answer(name):
    assert assess(name, ANSWERS[name][0]) == ("right", "")


@pytest.mark.parametrize("name, phrase", WRONG)
def test_a_wrong_answer_is_named(name, phrase):
    verdict, message = assess(name, ANSWERS[name][1][phrase])
    assert verdict == "wrong" and phrase in message


def test_strict_mode_raises():
    be_strict()
    for answer in ..., lambda u, v: 0:
        with pytest.raises(CheckFailed):
            check("cosine", answer)


def test_solved_follows_the_latest_check():
    check("cosine", ANSWERS["cosine"][0])
    assert solved("cosine")
    check("cosine", lambda u, v: 0)
    assert not solved("cosine")


def test_hints_grow_stronger(capsys):
    for _ in range(3):
        hint("cosine")
    shown = capsys.readouterr().out
    assert shown.index("Hint 1") < shown.index("Hint 2") < shown.index("Hint 3")
