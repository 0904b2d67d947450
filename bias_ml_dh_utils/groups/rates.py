"""How often does a word occur, alone or near another?"""

from __future__ import annotations

import numpy as np

from ..arguments import quoted
from ..corpora.corpus import Corpus
from ..embeddings.vocabulary import MissingWordError
from ..measures.selection import Words
from .design import Design
from .questions import HALF_WEIGHT, Question, weight_of

PER = 10_000  # words


class Rate(Question):
    """`hits` out of `totals`, which are a document's words or its occurrences of one word."""

    def __init__(
        self,
        corpus: Corpus,
        used: np.ndarray,
        word: str | Words,
        near: str | Words | None,
        window: int,
        min_count: int,
    ) -> None:
        words = [word] if isinstance(word, str) else list(word)
        self.near = None if near is None else [near] if isinstance(near, str) else list(near)
        found = np.bincount(corpus.find(words)[:, 0], minlength=len(corpus))
        self.lists, self.counts, self.window = {"word": words}, {", ".join(words): found}, window
        if (total := found[used].sum()) < min_count:
            raise MissingWordError(
                f"{quoted(words)} occurs {total} times, and min_count is {min_count}. "
                "Check the spelling, or choose a commoner word."
            )
        self.dropped = [each for each in words if len(words) > 1 and not len(corpus.find([each]))]
        if self.near is None:
            self.hits, self.totals, self.informative = found * PER, corpus.lengths, None
            self.name = f"the rate of {quoted(words)} in {PER:,} words"
            self.label, self.limits = f"occurrences in {PER:,} words", (0, PER)
            self.method = "A score is a rate, and"
        else:
            self.hits = np.bincount(
                corpus.find(words, self.near, window)[:, 0], minlength=len(corpus)
            )
            self.totals = self.informative = found
            self.lists |= {"near": self.near}
            self.counts |= {f"near {', '.join(self.near)}": self.hits}
            self.name = (
                f"the share of occurrences of {quoted(words)} that are within {window} words of "
                f"{quoted(self.near)}"
            )
            self.label, self.limits = "share of occurrences", (0, 1)
            self.method = "A score is a share of the word's occurrences, and"
        self.method += f" has the weight n / (n + {HALF_WEIGHT}), for n occurrences"
        self.method += " expected in that much text." if self.near is None else "."
        self.overall = float(self.hits[used].sum() / self.totals[used].sum())

    def cell_scores(self, design: Design) -> dict[str, np.ndarray]:
        hits, totals = design.members @ self.hits, design.members @ self.totals
        expected = totals if self.near else totals * self.overall / PER
        return {"score": hits / totals.clip(1), "weight": weight_of(expected)}

    def scores(self, design: Design) -> np.ndarray:
        cells = self.cell_scores(design)
        return design.deviations(cells["score"] - self.overall, cells["weight"])[:, 0]
