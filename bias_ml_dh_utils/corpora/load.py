"""Make a Corpus from whatever the user has."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from os import PathLike
from pathlib import Path
from typing import Literal

from ..arguments import quoted, require_choice, require_words, warn
from ..datasets.catalogue import catalogue
from ..datasets.resolve import resolve
from ..files.headers import column_key
from ..files.storage import AnyPath
from ..heavy import pd
from .corpus import Corpus
from .dating import DATE_WORDS, date_documents
from .document import Document
from .folders import File, is_table, on_disk, open_files, require_size
from .joining import FILE_COLUMNS, join_metadata
from .languages import choose_language, code_of
from .markup import plain_text
from .reading import FileReader
from .records import TABLES, Rows, frame_rows, read_rows
from .tei import TeiReader
from .tei_text import Elements

# Usual names of columns, the likeliest first.
TEXT = ["text", "full_text", "fulltext", "content", "body", "transcript", "speech"]
NAME = ["document", "filename", "file_name", "file", "title", "id"]
MAX_METADATA = 200_000_000  # bytes
MAX_COLUMNS = 1000


def load_corpus(
    source: AnyPath | pd.DataFrame = "sotu",
    *,
    metadata: AnyPath | pd.DataFrame | None = None,
    text_column: str | None = None,
    date_column: str | None = None,
    language: str | None = None,
    encoding: str | None = None,
    elements: Iterable[str] = ("body",),
    without: Iterable[str] = (),
    by: Literal["work", "character", "speaker"] = "work",
    bad_files: Literal["raise", "skip"] = "raise",
) -> Corpus:
    """Load "sotu" or "eltec-eng", a folder or zip of .txt or TEI files, one such file, or a table.

    A table (CSV, TSV, .xlsx, JSON Lines or a DataFrame) has a row for each document. Files are
    dated by `metadata` (a table with a column of their names), their TEI header or their names.
    `text_column` and `date_column` choose columns that have unusual names.

    `language` is spaCy's code, such as "de". Left out, it is what the files state, or else
    English. `encoding` is detected unless you name it. Files that cannot be read are all named in
    one error, or with `bad_files="skip"` in a warning.

    Of TEI, the text is that of the `elements`, `without` some others. Speaker labels, stage
    directions and notes are left out unless `elements` names them. `by="character"` makes a
    document of each character's speeches, and `by="speaker"` of what each speaker said in a
    parliament's sitting. docs/corpora.md and docs/tei.md have the details.

    `source` is the name, the path or the DataFrame.

    >>> import bias_ml_dh_utils as utils
    >>> len(utils.load_corpus("sotu").where(president="Lincoln"))
    4
    """
    require_choice("value of by", by, ("work", "character", "speaker"))
    require_choice("value of bad_files", bad_files, ("raise", "skip"))
    chosen = Elements(require_words("elements", elements), require_words("without", without))
    reader = FileReader(TeiReader(chosen, by), encoding, skip_bad=bad_files == "skip")
    asked = [column_key(name) for name in (text_column, date_column) if name]
    known = {*asked, *TEXT, *NAME, *DATE_WORDS, *FILE_COLUMNS}
    if hasattr(source, "columns"):
        name, documents = "the table", table_documents(frame_rows(source), text_column)
    else:
        path = resolve(source, "corpus")
        is_own = path == Path(source).expanduser()
        name = path.resolve().name if is_own else catalogue()[str(source)].title
        if path.is_dir() or path.suffix.lower() not in TABLES:
            documents = file_documents(path, metadata, reader, known)
        else:
            require_size(path.stat().st_size, name)
            rows = read_rows(path.read_bytes(), path.name, encoding, known)
            documents = table_documents(rows, text_column)
    check_tei_options(reader)
    if not documents:
        raise ValueError(f"{name} has no documents. Give .txt or TEI files, or a table of texts.")
    if metadata is not None and not documents[0].file:
        raise ValueError("metadata= goes with files. A table of texts holds its own metadata.")
    texts = [document.text for document in documents]
    require_size(sum(map(len, texts)), name)
    if empty := [document.name for document in documents if not document.text.strip()]:
        warn(f"These documents have no text: {quoted(empty)}.")
    copies = Counter(text for text in texts if len(text) > 1000)
    if twins := [document.name for document in documents if copies[document.text] > 1]:
        warn(f"These documents repeat one another, and so count twice: {quoted(twins)}.")
    table = metadata_table(documents, date_column)
    if language is None:
        stated = table.get("language", table.get("lang"))
        language = choose_language([] if stated is None else list(map(str, stated.dropna())), texts)
    language = code_of(language) or language
    options = {
        "source": None if hasattr(source, "columns") else Path(source).name,
        "metadata": Path(metadata).name if isinstance(metadata, str | PathLike) else None,
        "text_column": text_column,
        "date_column": date_column,
        "language": language,
        "encoding": encoding,
        "elements": None if set(chosen.wanted) == {"body"} else sorted(chosen.wanted),
        "without": sorted(without),
        "by": None if by == "work" else by,
        "bad_files": None if bad_files == "raise" else bad_files,
    }
    written = ", ".join(f"{key}={value!r}" for key, value in options.items() if value)
    return Corpus(texts, table, name, language, written)


def check_tei_options(reader: FileReader) -> None:
    tei, seen = reader.tei, reader.xml.tags
    named = {*tei.elements.wanted, *tei.elements.unwanted} - {"body"}
    if (named or tei.by != "work") and not seen and not reader.bad:
        raise ValueError("elements=, without= and by= go with TEI files, and there are none here.")
    if absent := sorted(named - seen):
        warn(f"No file has the elements {quoted(absent)}. Check their spelling and capitals.")


def file_documents(
    path: Path,
    metadata: AnyPath | pd.DataFrame | None,
    reader: FileReader,
    known: set[str],
) -> list[Document]:
    def rows_of(table: File, name: str) -> Rows:
        if table.size > MAX_METADATA:
            raise ValueError(
                f"{name} holds {table.size / 1e6:,.0f} MB, and a metadata table may have "
                f"{MAX_METADATA / 1e6:.0f}. Keep only the rows and columns for these files."
            )
        return read_rows(table.read(), name, reader.encoding, known)

    with open_files(path) as files:
        tables, rows = list(filter(is_table, files)), None
        if hasattr(metadata, "columns"):
            rows = frame_rows(metadata)
        elif metadata is not None:
            table = resolve(metadata, "metadata")
            rows = rows_of(on_disk(table), table.name)
            tables = [name for name in files if Path(name).name == table.name]
        elif len(tables) > 1:
            raise ValueError(f"There are several tables, {quoted(tables)}. Pass one as metadata=.")
        elif tables:
            rows = rows_of(files[tables[0]], tables[0])
        documents = reader.read(path, files, used=tables)
    if rows is not None and documents:
        join_metadata(documents, rows)
    return documents


def table_documents(rows: Rows, text_column: str | None) -> list[Document]:
    columns = list(dict.fromkeys(key for _, row in rows for key in row))
    if text_column is not None and rows:
        require_choice("column", column_key(text_column), columns)
    usual = TEXT if text_column is None else [column_key(text_column)]
    text = next((name for name in usual if name in columns), "")
    if rows and not text:
        raise ValueError(
            f"No column is named 'text'. Say which of {quoted(c[:30] for c in columns)} holds the "
            "texts, as in text_column='...', or add a first row that names the columns."
        )
    documents = []
    for where, row in rows:
        words = row.pop(text, "")
        name = next((row[key] for key in NAME if row.get(key)), where)
        documents.append(Document(name, plain_text(words), row=row, row_name=where))
    return documents


def metadata_table(documents: list[Document], date_column: str | None) -> pd.DataFrame:
    """A row for each document: its name and year, what else is known, and the year's source."""

    in_rows = list(dict.fromkeys(key for document in documents for key in document.row))
    columns = dict.fromkeys([*(key for document in documents for key in document.facts), *in_rows])
    if len(columns) > MAX_COLUMNS:
        raise ValueError(
            f"The table has {len(columns):,} columns, and the limit is {MAX_COLUMNS:,}. "
            "It needs a row for each document, and a column for each fact."
        )
    datings = date_documents(documents, [c for c in in_rows if c != "year_source"], date_column)
    table = {
        "document": pd.Series([document.name for document in documents]),
        "year": pd.Series([dating.year for dating in datings], dtype="Int64"),
    }
    for column in (c for c in columns if c not in ("document", "year", "year_source")):
        cells = pd.Series([d.row.get(column) or d.facts.get(column) or None for d in documents])
        values = cells.dropna()
        whole = len(values) and values.str.fullmatch(r"0|-?[1-9][0-9]{0,14}").all()
        table[column] = pd.to_numeric(cells).astype("Int64") if whole else cells
    return pd.DataFrame(table | {"year_source": [dating.source for dating in datings]})
