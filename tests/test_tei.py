import re
import tarfile
from collections import Counter
from xml.sax.saxutils import escape

import pytest
from helpers import tei, write, years_of
from hypothesis import given
from hypothesis import strategies as st
from lessons import ROOT

import bias_ml_dh_utils as utils
from bias_ml_dh_utils.corpora.tei import TeiReader
from bias_ml_dh_utils.corpora.tei_xml import XmlFiles
from bias_ml_dh_utils.corpora.units import units_of


def load(tmp_path, content, **options):
    return utils.load_corpus(write(tmp_path, {"t.xml": content}), **options)


def test_running_text(tmp_path):
    body = """<l><hi>T</hi>he end</l><l>of <choice><sic>teh</sic><corr>the</corr></choice></l>
    <p>jour-
    <lb break="no"/><fw>page 2</fw>ney<!-- a comment --><note>by us</note>is
    <app><rdg>far</rdg><lem>ne<del>e</del>ar</lem></app></p><div type="notes"><p>A note</p></div>"""
    corpus = load(tmp_path, tei(body, source="<bibl><date>1850</date></bibl>"))
    assert corpus.words(0) == "the end of the journey is near".split()
    assert corpus.metadata.loc[0, ["year", "title", "author"]].tolist() == [1850, "A Tale", "Anon"]


def test_other_editions_markup(tmp_path):
    body = """<div xml:lang="fr"><gap extent="1 letter"><desc>•</desc></gap>elle caf&eacute;
    femme<ref target="#n1">1</ref> <w join="right">l'</w> <w>amour</w></div>"""
    corpus = load(tmp_path, '<!DOCTYPE TEI SYSTEM "tei2.dtd">' + tei(body))
    assert corpus.words(0) == ["ˍelle", "café", "femme", "l'", "amour"]


PLAY = tei(
    """<head>Act</head><stage>Night</stage>
    <sp who="#q"><speaker>QUEEN</speaker><l>Come<stage>aside</stage>hither</l></sp>
    <sp who="#k"><speaker>KING</speaker><p>No</p></sp><sp><speaker>Queen.</speaker><l>Go</l></sp>
    <sp who="#q #k"><l>Ah</l></sp><sp><speaker>GHOST.</speaker><l>Boo</l></sp>""",
    header="""<particDesc><listPerson>
    <person xml:id="q" sex="FEMALE"><persName>Queen</persName></person>
    <person xml:id="k"><persName>King</persName><sex value="1"/></person>
    </listPerson></particDesc>""",
)


@pytest.mark.parametrize(
    "options, words",
    [
        ({}, "act come hither no go ah boo"),
        ({"elements": ["stage"]}, "night aside"),
        ({"elements": ["front", "body", "stage"], "without": ["sp"]}, "preface act night"),
        ({"elements": ["l"]}, "come hither go ah boo"),
    ],
)
def test_choosing_elements(tmp_path, options, words):
    assert load(tmp_path, PLAY, **options).words(0) == words.split()


def test_options_that_do_nothing_are_named(tmp_path):
    with pytest.warns(match="'stages'"):
        load(tmp_path, PLAY, elements=["body", "stages"])
    with pytest.raises(ValueError, match="go with TEI"):
        utils.load_corpus(write(tmp_path / "plain", {"a.txt": "words"}), elements=["p"])


def test_a_document_for_each_character(tmp_path):
    write(tmp_path, {"metadata.csv": "file,year\nt.xml,1600\n"})
    corpus = load(tmp_path, PLAY, by="character")
    assert corpus.metadata.character.tolist() == ["Queen", "King", "King + Queen", "Ghost"]
    assert corpus.metadata.sex.fillna("").tolist() == ["F", "M", "", ""]
    assert corpus.where(sex="F").words(0) == ["come", "hither", "go"]
    assert years_of(corpus) == [1600] * 4 and len(corpus.where(sex=None)) == 2


def test_a_speech_within_a_speech(tmp_path):
    body = '<sp who="#a"><l>one</l><sp who="#b"><l>two</l></sp><l>three</l></sp>'
    corpus = load(tmp_path, tei(body), by="character")
    assert [text.split() for text in corpus.texts] == [["one", "three"], ["two"]]


