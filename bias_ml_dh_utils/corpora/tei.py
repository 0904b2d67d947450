"""Read a TEI file: its text, and the title, author, date and language that it states."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from html.entities import entitydefs
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from .document import Document, Record
from .tei_characters import parts_in, words_in
from .tei_dates import date_work
from .tei_text import Elements

XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"


@dataclass
class TeiReader:
    """Reads files in one way, and notes which elements it has `seen` in them."""

    elements: Elements = Elements()
    by_character: bool = False
    seen: set[str] = field(default_factory=set)

    def read(self, data: bytes, name: str) -> list[Document]:
        """No documents for XML of another kind. ElementTree fetches no DTD, entity or include."""
        parser = ElementTree.XMLParser()
        parser.entity.update(entitydefs)  # &eacute; and the like, which TEI P4 takes from its DTD
        try:
            root = ElementTree.fromstring(data.lstrip(), parser)
        except (ElementTree.ParseError, LookupError, ValueError) as error:
            raise ValueError(
                f"{name} is not readable XML ({error}). Mend it in an XML editor. Entities that "
                "are defined in other files are not fetched: replace them by their characters."
            ) from None
        for element in root.iter():
            element.tag = element.tag.rpartition("}")[2]
            self.seen.add(element.tag)
        works = [e for e in root.iter() if e.tag in ("TEI", "TEI.2") and e.find("text") is not None]
        try:
            return [
                document
                for number, work in enumerate(works, start=1)
                for document in self.documents(work, root, name, f"#{number}" * (len(works) > 1))
            ]
        except RecursionError:
            raise ValueError(
                f"{name} has elements nested hundreds deep. Look for tags that close too late."
            ) from None

    def documents(self, work: Element, root: Element, file: str, place: str) -> Iterator[Document]:
        facts, dating = facts_of(work, root), date_work(work)
        if not self.by_character:
            text = self.elements.text_in(work.findall("text")[0])
            yield Document(file + place, text, file, facts, dating)
            return
        facts["play"] = file + place  # a title will not do: several plays are called Faust
        for key, text, own in parts_in(work, self.elements):
            yield Document(f"{file}{place}#{key}", text, file, facts | own, dating)


def facts_of(work: Element, root: Element) -> Record:
    titles = "teiHeader/fileDesc/titleStmt/"
    facts = {
        "title": words_in(work.find(titles + "title")),
        "author": "; ".join(map(words_in, work.iterfind(titles + "author"))),
    }
    if (gender := work.find("teiHeader//authorGender")) is not None:  # ELTeC's own element
        facts["author_gender"] = gender.get("key", "")
    if language := language_of(work, root):
        facts["language"] = language
    return facts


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
