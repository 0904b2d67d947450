"""Read a table of documents, or of their metadata, as rows of text."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterable
from typing import Any

import numpy as np

from ..arguments import quoted, warn
from ..files.headers import Line, column_key, find_header, without_title
from ..files.tables import missing_values, read_sheets
from ..files.text import decode, parse_json
from ..files.workbooks import cell_text
from ..heavy import pd
from .document import Record

Rows = list[tuple[str, Record]]  # each with its place, for messages
JSON = (".jsonl", ".ndjson", ".json")
TABLES = (".csv", ".tsv", ".xlsx", *JSON)


def read_rows(data: bytes, name: str, encoding: str | None, known: Collection[str]) -> Rows:
    """`known` holds names that the header is likely to have, to tell it from a title above it."""
    if name.lower().endswith(JSON):
        return json_rows(decode(data, name, encoding), name)
    sheets = read_sheets(data, name, encoding, known)
    named = [at for at, lines in sheets.items() if find_header(lines, known).count_names(known)]
    chosen = named or list(sheets)[:1]
    for where in sheets:
        if where not in chosen:
            warn(f"{where} was not read. If it holds rows, give it the other sheets' header.")
    return [row for at in chosen for row in sheet_rows(without_title(sheets[at], at, known), at)]


def sheet_rows(lines: list[Line], where: str) -> Rows:
    header, *below = lines
    keys, rows = checked_keys(header.cells, where), []
    for number, cells in below:
        if any(cells[len(keys) :]):
            raise ValueError(
                f"{where}, line {number}: there are more cells than the header has names. "
                "Put quotation marks around any text that holds the separator."
            )
        if cells != header.cells or header.filled == 1:  # joined files repeat their header
            rows.append((f"{where}, line {number}", record(keys, cells)))
    return rows


def record(keys: list[str], cells: Iterable[str]) -> Record:
    missing = missing_values()
    return {key: "" if cell in missing else cell for key, cell in zip(keys, cells) if key}


def checked_keys(names: Iterable[Any], where: str) -> list[str]:
    keys = [column_key(name) for name in names]
    while keys and not keys[-1]:
        keys.pop()
    if twice := [key for key, times in Counter(keys).items() if key and times > 1]:
        raise ValueError(f"{where} has several columns named {quoted(twice)}. Rename them.")
    return keys


def json_rows(text: str, name: str) -> Rows:
    advice = 'Each line should hold one document, as in {"year": 1850, "text": "..."}.'
    if text.lstrip().startswith("["):
        listed = enumerate(parse_json(text, name, advice), start=1)
        items = {f"{name}, item {number}": item for number, item in listed}
    else:
        lines = ((n, line) for n, line in enumerate(text.split("\n"), start=1) if line.strip())
        items = {f"{name}, line {n}": parse_json(line, name, advice, n) for n, line in lines}
    rows = []
    for where, item in items.items():
        if not isinstance(item, dict):
            raise ValueError(f'{where} is not a record such as {{"text": "..."}}. Mend it.')
        try:
            keys = checked_keys(map(as_text, item), where)
            rows.append((where, record(keys, map(as_text, item.values()))))
        except RecursionError:
            raise ValueError(f"{where} is nested too deeply. {advice}") from None
    return rows


def frame_rows(frame: pd.DataFrame) -> Rows:
    """pandas has already said what is missing here, so the text "NA" stays."""
    if any(frame.index.names) and frame.index.name not in frame:
        frame = frame.reset_index()
    keys = checked_keys(frame.columns, "The table")
    rows = frame.astype(object).where(frame.notna(), "").itertuples(index=False, name=None)
    return [
        (f"row {label}", dict(zip(keys, map(as_text, row))))
        for label, row in zip(frame.index, rows)
    ]


def as_text(value: Any) -> str:
    """A list of words or paragraphs is one text. Half a surrogate pair becomes a question mark."""
    if isinstance(value, list | tuple | np.ndarray) or hasattr(value, "iloc"):
        return " ".join(map(as_text, value))
    text = decode(value, "A cell", None) if isinstance(value, bytes) else cell_text(value)
    return text if text.isascii() else text.encode(errors="replace").decode()
