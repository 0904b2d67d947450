"""Find the header among a table's rows. Corpora, metadata, word lists and spellings share this."""

from collections.abc import Collection
from itertools import pairwise
from typing import NamedTuple

from ..arguments import warn


class Line(NamedTuple):
    """A row of a table, and its number as an editor or a spreadsheet shows it."""

    number: int
    cells: list[str]

    @property
    def filled(self) -> int:
        return len(self.cells) - self.cells.count("")

    @property
    def width(self) -> int:
        """How far the row reaches, with any empty cells on the way."""
        return max((i for i, cell in enumerate(self.cells, start=1) if cell), default=0)

    def count_names(self, known: Collection[str]) -> int:
        return len({column_key(cell[:99]) for cell in self.cells}.intersection(known))

    def __str__(self) -> str:
        return f"line {self.number} ({', '.join(filter(None, self.cells))[:60]!r})"


def column_key(name: object) -> str:
    """A column's name as a keyword argument can spell it: "Author gender" is author_gender."""
    return "_".join(str(name).lower().replace("-", " ").split())


def without_title(lines: list[Line], where: str, known: Collection[str] = ()) -> list[Line]:
    """The header and the rows below it."""
    start = lines.index(find_header(lines, known))
    if start:
        warn(f"{where}: taken for a title, and not read: {', '.join(map(str, lines[:start][:5]))}.")
    return lines[start:]


def find_header(lines: list[Line], known: Collection[str]) -> Line:
    """The top row with the most `known` names, the widest of them first.

    Where any name will do, as for word lists, it is the first row that is no title.
    """
    if known:
        return max(top_rows(lines), key=lambda a: (a.count_names(known), a.filled > 1, a.width))
    widest = max(line.filled - line.cells[0].isdecimal() for line in lines)  # less a row number
    return next((a for a, b in pairwise(lines) if not is_title(a, b, widest)), lines[-1])


def top_rows(lines: list[Line]) -> list[Line]:
    """Down to the first full row with no empty one below it. A cell there may read "speech"."""
    top = lines[:10]
    widest = max(line.filled for line in top)
    for count, (line, below) in enumerate(pairwise(top), start=1):
        if line.filled == widest > 1 and below.number == line.number + 1:
            return top[:count]
    return top


def is_title(line: Line, below: Line, widest: int) -> bool:
    short = " " in "".join(line.cells) if widest == 1 else line.filled == 2 and widest > 3
    set_off = below.number > line.number + 1
    return line.filled == 1 < widest or (short and set_off)
