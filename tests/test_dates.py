import pandas as pd
import pytest
from helpers import corpus_of, tei, write, years_of
from hypothesis import given
from hypothesis import strategies as st

import bias_ml_dh_utils as utils
from bias_ml_dh_utils.corpora.dates import span_of

pytestmark = pytest.mark.filterwarnings("ignore:Left undated")
SPELLINGS = (
    "1850|1850.0|1,850|c. 1850|[1850?]|31.01.1850|1/31/1850|Jan. 31st, 1850|18500131|1850-01|"
    "1850-01-31T12:30:00.1234+1000|31. März 1850|1850-1855|1850–55|1850/1851|Nov. 1850 – März 1851|"
    "1er mai 1850|1º de mayo de 1850|1850 г."
)


@pytest.mark.parametrize("date", SPELLINGS.split("|"))
def test_dates_as_people_type_them(date):
    assert span_of(date).year == 1850


@given(st.dates(), st.sampled_from(["%Y-%m-%d", "%d.%m.%Y", "%m/%d/%Y", "%d %B %Y", "%Y%m%d"]))
def test_any_day_gives_its_year(day, layout):
    day = day.replace(year=1000 + day.year % 1100, day=min(day.day, 28))
    assert span_of(day.strftime(layout)).year == day.year


@pytest.mark.parametrize(
    "date",
    [
        "3/4/50",
        "1850-1875",
        "1850-75",
        "1850s",
        "44927",
        "spring",
        "1969-1870",
        "after 1850",
        "pre-1850",
        "1850er Jahre",
        "después de 1850",
    ],
)
def test_every_unclear_date_is_named(date):
    with pytest.raises(ValueError, match="'second'.*'third'.*date_column=.*metadata="):
        corpus_of("a", "b", "c", date=["1850", date, date], title=["first", "second", "third"])


def test_which_column_dates_a_table():
    assert years_of(corpus_of("a", **{"Year of publication": 1850, "birth_year": 1800})) == [1850]
    assert years_of(corpus_of("a", Erscheinungsjahr=1850)) == [1850]
    with pytest.warns(match="date_column='scan_date'"):
        assert years_of(corpus_of("a", scan_date="2020-01-01")) == [None]
    table = pd.DataFrame({"text": ["a", "b"], "year": 1850, "date": ["3 May 1850", "2020-01-01"]})
    with pytest.warns(match="row 1.*column year and column date disagree"):
        assert years_of(utils.load_corpus(table)) == [1850, None]
    assert years_of(utils.load_corpus(table, date_column="year")) == [1850, 1850]


NAMES = [
    {"sotu1790": 1790, "sotu1791": 1791, "01_emma_1815": 1815, "b_1871-1872": 1871},
    {"1398_smith": None, "1400_jones": None, "emma_1815": 1815},
    {"id1500": None, "scan_1850": None, "a_downloaded_2020-01-01": None, "a_2090": None},
    {"Austen (1775-1817)/emma_1815": 1815, "Austen (1775-1817)/b": None, "c_1775-1817": None},
    {
        "1850/a": 1850,
        "1850/b_1850": 1850,
        "1850/c_1523": None,
        "1850s/d": None,
        "1850s/e_1853": 1853,
    },
    {"thesis_2024/a": None, "thesis_2024/b_1850": 1850},
]


@pytest.mark.parametrize("names", NAMES)
def test_years_in_names(tmp_path, names):
    corpus = utils.load_corpus(write(tmp_path, {f"{name}.txt": "words" for name in names}))
    assert dict(zip(corpus.metadata.document.str[:-4], years_of(corpus))) == names


def events(**dates):
    listed = "".join(f'<event type="{kind}" {date}/>' for kind, date in dates.items())
    return f"<standOff><listEvent>{listed}</listEvent></standOff>"


def bibl(date, kind="printSource", more=""):
    return f'<bibl type="{kind}">{more}<date>{date}</date></bibl>'


