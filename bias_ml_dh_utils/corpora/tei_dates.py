"""Choose the year of the work among the many dates in a TEI header."""

import re
from collections import defaultdict
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from .dates import YEAR, Dating, Span, is_unknown, span_of, undated

SENDING, FIRST_EDITION, PREMIERE = "sending", "first edition", "premiere"
WRITING, SOURCE = "writing", "source edition"
# Where a header states each kind of date. A date is of the first kind that fits it.
PLACES = {
    SENDING: [".//correspAction[@type='sent']//date"],
    PREMIERE: [
        "standOff//event[@type='premiere']",
        ".//*[@type='originalsource']//date[@type='premiere']",
    ],
    FIRST_EDITION: [
        "standOff//event[@type='print']",
        ".//*[@type='originalsource']//date[@type='print']",
        ".//*[@type='firstedition']//date",
        ".//date[@type='firstedition']",
    ],
    WRITING: [
        "standOff//event[@type='written']",
        ".//date[@type='written']",
        ".//date[@type='creation']",
        ".//creation//date",
        ".//creation",
        ".//origDate",
    ],
    SOURCE: [".//sourceDesc//date"],
}
SYNONYMS = {"firstpublication": "firstedition", "firstprint": "firstedition"}
# Dates inside these are of people, of remarks or of the file, and not of the work.
ELSEWHERE = set(
    "author editor respStmt persName person listPerson note title series seriesStmt availability "
    "provenance acquisition additional encodingDesc revisionDesc settingDesc".split()
)
NOT_OF_THE_WORK = re.compile("digit|electronic|online|web|access|download|import|birth|death")
EDITED = re.compile(r"(?i)\b(edit(or|ed)|hrsg|hg\.|herausge|édité)")
FIRST_DIGITAL_EDITION = 1971
LONGEST_LIFE = 90  # years, where a header gives only one of an author's dates
LONG_UNPUBLISHED = 10  # years; beyond that, DraCor too dates a play by its writing


def date_work(work: Element) -> Dating | None:
    """None if the header has no date that could be the work's."""
    if (day := sitting_date(work)) is not None and (span := span_in(day)) and span.year:
        return Dating(span.year, "TEI sitting", span)
    found: dict[str, list[Span]] = defaultdict(list)
    unclear = False
    for date, kind in dates_in(work).items():
        if (span := span_in(date)) and span.first <= span.last:
            found[kind].append(span)
        elif kind != SOURCE and not is_unknown(stated(date)):
            unclear = True
    sources = [span.first for span in found.pop(SOURCE, []) if span.year]
    if sources and min(sources) < FIRST_DIGITAL_EDITION:  # then a modern "creation" is the file's
        found[WRITING] = [span for span in found[WRITING] if span.first < FIRST_DIGITAL_EDITION]
    years = [year for spans in found.values() for span in spans for year in span]
    if dating := best_of(found):
        return dating._replace(span=Span(min(years), max(years)))
    if sources and not unclear and could_be_original(work, min(sources), years):
        year = min(sources)
        return Dating(year, f"TEI {SOURCE}", Span(year, year), weak=True)
    if unclear or years:
        return undated("its TEI date is no year or short range")
    return undated("its TEI header dates only a later edition") if sources else None


def sitting_date(work: Element) -> Element | None:
    """When a transcript's words were spoken. The setting of a novel or a play is its story's."""
    date = work.find("teiHeader/profileDesc/settingDesc//date")
    return date if date is not None and next(work.iter("u"), None) is not None else None


def dates_in(work: Element) -> dict[Element, str]:
    """Each date that could be the work's, with its kind. Types are respelled as in PLACES."""
    header = Element("TEI")
    header.extend(part for part in work if part.tag in ("teiHeader", "standOff"))
    for element in header.iterfind(".//*[@type]"):
        label = re.sub("[^a-z]", "", element.attrib["type"].lower())
        element.set("type", SYNONYMS.get(label, label))
    usable = set(usable_dates(header, ""))
    kinds: dict[Element, str] = {}
    for kind, paths in PLACES.items():
        for path in paths:
            for date in usable.intersection(header.iterfind(path)):
                kinds.setdefault(date, kind)
    for date in usable.intersection(header.iterfind(".//publicationStmt//date")):
        if (span := span_in(date)) and span.last < FIRST_DIGITAL_EDITION:  # so not the file's
            kinds.setdefault(date, SOURCE)
    return kinds


def usable_dates(element: Element, label: str) -> Iterator[Element]:
    """`label` is the nearest type above, since a digital source may hold its printed original."""
    label = element.get("type") or label
    in_words = element.tag == "creation" and not len(element)
    if element.tag in ("date", "origDate", "event") or in_words:
        if not NOT_OF_THE_WORK.search(label):
            yield element
    elif element.tag not in ELSEWHERE:
        for child in element:
            yield from usable_dates(child, label)


def stated(date: Element) -> str:
    """Whatever a date element says, in its attributes or else in words."""
    values = [value for key, value in date.items() if key.startswith(("when", "not", "from", "to"))]
    return " ".join(values or "".join(date.itertext()).split())


def span_in(date: Element) -> Span | None:
    """By TEI's attributes, or else by the element's words. A range needs both its ends."""

    def year(*names: str) -> int | None:
        values = (date.get(name + ending, "") for name in names for ending in ("", "-iso"))
        years = (re.match(r"(?!0000)-?[012]\d{3}(?!\d)", value.strip()) for value in values)
        return next((int(year[0]) for year in years if year), None)

    first = year("when", "value", "notBefore", "from")
    last = year("when", "value", "notAfter", "to")
    if first is not None and last is not None:
        return Span(first, last)
    return None if date.tag == "event" else span_of(" ".join("".join(date.itertext()).split()))


def best_of(found: dict[str, list[Span]]) -> Dating | None:
    """When the work became public, unless that was long after it was written."""
    if sent := [span.year for span in found[SENDING] if span.year]:
        return Dating(min(sent), f"TEI {SENDING}")
    public = [(span, kind) for kind in (FIRST_EDITION, PREMIERE) for span in found[kind]]
    first = min(((span.first, kind) for span, kind in public if span.year), default=None)
    if found[WRITING]:
        writing = min(found[WRITING])
        if writing.year and (not first or first[0] - writing.last > LONG_UNPUBLISHED):
            return Dating(writing.year, f"TEI {WRITING}")
        if first and writing.first < writing.last < first[0] - LONG_UNPUBLISHED:
            return Dating(writing.last, f"TEI end of {WRITING}")
    return Dating(first[0], f"TEI {first[1]}") if first else None


def could_be_original(work: Element, year: int, work_years: list[int]) -> bool:
    """Is the book that was transcribed from the work's own time, as far as the header tells?"""
    said = " ".join(t for part in work.iterfind("teiHeader//sourceDesc") for t in part.itertext())
    edited = work.find("teiHeader//sourceDesc//editor") is not None or EDITED.search(said)
    if edited or year > max(work_years, default=year):
        return False
    life = life_years(work.find("teiHeader/fileDesc/titleStmt/author"))
    if len(life) > 1:
        return year <= max(life)
    return year < min(life) + LONGEST_LIFE if life else year < FIRST_DIGITAL_EDITION


def life_years(author: Element | None) -> set[int]:
    if author is None:
        return set()
    words = [author.text or "", *(child.tail or "" for child in author)]
    words += [stated(each) for each in author.iter() if each.tag in ("date", "birth", "death")]
    return set(map(int, YEAR.findall(" ".join(words))))
