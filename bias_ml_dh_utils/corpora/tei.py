"""Read a TEI document: the body's text, and the title, author and date from its header."""

import re
from collections.abc import Iterator
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

# These may lie inside a word. Any other element separates words.
INLINE = {
    *(
        "hi",
        "emph",
        "foreign",
        "name",
        "persName",
        "placeName",
        "orgName",
        "rs",
        "ref",
        "seg",
        "title",
    ),
    *("choice", "corr", "sic", "orig", "reg", "abbr", "expan", "ex", "am", "c", "g", "term", "q"),
    *("add", "del", "subst", "supplied", "unclear", "damage", "app", "lem", "rdg", "anchor"),
}
SKIPPED = {"fw", "del", "figDesc", "desc"}  # running heads, deletions and editors' descriptions
PREFERRED = ["corr", "reg", "expan", "lem"]
# The best date first. That of a digital edition says nothing about the text.
DATES = [
    ".//sourceDesc//bibl[@type='firstEdition']//date",
    ".//profileDesc/creation//date",
    ".//correspAction[@type='sent']/date",
    ".//sourceDesc//date",
    ".//publicationStmt/date",
]
FIRST_DIGITAL_EDITION = 1971


def read_tei(data: bytes, name: str) -> list[dict[str, str]]:
    """A record for each TEI element. ElementTree never fetches a DTD, an entity or an include."""
    try:
        root = ElementTree.fromstring(data.lstrip())
    except (ElementTree.ParseError, LookupError, ValueError) as error:
        raise ValueError(
            f"{name} is not readable XML ({error}). Mend it in an XML editor. Entities that are "
            "defined in other files are not fetched: replace them by their characters."
        ) from None
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
    works = [element for element in root.iter() if element.tag in ("TEI", "TEI.2")]
    if not works or any(work.find(".//body") is None for work in works):
        raise ValueError(f"{name} is not TEI with a <body>. Move it away, or convert it to .txt.")
    return [
        header_of(work)
        | {"text": "".join(piece for body in bodies(work) for piece in pieces(body)).strip()}
        | {"document": name if len(works) == 1 else f"{name}#{number}"}
        for number, work in enumerate(works, start=1)
    ]


def bodies(element: Element) -> Iterator[Element]:
    """The outermost bodies, since a letter quoted in a novel may have one of its own."""
    for child in element:
        if child.tag == "body":
            yield child
        elif child.tag in ("text", "group"):
            yield from bodies(child)


def pieces(element: Element) -> Iterator[str]:
    if element.tag in SKIPPED:
        return
    if element.tag in ("choice", "app") and len(element):
        yield from pieces(next((one for one in element if one.tag in PREFERRED), element[0]))
        return
    joined = [child.get("break") == "no" for child in element]
    gap = "" if element.tag in INLINE or element.get("break") == "no" else " "
    yield gap
    for i, text in enumerate([element.text, *(child.tail for child in element)]):
        text = (text or "").lstrip() if i and joined[i - 1] else text or ""
        yield text.rstrip().removesuffix("-") if i < len(joined) and joined[i] else text
        if i < len(joined):
            yield from pieces(element[i])
    yield gap


def header_of(work: Element) -> dict[str, str]:
    header = work.find("teiHeader")
    if header is None:
        return {}

    def text(element: Element | None) -> str:
        return "" if element is None else " ".join(" ".join(element.itertext()).split())

    record = {name: text(header.find(f".//titleStmt/{name}")) for name in ("title", "author")}
    if (gender := header.find(".//authorGender")) is not None:  # ELTeC's own element
        record["author_gender"] = gender.get("key", "")
    for path in DATES:
        dates = [date.get("when") or text(date) for date in header.iterfind(path)]
        if years := {int(y[0]): date for date in dates if (y := re.search(r"\d{4}", date))}:
            if path != DATES[-1] or min(years) < FIRST_DIGITAL_EDITION:
                record["date"] = years[min(years)]
            break
    return record