def test_reg_outside_choice_is_named(tmp_path):
    body = "<name><reg>Athenae</reg> Athens</name> <choice><orig>vp</orig><reg>up</reg></choice>"
    with pytest.warns(match="<reg> outside <choice>.*'t.xml'"):
        load(tmp_path, tei(body))
    assert load(tmp_path, tei(body), without=["reg"]).words(0) == ["athens", "vp"]


@pytest.mark.parametrize(
    "stated, genre",
    [
        ('<keywords><term type="genreTitle">Comedy</term></keywords>', "Comedy"),
        ('<keywords><term type="subgenre">Saga</term><term>canonical</term></keywords>', "Saga"),
        ('<keywords scheme="#genres"><term>Ode</term><term>Hymn</term></keywords>', "Ode; Hymn"),
        ('<keywords><term type="genreTitle"/></keywords><classCode>Q80930</classCode>', "Tragedy"),
    ],
)
def test_the_stated_genre(tmp_path, stated, genre):
    assert load(tmp_path, tei(header=f"<textClass>{stated}</textClass>")).metadata.genre[0] == genre


def test_one_author_however_the_dates_are_typed(tmp_path):
    lives = ["(1864-1916)", "(1864 - 1916)", "( 1864–1916 ).", "[1864—1916]", "(1830-1900)"]
    write(tmp_path, {f"{n}.xml": tei(author=f"Roe, Ann {life}") for n, life in enumerate(lives)})
    assert units_of(utils.load_corpus(tmp_path), None).numbers.tolist() == [0, 0, 0, 0, 1]


def test_an_authors_name_in_a_second_language(tmp_path):
    names = '<persName>Чехов</persName><persName xml:lang="eng">Chekhov</persName>'
    assert load(tmp_path, tei(author=names)).metadata.author[0] == "Чехов"


def test_chapters_in_files_of_their_own(tmp_path):
    book = tei('<include href="parts/one%20a.xml"/> three')
    files = {"book/t.xml": book, "book/parts/one a.xml": '<p>one<include href="two.xml"/></p>'}
    write(tmp_path, files | {"book/parts/two.xml": "<p>two</p>", "other.xml": "<p>no</p>"})
    for source in "book", "book/t.xml":
        assert utils.load_corpus(tmp_path / source).words(0) == ["one", "two", "three"]
    for href in "../../other.xml", tmp_path / "other.xml", "two.xml":
        write(tmp_path, {"book/parts/two.xml": f'<p><include href="{href}"/></p>'})
        for source in "book", "book/t.xml":
            with pytest.raises(ValueError, match="inside the corpus's folder|a second time"):
                utils.load_corpus(tmp_path / source)


def used(*codes):
    return "<langUsage>" + "".join(f"<language ident={code}/>" for code in codes) + "</langUsage>"


@pytest.mark.parametrize(
    "language, parts",
    [
        ("en", {}),
        ("de", {"root": 'xml:lang="ger"'}),
        ("fr", {"root": 'xml:lang="en"', "text": 'xml:lang="fr-CA"'}),
        ("de", {"root": 'xml:lang="en"', "header": used('"deu"')}),
        ("it", {"root": 'xml:lang="it"', "header": used('"la"', '"ita"')}),
        ("es", {"header": used('"la" usage="5"', '"es" usage="95"')}),
    ],
)
def test_the_stated_language(tmp_path, language, parts):
    assert load(tmp_path, tei(**parts)).language == language


def test_languages_that_need_a_decision(tmp_path):
    with pytest.warns(match="no rules for the stated language, 'gmh'"):
        assert load(tmp_path, tei(root='xml:lang="gmh"')).language == "xx"
    write(tmp_path, {"u.xml": tei(root='xml:lang="fr"')})
    with pytest.raises(ValueError, match="several languages: 'fr', 'gmh'"):
        utils.load_corpus(tmp_path)
    assert utils.load_corpus(tmp_path, language="de").language == "de"


