"""A collection of documents."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import cache, cached_property, partial
from typing import TYPE_CHECKING, Any
from unicodedata import normalize

import numpy as np

from ..arguments import quoted, require_choice, require_whole, require_words
from .concordance import Concordance, passages
from .tokens import Tokens, fold, spans

if TYPE_CHECKING:
    import pandas as pd

BATCH = 1_000_000  # words


class Corpus:
    """Texts, and a `metadata` table with a row for each. `load_corpus` makes one.

    The table always has the columns `document` (a name) and `year` (empty if undated). Texts are
    cut into words once, when first needed, and parts of a corpus share that work.

    >>> import pandas as pd, bias_ml_dh_utils as utils
    >>> toy = pd.DataFrame({"text": ["She sails.", "She votes!"], "year": [1840, 1920]})
    >>> corpus = utils.load_corpus(toy)
    >>> corpus.where(year=range(1900, 2000)).words(0), int(corpus.word_counts()["she"])
    (['she', 'votes'], 2)
    """

    def __init__(
        self, texts: Sequence[str], metadata: pd.DataFrame, name: str, language: str
    ) -> None:
        self.texts, self.metadata = tuple(texts), metadata.reset_index(drop=True)
        self.name, self.language = name, language
        self._whole: Callable[[], Tokens] = cache(partial(Tokens, self.texts, language))
        self._places = np.arange(len(texts))  # where our documents are in the whole

    def __len__(self) -> int:
        return len(self.texts)

    def __repr__(self) -> str:
        years = self.metadata.year.dropna()
        dated = f", {years.min()} to {years.max()}" if len(years) else ""
        return f"<Corpus: {self.name}, {len(self):,} documents{dated}>"

    def __getitem__(self, key: Any) -> Corpus:
        """Some documents, by position or by a test such as `corpus.metadata.year < 1900`."""
        if getattr(key, "hasnans", False):
            raise ValueError(
                "Some documents have no value for that test. Decide with .fillna(False)."
            )
        key = np.array(key.tolist()) if hasattr(key, "tolist") else key
        return self.part(np.atleast_1d(np.arange(len(self))[key]), f"part of {self.name}")

    def part(self, rows: np.ndarray, name: str) -> Corpus:
        texts = [self.texts[row] for row in rows]
        part = Corpus(texts, self.metadata.iloc[rows], name, self.language)
        part._whole, part._places = self._whole, self._places[rows]
        return part

    def where(self, **wanted: Any) -> Corpus:
        """The documents whose metadata has a value, or one of several: `year=range(1800, 1850)`."""
        keep, labels = np.ones(len(self), bool), [self.name]
        for name, values in wanted.items():
            column = self.years() if name == "year" else self.column(name)
            several = isinstance(values, Collection) and not isinstance(values, str)
            if name == "year" and isinstance(values, tuple):
                raise ValueError(
                    f"year={values} is ambiguous. Use range{values} or {list(values)}."
                )
            choices = set(map(loosely, values if several else [values]))
            keep &= np.array([loosely(value) in choices for value in column])
            span = isinstance(values, range) and len(values)
            labels.append(f"{values[0]}-{values[-1]}" if span else str(values))
            if not keep.any():
                raise ValueError(
                    f"No document is left with {name}={values!r}. "
                    f"That column holds {quoted(map(str, column.dropna().unique()))}."
                )
        return self.part(np.flatnonzero(keep), ", ".join(labels))

    def group_by(self, column: str) -> dict[Any, Corpus]:
        """A corpus for each value of a metadata column. Documents with no value are under None."""
        codes, values = self.column(column).factorize(sort=True)
        keys = [None, *values.tolist()]
        order = np.argsort(codes, kind="stable")
        groups = np.split(order, np.searchsorted(codes[order], np.arange(len(values))))
        return {
            k: self.part(rows, f"{self.name}, {k}") for k, rows in zip(keys, groups) if len(rows)
        }

    def column(self, name: str) -> pd.Series:
        key = name if name in self.metadata else column_key(name)
        require_choice("metadata column", key, list(self.metadata.columns))
        return self.metadata[key]

    def years(self) -> pd.Series:
        """Every document's year. An undated document is an error, so that none is lost unseen."""
        if len(undated := self.metadata.document[self.metadata.year.isna()]):
            raise ValueError(
                f"These documents have no year: {quoted(undated)}. Date them in a metadata table "
                "or in their file names, or leave them out: corpus[corpus.metadata.year.notna()]."
            )
        return self.metadata.year.astype(int)

    @property
    def tokens(self) -> Tokens:
        return self._whole()

    @cached_property
    def lengths(self) -> np.ndarray:
        """The number of words in each document."""
        return np.diff(self.tokens.starts)[self._places]

    def ids(self, rows: Any) -> np.ndarray:
        """The words of some documents, one after another, as numbers."""
        return self.tokens.ids[spans(self.tokens.starts[self._places[rows]], self.lengths[rows])]

    def batches(self) -> Iterator[np.ndarray]:
        """The documents' positions, about a million words at a time."""
        cuts = np.flatnonzero(np.diff(np.cumsum(self.lengths) // BATCH)) + 1
        return iter(np.split(np.arange(len(self)), cuts))

    def words(self, document: int) -> list[str]:
        """The words of the document at this position: lower-case, with no punctuation."""
        return [self.tokens.words[word] for word in self.ids([document]).tolist()]

    def word_counts(self) -> pd.Series:
        """How often each word occurs, the commonest first."""
        import pandas as pd

        size = len(self.tokens.words)
        counts = sum(np.bincount(self.ids(rows), minlength=size) for rows in self.batches())
        table = pd.Series(counts, pd.Index(self.tokens.words, name="word"), name="count")
        return table[table > 0].sort_index().sort_values(ascending=False, kind="stable")

    def concordance(
        self,
        word: str | Iterable[str],
        near: str | Iterable[str] | None = None,
        *,
        window: int = 4,
        width: int = 8,
        n: int = 10,
    ) -> Concordance:
        """Passages with a word, or with any of a list, and `width` words on either side.

        With `near`, only those where that word is at most `window` words away. Of more than `n`
        passages, n are taken at even steps through the corpus. `total` counts them all.
        """
        for name, value in ("window", window), ("width", width), ("n", n):
            require_whole(name, value)
        wanted, partners = self._known(word), None if near is None else self._known(near)
        found = []
        for rows in self.batches():
            ids, ends = self.ids(rows), np.cumsum(self.lengths[rows])
            places = np.flatnonzero(np.isin(ids, wanted))
            owners = ends.searchsorted(places, "right")
            starts = (ends - self.lengths[rows])[owners]
            hits = np.column_stack([rows[owners], places - starts])
            if partners is not None:
                others = np.flatnonzero(np.isin(ids, partners))
                first = others.searchsorted(np.maximum(places - window, starts))
                last = others.searchsorted(np.minimum(places + window + 1, ends[owners]))
                hits = hits[last - first > np.isin(ids[places], partners)]
            found.append(hits)
        hits = np.concatenate(found)
        shown = hits[np.linspace(0, len(hits) - 1, min(n, len(hits))).round().astype(int)]
        width = width if near is None else max(width, window)
        return Concordance(
            passages(self.texts, self.metadata, self.tokens, shown, width), len(hits)
        )

    def _known(self, words: str | Iterable[str]) -> list[int]:
        ids = []
        for word in [words] if isinstance(words, str) else require_words("words", words):
            parts = self.tokens.tokenizer.ask(fold(word))
            if len(parts) > 1:
                raise ValueError(
                    f"{word!r} is cut into the words {quoted(parts)}. "
                    f"Search for one near another: concordance({parts[0]!r}, near={parts[1]!r})."
                )
            ids += [self.tokens.index[part] for part in parts if part in self.tokens.index]
        return ids


def loosely(value: object) -> str:
    return normalize("NFKC", str(value)).casefold()


def column_key(name: object) -> str:
    """A column's name as a keyword argument can spell it: "Author gender" is author_gender."""
    return "_".join(str(name).lower().replace("-", " ").split())
