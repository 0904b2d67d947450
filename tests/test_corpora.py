import json
import pickle
import zipfile

import numpy as np
import pandas as pd
import pytest
from helpers import corpus_of, workbook, write, years_of
from hypothesis import given
from hypothesis import strategies as st

import bias_ml_dh_utils as utils

TEXTS = ['She said, "null"; it was\nlate.', "Café society, at war."]
FRAME = pd.DataFrame({"Title": ["a", "b"], " Date": ["3 May 1850", "1901-02-03"], "TEXT": TEXTS})


def test_project_gutenberg_files(tmp_path):
    text = "Licence\n*** START OF THE PROJECT GUTENBERG EBOOK X ***\nA tale\n"
    text += "*** END OF THIS PROJECT GUTENBERG EBOOK"
    corpus = utils.load_corpus(write(tmp_path, {"1400-0.txt": text, "tale_1861.txt": text}))
    assert corpus.texts == ("A tale", "A tale") and corpus.metadata.year.tolist() == [pd.NA, 1861]


TABLES = {
    "plain.csv": FRAME.to_csv(index=False),
    "excel.csv": ("Letters\r\n\r\n" + FRAME.to_csv(sep=";") + ";;;\n").encode("cp1252"),
    "tabs.TSV": FRAME.to_csv(sep="\t", index=False).encode("utf-16"),
    "lines.jsonl": FRAME.to_json(orient="records", lines=True) + "\n",
    "array.json": FRAME.to_json(orient="records"),
}


@pytest.mark.filterwarnings("ignore:Read as", "ignore:.*taken for a title")
@pytest.mark.parametrize("name", [*TABLES, "book.xlsx", "frame"])
def test_tables(tmp_path, name):
    typed = FRAME.assign(**{" Date": pd.to_datetime(["1850-05-03", "1901-02-03"])})
    FRAME.to_excel(write(tmp_path, TABLES) / "book.xlsx", startrow=2)
    corpus = utils.load_corpus(typed if name == "frame" else tmp_path / name)
    assert list(corpus.texts) == TEXTS
    assert corpus.metadata[["document", "year"]].values.tolist() == [["a", 1850], ["b", 1901]]


@given(
    st.lists(st.text('ab ,;"\né', max_size=12).map("x{}x".format), min_size=1, max_size=5),
    st.sampled_from(",;\t"),
    st.sampled_from(["", "Letters\n", "Exported{}today\n\n"]),
)
@pytest.mark.filterwarnings("ignore:.*taken for a title")
def test_any_table_comes_back(tmp_path, texts, separator, title):
    table = pd.DataFrame({"year": 1850, "text": texts}).to_csv(sep=separator, index=False)
    path = write(tmp_path, {"t.csv": title.format(separator) + table}) / "t.csv"
    assert list(utils.load_corpus(path).texts) == texts


@given(
    st.lists(st.text('ab ,;|\t"\n', max_size=12).map("x{}x".format), min_size=1, max_size=5),
    st.sampled_from(",;\t"),
)
def test_a_table_of_one_column_comes_back(tmp_path, texts, separator):
    table = pd.DataFrame({"text": texts}).to_csv(sep=separator, index=False)
    assert list(utils.load_corpus(write(tmp_path, {"t.csv": table}) / "t.csv").texts) == texts


@pytest.mark.parametrize("title", ["Letters\n", "Letters,,,\n,,,\n", "Source,Archive\n\n"])
def test_every_kind_of_table_has_the_same_title(tmp_path, title):
    table = "text,form,standard,which\nolde,olde,old,a\n"
    path = write(tmp_path, {"t.csv": title + table, "texts/a.txt": "olde"}) / "t.csv"
    readers = [
        lambda: utils.load_corpus(path).texts[0],
        lambda: utils.load_corpus(tmp_path / "texts", metadata=path).metadata.form[0],
        lambda: utils.read_word_lists(path, header=True)["form"][0],
        lambda: corpus_of("olde").merge_words(path).words(0)[0] + "e",
    ]
    for read in readers:
        with pytest.warns(match="t.csv: taken for a title, and not read: line 1"):
            assert read() == "olde"


@pytest.mark.filterwarnings("ignore:.*taken for a title")
@pytest.mark.parametrize("title", ["", "Source,Archive\n", ",,,,Letters\n"])
def test_metadata_with_an_index_and_no_usual_name(tmp_path, title):
    table = title + ",which,sex\n0,b,F\n1,a,M\n"
    write(tmp_path, {"a.txt": "one", "b.txt": "two", "metadata.csv": table})
    assert utils.load_corpus(tmp_path).where(sex="F").texts == ("two",)


def test_a_cell_is_not_taken_for_the_header(tmp_path):
    table = "When,Genre,Words\n1850,letter,one\n1852,speech,two\n1853,text,three\n"
    path = write(tmp_path, {"t.csv": table}) / "t.csv"
    assert years_of(utils.load_corpus(path, text_column="words", date_column="when")) == [
        *(1850, 1852, 1853)
    ]


