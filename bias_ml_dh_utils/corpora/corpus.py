"""A collection of documents."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from copy import copy
from dataclasses import dataclass
from functools import cached_property, reduce
from typing import TYPE_CHECKING, Any

import numpy as np

from ..arguments import quoted, require_whole
from ..heavy import pd, sparse
from .concordance import Concordance, passages
from .document import loosely
from .merging import Rule, merge_by
from .metadata import Documents, in_text_order
from .phrases import merge
from .search import find, has_partner, parse_query
from .segmenters import require_words_can_be_found
from .tokens import Form, Tokens, spans, tokenize
from .word_counts import WordCounts

if TYPE_CHECKING:
    from .collocates import Collocates

BATCH_WORDS = 1_000_000


@dataclass
class Whole:
    """All the texts that were loaded together. Parts of a corpus share its tokens."""

    texts: tuple[str, ...]
    language: str
    rules: tuple[dict[Form, str], ...] = ()

    @cached_property
    def tokens(self) -> Tokens:
        return reduce(merge, self.rules, tokenize(self.texts, self.language))

    def __reduce__(self) -> tuple[Any, ...]:
        return Whole, (self.texts, self.language, self.rules)  # spaCy stays out of a pickle


class Corpus(Documents):
    """Texts, and a `metadata` table with a row for each. `load_corpus` makes one.

    The table has the columns `document` (a name), `year` (empty if undated) and `year_source`.
    Texts are cut into words once, when first needed, and parts of a corpus share that work.
    `loaded_with` has the options of `load_corpus`.

    >>> import pandas as pd, bias_ml_dh_utils as utils
    >>> toy = pd.DataFrame({"text": ["She sails.", "She votes!"], "year": [1840, 1920]})
    >>> corpus = utils.load_corpus(toy)
    >>> corpus.where(year=range(1900, 2000)).words(0), int(corpus.word_counts()["she"])
    (['she', 'votes'], 2)
    """

    def __init__(
        self,
        texts: Sequence[str],
        metadata: pd.DataFrame,
        name: str,
        language: str,
        loaded_with: str = "",
    ) -> None:
        super().__init__(metadata, name)
        self.texts, self.language = tuple(texts), language
        self.loaded_with = loaded_with
        require_words_can_be_found(self.texts, language)
        self._whole = Whole(self.texts, language)
        self._places = np.arange(len(texts))  # where our documents are in the whole

    def __len__(self) -> int:
        return len(self.texts)

    def __repr__(self) -> str:
        years = self.metadata.year.dropna()
        facts = [self.name, f"{len(self):,} document{'' if len(self) == 1 else 's'}"]
        if len(years):
            facts.append(" to ".join(map(str, sorted({years.min(), years.max()}))))
        text = f"{', '.join(facts)}, language {self.language!r}"
        if "year_source" in self.metadata and len(years):
            counts = self.metadata.year_source.str.partition(":")[0].value_counts()
            origins = (
                f"{n:,} {'' if of == 'undated' else 'from '}{of}" for of, n in counts.items()
            )
            text += f"; years: {', '.join(origins)}"
        return f"<Corpus: {text}{'' if len(years) else '; undated'}>"

    def __getitem__(self, key: Any) -> Corpus:
        """Some documents, by position or by a test such as `corpus.metadata.year < 1900`."""
        if getattr(key, "hasnans", False):
            raise ValueError("Some documents have no value to test. Decide with .fillna(False).")
        if hasattr(key, "iloc") and key.dtype.kind == "b":
            key = in_text_order(key, len(self))
        key = np.array(key.tolist()) if hasattr(key, "tolist") else key
        return self.part(np.atleast_1d(np.arange(len(self))[key]), f"part of {self.name}")

    def part(self, rows: np.ndarray, name: str) -> Corpus:
        """The documents at these positions, under a name of their own."""
        return self._part(rows, name, self.metadata.copy())

    def _part(self, rows: np.ndarray, name: str, table: pd.DataFrame) -> Corpus:
        part = copy(self)
        part.texts, part.name = tuple(self.texts[row] for row in rows), name
        part._places, part._table, part._rows = self._places[rows], table, rows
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
            cells = column.astype(object).where(column.notna(), None)
            keep &= np.array([loosely(cell) in choices for cell in cells])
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
        table = self.metadata.copy()
        return {
            key: self._part(rows, f"{self.name}, {key}", table)
            for key, rows in zip(keys, groups)
            if len(rows)
        }

    def merge_words(self, rule: Rule) -> Corpus:
        """The same texts, with some spellings, inflections or phrases counted as one word.

        `rule` is a dictionary, `{"thür": "tür"}` or `{"tür": ["thür", "thüre"]}`; a table or its
        path, with the columns `form` and `standard`; or a function from a lower-case word to its
        standard form, such as a lemmatiser. A form may be a phrase, and a plain list joins phrases:
        `["working class"]` makes `working_class`. The concordance still shows the original words.

        >>> import pandas as pd, bias_ml_dh_utils as utils
        >>> toy = utils.load_corpus(pd.DataFrame({"text": ["Two Women and a woman"]}))
        >>> [passage.match for passage in toy.merge_words({"women": "woman"}).concordance("woman")]
        ['Women', 'woman']
        >>> toy.merge_words(["two women"]).words(0)
        ['two_women', 'and', 'a', 'woman']
        """
        tokens = merge_by(rule, self.tokens)
        note = " with merged words"
        merged = self.part(np.arange(len(self)), self.name.removesuffix(note) + note)
        merged._whole = Whole(self._whole.texts, self.language, tokens.rules)
        merged._whole.tokens = tokens
        return merged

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
        return self._whole.tokens

    @property
    def lengths(self) -> np.ndarray:
        """The number of words in each document."""
        return self.tokens.starts[self._places + 1] - self.tokens.starts[self._places]

    def ids(self, rows: Any) -> np.ndarray:
        """The words of some documents, one after another, as numbers."""
        places, starts = self._places[rows], self.tokens.starts
        return self.tokens.ids[spans(starts[places], starts[places + 1] - starts[places])]

    def words(self, document: int) -> list[str]:
        """The words of the document at this position: lower-case, with no punctuation."""
        return [self.tokens.words[word] for word in self.ids([document]).tolist()]

    def counts_by_id(self) -> np.ndarray:
        """How often each of `tokens.words` occurs."""
        size, batches = len(self.tokens.words), in_batches(self.lengths)
        return sum(
            (np.bincount(self.ids(rows), minlength=size) for rows in batches), np.zeros(size, int)
        )

    def word_counts(self) -> pd.Series:
        """How often each word occurs, the commonest first."""

        table = pd.Series(
            self.counts_by_id(), pd.Index(self.tokens.words, name="word"), name="count"
        )
        return table[table > 0].sort_index().sort_values(ascending=False, kind="stable")

    def counts_by_document(self) -> WordCounts:
        """How often each word occurs in each document, with a copy of the metadata."""
        lengths, words, parts = self.lengths, self.tokens.words, []
        for rows in in_batches(lengths):
            ids, ends = self.ids(rows), np.append(0, np.cumsum(lengths[rows]))
            part = sparse.csr_array(
                (np.ones(len(ids), np.int32), ids, ends), (len(rows), len(words))
            )
            parts.append(add_repeats(part, len(words)))
        matrix = sparse.vstack(parts, format="csr")
        matrix.sort_indices()
        return WordCounts(matrix, words, self.metadata.copy(), self.name, self.tokens.standard)

    def find(
        self, word: str | Iterable[str], near: str | Iterable[str] | None = None, window: int = 4
    ) -> np.ndarray:
        """A row for each match: its document, and its first and last position there.

        `word`, `near` and `window` are as in `concordance`.
        """
        require_whole("window", window)
        wanted = parse_query(word, self.tokens)
        partners = None if near is None else parse_query(near, self.tokens)
        found, lengths = [], self.lengths
        for rows in in_batches(self.lengths):
            ids, ends = self.ids(rows), np.cumsum(lengths[rows])
            matches = find(wanted, ids, ends)
            if partners is not None:
                matches = matches[has_partner(matches, find(partners, ids, ends), ends, window)]
            owners = ends.searchsorted(matches[:, 0], "right")
            starts = (ends - lengths[rows])[owners]
            found.append(np.column_stack([rows[owners], matches - starts[:, None]]))
        return np.concatenate(found)

    def collocates(
        self, word: str | Iterable[str], *, window: int = 4, n: int = 20, unit: str | None = None
    ) -> Collocates:
        """The `n` words that stand within `window` places of a `word` most beyond chance.

        The table says how many authors, or other values of the column `unit`, have each pair.
        Its method `passages` takes a collocate. docs/corpora.md explains the columns.

        >>> import bias_ml_dh_utils as utils
        >>> company = utils.load_corpus("sotu").collocates("women")
        >>> company.word[0], company.passages("men", n=1).total
        ('men', 183)
        """
        from .collocates import collocates  # it needs pandas at once

        require_whole("n", n)
        return collocates(self, word if isinstance(word, str) else list(word), window, n, unit)

    def concordance(
        self,
        word: str | Iterable[str],
        near: str | Iterable[str] | None = None,
        *,
        window: int = 4,
        width: int = 8,
        n: int = 10,
    ) -> Concordance:
        """Passages with a word or phrase, or any of a list, and `width` words on either side.

        `*` stands for any letters and `?` for one. With `near`, only passages where that word or
        phrase is at most `window` words away. Of more than `n` passages, n are taken at even steps
        through the corpus. `total` counts them all.

        >>> import pandas as pd, bias_ml_dh_utils as utils
        >>> toy = utils.load_corpus(pd.DataFrame({"text": ["Then a young woman spoke."]}))
        >>> toy.concordance("young wom?n", width=1)
        1 of 1 passages
        row 0: a [young woman] spoke.
        """
        for name, value in ("width", width), ("n", n):
            require_whole(name, value)
        hits = self.find(word, near, window)
        shown = hits[np.linspace(0, len(hits) - 1, min(n, len(hits))).round().astype(int)]
        width = width if near is None else max(width, window)
        lines = passages(self._places, self.metadata, self.tokens, shown, width)
        return Concordance(lines, len(hits))


def in_batches(lengths: np.ndarray) -> list[np.ndarray]:
    """The positions of texts of these lengths, about a million words at a time."""
    cuts = np.flatnonzero(np.diff(np.cumsum(lengths) // BATCH_WORDS)) + 1
    return np.split(np.arange(len(lengths)), cuts)


def add_repeats(matrix: sparse.csr_array, columns: int) -> sparse.csr_array:
    """The first `columns` of a matrix, with its repeated entries added up.

    A product with the identity does that without sorting, and so sooner than sum_duplicates.
    """
    return matrix @ sparse.eye_array(matrix.shape[1], columns, dtype=matrix.dtype, format="csr")
