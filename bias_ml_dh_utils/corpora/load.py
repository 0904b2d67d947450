"""Make a Corpus from whatever the user has."""

from __future__ import annotations

import os
import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..arguments import quoted, require_choice
from ..datasets.catalogue import names_of
from ..datasets.download import download_dataset
from .corpus import Corpus, column_key
from .dates import year_in_name, year_of
from .folders import join_metadata, metadata_files, open_files, read_documents, require_size
from .records import ROW, TABLES, Record, frame_records, read_records

if TYPE_CHECKING:
    import pandas as pd

# Usual names of columns, the likeliest first.
TEXT = ["text", "full_text", "fulltext", "content", "body", "transcript", "speech"]
DATE = ["year", "date", "publication_year", "publication_date", "published", "jahr", "datum"]
NAME = ["document", "filename", "file_name", "file", "title", "id"]


def load_corpus(
    source: Any = "sotu",
    *,
    metadata: Any = None,
    text_column: str | None = None,
    date_column: str | None = None,
    language: str = "en",
    encoding: str | None = None,
) -> Corpus:
    """Load "sotu" or "eltec-eng", a folder or zip of .txt or TEI files, one such file, or a table.

    A table (CSV, TSV, .xlsx, JSON Lines or a DataFrame) has a row for each document. Files are
    dated by `metadata` (a table with a column of their names), their TEI header or their names.
    `language` is spaCy's code for the texts' language. docs/corpora.md has the details.
    """
    import pandas as pd

    known = [column_key(name) for name in (text_column, date_column) if name] + TEXT + DATE + NAME
    if isinstance(source, pd.DataFrame):
        name, records, files = "the table", frame_records(source), False
    else:
        listed = isinstance(source, str) and source in names_of("corpus")
        path = download_dataset(source) if listed else existing(source)
        name = source if listed else path.resolve().name
        files = path.is_dir() or path.suffix.lower() not in TABLES
        if files:
            records = read_files(path, metadata, encoding, known)
        else:
            require_size(path.stat().st_size, name)
            records = read_records(path.read_bytes(), path.name, encoding, known)
    if metadata is not None and not files:
        raise ValueError("metadata= goes with files. A table of texts holds its own metadata.")
    if not records:
        raise ValueError(f"{name} has no documents. Give .txt or TEI files, or a table of texts.")
    texts, table = tabulate(records, "text" if files else text_column, date_column, files)
    if empty := [document for document, text in zip(table.document, texts) if not text.strip()]:
        warnings.warn(f"These documents have no text: {quoted(empty)}.", stacklevel=2)
    return Corpus(texts, table, name, language)


def existing(source: Any) -> Path:
    if not isinstance(source, str | os.PathLike):
        raise TypeError(
            f"Expected a name, a path or a DataFrame, not a {type(source).__name__}. "
            "For a list of texts, pass pandas.DataFrame({'text': texts})."
        )
    if not str(source) or not os.path.exists(os.path.expanduser(source)):
        raise FileNotFoundError(
            f"{str(source)[:200]!r} does not exist. Give the path of a folder or file, "
            f"or one of these names: {', '.join(names_of('corpus'))}."
        )
    return Path(source).expanduser()


def read_files(path: Path, metadata: Any, encoding: str | None, known: list[str]) -> list[Record]:
    with open_files(path) as files:
        tables, rows = metadata_files(files), None
        if hasattr(metadata, "columns"):
            rows = frame_records(metadata)
        elif metadata is not None:
            table = existing(metadata)
            rows = read_records(table.read_bytes(), table.name, encoding, known)
            tables = [name for name in files if Path(name).name == table.name]
        elif len(tables) > 1:
            raise ValueError(f"There are several tables, {quoted(tables)}. Pass one as metadata=.")
        elif tables:
            rows = read_records(files[tables[0]](), tables[0], encoding, known)
        documents = read_documents(files, encoding, used=tables)
    return documents if rows is None or not documents else join_metadata(documents, rows)


def choose(columns: Sequence[str], asked: str | None, usual: Sequence[str]) -> list[str]:
    if asked is None:
        return [name for name in usual if name in columns]
    require_choice("column", column_key(asked), columns)
    return [column_key(asked)]


def tabulate(
    records: list[Record], text_column: str | None, date_column: str | None, files: bool
) -> tuple[list[str], pd.DataFrame]:
    """Separate the texts from the metadata, and give each document a name and a year."""
    import pandas as pd

    columns = [key for key in dict.fromkeys(k for record in records for k in record) if key != ROW]
    if not (text := choose(columns, text_column, TEXT)):
        raise ValueError(
            f"No column is named 'text'. Say which of {quoted(c[:30] for c in columns)} holds the "
            "texts, as in text_column='...', or add a first row that names the columns."
        )
    dates, names = choose(columns, date_column, DATE), choose(columns, None, NAME)
    if not dates:  # such as reference-year or "Date of letter", if there is no doubt which
        dates = [c for c in columns if {"year", "date"} & set(c.split("_")) and "birth" not in c]
        dates = dates if len(dates) == 1 else []
    rows = []
    for record in records:
        name = next((record[key] for key in names if record.get(key)), record.get(ROW, ""))
        date = next((record[key] for key in dates if record.get(key)), "")
        where = f"{name!r} ({record[ROW]})" if record.get(ROW, name) != name else repr(name)
        year = year_in_name(name) if files and not date else year_of(date, where)
        rest = {key: record.get(key) or None for key in columns if key != text[0]}
        rows.append({"document": name, "year": year} | rest | {"document": name, "year": year})
    table = pd.DataFrame(rows).astype({"year": "Int64"})
    for column in table.columns[2:]:
        values = table[column].dropna()
        if len(values) and values.str.fullmatch(r"0|-?[1-9][0-9]{0,14}").all():
            table[column] = pd.to_numeric(table[column]).astype("Int64")
    return [record.get(text[0], "") for record in records], table
