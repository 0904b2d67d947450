"""À la carte embedding: a vector for any set of a word's occurrences, with no training.

An occurrence gets the sum of its neighbours' vectors, turned by one linear map so that the mean of
all of a word's occurrences comes close to its own vector (Khodak et al. 2018; for groups of texts,
Rodriguez, Spirling and Stewart 2023).
"""

from __future__ import annotations

from functools import cached_property

import numpy as np

from ..corpora.corpus import Corpus, in_batches
from ..corpora.stretches import sample_of, whole_documents
from ..corpora.tokens import spans
from ..embeddings.embedding import Embedding
from ..embeddings.provenance import describe_vectors
from ..heavy import sparse
from ..training.cooccurrence import count_words
from ..training.train import TooLittleTextError, keep_shares
from .design import Design
from .questions import weight_of

WINDOW = 4
CONTEXT_WORDS = 10_000  # the commonest words with a vector serve as neighbours
FITTING_TEXT = 3_000_000  # words. More would not change the map
SUBSAMPLE = 3e-5  # as in training
STEPS = np.array([*range(-WINDOW, 0), *range(1, WINDOW + 1)])
NEARNESS = ((WINDOW + 1 - abs(STEPS)) / WINDOW).astype(np.float32)
STYLE = " The difference in the mean vector of all words was subtracted, to take out style."


class Contexts:
    """What each word adds to the vector of an occurrence that it stands near."""

    def __init__(self, corpus: Corpus, embedding: Embedding) -> None:
        self.corpus, self.documents = corpus, whole_documents(corpus)
        common = corpus.word_counts()[: 3 * CONTEXT_WORDS].index.tolist()
        found = zip(common, embedding.find_all(common))
        self.words = [word for word, row in found if row is not None][:CONTEXT_WORDS]
        if len(self.words) <= 2 * embedding.dim:
            raise TooLittleTextError(
                f"{embedding.name} has vectors for only {len(self.words):,} words of the texts. "
                "Is it for another language? Leave out embedding= to train on the texts themselves."
            )
        # The map is part of the instrument, so it does not vary with the seed of the shuffles.
        text = sample_of(self.documents, FITTING_TEXT, np.random.default_rng(0))
        counts = count_words(corpus, self.words, WINDOW, text)
        self.vectors = embedding[self.words].astype(np.float32)
        # What all vectors share says nothing about any word, and would push cosines toward 1.
        self.vectors -= self.vectors.mean(axis=0)
        damped = self.vectors * keep_shares(counts.word_counts, SUBSAMPLE)[:, None]
        mean_contexts = counts.matrix @ damped / counts.word_counts.clip(1)[:, None]
        turn, self.offset = fit_map(mean_contexts, self.vectors, np.log(counts.word_counts.clip(1)))
        self.adds = np.zeros((len(corpus.tokens.words), embedding.dim), np.float32)
        self.adds[[corpus.tokens.index[word] for word in self.words]] = damped @ turn
        self.provenance = embedding.provenance
        self.method = (
            f"We used {describe_vectors(embedding.provenance)}. "
            "Each occurrence of a word was given "
            f"the sum of the vectors of the words within {WINDOW} places, turned by one linear map "
            "(Khodak et al. 2018; Rodriguez, Spirling and Stewart 2023)."
        )

    def company(self, places: np.ndarray, documents: np.ndarray, ends: np.ndarray) -> np.ndarray:
        """Add up the vectors of the occurrences at `places`, in runs that stop at the `ends`."""
        starts, lengths = (column[documents, None] for column in self.documents[:2])
        near = places[:, None] + STEPS
        nearness = np.where((near >= starts) & (near < starts + lengths), NEARNESS, np.float32(0))
        neighbours = self.corpus.tokens.ids.take(near.ravel(), mode="clip")
        runs = np.append(0, ends) * len(STEPS)
        table = sparse.csr_array((nearness.ravel(), neighbours, runs), (len(ends), len(self.adds)))
        return table @ self.adds

    @cached_property
    def document_sums(self) -> np.ndarray:
        """For each document, about what `company` would give for all its words together."""
        lengths, sums = self.documents.lengths, []
        for rows in in_batches(lengths):
            ids, runs = self.corpus.ids(rows), np.append(0, np.cumsum(lengths[rows]))
            shape = len(rows), len(self.adds)
            sums.append(
                sparse.csr_array((np.ones(len(ids), np.float32), ids, runs), shape) @ self.adds
            )
        # Near a document's ends, the window is cut short.
        inside = (1 - abs(STEPS) / lengths.clip(1)[:, None]).clip(0) @ NEARNESS
        return np.vstack(sums) * inside[:, None].astype(np.float32)

    def style(self, design: Design) -> np.ndarray:
        """Each row's deviation in the mean vector of all words, which shifts every word alike.

        Texts that lack a word count too. Otherwise its topic would be taken for style.
        """
        sums, lengths = self.document_sums, self.documents.lengths
        words = design.members @ lengths
        means = design.members @ sums / words[:, None] - sums.sum(axis=0) / lengths.sum()
        return design.deviations(means, weight_of(words))


class Occurrences:
    """Where some words occur: their places among the tokens, word after word."""

    def __init__(self, contexts: Contexts, words: list[str]) -> None:
        self.contexts, tokens, (starts, lengths, _) = (
            contexts,
            contexts.corpus.tokens,
            contexts.documents,
        )
        numbers = np.full(len(tokens.words), -1, np.int16)
        numbers[[tokens.index[word] for word in words]] = np.arange(len(words))
        found = []
        for rows in in_batches(lengths):
            places = spans(starts[rows], lengths[rows])
            which = numbers[tokens.ids[places]]
            documents = np.repeat(rows.astype(np.int32), lengths[rows])
            found.append((which[which >= 0], places[which >= 0], documents[which >= 0]))
        which, places, documents = map(np.concatenate, zip(*found))
        order, cuts = (
            np.argsort(which, kind="stable"),
            np.cumsum(np.bincount(which, minlength=len(words)))[:-1],
        )
        self.places, self.documents = (
            np.split(places[order], cuts),
            np.split(documents[order], cuts),
        )

    def by_document(self) -> list[np.ndarray]:
        return [np.bincount(own, minlength=len(self.contexts.corpus)) for own in self.documents]

    def mean(self, word: int, design: Design) -> tuple[np.ndarray, np.ndarray]:
        """One word's mean vector in each cell, and its count there."""
        cells = design.cell[self.documents[word]]
        order = np.argsort(cells, kind="stable")[np.sum(cells < 0) :]
        counts = np.bincount(cells[order], minlength=len(design.unit))
        places, documents = self.places[word][order], self.documents[word][order]
        sums = self.contexts.company(places, documents, counts.cumsum())
        return sums / counts.clip(1)[:, None] + self.contexts.offset, counts

    def means(self, design: Design) -> tuple[np.ndarray, np.ndarray]:
        """The same for all the words: by word, cell and dimension, and by word and cell."""
        means, counts = zip(*(self.mean(word, design) for word in range(len(self.places))))
        return np.array(means), np.array(counts)


def fit_map(
    contexts: np.ndarray, vectors: np.ndarray, weights: np.ndarray
) -> tuple[np.ndarray, ...]:
    """Weighted least squares from mean contexts to vectors: the matrix, and the intercept."""
    design = np.column_stack([contexts, np.ones(len(contexts))])
    weighted = design.T * weights
    solution = np.linalg.lstsq(weighted @ design, weighted @ vectors, rcond=1e-10)[0]
    return solution[:-1], solution[-1]
