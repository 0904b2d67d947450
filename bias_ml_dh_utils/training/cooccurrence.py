"""Count which words stand near which. Everything that trains starts from these counts."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from ..arguments import require_made_by, require_whole, require_words, warn
from ..corpora.corpus import BATCH_WORDS, Corpus, add_repeats, in_batches
from ..corpora.stretches import Stretches, whole_documents
from ..corpora.tokens import spans
from ..embeddings.provenance import Texts
from ..embeddings.vocabulary import Vocabulary
from ..heavy import sparse
from ..threads import in_threads

MAX_VOCABULARY = 100_000
MAX_WINDOW = 20
Keep = Iterable[str] | Mapping[str, Iterable[str]]  # a list of words, or a test's lists


@dataclass(frozen=True, repr=False, eq=False)
class Cooccurrences:
    """How often each word occurred, and how often each came shortly before each other.

    `forward[i, j]` adds `window` for each time that word j directly follows word i, one less for
    each time with a word between them, and so on. Whole numbers make sums exact in any order.
    """

    words: Vocabulary
    word_counts: np.ndarray
    forward: sparse.csr_array
    window: int
    name: str
    source: str = ""
    language: str = ""
    texts: Texts | None = None

    @property
    def matrix(self) -> sparse.csr_array:
        """Both directions. Neighbours count 1, and words at the window's edge 1 / window."""
        return (self.forward + self.forward.T) / self.window

    def __repr__(self) -> str:
        return f"<Cooccurrences: {self.name}, {len(self.words):,} words, window {self.window}>"


def count_pairs(
    firsts: np.ndarray, following: np.ndarray, weights: np.ndarray, size: int
) -> sparse.csr_array:
    """The `forward` matrix for some words, each with a weight and a row of the words that follow.

    The number `size` stands for any word outside the vocabulary. Sums have the weights' type.
    """
    places, window = following.shape
    # This matrix has a row for each word, which lists its places with their weights.
    steps = np.arange(places + 1, dtype=np.int32)
    at = sparse.csc_array((weights, firsts, steps), (size + 1, places)).tocsr()[:size]
    values = np.outer(at.data, np.arange(window, 0, -1, dtype=np.int32))
    entries = values.ravel(), following[at.indices].ravel(), at.indptr * window
    return add_repeats(sparse.csr_array(entries, (size, size + 1)), size)


def choose_words(corpus: Corpus, max_words: int, min_count: int, keep: Keep = ()) -> list[str]:
    """The commonest words, and after them any others that are to be kept."""
    require_corpus(corpus)
    require_whole("max_words", max_words, most=MAX_VOCABULARY)
    require_whole("min_count", min_count)
    counts, kept = corpus.word_counts(), list(map(corpus.tokens.standard, words_to_keep(keep)))
    common = counts.index[counts >= min_count]
    if rare := [word for word in kept if word not in common]:
        times = ", ".join(f"{w!r} ({counts.get(w, 0)})" for w in rare[:20])
        warn(
            f"keep= has words that occur under min_count={min_count} times, and so get no vector: "
            f"{times}{', ...' if len(rare) > 20 else ''}. Choose others, or merge their spellings."
        )
    rest = common[max_words:]
    return [*common[:max_words].tolist(), *rest[rest.isin(kept)].tolist()]


def words_to_keep(keep: Keep) -> list[str]:
    lists = keep.values() if isinstance(keep, Mapping) else [keep]
    words = [word for each in lists for word in require_words("keep", each)]
    require_whole("the number of words in keep", len(words), least=0, most=MAX_VOCABULARY)
    return list(dict.fromkeys(words))


def texts_of(corpus: Corpus) -> Texts:
    return Texts(tuple(corpus.metadata.document.tolist()), corpus.loaded_with, corpus.tokens.merged)


def require_corpus(corpus: object) -> None:
    require_made_by("a Corpus, from load_corpus", corpus, isinstance(corpus, Corpus))


def count_cooccurrences(
    corpus: Corpus, *, window: int = 4, max_words: int = 10_000, min_count: int = 5, keep: Keep = ()
) -> Cooccurrences:
    """Count pairs up to `window` words apart, within documents, among the commonest words.

    Those are the first `max_words` that occur `min_count` times, and any that `keep` lists.

    >>> import pandas as pd, bias_ml_dh_utils as utils
    >>> toy = utils.load_corpus(pd.DataFrame({"text": ["a b c", "a b"]}))
    >>> utils.count_cooccurrences(toy, window=2, min_count=1).matrix.toarray()
    array([[0. , 2. , 0.5],
           [2. , 0. , 1. ],
           [0.5, 1. , 0. ]])
    """
    require_whole("window", window, most=MAX_WINDOW)
    return count_words(corpus, choose_words(corpus, max_words, min_count, keep), window)


def count_words(
    corpus: Corpus, words: Sequence[str], window: int, stretches: Stretches | None = None
) -> Cooccurrences:
    """Count with a given vocabulary, in the whole corpus or in some stretches of it."""
    size, tokens = len(words), corpus.tokens
    rows = np.full(len(tokens.words), size, np.int32)
    rows[[tokens.index[word] for word in words]] = np.arange(size)
    starts, lengths, documents = whole_documents(corpus) if stretches is None else stretches

    def blocks() -> Iterator[np.ndarray]:
        for batch in in_batches(lengths):
            ids = rows[tokens.ids[spans(starts[batch], lengths[batch])]]
            # A window's length of filler after each stretch keeps windows from crossing over.
            ids = np.insert(ids, np.repeat(np.cumsum(lengths[batch]), window), size)
            for start in range(0, len(ids) - window, 2 * BATCH_WORDS):
                yield ids[start : start + 2 * BATCH_WORDS + window]

    def count(ids: np.ndarray) -> tuple[np.ndarray, sparse.csc_array]:
        firsts, following = ids[:-window], np.lib.stride_tricks.sliding_window_view(ids[1:], window)
        singles = np.bincount(firsts, minlength=size + 1)[:size]
        ones = np.ones(len(firsts), np.int32)
        # Converting sorts the entries, and sorted matrices add up several times faster.
        return singles, count_pairs(firsts, following, ones, size).tocsc()

    word_counts, forward = np.zeros(size, int), sparse.csc_array((size, size))
    for singles, pairs in in_threads(count, blocks()):
        word_counts, forward = word_counts + singles, forward + pairs
    source = f"{lengths.sum():,} words from {len(set(documents)):,} documents of {corpus.name}"
    origin = corpus.name, source, corpus.language, texts_of(corpus)
    return Cooccurrences(Vocabulary(words), word_counts, forward.tocsr(), window, *origin)
