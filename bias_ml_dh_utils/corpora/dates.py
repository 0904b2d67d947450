"""Find the year in a date as people type it."""

import re
from functools import cache
from typing import NamedTuple

from ..files.tables import missing_values

# How catalogues say that they do not know a date or a name.
UNKNOWN = "? - unknown undated n.d. nd unbekannt o.j. inconnu s.d. s.a.".split()
# Four digits by themselves, or at the start of a date written as 18500131.
YEAR = re.compile(r"(?<!\d)(1\d{3}|20\d\d)(?:(?:0[1-9]|1[0-2])(?:0[1-9]|[12]\d|3[01]))?(?!\d)")
DECADE = re.compile(r"(?i)\d{3}0['’]?(s|er|ern|erne)(?![a-z])")
TIME = re.compile(r"[T ]\d{1,2}:\d\d(:\d\d([.,]\d+)?)? ?(Z|[-+]\d\d:?\d\d)?")
NUMBER = re.compile(r"(0?\d{3}|[12][,. '\xa0\u202f]?\d{3})(?:[.,]0+)?")
CUT_SHORT = re.compile(r"(?<!\d)(\d\d)\d\d ?[-–/] ?(1[3-9]|[2-9]\d)\W*$")  # 1850-55; -12 is a month
BEFORE_OR_AFTER = re.compile(
    r"(?i)^-|[<>]|\bB\.?C|\bv\. ?Chr|^bis\b|"
    r"\b(before|after|pre|post|ante|later|earlier|vor|nach|avant|après|antes|después|prima|dopo)\b"
)
SHORT_RANGE = 10  # years from first to last


class Span(NamedTuple):
    """The first and the last year of a date, which are mostly the same."""

    first: int
    last: int

    @property
    def year(self) -> int | None:
        """A short range gives its first year. A long or a backward one gives none."""
        return self.first if 0 <= self.last - self.first <= SHORT_RANGE else None

    def contradicts(self, other: "Span") -> bool:
        return other.last < self.first or other.first > self.last


class Dating(NamedTuple):
    """The year that one source gives a document, or why it gives none.

    `span` has all the years that the source states. A `weak` source may date something other than
    the work, as a file's name or the transcribed edition may.
    """

    year: int | None
    source: str
    span: Span | None = None
    weak: bool = False


NO_DATE = Dating(None, "undated")


def undated(reason: str) -> Dating:
    return Dating(None, f"undated: {reason}")


def is_unknown(value: str) -> bool:
    return value.strip(" []").lower() in unknown_values()


@cache
def unknown_values() -> set[str]:
    return {*UNKNOWN, "nat", *map(str.lower, missing_values())}  # NaT is pandas' missing date


def span_of(date: str) -> Span | None:
    """The years of a date or a range, if it states any. The order of day and month is no matter."""
    text = TIME.sub(" ", date[:200]).strip()
    if number := NUMBER.fullmatch(text):
        text = re.sub(r"\D", "", number[1])
        if 0 < int(text) < 1000:
            return Span(int(text), int(text))
    years = [int(year) for year in YEAR.findall(text)]
    if not years or DECADE.search(text) or BEFORE_OR_AFTER.search(text):
        return None
    if cut := CUT_SHORT.search(text):
        return Span(years[0], int(cut[1] + cut[2]))
    return Span(years[0], max(years) if years[0] == min(years) else min(years))