def test_other_xml_is_named(tmp_path):
    write(tmp_path, {"corpus.xml": "<teiCorpus><teiHeader/></teiCorpus>"})
    with pytest.warns(match="Not read as documents: 'corpus.xml'"):
        corpus = load(tmp_path, f"<teiCorpus>{tei()}{tei()}</teiCorpus>")
    assert corpus.metadata.document.tolist() == ["t.xml#1", "t.xml#2"]


def test_tei_fetches_nothing(tmp_path, server):
    doctype = f'<!DOCTYPE TEI SYSTEM "{server.url}/a.dtd" [<!ENTITY e SYSTEM "{server.url}/e">]>'
    with pytest.raises(ValueError, match="t.xml.*not fetched"):
        load(tmp_path, doctype + tei("&e;"))
    assert server.requests == []


def test_endless_nesting(tmp_path):
    with pytest.raises(ValueError, match="t.xml has elements nested"):
        load(tmp_path, tei("<div>" * 2000 + "</div>" * 2000))


def wrapped(children):
    """Markup, and the words that a reader should get from it."""

    def wrap(tag, parts):
        words = [] if tag in ("note", "stage") else [w for _, own in parts for w in own]
        return f"<{tag}>{' '.join(markup for markup, _ in parts)}</{tag}>", words

    return st.builds(wrap, st.sampled_from(["p", "hi", "sp", "note", "stage"]), st.lists(children))


@given(st.recursive(st.text("aé<&", min_size=1).map(lambda w: (escape(w), [w])), wrapped))
def test_any_tree_gives_its_running_words(tree):
    (document,) = TeiReader().read(XmlFiles(lambda _: tei(tree[0]).encode()).parse("a"), "a")
    assert document.text.split() == tree[1]


@pytest.mark.filterwarnings("ignore:The metadata names")
@pytest.mark.parametrize(
    "name, size, words",
    [
        ("eltec-deu", 26, "und der die nicht frau mann mutter liebe"),
        ("eltec-fra", 6, "amour elle femme homme et une mère"),
        ("gerdracor", 61, "und der die nicht frau mann königin liebe"),
    ],
)
def test_real_collections(shared, tmp_path, name, size, words):
    """Against regular expressions on the raw files, which share no code with the reader."""
    with tarfile.open(shared / f"{name}-part.tar.xz") as archive:
        archive.extractall(tmp_path, filter="data")
    corpus, counts = utils.load_corpus(tmp_path / name), Counter()
    assert len(corpus) == size and corpus.language == ("fr" if "fra" in name else "de")
    for file, year in zip(corpus.metadata.document, corpus.years()):
        raw = (tmp_path / name / file).read_text("utf-8")
        dated = re.findall(r'(?s)<event .*?>|"firstEdition".*?</bibl>', raw)
        if stated := [int(y) for y in re.findall(r"\b1[5-9]\d\d\b", " ".join(dated))]:
            assert min(stated) <= year <= max(stated), file
        body = re.search(r"(?s)<body>.*</body>", raw)[0]
        body = re.sub(r"(?s)<(speaker|stage|note|castList)\b[^>]*(?<!/)>.*?</\1>", " ", body)
        counts.update(re.findall(r"\w+", re.sub("<[^>]*>", " ", body).lower()))
    ours = corpus.word_counts()
    for word in words.split():
        assert ours[word] == pytest.approx(counts[word], rel=0.02), word


@pytest.mark.filterwarnings("ignore:The metadata names")
def test_the_manuals_study(shared, tmp_path, monkeypatch, capsys):
    for name in "eltec-deu", "gerdracor", "parlamint-tr":
        with tarfile.open(shared / f"{name}-part.tar.xz") as archive:
            archive.extractall(tmp_path, filter="data")
    monkeypatch.chdir(tmp_path)
    page = (ROOT / "docs/tei.md").read_text("utf-8")
    exec("\n".join(re.findall(r"(?ms)^```py\n(.*?)^```", page)), {})
    assert re.search(r"(?s)Result: .* d = .*Interval.*of \d+ passages", capsys.readouterr().out)
