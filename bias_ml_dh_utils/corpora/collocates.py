"""The words that stand near a word more often than chance would have them."""

from __future__ import annotations

from typing import Any

import numpy as np
import pandas as pd

from ..arguments import quoted
from .concordance import Concordance
from .units import units_of

FEWEST_UNITS = 3


class Collocates(pd.DataFrame):
    """A table with a row for each collocate. A part of it is a plain DataFrame."""

    _metadata = ["search"]
    search: tuple[Any, str | list[str], int]

    def passages(self, collocate: str, n: int = 10) -> Concordance:
        """`n` passages in which the `collocate` stands near the word."""
        corpus, word, window = self.search
        return corpus.concordance(word, near=collocate, window=window, n=n)


def collocates(
    corpus: Any, word: str | list[str], window: int, n: int, unit: str | None
) -> Collocates:
    units, hits = units_of(corpus, unit), corpus.find(word, None, window)
    if not len(hits):
        named = quoted([word] if isinstance(word, str) else word)
        raise ValueError(f"{named} does not occur in {corpus.name}. Check the spelling.")
    steps, documents = np.arange(1, window + 1), hits[:, :1]
    near = np.hstack([hits[:, 1:2] - steps, hits[:, 2:] + steps])
    inside = (near >= 0) & (near < corpus.lengths[documents])
    places = (corpus.tokens.starts[corpus._places[documents]] + near)[inside]
    pairs = pd.DataFrame({"hit": np.nonzero(inside)[0], "id": corpus.tokens.ids[places]})
    pairs = pairs.drop_duplicates()  # so that a count is a number of passages
    by_unit = pairs.groupby([pairs.id, units.numbers[hits[pairs.hit, 0]]]).size().groupby("id")
    count = by_unit.sum()
    shares = corpus.counts_by_id()[count.index] / corpus.lengths.sum()
    expected = len(hits) * (1 - (1 - shares) ** inside.sum(axis=1).mean())
    table = pd.DataFrame(
        {
            "word": [corpus.tokens.words[number] for number in count.index],
            "count": count,
            "expected": expected,
            "log_likelihood": 2 * (count * np.log(count / expected) - (count - expected)),
            "units": by_unit.size(),
            "largest_share": by_unit.max() / count,
        }
    )
    fewest = min(FEWEST_UNITS, len(set(units.numbers[hits[:, 0]])))
    table = table[(count > expected) & (table.units >= fewest)].nlargest(n, "log_likelihood")
    found = Collocates(table.reset_index(drop=True))
    found.search = corpus, word, window
    return found
