"""Which words are nearer to a given one in one group than in the other?"""

from __future__ import annotations

import numpy as np

from ..embeddings.embedding import Embedding, unit
from ..embeddings.vocabulary import MissingWordError
from ..heavy import pd
from .contexts import Occurrences
from .design import Design
from .questions import Question, group_values, weight_of
from .shuffles import adjusted_p_values, p_values
from .study import Study
from .use import deviations

CANDIDATES = 100


def nearness(
    study: Study, design: Design, question: Question, word: str, others: list[str] | None
) -> pd.DataFrame:
    if (contexts := getattr(question, "contexts", None)) is None:
        raise ValueError(f"A rate uses no vectors. Compare the groups with word={word!r} first.")
    token = study.corpus.tokens.standard(word)
    if token not in study.corpus.tokens.index:
        raise MissingWordError(f"{word!r} does not occur in {study.corpus.name}. Try another word.")
    occurrences = Occurrences(contexts, [token])
    (means,), (counts,) = occurrences.means(design)
    for side, key in enumerate(study.keys):
        if not counts[design.side == side].any():
            raise MissingWordError(f"{word!r} does not occur in the texts of {key}. Try another.")
    study.require_users(design, {word: occurrences.by_document()[0]})
    weights, known = weight_of(counts), Embedding(contexts.words, contexts.vectors)
    pooled = unit(weights @ means)
    if others is None:
        nearest = known.most_similar(pooled, CANDIDATES, exclude=[token] if token in known else [])
        others = [each for each, _ in nearest]
    vectors = unit(known[others])
    cosines = vectors @ pooled
    # The slope of a cosine lies at a right angle to the word's own vector.
    slopes = vectors - cosines[:, None] * pooled
    scores = deviations(design, means, counts, contexts.style(design)) @ slopes.T
    effects, errors = study.shuffles(design).effects(scores)
    t = abs(effects / errors)
    table = pd.DataFrame({"word": others, "value": effects[0]})
    for key, own in zip(study.keys, group_values(cosines, effects[0], design.side == 0, weights)):
        table[f"value_{key}"] = own.clip(-1, 1)
    table = table.assign(p_value=p_values(t), p_adjusted=adjusted_p_values(t))
    return table.iloc[np.argsort(-t[0], kind="stable")].reset_index(drop=True)
