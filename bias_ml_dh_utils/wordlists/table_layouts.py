"""Find word lists in a table: one in each column, one in each row, or a row for each word."""

import re
from collections.abc import Callable
from itertools import pairwise
from unicodedata import normalize

from ..arguments import quoted, warn
from ..files.headers import Line, without_title
from .text_layouts import Named, split_words

WORD_HEADING = re.compile(r"(?i)words?|terms?|wort|mot")
LIST_HEADING = re.compile(r"(?i)liste?|(list[ _])?name|category|group|set|role|label")
NUMBER_HEADING = re.compile(r"(?i)(|#|0|n|no|nr|number|id|index|row|rank|item|pair|unnamed: 0)\.?")
SIGNS: dict[str, Callable[[str], object]] = {
    "role": re.compile(r"(?i)([XYAB]|words?|terms?)($| *[:(=])").match,
    "capital": lambda cell: cell[:1].isupper(),
    "space": re.compile("[ _:]").search,
}
DATE = re.compile(r"\d{4}-\d\d-\d\d 00:00:00")
MAX_CELLS = 5_000_000


def lists_in_table(lines: list[Line], where: str, header: bool | None, first_number: int) -> Named:
    """With no header, columns are named by numbers from `first_number` on."""
    lines = [line for line in lines if not line.cells[0].startswith(("# ", "sep="))]
    if not lines:
        return []
    rows = filled_columns(lines if has_named_rows(lines) else without_title(lines, where), where)
    for row in rows:
        if dates := list(filter(DATE.fullmatch, row.cells)):
            raise ValueError(
                f"{where}, line {row.number}: the spreadsheet has turned a word into {dates[0]!r}. "
                "Format the cell as text, and type the word again."
            )
    if header is False:
        columns = zip(*(row.cells for row in rows))
        return [(f"column {n}", list(words)) for n, words in enumerate(columns, first_number)]
    heads = rows[0].cells
    if any(map(LIST_HEADING.fullmatch, heads)) and any(map(WORD_HEADING.fullmatch, heads)):
        return by_word(rows, where)
    if has_named_rows(rows):
        return by_row(rows, where)
    lists = by_column(rows, where)
    if header is None and len(rows) > 1:
        check_header(rows, where)
    return lists


def filled_columns(lines: list[Line], where: str) -> list[Line]:
    """Rows of equal length, without empty columns or one of row numbers."""
    used = sorted({i for line in lines for i, cell in enumerate(line.cells) if cell})
    if len(used) * len(lines) > MAX_CELLS:
        raise ValueError(f"{where} spans over {MAX_CELLS:,} cells. Is it really a table of lists?")
    rows = [Line(n, [cells[i] if i < len(cells) else "" for i in used]) for n, cells in lines]
    heading, *firsts = (row.cells[0] for row in rows)
    counting = [[str(n) for n in range(first, first + len(firsts))] for first in (0, 1)]
    if len(used) > 1 and firsts and firsts in counting and NUMBER_HEADING.fullmatch(heading):
        if heading:
            warn(f"{where}: the column {heading!r} was taken for row numbers, and not read.")
        return [Line(number, cells[1:]) for number, cells in rows]
    return rows


def has_named_rows(rows: list[Line]) -> bool:
    firsts = {row.cells[0].upper() for row in rows}
    return firsts == set("XYAB") or all(first.endswith(":") for first in firsts)


def by_column(rows: list[Line], where: str) -> Named:
    head, *body = rows
    body = [row for row in body if row.cells != head.cells]
    for row in body:
        if unnamed := [word for name, word in zip(head.cells, row.cells) if word and not name]:
            raise ValueError(
                f"{where}, line {row.number}: {unnamed[0]!r} is in a column with no name on line "
                f"{head.number}. Name every column or, if each list is a row, end its name with "
                "a colon."
            )
    return [(name, [row.cells[i] for row in body]) for i, name in enumerate(head.cells)]


def by_row(rows: list[Line], where: str) -> Named:
    """Each row starts with its list's name, or continues the one above, as under a merged cell."""
    lists: dict[str, list[str]] = {}
    name = ""
    for number, cells in rows:
        if not (name := cells[0].rstrip(":") or name):
            raise ValueError(f"{where}, line {number}: this word has no list. Fill in its name.")
        lists.setdefault(name, []).extend(w for cell in cells[1:] for w in split_words(cell))
    return list(lists.items())


def by_word(rows: list[Line], where: str) -> Named:
    """One column has the words, and another the name of each word's list."""
    (_, heads), *body = rows
    name = next(i for i, head in enumerate(heads) if LIST_HEADING.fullmatch(head))
    word = next(i for i, head in enumerate(heads) if WORD_HEADING.fullmatch(head))
    spellings: dict[str, str] = {}
    pairs = []
    for number, cells in body:
        key = normalize("NFKC", cells[name]).casefold().rstrip(".:")
        pairs.append(Line(number, [spellings.setdefault(key, cells[name]), cells[word]]))
    lists = by_row(pairs, where)
    # Names that each have one word may be a list themselves, as under Name, Word, Male, Female.
    repeated = any(a.cells[0] == b.cells[0] != "" for a, b in pairwise(pairs))
    one_each = len(lists) > 1 and not repeated and all(len(words) < 2 for _, words in lists[:-1])
    if one_each and not heads[name].lower().startswith("list"):
        raise ValueError(
            f"{where}: does the column {heads[name]!r} say which list each {heads[word]!r} is in? "
            f"Then call it 'list'. If each column is a list, give {heads[word]!r} another name."
        )
    if others := [head for i, head in enumerate(heads) if i not in (name, word)]:
        warn(f"{where}: columns taken for notes, and not read: {quoted(others)}.")
    return lists


def signs_of_names(cells: list[str], words: list[str]) -> set[str]:
    """What all the cells have, and most of the words lack."""
    return {
        sign
        for sign, has in SIGNS.items()
        if all(map(has, cells)) and 2 * sum(map(bool, map(has, words))) < len(words)
    }


def check_header(rows: list[Line], where: str) -> None:
    """Refuse a table whose names may not be on top, and say if the top row may be words."""
    names, firsts = rows[0].cells, [row.cells[0] for row in rows]
    words = [cell for row in rows[1:] for cell in row.cells if cell]
    signs = signs_of_names(names, words)
    on_the_left = len(names) > 2 and "capital" in signs_of_names(firsts, names[1:])
    if not signs and (on_the_left or len(names) > max(len(rows) + 1, 4)):
        raise ValueError(
            f"{where}, line {rows[0].number}: is each row a list? Then end its name with a colon, "
            f"as in '{firsts[0]}:'. If each column is one, with its name on top, pass header=True."
        )
    for above, row in pairwise(rows if len(names) > 1 else []):
        on_top = above is rows[0] or row.number > above.number + 1
        if on_top and row.cells != names and any(all(map(SIGNS[s], row.cells)) for s in signs):
            raise ValueError(
                f"{where}, {row}: are these names too? Put all lists side by side, under one row "
                "of names. If they are words, pass header=True."
            )
    # Spreadsheets capitalise a first word, and a pair may be two phrases.
    if "role" not in signs and not (signs and len(names) > 2):
        warn(
            f"{where}: each column was read as a list, and {quoted(names)} as their names. If "
            "those are words, pass header=False. If each row is a list, end its name with a colon. "
            "If all is right, header=True turns this message off."
        )