def test_a_sheet_without_a_header_is_named(tmp_path):
    book = workbook(first=[["year", "text"], [1850, "one"]], second=[[1851, "two"]])
    with pytest.warns(match="sheet 'second' was not read"):
        assert utils.load_corpus(write(tmp_path, {"b.xlsx": book}) / "b.xlsx").texts == ("one",)


def test_arrays_of_tokens_are_joined():
    assert corpus_of(np.array(["she", "said"] * 1000)).lengths[0] == 2000


def test_texts_that_state_no_language_but_are_not_english():
    with pytest.warns(match="pass language='fr'"):
        corpus_of("le père et les enfants " * 10)
    assert corpus_of("a", lang="French").language == "fr"


@pytest.mark.parametrize(
    "content, message",
    [
        ("year,text\n1850,one, two\n1851,three\n", "line 2: there are more cells"),
        ("year,words\n1850,one\n", "'year', 'words'.*text_column"),
        ("text,Text\na,b\n", "several columns"),
        ("year,text\n", "no documents"),
        ('year\ttext\n1850\t"Oh\n1851\tno"\n', "lines 2 to 3: these may be rows"),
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


def test_which_column_names_the_files(tmp_path):
    write(tmp_path, {"1.txt": "one", "2.txt": "two"})
    table = pd.DataFrame({"no": [1, 2], "which": [2, 1], "year": [1802, 1801]})
    with pytest.raises(ValueError, match="'no', 'which' all fit"):
        utils.load_corpus(tmp_path, metadata=table)
    named = table.rename(columns={"which": "file"})
    assert years_of(utils.load_corpus(tmp_path, metadata=named)) == [1801, 1802]
    with pytest.raises(ValueError, match="no row for '1.txt'"):
        utils.load_corpus(tmp_path, metadata=named.assign(file=["2.txt", "typo.txt"]))


def test_links_to_folders_are_followed_once(tmp_path):
    write(tmp_path, {"texts/a.txt": "one", "elsewhere/b.txt": "two"})
    try:
        (tmp_path / "texts/more").symlink_to(tmp_path / "elsewhere")
    except OSError:
        pytest.skip("this system allows no symbolic links")
    (tmp_path / "elsewhere/loop").symlink_to(tmp_path / "texts")
    assert utils.load_corpus(tmp_path / "texts").texts == ("one", "two")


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


@pytest.mark.filterwarnings("ignore:The inplace keyword")
def test_metadata_stays_beside_its_texts():
    corpus = corpus_of("late", "early", "middle", year=[1900, 1800, 1850])
    ordered = corpus.metadata.sort_values("year")
    assert corpus[ordered.year < 1825].texts == ("early",)
    corpus.metadata = ordered
    corpus.metadata.sort_values("year", inplace=True)
    assert (
        corpus.where(year=1800).texts == pickle.loads(pickle.dumps(corpus[1])).texts == ("early",)
    )
    with pytest.raises(ValueError, match="another order"):
        corpus.metadata = ordered.reset_index(drop=True)
    with pytest.raises(ValueError, match="one row for each"):
        corpus.metadata = ordered[:2]


def test_parts_of_a_corpus(sotu):
    late = sotu[sotu.metadata.year >= 1950]
    assert late.word_counts()["she"] == late.concordance("she").total == 218
    assert sum(map(len, late.group_by("party").values())) == len(late)
    with pytest.raises(ValueError, match="Democratic"):
        late.where(party="Democrat")


@pytest.mark.filterwarnings("ignore:These documents have no text")
@pytest.mark.parametrize("missing", ["NA", "N/A", "NaN", "nan", "NULL", "None", "<NA>", "#NAME?"])
@pytest.mark.parametrize("name", ["t.csv", "t.xlsx", "t.jsonl"])
def test_missing_values(tmp_path, name, missing):
    table = pd.DataFrame({"text": ["none", missing], "year": [1850, missing], "age": [7, missing]})
    table["title"] = ["a", "b"]
    files = {
        "t.csv": table.to_csv(index=False),
        "t.xlsx": workbook([list(table), *table.values.tolist()]),
        "t.jsonl": table.to_json(orient="records", lines=True),
    }
    corpus = utils.load_corpus(write(tmp_path, files) / name)
    assert corpus.texts == ("none", "") and years_of(corpus) == [1850, None]
    assert corpus.metadata.age.tolist() == [7, pd.NA]


def test_a_dataframe_says_itself_what_is_missing():
    country = corpus_of("a", "b", country=["NA", None]).metadata.country
    assert country[0] == "NA" and pd.isna(country[1])


@pytest.mark.parametrize("header", [",text,genre", "Title,Letters\n,text,genre"])
@pytest.mark.filterwarnings("ignore:.*taken for a title")
def test_a_header_with_an_unnamed_column(tmp_path, header):
    path = write(tmp_path, {"t.csv": f"{header}\n0,one,speech\n1,two,letter\n"}) / "t.csv"
    assert utils.load_corpus(path).texts == ("one", "two")
