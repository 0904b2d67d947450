"""Do two groups of texts differ? Give each author a score, and shuffle."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from ..arguments import Missing, require_whole
from ..corpora.corpus import Corpus
from ..embeddings.embedding import Embedding
from ..heavy import pd
from ..measures.selection import Words
from ..trust.same_words import Measure
from .asking import Asked
from .design import Design
from .difference import Difference
from .finding import score_table
from .questions import Question, group_values
from .shuffles import Outcome
from .study import Study, can_be_tested

DATES_DIFFER = 0.2  # standard deviations of the documents' dates
FEWEST_AT_SHARED_DATES = 2  # units of each group


def compare_groups(
    corpus: Corpus,
    column: str,
    *,
    similarity: Words | None = None,
    measure: Measure | None = None,
    word: str | None = None,
    rate: str | Words | None = None,
    near: str | Words | None = None,
    window: int = 4,
    groups: Sequence[Any] | None = None,
    unit: str | None = None,
    adjust_for: str | Sequence[str] = (),
    embedding: Embedding | None = None,
    shuffles: int = 999,
    min_count: int = 5,
    missing: Missing = "raise",
    seed: int = 0,
    progress: bool = True,
    **lists: Words,
) -> Difference:
    """Give each author a score, and test whether two groups of them differ.

    `column` is the metadata that divides the `corpus`. `groups` names two of its values, the first
    of which has the second taken from it. Left out, they are its only two, in sorted order.

    Ask one question: a WEAT of the `lists` X, Y, A and B; the cosine of the two words in
    `similarity`; a `measure`, which is any function of an embedding and of the lists given; whether
    one `word` is used differently; or the `rate` of a word or phrase. With `near`, the rate is the
    share of its occurrences that have that word within `window` places. A word needs `min_count`
    occurrences in each group, or for a rate in all. `missing="drop"` goes on without rarer ones.

    Documents with one value in the column `unit` are scored together: by default an author's, or
    with unit="document" none. A unit in both groups is compared with itself. `adjust_for` names
    columns to hold equal, such as "year" and "genre". p comes from so many `shuffles`, with this
    `seed`. Vectors are trained on the whole corpus, unless you give an `embedding`.
    `progress=False` hides the progress bars. docs/groups.md has the method and its error rates.

    >>> import bias_ml_dh_utils as utils
    >>> corpus = utils.load_corpus("sotu")
    >>> found = utils.compare_groups(corpus, "sotu_type", rate="tonight", unit="document")
    >>> list(found.values), found.value > 0, found.p_value
    (['spoken', 'written'], True, 0.001)
    """
    require_whole("shuffles", shuffles, least=19)
    asked = Asked(
        lists,
        similarity,
        measure,
        word,
        rate,
        near,
        window,
        embedding,
        min_count,
        missing,
        progress,
    )
    study = Study(corpus, unit, adjust_for, shuffles, seed)
    study.split(column, groups)
    study.settle_units()
    study.require_two_each()
    words = None if rate is not None else asked.words_in(study.parts())
    for error in words.same.errors.values() if words else []:
        raise error
    question = asked.question(study, words)
    study.keep_informative(question)
    design = study.design(study.sides == 0, study.adjust_for)
    if question.removes_style:
        study.require_users(design, question.counts)
    outcome = tested(study, question, design)
    scores = score_table(study, question, study.design(study.sides == 0))
    weights = scores.weight.to_numpy()
    mean = np.average(scores.score, weights=weights)
    values = group_values(mean, outcome.value, design.side == 0, weights).clip(*question.limits)
    counts = {
        key: [own[study.sides == side].sum() for own in question.counts.values()]
        for side, key in enumerate(study.keys)
    }
    gap = date_gap(study)
    return Difference(
        **vars(outcome),
        scores=scores,
        study=study,
        question=question,
        design=design,
        values=dict(zip(study.keys, values.tolist())),
        sizes=study.sizes(),
        occurrences=pd.DataFrame(counts, list(question.counts)),
        corpora=study.parts(),
        date_gap=gap,
        at_equal_date=None if gap is None else at_equal_date(study, question),
    )


def tested(study: Study, question: Question, design: Design) -> Outcome:
    outcome = question.test(design, study.shuffles(design))
    widest = question.limits[1] - question.limits[0]
    value, low, high = np.clip([outcome.value, outcome.low, outcome.high], -widest, widest).tolist()
    return replace(outcome, value=value, low=low, high=high)


def date_gap(study: Study) -> float | None:
    """How much later the first group is, if that is enough to matter and not adjusted for."""
    dated = study.used & ~np.isnan(study.years)
    if any(column.name == "year" for column in study.adjust_for):
        return None
    if len(set(study.sides[dated])) < 2 or not (spread := study.years[dated].std()):
        return None
    plain = study.design(study.sides == 0, sides=np.where(dated, study.sides, -1))
    dates = plain.by_row(plain.cell_means(np.nan_to_num(study.years)[:, None]))[:, 0]
    gap = float(plain.x @ dates / (plain.x @ plain.x))
    return gap if abs(gap) >= max(DATES_DIFFER * spread, 1) else None


def at_equal_date(study: Study, question: Question) -> Outcome | None:
    """On the dated texts. None where the groups share too few dates."""
    sides = np.where(np.isnan(study.years), -1, study.sides)
    first, second = (study.years[sides == side] for side in (0, 1))
    shared = (study.years >= max(first.min(), second.min())) & (
        study.years <= min(first.max(), second.max())
    )
    if (
        min(len(set(study.units[shared & (sides == side)])) for side in (0, 1))
        < FEWEST_AT_SHARED_DATES
    ):
        return None
    design = study.design(sides == 0, [*study.adjust_for, study.corpus.metadata.year], sides)
    return tested(study, question, design) if can_be_tested(design) else None
