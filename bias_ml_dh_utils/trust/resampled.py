"""How much would a result change with other documents of the same kind?"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ..arguments import require_whole
from ..corpora.corpus import Corpus
from ..corpora.stretches import Pool, by_unit, whole_documents
from ..corpora.units import units_of
from ..embeddings.embedding import Embedding
from ..embeddings.vocabulary import MissingWordError
from ..progress import progress_bar
from ..training.cooccurrence import Cooccurrences, count_words, require_corpus
from ..training.settings import Settings, takes_settings
from ..training.train import TooLittleTextError, fit, warn_if_small
from .interval import Interval, around, limits_of, t_half_width
from .same_words import UNMEASURABLE, Measure, SameWords

FEWEST_UNITS = 5
Recount = Callable[[np.random.Generator], Cooccurrences]


@dataclass(frozen=True)
class Resampled:
    """An embedding, and its `replicas`, each trained on documents drawn with replacement."""

    embedding: Embedding
    replicas: Sequence[Embedding]

    def interval(self, measure: Measure) -> Interval:
        """The measure on the whole corpus, give or take t times its spread over the replicas.

        A result such as a WEAT's stands for its effect size or, if it has none, its statistic.
        """
        same = SameWords(measure, {"whole": self.embedding})
        if same.errors:
            raise same.errors["whole"]
        outcome, values, lacks = same.outcomes["whole"], [], ""
        for replica in self.replicas:
            try:
                values.append(float(same(replica)))
            except UNMEASURABLE as error:
                lacks = " ".join(str(error).split())
        failed = len(self.replicas) - len(values)
        if failed and len(values) < max(5, failed):
            raise MissingWordError(
                f"Only {len(values)} of {len(self.replicas)} resamples have all the words: too few "
                f"for an interval. Choose commoner words, or take more resamples. {lacks}"
            )
        limits, counts = limits_of(outcome), self.embedding.counts
        low, high = around(float(outcome), t_half_width(values), limits)
        facts = tuple(same.dropped), 0 if counts is None else int(counts.sum()), limits
        return Interval(float(outcome), low, high, tuple(values), failed, *facts)


@takes_settings
def train_resampled(
    corpus: Corpus,
    resamples: int = 20,
    *,
    unit: str | None = None,
    progress: bool = True,
    **options: Any,
) -> Resampled:
    """Train on the corpus, and again on resamples of its documents (Antoniak and Mimno 2018).

    Ask the result for an interval for any measure, as in
    `.interval(lambda embedding: embedding.similarity("she", "he"))`.

    `resamples` says how many times to train again. Documents with one value in the column `unit`
    are drawn together: by default an author's, or with unit="document" none.
    `progress=False` hides the progress bar.
    """
    require_corpus(corpus)
    require_whole("resamples", resamples, least=2, most=1000)
    settings = Settings(**options)
    documents, units = whole_documents(corpus), units_of(corpus, unit)
    pool = Pool(documents, by_unit(documents, units.numbers))
    if len(pool.units) < FEWEST_UNITS:
        raise TooLittleTextError(
            f"Resampling needs {FEWEST_UNITS} {units.name} or more, and {corpus.name} has "
            f'{len(pool.units)}. Add texts or, to speak of these authors only, use unit="document".'
        )
    counts = settings.count(corpus)
    embedding = fit(counts, settings)
    warn_if_small({counts.name: counts.word_counts.sum()})

    def recount(rng: np.random.Generator) -> Cooccurrences:
        return count_words(corpus, counts.words, counts.window, pool.sample(rng, replace=True))

    replicas = train_replicas(recount, counts, settings, resamples)
    return Resampled(embedding, list(progress_bar(progress, iterable=replicas, total=resamples)))


def train_replicas(
    recount: Recount, counts: Cooccurrences, settings: Settings, resamples: int
) -> Iterator[Embedding]:
    """Train on counts of new samples, each time with a new seed."""
    # A word that made it into the vocabulary stays for as long as it occurs at all.
    rare = counts.word_counts < settings.min_count
    for replica in range(1, resamples + 1):
        rng = np.random.default_rng([settings.seed, replica, int(counts.word_counts.sum())])
        drawn = recount(rng)
        drawn = replace(drawn, word_counts=drawn.word_counts * ~rare)
        try:
            yield fit(drawn, replace(settings, seed=int(rng.integers(2**31)), min_count=1))
        except TooLittleTextError:  # then it has no words, and counts as failed for every measure
            yield Embedding(counts.words, np.zeros((len(rare), settings.dim), np.float32))
