"""Is it gender, or only grammar? In German vectors, spoons are male and forks female."""

import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any

import numpy as np

from ..arguments import require_words
from ..embeddings.embedding import unit
from ..measures.permutation import Alternative, permutation_p
from ..measures.selection import Selection, Words
from ..measures.weat import effect_sizes

FEWEST_NOUNS = 20  # of each gender


@dataclass(frozen=True)
class Grammar:
    """How much of d goes with the grammatical gender of nouns.

    `control` is d for masculine against feminine nouns for things, on the test's own scale, and
    `nouns` counts them. `part` is what their difference adds to the test's gap, in the units of d.
    `effect_size` and `p_value` are the test's, with that part taken out.
    """

    control: float
    nouns: int
    part: float
    effect_size: float
    p_value: float

    def matters_for(self, d: float) -> bool:
        """Is the part at least a third of this `d`, and too large to be noise?"""
        return abs(self.part) >= max(abs(d) / 3, 0.4)


@cache
def facts() -> dict[str, Any]:
    return tomllib.loads((files("bias_ml_dh_utils.wordlists") / "grammar.toml").read_text("utf-8"))


def gendered_language(chosen: Selection) -> str:
    """The vectors' language, if its nouns have gender. Where none is stated, the lists may tell."""
    if stated := chosen.embedding.provenance.language:
        code = stated.lower().replace("_", "-").partition("-")[0]
        return code if code in facts()["gendered"].split() else ""
    words = {word.lower() for own in chosen.lists.values() for word in own}
    shared = {code: len(words & {*own.split()}) for code, own in facts()["people"].items()}
    best = max(shared, key=shared.__getitem__)
    return best if shared[best] >= 2 else ""


def measure_grammar(
    chosen: Selection,
    language: str,
    alternative: Alternative,
    seed: int,
    given: Sequence[Words] | None,
) -> Grammar | None:
    """None if we have no nouns for the language, or too few of them have vectors."""
    embedding, own = chosen.embedding, {w.lower() for ws in chosen.lists.values() for w in ws}
    if given is None:
        lists = [listed.split() for listed in facts()["nouns"].get(language, {}).values()]
    else:
        lists = [require_words("nouns", listed) for listed in given]
    nouns = [[n for n in listed if n in embedding and n.lower() not in own] for listed in lists]
    if len(nouns) != 2 or min(map(len, nouns)) < FEWEST_NOUNS:
        if given is None:
            return None
        raise ValueError(
            f"nouns takes two lists, masculine and feminine, each with {FEWEST_NOUNS} words that "
            f"have vectors and are not in the test. These have {[*map(len, nouns)]}. Add nouns."
        )
    masculine, feminine = (unit(embedding[each].astype(float)) for each in nouns)
    step = masculine.mean(axis=0) - feminine.mean(axis=0)
    # Some of the step's length is the luck of these nouns, which other nouns would not share.
    luck = sum(rows.var(axis=0, ddof=1).sum() / len(rows) for rows in (masculine, feminine))
    scale = chosen.centre("A") - chosen.centre("B")
    rest = scale - (scale @ step) / max(step @ step - luck, step @ step / 2) * step
    X, Y = (unit(chosen.vectors(role)) for role in "XY")
    gap, spread = X.mean(axis=0) - Y.mean(axis=0), (np.vstack([X, Y]) @ scale).std(ddof=1)
    return Grammar(
        control=float(effect_sizes(masculine @ scale, feminine @ scale)),
        nouns=len(masculine) + len(feminine),
        part=float(gap @ (scale - rest) / spread),
        effect_size=float(effect_sizes(X @ rest, Y @ rest)),
        p_value=permutation_p(X @ rest, Y @ rest, alternative, seed).value,
    )
