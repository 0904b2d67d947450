"""Train one embedding for each period."""

from collections.abc import Iterator, Sequence
from numbers import Integral
from typing import Any

import numpy as np

from ..arguments import require_whole
from ..corpora.corpus import Corpus
from ..ngrams.store import NgramCounts
from ..training.cooccurrence import Cooccurrences, count_words, require_corpus
from ..training.resampled import FEWEST_DOCUMENTS, train_replicas
from ..training.train import (
    Settings,
    TooLittleTextError,
    fit,
    progress_bar,
    warn_if_small,
)
from .timeline import Timeline

MAX_PERIODS = 1000
Years = int | Sequence[int]


def train_by_period(
    source: Corpus | NgramCounts,
    years: Years | None = None,
    *,
    resamples: int = 0,
    progress: bool = True,
    **options: Any,
) -> Timeline:
    """Train on each period of a dated corpus, or of n-gram counts, with one vocabulary and seed.

    `years` is the length of a period (50), or a list of the periods' first years. `resamples` more
    embeddings are trained for each period, to give every curve a band. `options` are those of
    `train_embedding`. A word that is too rare in a period has no vector there.

    >>> import bias_ml_dh_utils as utils
    >>> timeline = train_by_period(utils.load_corpus("sotu"), [1790, 1950], method="svd")
    >>> list(timeline), timeline.similarity("she", "he").value.is_monotonic_increasing
    ([1790, 1950], True)
    """
    require_resamples(resamples)
    settings = Settings(**options)
    if isinstance(source, NgramCounts):
        if years not in (None, source.years):
            raise ValueError(f"These counts are by {source.years} years. Leave out years=.")
        firsts = range(min(source), max(source) + 1, source.years)
        spans = {first: min(first + source.years - 1, source.end) for first in firsts}
        periods: Iterator[tuple[int, Corpus | None, Cooccurrences]] = (
            (first, None, settings.count(counts)) for first, counts in source.items()
        )
        name, resampled, short = "n-grams", "the pair counts and the seed", dict[int, str]()
    else:
        require_corpus(source)
        dates = source.years().to_numpy()
        spans = spans_of(dates, 50 if years is None else years)
        words = settings.vocabulary(source)
        short = stubs(source, dates, spans)
        full = {first: last for first, last in spans.items() if first not in short}
        periods = count_periods(source, dates, full, words, settings.corpus_window)
        name, resampled = source.name, "the documents"
    embeddings, replicas, sizes = {}, {}, {}
    gaps = {first: f"There is no text from {first} to {last}." for first, last in spans.items()}
    gaps |= short
    for first, part, counts in progress_bar(
        progress, iterable=periods, total=len(spans), desc="periods"
    ):
        try:
            embeddings[first] = fit(counts, settings)
        except TooLittleTextError as error:
            gaps[first] = str(error)
            continue
        del gaps[first]
        sizes[counts.name] = counts.word_counts.sum()
        if part is None or len(part) >= FEWEST_DOCUMENTS:
            replicas[first] = list(train_replicas(part, counts, settings, resamples))
    if not embeddings:
        raise TooLittleTextError(f"No period can be trained. {gaps[max(gaps)]}")
    warn_if_small(sizes)
    name = f"{settings.method} vectors of {name}"
    return Timeline(embeddings, spans, name=name, gaps=gaps, replicas=replicas, resampled=resampled)


def require_resamples(resamples: int) -> None:
    if resamples != 0:
        require_whole("resamples", resamples, least=2, most=1000)


def spans_of(dates: np.ndarray, years: Years) -> dict[int, int]:
    """Each period's first and last year. The last period ends with the corpus."""
    earliest, latest = int(dates.min()), int(dates.max())
    if isinstance(years, Integral | float | str):
        require_whole("years", years)
        firsts = list(range(earliest - earliest % int(years), latest + 1, int(years)))
    else:
        for year in years:  # type: ignore[union-attr]
            require_whole("years", year, least=0, most=latest)
        firsts = sorted(set(map(int, years)))  # type: ignore[arg-type]
    if not firsts or firsts[0] > earliest:
        raise ValueError(
            f"The corpus starts in {earliest}, before the first period. Start a period there, or "
            "leave the early documents out with corpus.where(year=range(...))."
        )
    require_whole("the number of periods", len(firsts), most=MAX_PERIODS)
    return dict(zip(firsts, [*(first - 1 for first in firsts[1:]), latest]))


def stubs(corpus: Corpus, dates: np.ndarray, spans: dict[int, int]) -> dict[int, str]:
    """Periods that are too small to stand beside the others, such as a last one with one novel."""
    sizes = {a: int(corpus.lengths[(dates >= a) & (dates <= b)].sum()) for a, b in spans.items()}
    least = min(np.median([size for size in sizes.values() if size] or [0]) / 10, 1_000_000)
    return {
        first: f"It has {size:,} words, under a tenth of the usual. Merge it, with years=[...]."
        for first, size in sizes.items()
        if 0 < size < least
    }


def count_periods(
    corpus: Corpus, dates: np.ndarray, spans: dict[int, int], words: list[str], window: int
) -> Iterator[tuple[int, Corpus, Cooccurrences]]:
    for first, last in spans.items():
        if len(rows := np.flatnonzero((dates >= first) & (dates <= last))):
            part = corpus.part(rows, f"{corpus.name}, {first}-{last}")
            yield first, part, count_words(part, words, window)
