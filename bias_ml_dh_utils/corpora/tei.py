"""Read TEI files: their texts, and the title, author, genre, date and language of each."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from xml.etree.ElementTree import Element

from .document import Document, Record
from .tei_characters import parts_in, words_in
from .tei_dates import date_work, sitting_date
from .tei_speakers import Speakers, turns_in
from .tei_text import Elements
from .tei_xml import XML_LANG, included_works, target_of

LISTS = ("listPerson", "listOrg", "taxonomy")  # parts of a corpus's header, in files of their own
# DraCor's classCode is a Wikidata item.
GENRES = {"Q40831": "Comedy", "Q80930": "Tragedy", "Q192881": "Tragicomedy", "Q131084": "Libretto"}


@dataclass
class TeiReader:
    """Makes documents `by` work, character or speaker, and notes what the files say of others.

    `headers` are the files that describe a corpus, and `members` the works that those include.
    """

    elements: Elements = Elements()
    by: str = "work"
    speakers: Speakers = field(default_factory=Speakers)
    headers: set[str] = field(default_factory=set)
    members: list[str] = field(default_factory=list)
    with_bare_reg: list[str] = field(default_factory=list)

    def read(self, root: Element, name: str) -> list[Document]:
        """No documents for XML of another kind."""
        works = [w for tag in ("TEI", "TEI.2") for w in root.iter(tag) if w.findall("text")]
        members = [target_of(include, name) for include in included_works(root)]
        self.members += members
        if members or root.tag in LISTS:
            self.headers.add(name)
        if self.by == "speaker":
            self.speakers.add(root, PurePosixPath(name) if works else PurePosixPath(name).parent)
        if "reg" not in self.elements.unwanted and any(map(has_bare_reg, works)):
            self.with_bare_reg.append(name)
        return [
            document
            for number, work in enumerate(works, start=1)
            for document in self.documents(work, root, name, f"#{number}" if works[1:] else "")
        ]

    def documents(self, work: Element, root: Element, file: str, place: str) -> Iterator[Document]:
        facts, dating = facts_of(work, root), date_work(work)
        for utterance in work.iter("u"):
            for paragraph in utterance.findall("seg"):  # elsewhere, a seg may be part of a word
                paragraph.tail = "\n" + (paragraph.tail or "")
        if self.by == "work":
            text = self.elements.text_in(work.findall("text")[0])
            yield Document(file + place, text, file, facts, dating)
            return
        if self.by == "character":
            facts["play"] = file + place  # a title will not do: several plays are called Faust
            parts = parts_in(work, self.elements)
        else:
            del facts["author"]  # of the record, and not of what was said
            facts["sitting"] = file + place
            parts = turns_in(work, self.elements)
        for key, text, own in parts:
            yield Document(f"{file}{place}#{key}", text, file, facts | own, dating)


def has_bare_reg(work: Element) -> bool:
    text = work.findall("text")[0]
    chosen = {each for choice in text.iter("choice") for each in choice.iter("reg")}
    return not chosen.issuperset(text.iter("reg"))


def facts_of(work: Element, root: Element) -> Record:
    titles = "teiHeader/fileDesc/titleStmt/"
    facts = {
        "title": words_in(work.find(titles + "title")),
        "author": "; ".join(map(author_of, work.iterfind(titles + "author"))),
    }
    if (gender := work.find("teiHeader//authorGender")) is not None:  # ELTeC's own element
        facts["author_gender"] = gender.get("key", "")
    stated = {"language": language_of(work, root), **classes_of(work)}
    if (date := sitting_date(work)) is not None:
        stated["date"] = (date.get("when") or date.get("from", "")).strip()[:10]
    return facts | {key: value for key, value in stated.items() if value}


def author_of(author: Element) -> str:
    """DraCor gives a name again in other languages, and marks those."""
    names = author.findall("persName")
    return words_in(names[0] if any(name.get(XML_LANG) for name in names[1:]) else author)


def classes_of(work: Element) -> Record:
    """A term is a genre only if the header calls it one. Terms with no type are keywords."""
    genres, keywords = [], []
    for group in work.iterfind("teiHeader/profileDesc/textClass/keywords"):
        for term in group.iter("term"):
            if "genre" in (term.get("type") or group.get("scheme", "")).lower():
                genres.append(words_in(term))
            elif not term.get("type"):
                keywords.append(words_in(term))
    if not any(genres):
        codes = work.iterfind("teiHeader/profileDesc/textClass/classCode")
        genres = [GENRES.get(words_in(code), "") for code in codes]
    return {"genre": "; ".join(filter(None, genres)), "keywords": "; ".join(filter(None, keywords))}


def language_of(work: Element, root: Element) -> str:
    """That of the text itself, or else the main one of the header's list, or else the file's."""
    parts = work.findall("text/body/*")
    for element in [*parts[: len(parts) == 1], *work.findall("text/body"), *work.findall("text")]:
        if stated := element.get(XML_LANG) or element.get("lang"):
            return stated
    outer = work.get(XML_LANG) or root.get(XML_LANG) or ""
    listed = {
        each.get("ident", ""): int(usage) if (usage := each.get("usage", "")[:3]).isdecimal() else 0
        for each in work.iterfind("teiHeader//langUsage/language")
    }
    # Among equals, the one that the root element also names. There, "en" may be only the header's.
    return max(listed, key=lambda code: (listed[code], code[:2] == outer[:2]), default="") or outer
