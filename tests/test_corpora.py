import json
import re
import zipfile

import pandas as pd
import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st

import bias_ml_dh_utils as utils
from bias_ml_dh_utils.corpora.dates import year_of
from bias_ml_dh_utils.corpora.tokens import Tokenizer, fold

TEXTS = ['She said, "null"; it was\nlate.', "Café society, at war."]
FRAME = pd.DataFrame({"Title": ["a", "b"], " Date": ["3 May 1850", "1901-02-03"], "TEXT": TEXTS})


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def corpus_of(*texts, **columns):
    return utils.load_corpus(pd.DataFrame({"text": texts, **columns}))


def spacy_words(nlp, text):
    tokens = (
        token for chunk in re.sub("[—–]|--+", " ", fold(text)).split() for token in nlp(chunk)
    )
    return [
        re.sub(r"^([^.]*)\.$", r"\1", t.lower_) for t in tokens if any(map(str.isalnum, t.text))
    ]


def test_old_print():
    corpus = corpus_of("ſhe ſaid,—and Mrs. Lee ﬁnds Mrs Poe's--no;—U.S.")
    assert corpus.words(0) == "she said and mrs lee finds mrs poe 's no u.s.".split()
    assert corpus.concordance("Mrs.").total == 2


def test_project_gutenberg_files(tmp_path):
    text = "Licence\n*** START OF THE PROJECT GUTENBERG EBOOK X ***\nA tale\n"
    text += "*** END OF THIS PROJECT GUTENBERG EBOOK"
    corpus = utils.load_corpus(write(tmp_path, {"1400-0.txt": text, "tale_1861.txt": text}))
    assert corpus.texts == ("A tale", "A tale") and corpus.metadata.year.tolist() == [pd.NA, 1861]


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


TABLES = {
    "plain.csv": FRAME.to_csv(index=False),
    "excel.csv": ("Letters\r\n\r\n" + FRAME.to_csv(sep=";") + ";;;\n").encode("cp1252"),
    "tabs.TSV": FRAME.to_csv(sep="\t", index=False).encode("utf-16"),
    "lines.jsonl": FRAME.to_json(orient="records", lines=True) + "\n",
    "array.json": FRAME.to_json(orient="records"),
}


@pytest.mark.parametrize("name", [*TABLES, "book.xlsx", "frame"])
def test_tables(tmp_path, name):
    typed = FRAME.assign(**{" Date": pd.to_datetime(["1850-05-03", "1901-02-03"])})
    FRAME.to_excel(write(tmp_path, TABLES) / "book.xlsx", startrow=2)
    corpus = utils.load_corpus(typed if name == "frame" else tmp_path / name)
    assert list(corpus.texts) == TEXTS
    assert corpus.metadata[["document", "year"]].values.tolist() == [["a", 1850], ["b", 1901]]


@pytest.mark.parametrize(
    "date",
    [
        "1850",
        "1850.0",
        "1,850",
        "c. 1850",
        "[1850?]",
        "31.01.1850",
        "1/31/1850",
        "Jan. 31st, 1850",
        "18500131",
        "1850-01",
        "1850-01-31T12:30:00.1234+1000",
        "31. März 1850",
    ],
)
def test_dates_as_people_type_them(date):
    assert year_of(date, "a") == 1850


@pytest.mark.parametrize("date", ["3/4/50", "1850-1855", "1850-55", "1850s", "44927", "spring"])
def test_an_unclear_date_names_the_document(date):
    with pytest.raises(ValueError, match="'second'"):
        corpus_of("a", "b", date=["1850", date], title=["first", "second"])


@pytest.mark.parametrize(
    "content, message",
    [
        ("year,text\n1850,one, two\n1851,three\n", "line 2: there are more cells"),
        ("year,words\n1850,one\n", "'year', 'words'.*text_column"),
        ("text,Text\na,b\n", "several columns"),
        ("year,text\n", "no documents"),
    ],
)
def test_broken_tables(tmp_path, content, message):
    with pytest.raises(ValueError, match=message):
        utils.load_corpus(write(tmp_path, {"t.csv": content}) / "t.csv")


@pytest.mark.parametrize("zipped", [False, True])
def test_folders(tmp_path, zipped):
    files = {"a_1850.TXT": "one", "1901/b.txt": "two", "c.txt": "", "d.docx": "x", ".DS_Store": "x"}
    source = write(tmp_path / "texts", files)
    if zipped:
        with zipfile.ZipFile(source := tmp_path / "texts.zip", "w") as archive:
            for name, text in files.items():
                archive.writestr(name, text)
    with pytest.warns() as caught:
        corpus = utils.load_corpus(source)
    assert ["d.docx" in str(caught[0].message), "c.txt" in str(caught[1].message)] == [True, True]
    assert corpus.metadata.year.tolist() == [1901, 1850, pd.NA]
    with pytest.raises(ValueError, match="no year: 'c.txt'"):
        corpus.where(year=range(1800, 1900))
    assert {k: len(v) for k, v in corpus.group_by("year").items()} == {None: 1, 1850: 1, 1901: 1}


