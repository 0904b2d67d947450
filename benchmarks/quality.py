"""Score vectors on WordSim-353, SimLex-999 and the Google analogies, which come with gensim."""

from functools import cache
from pathlib import Path

import numpy as np
from gensim.test.utils import datapath
from scipy.stats import spearmanr

import bias_ml_dh_utils as utils


@cache
def questions(name: str) -> list[list[str]]:
    lines = Path(datapath(name)).read_text("utf-8").lower().splitlines()
    return [line.split() for line in lines if line[0] not in "#:"]


def scores(embedding: utils.Embedding) -> list[float]:
    """Two rank correlations and an accuracy, each over the questions whose words are all known."""
    units = embedding.matrix / np.maximum(embedding.lengths, 1e-9)[:, None]
    row, found = embedding.words.rows, []
    for name in "wordsim353.tsv", "simlex999.txt":
        known = [(row[a], row[b], float(c)) for a, b, c in questions(name) if a in row and b in row]
        found.append(spearmanr([(units[a] @ units[b], rating) for a, b, rating in known]).statistic)
    asked = [q for q in questions("questions-words.txt") if all(word in row for word in q)]
    rows = np.array([[row[word] for word in question] for question in asked])
    cosines = (units[rows[:, 1]] - units[rows[:, 0]] + units[rows[:, 2]]) @ units.T
    np.put_along_axis(cosines, rows[:, :3], -np.inf, axis=1)  # the benchmark bars the inputs
    return [*found, float(np.mean(cosines.argmax(axis=1) == rows[:, 3]))]


def report(*embeddings: utils.Embedding) -> str:
    """The mean scores of one or more runs."""
    return " / ".join(f"{score:.3f}" for score in np.mean(list(map(scores, embeddings)), axis=0))
