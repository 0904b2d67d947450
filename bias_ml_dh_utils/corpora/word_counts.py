"""How often each word occurs in each document."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cached_property

import numpy as np

from ..arguments import quoted, require_whole, require_words
from ..heavy import pd, sparse
from ..spelling import fold, lower_case
from .metadata import Documents


def lower_cased(typed: str) -> str:
    return lower_case(fold(typed.strip()))


class WordCounts(Documents):
    """A document-term `matrix` (sparse), with a column for each of the `words`, and `metadata`.

    `Corpus.counts_by_document` and `load_novel_counts` make one, and `distinctive_words` takes
    it. `standard` turns a typed word into the spelling under which it was counted.

    >>> import pandas as pd, bias_ml_dh_utils as utils
    >>> toy = utils.load_corpus(pd.DataFrame({"text": ["She said she would.", "He said so."]}))
    >>> toy.counts_by_document().to_frame(["She", "said"])
       she  said
    0    2     1
    1    0     1
    """

    def __init__(
        self,
        matrix: sparse.csr_array,
        words: Sequence[str],
        metadata: pd.DataFrame,
        name: str,
        standard: Callable[[str], str] = lower_cased,
    ) -> None:
        super().__init__(metadata, name)
        self.matrix, self.words, self.standard = matrix, words, standard

    def __len__(self) -> int:
        return self.matrix.shape[0]

    def __repr__(self) -> str:
        size = f"{len(self):,} document{'' if len(self) == 1 else 's'}"
        return f"<WordCounts: {self.name}, {size}, {self.lengths.sum():,} words>"

    @cached_property
    def index(self) -> dict[str, int]:
        """Each word's column in the matrix."""
        return {word: number for number, word in enumerate(self.words)}

    @property
    def lengths(self) -> np.ndarray:
        """The number of words in each document."""
        return self.matrix.sum(axis=1, dtype=np.int64)

    def to_frame(self, words: int | Sequence[str] = 2000) -> pd.DataFrame:
        """A row for each document, and a column for each of the `words`, or of the commonest."""
        totals = self.matrix.sum(axis=0)
        if isinstance(words, int | np.integer):
            require_whole("words", words)
            ids = np.argsort(-totals, kind="stable")[
                : min(words, np.count_nonzero(totals))
            ].tolist()
        else:
            listed = list(dict.fromkeys(map(self.standard, require_words("words", words))))
            if absent := [word for word in listed if word not in self.index]:
                raise ValueError(
                    f"No document of {self.name} has the word {quoted(absent)}. "
                    "Check the spelling, and give single words."
                )
            ids = [self.index[word] for word in listed]
        counts = self.matrix[:, ids].toarray().astype(np.int64)
        return pd.DataFrame(counts, columns=[self.words[i] for i in ids])
