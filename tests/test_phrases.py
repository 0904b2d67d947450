import pickle
import re

import pytest
from helpers import corpus_of, write
from hypothesis import given
from hypothesis import strategies as st

import bias_ml_dh_utils as utils

TEXT = "The Working Class, a working-class wife. She was working. Class was over; working, class"


def matches(corpus, query):
    return [passage.match for passage in corpus.concordance(query, n=99)]


@pytest.mark.parametrize(
    "rule",
    [
        {"working class": "working_class"},
        {"Working-Class": "working class"},
        {"working_class": ["working  class"]},
        ["working class"],
    ],
)
def test_a_phrase_is_one_word_but_never_across_punctuation(rule):
    merged = corpus_of(TEXT, "working", "class").merge_words(rule)
    for corpus in merged, pickle.loads(pickle.dumps(merged)):
        counts = corpus.word_counts()
        assert (counts["working_class"], counts["working"], counts["class"]) == (2, 3, 3)
        assert corpus.lengths.tolist() == [13, 1, 1]
        for query in "working class", "working_class", "WORKING-CLASS", "working_*":
            assert matches(corpus, query) == ["Working Class,", "working-class"]
        assert corpus.concordance("wife", width=2)[0][2:] == ("working-class", "wife.", "She was")
        assert matches(corpus, "working class wife") == ["working-class wife."]
        assert matches(corpus, "working cl*")[:2] == ["Working Class,", "working-class"]


def test_abbreviations_accents_and_line_ends():
    corpus = corpus_of("Mrs. Lee and Mrs\nLee").merge_words(["mrs lee"])
    assert corpus.words(0) == ["mrs_lee", "and", "mrs_lee"]
    spanish = corpus_of("¡Mujer pu\u0301blica!", language="es").merge_words(["mujer pública"])
    assert spanish.words(0) == ["mujer_pública"]


def test_a_phrase_in_a_language_that_keeps_hyphens():
    corpus = corpus_of("o primeiro-ministro e o primeiro ministro", language="pt")
    assert matches(corpus, "o primeiro ministro") == ["o primeiro-ministro", "o primeiro ministro"]
    assert corpus.merge_words(["primeiro ministro"]).word_counts()["primeiro_ministro"] == 2


def test_a_word_is_found_however_the_segmenter_cut_it():
    corpus = corpus_of("女 科学家，女科 学 家", language="zh")
    assert corpus.concordance("女科学家").total == 2
    assert corpus.merge_words(["女科学家"]).words(0) == ["女科学家"] * 2


def test_the_longest_phrase_wins_and_rules_add_up():
    corpus = corpus_of("x African American women x African Americans x")
    with pytest.warns(match="nowhere: 'african american', 'american women'"):
        once = corpus.merge_words(["african american", "american women", "african american women"])
    assert once.words(0)[1:3] == ["african_american_women", "x"]
    steps = corpus.merge_words({"americans": "american"}).merge_words(["African American"])
    steps = steps.merge_words({"african american women": "they"})
    assert steps.words(0) == ["x", "they", "x", "african_american", "x"]
    assert matches(steps, "african americans") == ["African Americans"]
    assert matches(steps, "they") == ["African American women"]


WORDS = st.lists(st.sampled_from("abc"), min_size=2, max_size=3).map(" ".join)


@pytest.fixture(scope="module")
def letters():
    return corpus_of("c a b a, b c a a a b ; b c", "b", "", "a b c c b a b c a")


@pytest.mark.filterwarnings("ignore")
@given(st.lists(WORDS, min_size=1, max_size=4))
def test_against_a_regular_expression(letters, phrases):
    pattern = "|".join([*sorted(phrases, key=len, reverse=True), r"\w"])
    expected = [re.findall(pattern, text) for text in letters.texts]
    merged = letters.merge_words(phrases)
    for row, found in enumerate(expected):
        assert merged.words(row) == [each.replace(" ", "_") for each in found]
        assert [match.strip(",") for match in matches(merged[row], "*")] == found


def test_phrases_in_training_lists_and_comparisons(sotu):
    merged = sotu.merge_words(["United States", "Great Britain", "armed forces"])
    plain = sum(len(re.findall(r"(?i)\bgreat[\s-]+britain\b", text)) for text in sotu.texts)
    assert merged.word_counts()["great_britain"] == plain > 400
    trained = utils.train_embedding(merged, "svd", max_words=2000, keep=["Armed Forces"])
    assert "france" in dict(trained.most_similar("Great Britain"))
    lists = {"X": ["armed forces", "army"], "Y": ["banks", "trade"], "A": ["war"], "B": ["money"]}
    assert utils.weat(trained, **lists).effect_size > 1
    with pytest.raises(ValueError, match=r"merge_words\(\['civil war'\]\)"):
        trained["civil war"]

    options = {"groups": ("Democratic", "Republican"), "embedding": trained}
    for question in "rate", "word":
        typed, joined = (
            utils.compare_groups(merged, "party", **{question: word}, **options)
            for word in ("United States", "united_states")
        )
        assert (typed.value, typed.p_value) == (joined.value, joined.p_value)
    scan = utils.distinctive_words(
        merged, "party", groups=options["groups"], words=["Great Britain"]
    )
    assert scan.word.tolist() == ["great_britain"]
    assert "great_britain" in merged.collocates("france").word.tolist()


def test_no_phrase_runs_over_a_dash_or_another_speakers_turn(tmp_path):
    turns = (
        '<u who="#a">so young</u><u who="#b">no</u><u who="#a">Lady - young - lady young lady</u>'
    )
    write(tmp_path, {"a.xml": f"<TEI><text><body>{turns}</body></text></TEI>"})
    with pytest.warns(match="No list of persons"):
        corpus = utils.load_corpus(tmp_path, by="speaker")
    assert (
        corpus.merge_words(["young lady"]).words(0)[1:]
        == "young lady young lady young_lady".split()
    )


@pytest.mark.parametrize(
    "rule, message", [(["working class*"], "has a wildcard"), ("working class", "put it in a list")]
)
def test_slips_in_giving_a_phrase(rule, message):
    with pytest.raises(ValueError, match=message):
        corpus_of(TEXT).merge_words(rule)
