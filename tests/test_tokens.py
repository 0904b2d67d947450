import pkgutil
import re
import sys

import numpy as np
import pytest
import spacy
from helpers import corpus_of
from hypothesis import given
from hypothesis import strategies as st

import bias_ml_dh_utils as utils
from bias_ml_dh_utils.corpora.segmenters import PACKAGES
from bias_ml_dh_utils.corpora.tokenizer import Tokenizer
from bias_ml_dh_utils.embeddings.provenance import Provenance
from bias_ml_dh_utils.spelling import fold


def spacy_words(nlp, text):
    chunks = re.sub(r'[—–“”!?;"]|--+|,(?!\d)|\[\d+\]', " ", fold(text)).split()
    tokens = (token.lower_.strip("-") for chunk in chunks for token in nlp(chunk))
    return [
        re.sub(r"^([^.]*)\.$", r"\1", token) for token in tokens if any(map(str.isalnum, token))
    ]


@pytest.mark.parametrize("language", ["en", "de", "fr"])
def test_shortcuts_give_spacys_tokens(language):
    tokenizer = Tokenizer(language)
    parts = (
        "house Garden ROAD can not n't 's Mr l' etc km 12 é ü com qqq %s porte monnaie aujourd hui"
    )

    @given(st.lists(st.sampled_from([*parts.split(), *".,-—'’\"(_/:!"]), min_size=1, max_size=5))
    def agree(pieces):
        assert tokenizer.words("".join(pieces)) == spacy_words(tokenizer.spacy, "".join(pieces))

    agree()


def test_real_text_gives_spacys_tokens(sotu):
    nlp = spacy.blank("en").tokenizer
    for row in range(0, len(sotu), 20):
        assert sotu.words(row) == spacy_words(nlp, sotu.texts[row])


@pytest.mark.parametrize(
    "language, text, words",
    [
        (
            "en",
            "ſhe ſaid,—and Mrs. Lee ﬁnds Poe's--no;—U.S.",
            "she said and mrs lee finds poe 's no u.s.",
        ),
        ("en", "wo\u200bman wo\xadman \ufeffwo\u2060man to‐day", "woman woman woman to day"),
        (
            "en",
            "wife[2] girl.[1] daughter¹ no!she wed wo∣man",
            "wife girl daughter no she wed woman",
        ),
        ("en", "(https://t.co/Ab1), see", "https://t.co/ab1 see"),
        ("en", "a" + "=" * 8000 + "b " + "=-" * 8000, "a b"),
        ("en", "to-\nday to-day to-day today", "to day to day to day today"),
        ("en", "daugh-\r\n  ter, daughter and-\n(so)", "daughter daughter and so"),
        (
            "en",
            "in\fdulged indulged in\fto in to in to into",
            "indulged indulged in to in to in to into",
        ),
        ("de", "„Mutter“ »Vater« ‚Kind‘ ›Uͤbel‹ Auf\u200clage", "mutter vater kind übel auflage"),
        ("de", "Toch⸗\nter Wein-\nund Nord-\nSee fort¬ an", "tochter wein und nord-see fortan"),
        ("fr", "L’amour, s'écria-t-elle. Dit-Il", "l' amour s' écria elle dit il"),
        ("fr", "donnez-le-moi rendez-vous peut-être", "donnez le moi rendez-vous peut-être"),
        ("fr", "arc-en-ciel «femme-là» dit-\nelle", "arc-en-ciel femme là dit elle"),
        ("tr", "KADIN ve kadın. İyi, IŞIK; Irmak", "kadın ve kadın iyi ışık ırmak"),
        ("az", "QADIN İşçi", "qadın işçi"),
        ("en", "İstanbul IS big, 100%s", "istanbul is big 100%s"),
        ("hy", "Կինը կարդում է։", "կինը կարդում է"),
        ("ca", "†Col·lega‡ ¶dona", "col·lega dona"),
        ("el", "ΛΌΓΟΣ λόγος", "λόγος λόγος"),
        ("zh", "女人和男人都工作。女人读书。", "女人 和 男人 都 工作 女人 读书"),
        ("xx", "女人 和 男人 都 工作", "女人 和 男人 都 工作"),
        ("el", "Το ‘e-mail’ 'ναι' απ’ το &Garden'_", "το e-mail ναι απ το garden"),
        ("fi", "‘vaa’an’ 'nainen'.", "vaa'an nainen"),
        ("am", "ሴት፡እና፡ወንድ።", "ሴት እና ወንድ"),
        ("he", 'בית־ספר "צה"ל"', 'בית ספר צה"ל'),
        ("ar", "\u202bالم\u0640رأة،الرجل\u202c", "المرأة الرجل"),
        ("uk", "Жі\u0301нка сім’я", "жінка сім'я"),
        ("mk", "к\u0301ерка", "ќерка"),
        ("xx", "น้ำ", "น้ำ"),
        ("zh", "女\n人和男 \r\n 人\n\n读\n\n书 a\nb", "女人 和 男人 读 书 a b"),
        ("fa", "می\u200cروم", "می\u200cروم"),
    ],
    ids=lambda value: ascii(value)[:20],
)
def test_print_as_it_comes(language, text, words):
    assert corpus_of(text, language=language).words(0) == words.split()


