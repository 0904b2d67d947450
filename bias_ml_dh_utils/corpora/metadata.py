"""What a corpus and its word counts have in common: a table with a row for each document."""

from __future__ import annotations

from typing import Any

import numpy as np

from ..arguments import require_choice
from ..files.headers import column_key
from ..heavy import pd


class Documents:
    """Some documents under one `name`, with their `metadata`."""

    def __init__(self, metadata: pd.DataFrame, name: str) -> None:
        self.name = name
        # A part takes its rows only when asked, since group_by may make thousands of parts.
        self._table = metadata.reset_index(drop=True)
        self._rows: np.ndarray | None = None

    def __len__(self) -> int:
        raise NotImplementedError

    @property
    def metadata(self) -> pd.DataFrame:
        """A row for each document, in the order of the texts. You may add columns to it."""

        if self._rows is not None:
            self._table, self._rows = self._table.iloc[self._rows].reset_index(drop=True), None
        if not self._table.index.equals(pd.RangeIndex(len(self))):  # sorted in place
            self._table = in_text_order(self._table, len(self))
        return self._table

    @metadata.setter
    def metadata(self, table: pd.DataFrame) -> None:
        names, table = self.metadata.document.tolist(), in_text_order(table, len(self))
        new_names = table.document.tolist()
        if new_names != names and set(new_names) == set(names):
            raise ValueError(
                "That table has the documents in another order than the texts, and its index no "
                "longer says which is which. Leave out reset_index() and ignore_index=True."
            )
        self._table = table

    def column(self, name: str) -> pd.Series:
        """A column of the metadata, whatever the capitals and spaces in its `name`."""
        key = name if name in self.metadata else column_key(name)
        require_choice("metadata column", key, list(self.metadata.columns))
        return self.metadata[key]


def in_text_order(table: Any, size: int) -> Any:
    """Put the rows of the metadata, or of a test on it, back beside their texts by their index."""
    if len(table) != size or set(table.index) != set(range(size)):
        raise ValueError(
            f"Expected one row for each of this corpus's {size:,} documents, with the index of its "
            "own metadata. To leave some out, write corpus[corpus.metadata.year < 1900]."
        )
    return table.sort_index()
