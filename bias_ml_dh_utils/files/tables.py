"""Read tables as people save them. Cells stay text: "null" is a word, and so is 1914."""

import csv
import io
import re
from collections import Counter
from collections.abc import Collection
from functools import cache
from itertools import islice

from .containers import ZIP, refuse_placeholder
from .headers import Line, find_header
from .text import decode
from .workbooks import read_workbook

EXCEL_ERRORS = {"#NAME?", "#VALUE!", "#REF!", "#DIV/0!", "#NUM!", "#NULL!"}
ALSO_WORDS = {"null", "NULL", "nan", "None"}  # missing to pandas, but a word list may hold them
QUOTED_CELL = re.compile(r'(?m)(?:^|(?<=[\t;|,]))"(?:[^"]++|"")*+"(?=[\t;|,]|$)')
NO_SEPARATOR = "\x1f"  # a control character, since the csv module must have one
CODE_FENCE = re.compile(r"```\w*")  # as chatbots put around a table


def read_sheets(
    data: bytes, name: str, encoding: str | None, known: Collection[str] = ()
) -> dict[str, list[Line]]:
    """The filled rows of a delimited file, or of each sheet of an .xlsx, by a name for messages.

    `known` holds names that the header is likely to have. Empty sheets are left out.
    """
    refuse_placeholder(data[:1024], name)
    if not data.startswith(ZIP):
        sheets = {name: split_table(decode(data, name, encoding), name, known)}
    else:
        sheets = {
            f"{name}, sheet {title!r}": [
                Line(number, cells) for number, row in rows.items() if any(cells := tidied(row))
            ]
            for title, rows in read_workbook(data, name).items()
        }
    return {where: lines for where, lines in sheets.items() if lines}


@cache
def missing_values(keep_words: bool = False) -> frozenset[str]:
    """What pandas.read_csv takes for a missing value, and the errors that read_excel does."""
    from pandas._libs.parsers import STR_NA_VALUES

    return frozenset(STR_NA_VALUES | EXCEL_ERRORS).difference(ALSO_WORDS if keep_words else ())


def tidied(row: list[str]) -> list[str]:
    missing = missing_values(True)
    return ["" if cell in missing else cell for cell in map(str.strip, row)]


def split_table(text: str, name: str, known: Collection[str] = ()) -> list[Line]:
    csv.field_size_limit(2**31 - 1)  # a cell may hold a whole novel
    lines = split_rows(text, separator_of(text), name)
    if not (lines and known):
        return lines
    header = find_header(lines, known)
    # Under a header of one name, what looked like a separator is part of the texts.
    one_name = len(header.cells) == 1 == header.count_names(known)
    if one_name and any(line.width > 1 for line in lines if line.number > header.number):
        return split_rows(text, NO_SEPARATOR, name)
    return lines


def split_rows(text: str, separator: str, name: str) -> list[Line]:
    # Tab-separated files are often written with no quoting, and then a quote is just a character.
    for quoting in [csv.QUOTE_MINIMAL, csv.QUOTE_NONE][: 2 if separator == "\t" else 1]:
        reader = csv.reader(
            io.StringIO(text),
            delimiter=separator,
            quoting=quoting,  # type: ignore[arg-type]
            skipinitialspace=True,
            strict=True,
        )
        lines, number = [], 1
        try:
            for row in reader:
                if separator == "\t" and reader.line_num > number:
                    refuse_swallowed_rows(row, f"{name}, lines {number} to {reader.line_num}")
                cells = tidied(row)
                if any(cells) and not CODE_FENCE.fullmatch("".join(cells)):
                    lines.append(Line(number, cells))
                number = reader.line_num + 1
            return lines
        except csv.Error:
            continue
    raise ValueError(
        f"{name}, line {number}: a quotation mark opens a cell and does not end it. "
        'Close it, or double it ("") if it is part of the text.'
    )


def separator_of(text: str) -> str:
    """The separator that cuts the most of the first rows into equally many cells."""
    start = QUOTED_CELL.sub("x", text[:5_000_000])

    def regularity(separator: str) -> tuple[int, int]:
        rows = islice(csv.reader(io.StringIO(start), delimiter=separator), 100)
        widths = Counter(len(row) for row in rows if len(row) > 1)
        return max(widths.values(), default=0), -len(widths)

    best = max("\t;|,", key=regularity)
    return best if regularity(best)[0] else ","


def refuse_swallowed_rows(row: list[str], where: str) -> None:
    """A quotation mark in a text can seem to open a cell, which then runs on over whole rows."""
    parts = [part for part in "\t".join(row).split("\n") if part]
    alike = len(row) > 1 and all(part.count("\t") == len(row) - 1 for part in parts)
    if alike and not all(part.startswith("\t") for part in parts[1:]):  # that is indented verse
        raise ValueError(
            f"{where}: these may be rows of their own, or one cell in quotation marks. If they are "
            "rows, load pandas.read_csv(path, sep='\\t', quoting=3). If not, leave out quoting=3."
        )
