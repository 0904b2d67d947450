"""Read a user's file of word lists."""

import re
from pathlib import Path

from ..arguments import warn
from ..datasets.resolve import resolve
from ..files.containers import refuse_placeholder
from ..files.headers import Line
from ..files.storage import AnyPath
from ..files.tables import read_sheets, split_table, tidied
from ..files.text import decode
from .json_layouts import lists_in_json
from .table_layouts import lists_in_table
from .text_layouts import Named, is_table, lists_in_text
from .wordlist import WordList

MAX_BYTES = 10_000_000
NOTES = re.compile(r"(?i)'(notes?|read ?me|info|about|sources?|comments?|notizen|hinweise)'$")


def read_word_lists(
    path: AnyPath, *, header: bool | None = None, encoding: str | None = None
) -> dict[str, WordList]:
    """Read {name: [words]} from a .txt, CSV, TSV, .xlsx or JSON file.

    A table has a column for each list, with its name on top. A text file has lines such as
    `flowers: rose, tulip`. docs/word-lists.md shows the other layouts.

    `header` says whether a table's first row holds names (True) or words (False). Left out, the
    row is taken for names, with a warning if it looks like the rows below. `encoding` names the
    file's encoding, which is otherwise detected.
    """
    file = resolve(path, "word lists")
    if file.stat().st_size > MAX_BYTES:
        raise ValueError(f"{file.name} is over the limit of 10 MB. Is it really a file of lists?")
    if header not in (None, True, False) or type(header) is int:  # in pandas, 0 means yes
        raise ValueError(f"header={header!r} cannot be used. Give True or False.")
    return as_word_lists(find_lists(file, header, encoding), file.name)


def as_word_lists(found: Named, source: str) -> dict[str, WordList]:
    """The lists by name, without their empty cells."""
    lists: dict[str, WordList] = {}
    for name, entries in found:
        if name in lists:
            raise ValueError(f"{source} has two lists named {name!r}. Rename or merge them.")
        cells = tidied(entries)
        lists[name] = WordList(filter(None, cells), getattr(entries, "name", name), source)
        # After an empty cell, the words no longer stand beside their partners.
        lists[name].can_pair = all(cells[: len(lists[name])])
    if not any(lists.values()):
        raise ValueError(f"{source} has no words. Put each list's words below its name.")
    return lists


def find_lists(file: Path, header: bool | None, encoding: str | None) -> Named:
    data, suffix = file.read_bytes(), file.suffix.lower()
    refuse_placeholder(data[:1024], file.name)
    if suffix in (".json", ".jsonl"):
        return lists_in_json(decode(data, file.name, encoding), file)
    if suffix in (".txt", ".md", ""):
        text = decode(data, file.name, encoding)
        if not is_table(text):
            return lists_in_text(text, file)
        sheets = {file.name: split_table(text, file.name)}
    else:
        sheets = read_sheets(data, file.name, encoding)
    lists: Named = []
    for where, lines in sheets.items():
        if len(sheets) > 1 and holds_notes(where, lines):
            warn(f"{where} was taken for notes, and not read. If it is a list, save it by itself.")
        else:
            lists += lists_in_table(lines, where, header, first_number=len(lists) + 1)
    return lists


def holds_notes(where: str, lines: list[Line]) -> bool:
    """Is this sheet named as notes are, or written in sentences?"""
    cells = [cell for line in lines for cell in line.cells if cell]
    sentences = [cell for cell in cells if re.search(r"\w \w+ \w", cell) or cell.endswith(".")]
    return bool(NOTES.search(where)) or len(cells) == 1 or 2 * len(sentences) >= len(cells)