LANGUAGES = {each.name for each in pkgutil.iter_modules(spacy.lang.__path__) if each.ispkg}


@pytest.mark.parametrize("language", sorted(LANGUAGES - set(PACKAGES)))
def test_no_language_leaves_punctuation_on_a_word(language):
    frames = "'{}' '{}'. ‘{}’, “{}” «{}» ({}), [{}] {}: {}... *{}* _{}_ {}' '{} ¿{}? {}。".split()
    text = " ".join(frame.format("donna") for frame in frames)
    assert Tokenizer(language).words(text) == ["donna"] * len(frames)


@pytest.mark.parametrize("typed", ["Сім’я", "же\u0301нщина", "ſhe", "wo\xadman", "น้ำ"])
def test_a_list_finds_a_word_as_the_text_has_it(typed):
    (token,) = corpus_of(typed, language="xx").words(0)
    assert typed in utils.Embedding([token], np.ones((1, 2)))


def test_a_long_run_reaches_the_segmenter_whole():
    text = "女人" * 3000 + " " + "读书 " * 3000
    assert "".join(corpus_of(text, language="zh").words(0)) == text.replace(" ", "")


def test_another_document_shows_that_a_word_is_whole():
    assert corpus_of("her daugh-\nter", "my daughter").words(0) == ["her", "daughter"]


PIECES = [
    "she",
    "daugh",
    "ter",
    "daughter",
    " ",
    " ",
    "-\n",
    "¬",
    "\f",
    "\uffff",
    ",",
    "\u200b",
    "—",
]


@given(st.lists(st.sampled_from(PIECES), max_size=20).map("".join))
def test_every_word_leads_back_to_its_passage(sotu, monkeypatch, text):
    monkeypatch.setattr(
        "bias_ml_dh_utils.corpora.tokens.Tokenizer", lambda _: sotu.tokens.tokenizer
    )
    corpus = corpus_of(f"a {text} z")
    for word, passage in zip(corpus.words(0), corpus.concordance("*", n=99), strict=True):
        assert re.sub("[^a-z]", "", word) in re.sub("[^a-z]", "", passage.match)


@pytest.mark.parametrize(
    "text, language, advice",
    [
        ("女人和男人都工作。女人读书。", None, "pip install jieba and pass language='zh'"),
        ("女人和男人都工作。女人读书。", "xx", "pip install jieba"),
        ("女性は本を読んでいます。", "en", "sudachipy .* language='ja'"),
        ("ผู้หญิงอ่านหนังสือทุกวัน", None, "pip install pythainlp"),
        ("ស្ត្រីកំពុងអានសៀវភៅ", None, "Khmer .* put spaces between the words"),
    ],
)
def test_writing_without_spaces_is_refused(text, language, advice):
    with pytest.raises(ValueError, match=advice):
        corpus_of(text, language=language)


def test_a_missing_segmenter_is_named_on_loading(monkeypatch):
    monkeypatch.setitem(sys.modules, "jieba", None)
    with pytest.raises(ValueError, match="pip install jieba"):
        corpus_of("女人读书。", language="Chinese")


def test_a_chinese_quotation_leaves_english_alone():
    text = "She quoted the old saying 妇女能顶半边天 to her sister, and then she went on reading. "
    assert corpus_of(text + "It was late in the evening.").language == "en"


def test_chinese_passages_and_phrases():
    corpus = corpus_of("工人阶级的女人读书。女人工作。", language="zh").merge_words(
        {"女人读书": "读"}
    )
    assert corpus.concordance("女人读书", width=1)[0][2:] == ("的", "女人 读书", "。 女人")
    assert corpus.word_counts()["女人"] == 1


def test_turkish_capitals_in_queries_and_lists():
    with pytest.warns(match="look like Turkish"):
        corpus = corpus_of("SIK ve sık, İyi bir sik için " * 9)
    assert [corpus.concordance(word).total for word in ("SIK", "SI*", "İYİ")] == [18, 18, 9]
    vectors = utils.Embedding(
        ["sik", "sık", "iyi"], np.eye(3), provenance=Provenance(language="tr")
    )
    assert vectors.rows(["SIK", "SİK", "İyi"]) == [1, 0, 2]
