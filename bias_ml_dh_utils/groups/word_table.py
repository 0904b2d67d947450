"""The result of `distinctive_words`."""

from __future__ import annotations

from typing import Any

import pandas as pd

from ..arguments import quoted
from ..corpora.concordance import Concordance
from ..embeddings.provenance import Provenance, describe_vectors
from ..heavy import plt
from ..plots.groups import plot_words
from ..trust.leave_one_out import ALPHA
from . import wording
from .study import Study


class DistinctiveWords(pd.DataFrame):
    """A table with a row for each word, the surest first. A part of it is a plain DataFrame."""

    _metadata = ["study", "vectors"]
    study: Study
    vectors: Provenance | None

    @property
    def subject(self) -> str:
        return f"the {'use' if self.vectors else 'rate'} of {len(self):,} words"

    def sentences(self) -> list[str]:
        names = wording.groups(self.study)
        found = self.word[self.p_adjusted < ALPHA]
        return [
            f"{wording.setting(self.study, self.vectors)}, we compared {self.subject} between",
            f"{' and '.join(names)}{wording.adjusted(self.study)}.",
            f"After a correction for the number of tests, {len(found):,} of them differed by more "
            f"than chance{self._listed()}."
            if len(found)
            else "After a correction for the number of tests, none differed by more than chance.",
            f"Uncorrected, {(self.p_value < ALPHA).sum():,} have p < {ALPHA}, where chance alone",
            f"would give about {ALPHA * len(self):,.0f}.",
        ]

    def _listed(self) -> str:
        found = self[self.p_adjusted < ALPHA]
        if self.vectors:
            return f": {quoted(found.word, 12)}"
        sides = zip(self.study.keys, [found.word[found.value > 0], found.word[found.value < 0]])
        return "".join(
            f". Commoner for {wording.group(self.study, key)}: {quoted(own, 8)}"
            for key, own in sides
            if len(own)
        )

    def notes(self) -> list[str]:
        return wording.left_out(self.study)

    def methods(self) -> str:
        """A paragraph for an essay: what was done and what came out."""
        scoring = "A unit's score for a word was its rate, and the test statistic the difference "
        scoring += "over its standard error."
        if self.vectors:
            scoring = (
                f"From {describe_vectors(self.vectors)}, each unit got a vector for each word "
                "(Khodak et al. 2018; Rodriguez, Spirling and Stewart 2023). "
                "The test statistic was "
                "the squared distance between the groups, over its spread in the shuffles."
            )
        testing = (
            "To correct for the number of words, each was compared with the largest statistic of "
            "each shuffle (Westfall and Young 1993)."
        )
        what = f"{self.subject} between two values of {self.study.column!r}"
        return " ".join([wording.methods(self.study, what, scoring, testing), *self.sentences()])

    def citations(self) -> list[str]:
        """The works that `methods` cites, and the sources of the texts and vectors."""
        correction = "Westfall and Young (1993). Resampling-Based Multiple Testing. Wiley."
        return [correction, *wording.citations(self.study, self.vectors)]

    def passages(self, word: str, near: str | None = None, n: int = 5) -> dict[Any, Concordance]:
        """Each group's concordance of a `word`: `n` passages, and with `near` only those."""
        return {key: part.concordance(word, near, n=n) for key, part in self.study.parts().items()}

    def draw(self, figure: plt.Figure) -> None:
        figure.set_size_inches(7.5, 5.6)
        self.plot(figure.subplots())

    def plot(self, ax: plt.Axes | None = None, n: int = 20) -> plt.Axes:
        """Draw the first `n` words, in a new figure or on `ax`."""
        return plot_words(ax, self.head(n), self.study.keys, self.p_adjusted[:n] < ALPHA)

    def to_frame(self) -> pd.DataFrame:
        """A plain copy."""
        return pd.DataFrame(self).copy()