LETTER = '<correspAction type="received"><date when="1802"/></correspAction>'
LETTER += '<correspAction type="sent"><date when="1801-12-30"/></correspAction>'
LIFE = "Fontane, Theodor (1819-1898)"
HEADERS = [
    (1849, "premiere", {"after": events(print='when="1851"', premiere='when="1849"')}),
    (1603, "first edition", {"after": events(print='when="1603"', written='when="1602"')}),
    (1840, "writing", {"after": events(print='when="1886"', written='when="1840"')}),
    (
        1851,
        "end of writing",
        {"after": events(print='when="1872"', written='from="1839" to="1851"')},
    ),
    (-441, "premiere", {"after": events(premiere='when="-0441"')}),
    (
        1772,
        "first edition",
        {"source": '<bibl type="originalSource"><date type="print" when="1772"/></bibl>'},
    ),
    (
        1801,
        "sending",
        {"header": f"<correspDesc>{LETTER}</correspDesc>", "source": bibl(1965, "firstEdition")},
    ),
    (
        1790,
        "writing",
        {"source": '<msDesc><history><origin><origDate when="1790"/></origin></history></msDesc>'},
    ),
    (
        1850,
        "source edition",
        {"header": "<creation><date>2005</date></creation>", "source": bibl(1850)},
    ),
    (1863, "source edition", {"source": bibl(1863) + bibl(2008, "digitalSource"), "author": LIFE}),
    (1985, "source edition", {"source": bibl(1985), "author": "A. Writer (1950-)"}),
    (1850, "source edition", {"source": bibl(1850), "author": "Anon<idno>Q1234 1700 1701</idno>"}),
    (None, "later edition", {"source": bibl(1920), "author": LIFE}),
    (None, "later edition", {"source": bibl(1903, more="<editor>An editor</editor>")}),
    (None, "later edition", {"source": bibl(2015)}),
    (None, "short range", {"source": bibl("1969 – 1870", "firstEdition") + bibl(1964)}),
    (
        None,
        "short range",
        {"header": '<creation><date from="1819" to="1898"/></creation>', "source": bibl(1960)},
    ),
    (
        None,
        "short range",
        {"header": '<creation><date notBefore="1801"/></creation>', "source": bibl(1960)},
    ),
]


@pytest.mark.parametrize("year, source, parts", HEADERS)
def test_tei_dates(tmp_path, year, source, parts):
    corpus = utils.load_corpus(write(tmp_path, {"a.xml": tei(**parts)}))
    assert years_of(corpus) == [year] and corpus.metadata.year_source[0].endswith(source)


def test_a_table_and_a_header_that_disagree(tmp_path):
    work = tei(source=bibl("1879-1880", "firstEdition"))
    table = "file,year\na,1880\nb,1950\nc,\n"
    write(tmp_path, {"a.xml": work, "b.xml": work, "c.xml": work, "metadata.csv": table})
    with pytest.warns(match="'b.xml'.*disagree.*date_column="):
        corpus = utils.load_corpus(tmp_path)
    assert years_of(corpus) == [1880, None, 1879]
    assert "years: 1 from column year, 1 undated, 1 from TEI first edition" in repr(corpus)
    assert years_of(utils.load_corpus(tmp_path, date_column="year")) == [1880, 1950, 1879]


def test_a_name_against_a_source_edition(tmp_path):
    names = ["1815/a_1896.xml", "b_1896.xml", "c_1895-1897.xml", "emma_1815.xml"]
    corpus = utils.load_corpus(write(tmp_path, dict.fromkeys(names, tei(source=bibl(1896)))))
    assert years_of(corpus) == [None, 1896, 1896, None]
    assert corpus.metadata.year_source[3] == "undated: TEI source edition and file name disagree"


def test_metadata_as_excel_saves_it(tmp_path):
    write(
        tmp_path, {"001.txt": "a", "002.txt": "b", "metadata.txt": "id\tyear\n2\t1850\n1\t#N/A\n"}
    )
    assert years_of(utils.load_corpus(tmp_path)) == [None, 1850]
