"""Which documents belong together, and so must be shuffled and resampled together."""

from __future__ import annotations

import re
from typing import Any, NamedTuple

import numpy as np

from ..files.headers import column_key
from ..heavy import pd
from .dates import is_unknown
from .document import loosely

AUTHOR_COLUMNS = ("author", "author_name", "autor", "auteur", "writer")
DEFAULT_UNITS = (*AUTHOR_COLUMNS, "speaker")
# Headers differ in how they space and punctuate "Name, First (1864-1916)".
PUNCTUATION = re.compile(r"[\s,.()\[\]\u2010-\u2015\u2212-]+")
NOBODY = {"anon", "anon.", "anonym", "anonyme", "anonymous", "anonymus"}


class Units(NamedTuple):
    """The number of each document's unit, a plural such as "authors", and each unit's own name."""

    numbers: np.ndarray
    name: str
    labels: list[str]


def units_of(corpus: Any, unit: str | None) -> Units:
    """By the column `unit`, or else by author or speaker. A document with none stands alone."""
    table = corpus.metadata
    unit = unit or next((name for name in DEFAULT_UNITS if name in table), "document")
    documents = list(map(str, table.document))
    if unit == "document":
        return Units(np.arange(len(corpus)), "documents", documents)
    values = corpus.column(unit).astype("string").fillna("").tolist()
    keys = [
        i if is_unknown(name) or name.strip("()[]") in NOBODY else name
        for i, name in enumerate(map(loosely, values))
    ]
    if column_key(unit) in AUTHOR_COLUMNS:
        keys = [PUNCTUATION.sub(" ", key).strip() if isinstance(key, str) else key for key in keys]
    numbers, distinct = pd.Series(keys, dtype=object).factorize()
    firsts = np.unique(numbers, return_index=True)[1]
    labels = [
        values[i] if isinstance(key, str) else documents[i] for i, key in zip(firsts, distinct)
    ]
    return Units(numbers, plural(column_key(unit)), labels)


def plural(column: str) -> str:
    if column in AUTHOR_COLUMNS:
        return "authors"
    noun = column.removesuffix("_name").removesuffix("_id").replace("_", " ")
    if noun.endswith("y") and noun[-2:-1] not in "aeiou":
        return f"{noun[:-1]}ies"
    return f"{noun}es" if noun.endswith(("x", "ch", "sh", "ss")) else f"{noun.removesuffix('s')}s"


def permute_by_unit(units: np.ndarray, labels: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Permute dates in blocks: put the units in random order, and give them the sorted dates.

    An author's books stay close in time, and every date keeps its number of books.
    """
    places = rng.permutation(units.max() + 1)
    permuted = np.empty_like(labels)
    permuted[np.lexsort((labels, places[units]))] = np.sort(labels)
    return permuted
