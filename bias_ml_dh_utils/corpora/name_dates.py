"""Find years in the names of files and folders, and tell them from other numbers."""

import re
from collections import Counter
from collections.abc import Collection, Iterator
from datetime import date
from pathlib import PurePosixPath

from .dates import DECADE, YEAR, Dating, Span, undated

EARLIEST = 1400  # smaller numbers in a name are more often serial numbers than years
NOT_OF_THE_WORK = re.compile(
    r"(?i)(?<![a-z])(id|no|nr|num|pg|img|ms|page|item|scan(s|ned)?|download(s|ed)?|export(ed)?|"
    r"backup|accessed|retrieved|born|died)[-_ .]*$"
)


def date_by_names(names: Collection[str]) -> dict[str, list[Dating]]:
    """For each file, what its own name says, and then those of the folders around it."""
    paths = {name: PurePosixPath(name).parts for name in names}
    files_in = Counter(part for path in paths.values() for part in set(path))
    serial = {lead for part in files_in for lead in serial_leads(part)}
    spans = {part: span_in(part, serial) for part in files_in}

    def datings(path: tuple[str, ...]) -> Iterator[Dating]:
        *folders, file = path
        if span := spans[file]:
            long_range = undated("the years in its name disagree")
            yield Dating(span.year, "file name", span, weak=True) if span.year else long_range
        for folder in reversed(folders):
            # Neither thesis_2024, around all files, nor a life such as 1775-1817 dates a text.
            around_all = files_in[folder] == len(paths) and not folder.isdigit()
            if (span := spans[folder]) and span.first == span.last and not around_all:
                yield Dating(span.year, "folder name", span, weak=True)
        if any(is_year(int(number)) for number in YEAR.findall(file)):
            yield undated("the number in its name may not be the work's year")

    return {name: list(datings(path)) for name, path in paths.items()}


def lead_of(number: re.Match[str]) -> str:
    """What stands before a number, with its digits masked: the same throughout a series."""
    return re.sub(r"\d+", "0", number.string[: number.start()].lower())


def is_year(number: int) -> bool:
    return EARLIEST <= number <= date.today().year


def serial_leads(part: str) -> list[str]:
    """Where doc1398 is no year, neither is doc1400."""
    numbers = re.finditer(r"(?<!\d)(?!0000|9999)\d{3,4}(?!\d)", part)
    return [lead_of(number) for number in numbers if not is_year(int(number[0]))]


def span_in(part: str, serial: set[str]) -> Span | None:
    if DECADE.search(part):
        return None
    years = []
    for number in YEAR.finditer(part):
        year, lead = int(number[1]), lead_of(number)
        if is_year(year) and lead not in serial and not NOT_OF_THE_WORK.search(lead):
            years.append(year)
    return Span(min(years), max(years)) if years else None
