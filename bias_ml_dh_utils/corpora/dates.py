"""Find the year in a date as people type it, or in a file's name."""

import re
import warnings
from pathlib import PurePosixPath

UNKNOWN = {
    "",
    "na",
    "n/a",
    "nan",
    "nat",
    "none",
    "null",
    "unknown",
    "undated",
    "n.d.",
    "nd",
    "?",
    "-",
}
# Four digits by themselves, or at the start of a date written as 18500131.
YEAR = re.compile(r"(?<!\d)(1\d{3}|20\d\d)(?:(?:0[1-9]|1[0-2])(?:0[1-9]|[12]\d|3[01]))?(?!\d)")
TIME = re.compile(r"[T ]\d{1,2}:\d\d(:\d\d([.,]\d+)?)? ?(Z|[-+]\d\d:?\d\d)?")


def year_of(date: str, document: str) -> int | None:
    """The year, or None for an undated document. The order of day and month does not matter."""
    text = TIME.sub(" ", date).strip()
    if text.lower() in UNKNOWN:
        return None
    if whole := re.fullmatch(r"(0?\d{3}|[12][,. '\xa0\u202f]?\d{3})(?:[.,]0+)?", text):
        text = re.sub(r"\D", "", whole[1])
        if int(text) < 1000:
            return int(text)
    years = set(YEAR.findall(text))
    vague = re.search(r"\d'?s\b|^-|\bB\.?C|\d{4} ?[-–/] ?(1[3-9]|[2-9]\d)$", text)
    if len(years) == 1 and not vague:
        return int(years.pop())
    raise ValueError(
        f"The date of {document}, {date!r}, does not give one year in four digits. "
        "Write it as 1850 or 1850-01-31, or leave it empty for an undated document."
    )


def year_in_name(name: str) -> int | None:
    """A year in the file's name or, failing that, in its nearest folder's."""
    for part in reversed(PurePosixPath(name).parts):
        # Smaller numbers in a name are more often serial numbers than years.
        years = {int(year) for year in YEAR.findall(part) if int(year) >= 1400}
        if len(years) > 1:
            warnings.warn(
                f"{name} has several years in its name, so it is left undated. "
                "Rename it, or give its year in a metadata table.",
                stacklevel=2,
            )
            return None
        if years and not re.search(r"\d0s\b", part):
            return years.pop()
    return None