def test_a_metadata_table(tmp_path):
    table = "Author gender;Which;Year\nF;A;1850\nM;texts\\b.txt;1901\n"
    write(tmp_path, {"a.txt": "one", "b.txt": "two", "Metadata.csv": table})
    assert utils.load_corpus(tmp_path).where(author_gender="m", year=1901).texts == ("two",)
    with pytest.raises(ValueError, match="no row for 'c.txt'"):
        utils.load_corpus(write(tmp_path, {"c.txt": "three"}))


TEI = """<?xml version="1.0"?>{doctype}<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><fileDesc>
<titleStmt><title>A Tale</title><author>Anon</author></titleStmt>
<publicationStmt><date when="2021"/></publicationStmt>
<sourceDesc><bibl><date>1850</date></bibl></sourceDesc></fileDesc></teiHeader>
<text><front><p>Preface</p></front><body>{body}</body><back><p>Index</p></back></text></TEI>"""


def test_tei(tmp_path):
    body = """<l><hi>T</hi>he end</l><l>of <choice><sic>teh</sic><corr>the</corr></choice></l>
    <fw>page 2</fw><p>jour-
    <lb break="no"/>ney<!-- a comment --></p>"""
    corpus = utils.load_corpus(write(tmp_path, {"t.xml": TEI.format(doctype="", body=body)}))
    assert corpus.words(0) == ["the", "end", "of", "the", "journey"]
    assert corpus.metadata.loc[0, ["year", "title", "author"]].tolist() == [1850, "A Tale", "Anon"]


def test_tei_fetches_nothing(tmp_path, server):
    doctype = f'<!DOCTYPE TEI SYSTEM "{server.url}/a.dtd" [<!ENTITY e SYSTEM "{server.url}/e">]>'
    with pytest.raises(ValueError, match="t.xml.*not fetched"):
        utils.load_corpus(write(tmp_path, {"t.xml": TEI.format(doctype=doctype, body="&e;")}))
    assert server.requests == []


def test_the_real_novels(novels, eltec, monkeypatch):
    monkeypatch.setenv("BIAS_ML_DH_MIRROR", str(novels.parent))
    ours = utils.load_corpus("eltec-eng").metadata
    table = pd.read_csv(eltec / "ELTeC-eng_metadata.tsv", sep="\t").set_index("filename")
    theirs = table.loc[ours.document.str.removesuffix(".xml")]
    assert len(ours) == 99 and list(ours.year) == list(theirs["reference-year"])
    assert list(ours.author_gender) == list(theirs["author-gender"])


def test_a_changed_novel_is_refused(novels, server):
    server.replies["/ENG18410_Sinclair.xml"] += b" "
    with pytest.raises(utils.DownloadError, match="hash of ENG18410_Sinclair.xml"):
        utils.download_dataset("eltec-eng")


def test_a_novel_of_several_million_characters(tmp_path):
    record = json.dumps({"text": "It was a dark night. " * 300_000})
    assert (
        utils.load_corpus(write(tmp_path, {"n.jsonl": record}) / "n.jsonl").lengths[0] == 1_500_000
    )


def test_concordance():
    corpus = corpus_of(
        "War came — and <b> She, alas, left for the war", "she stayed", year=[1840, 1900]
    )
    assert corpus.concordance("SHE", width=1)[0] == ("row 0", 1840, "<b>", "She,", "alas,")
    assert [corpus.concordance("she", near="war", window=w).total for w in (3, 4, 9)] == [0, 1, 1]
    assert [corpus.concordance("war", near="war", window=w).total for w in (8, 9)] == [0, 2]
    assert corpus.concordance("absent").total == 0
    assert "<b>" not in corpus.concordance("she")._repr_html_()
    with pytest.raises(ValueError, match="near='stayed'"):
        corpus.concordance("she stayed")


def test_parts_of_a_corpus(sotu):
    late = sotu[sotu.metadata.year >= 1950]
    assert late.word_counts()["she"] == late.concordance("she").total == 218
    assert sum(map(len, late.group_by("party").values())) == len(late)
    with pytest.raises(ValueError, match="Democratic"):
        late.where(party="Democrat")
