"""From the arguments of a comparison to its question."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..arguments import Missing, require_whole
from ..corpora.corpus import Corpus
from ..embeddings.embedding import Embedding
from ..measures.selection import Words, require_embedding
from ..training.train import train_embedding
from ..trust.same_words import Measure
from .contexts import Contexts
from .design import Design
from .measured_words import MeasuredWords, measure_from
from .questions import Question
from .rates import Rate
from .slopes import Slope
from .study import Study
from .use import Use


def contexts_of(study: Study, embedding: Embedding | None, progress: bool) -> Contexts:
    if embedding is None:
        embedding = train_embedding(study.corpus, seed=study.seed, progress=progress)
    require_embedding(embedding)
    return Contexts(study.corpus, embedding)


@dataclass
class Asked:
    """The arguments that say what to compare."""

    lists: Mapping[str, Words]
    similarity: Words | None
    measure: Measure | None
    word: str | None
    rate: str | Words | None
    near: str | Words | None
    window: int
    embedding: Embedding | None
    min_count: int
    missing: Missing
    progress: bool

    def __post_init__(self) -> None:
        require_whole("min_count", self.min_count)
        if stray := [key for key in self.lists if len(key) > 1 or not key.isupper()]:
            raise TypeError(f"Unexpected argument {stray[0]!r}. Lists are named X, Y, A and B.")
        ways = [self.lists or self.measure or None, self.similarity, self.word, self.rate]
        if sum(way is not None for way in ways) != 1:
            raise ValueError(
                "Say what to measure, in one way: the lists X, Y, A and B, similarity=, measure=, "
                "word= or rate=."
            )
        if self.near is not None and self.rate is None:
            raise ValueError('near= goes with rate=, as in rate="husband", near="my".')
        if not isinstance(self.word, str | None):
            raise TypeError("word= takes one word in quotes. For many, use distinctive_words.")
        if self.embedding is not None:
            require_embedding(self.embedding)

    def words_in(self, parts: Mapping[Any, Corpus]) -> MeasuredWords:
        """The words that need vectors, and the parts that lack one. It needs no training."""
        if (word := self.word) is not None:
            function, name = (lambda embedding: embedding[word][0]), word
        else:
            function, name = measure_from(self.measure, self.similarity, self.lists, self.missing)
        dim = 100 if self.embedding is None else self.embedding.dim
        return MeasuredWords(function, name, parts, dim, self.min_count)

    def question(self, study: Study, words: MeasuredWords | None) -> Question:
        """`words` come from `words_in`. A rate needs none."""
        if words is None:
            return Rate(
                study.corpus, study.used, self.rate or [], self.near, self.window, self.min_count
            )
        first = words.words[0]  # a refusal should come before the training
        contexts = contexts_of(study, self.embedding, self.progress)
        if self.word is not None:
            return Use(first, contexts)
        pool = Design(study.bundles, np.where(study.used, 0, -1), study.lengths)
        return Slope(words, contexts, pool, self.progress)
