"""Give each document a year: from its table's row, its own header or its name."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cache

from ..arguments import quoted, require_choice, warn
from ..files.headers import column_key
from .dates import NO_DATE, SHORT_RANGE, YEAR, Dating, is_unknown, span_of, undated
from .document import Document
from .name_dates import date_by_names

DATE_WORDS = "year jahr année annee año anno jaar год date datum fecha published".split()
# A column dates the work only if its name says no more than this. download_date does.
OF_THE_WORK = (
    "publication pub erscheinungs entstehungs publikations of der de the first original reference "
    "print issue creation composition written sent letter speech text document work normalized"
).split()
DIGITS_ONLY = re.compile(r"[\d\W]+")
DATE_COLUMN = re.compile(rf"(?:{'|'.join(DATE_WORDS + OF_THE_WORK)}|[\W_])+")


def date_documents(
    documents: Sequence[Document], columns: Sequence[str], date_column: str | None
) -> list[Dating]:
    dates = date_columns(columns, date_column)
    if not dates:
        question_other_columns(documents, columns)
    # An empty cell says that the year is unknown, whatever the file's name has.
    by_name = {} if dates else date_by_names({document.file for document in documents} - {""})
    datings = []
    for document, sources in zip(documents, date_by_columns(documents, dates)):
        if document.dating and not (sources and date_column):
            sources.append(document.dating)
        datings.append(settle([*sources, *by_name.get(document.file, []), NO_DATE]))
    explain_undated(documents, datings)
    return datings


def settle(sources: list[Dating]) -> Dating:
    """The first source gives the year, unless one that is as strong contradicts it."""
    first, *others = sources
    for other in others:
        as_strong = first.weak == other.weak
        if as_strong and first.span and other.span and first.span.contradicts(other.span):
            return undated(f"{first.source} and {other.source} disagree")
    return first


def date_by_columns(documents: Sequence[Document], dates: list[str]) -> list[list[Dating]]:
    """What each document's filled cells say. The first of them must give a year."""

    @cache
    def read(column: str, cell: str) -> Dating | None:
        span = span_of(cell)
        return None if is_unknown(cell) else Dating(span and span.year, f"column {column}", span)

    found, unreadable = [], []
    for document in documents:
        row = document.row
        filled = {column: d for column in dates if (d := read(column, row.get(column, "")))}
        if filled and filled[first := next(iter(filled))].year is None:
            where = "" if document.row_name == document.name else f" ({document.row_name})"
            unreadable.append(f"{document.name!r}{where} has {row[first][:40]!r}")
        found.append(list(filled.values()))
    if unreadable:
        refuse_dates(unreadable)
    return found


def date_columns(columns: Sequence[str], asked: str | None) -> list[str]:
    """The columns that date the work, the plainest name first."""
    if asked is not None:
        require_choice("column", column_key(asked), columns)
        return [column_key(asked)]
    dated = [column for word in DATE_WORDS for column in columns if word in column]
    chosen = filter(DATE_COLUMN.fullmatch, dict.fromkeys(dated))
    return sorted(chosen, key=lambda column: column not in DATE_WORDS)


def question_other_columns(documents: Sequence[Document], columns: Sequence[str]) -> None:
    def holds_dates(column: str) -> bool:
        cells = [cell for document in documents[:50] if (cell := document.row.get(column))]
        return bool(cells) and all(DIGITS_ONLY.fullmatch(c) and YEAR.search(c) for c in cells)

    if dated := list(filter(holds_dates, columns)):
        warn(
            f"No year was taken from {quoted(dated)}, which may not be the date of the work. "
            f"If it is, pass date_column={dated[0]!r}."
        )


def refuse_dates(unreadable: list[str]) -> None:
    more = f"; and {len(unreadable) - 20:,} more" if len(unreadable) > 20 else ""
    raise ValueError(
        f"These dates give no year: {'; '.join(unreadable[:20])}{more}. A date needs a year in "
        f"four digits, or a range of up to {SHORT_RANGE} years. Mend or empty them, choose another "
        "column with date_column=, or give files another table with metadata=."
    )


def explain_undated(documents: Sequence[Document], datings: Sequence[Dating]) -> None:
    """Speak up where a date was found and then not used."""
    reasons = defaultdict(list)
    for document, dating in zip(documents, datings):
        if reason := dating.source.partition(": ")[2] if dating.year is None else "":
            reasons[reason].append(document.file or document.name)
    if reasons:
        lines = [f"{quoted(dict.fromkeys(names), 20)} ({why})" for why, names in reasons.items()]
        warn(
            f"Left undated: {'; '.join(lines)}. To date files, pass a table of their names and "
            "years as metadata=. A column that you name with date_column= overrules all else."
        )
