"""The WEAT and look-ups, beside scipy, WEFE and gensim."""

import sys
from collections.abc import Iterator
from functools import partial

import numpy as np
from gensim.models import KeyedVectors
from scipy.stats import permutation_test
from timing import COMMAND, Row, best, glove_path, process, wefe

import bias_ml_dh_utils as utils


def random_lists(embedding: utils.Embedding, size: int) -> dict[str, list[str]]:
    """Lists with no association. Their p is middling, which is our slowest case."""
    words = np.random.default_rng(size).choice(embedding.words[:20_000], (4, size), replace=False)
    return dict(zip("XYAB", words.tolist()))


def scipy_time(result: utils.Result, resamples: float) -> float:
    """scipy gets the scores ready-made, while our time includes computing them."""
    scores = [np.array(list(result.scores[role].values())) for role in "XY"]
    return best(
        lambda: permutation_test(
            scores,
            lambda x, y, axis: x.sum(axis) - y.sum(axis),
            vectorized=True,
            n_resamples=resamples,
            alternative="greater",
        )
    )


def rows() -> Iterator[Row]:
    sample = utils.load_embedding()
    for label, lists, resamples, target in [
        ("8 + 8 words (math, arts)", utils.builtin_test("caliskan-7"), np.inf, 30),
        ("25 + 25 words (instruments, weapons)", utils.builtin_test("caliskan-2"), 100_000, 5),
        *(
            (f"{n} + {n} random words", random_lists(sample, n), 100_000, 2)
            for n in (18, 25, 100, 500)
        ),
    ]:
        run = partial(utils.weat, sample, **lists)
        peer = "scipy, exact" if resamples == np.inf else "scipy, 100,000 resamples"
        theirs = scipy_time(run(), resamples)
        yield Row(f"`weat`, {label}", best(run), peer, theirs, target, f"p is {run().p_method}")

    glove = utils.load_embedding(glove_path())
    X, Y, A, B = utils.builtin_test("workshop").values()
    job = {"metric": "WEAT", "targets": [X, Y], "attributes": [A, B]}
    (theirs,) = wefe(glove, [job | {"options": {"calculate_p_value": True}}])
    ours = best(lambda: utils.weat(glove, X, Y, A, B))
    yield Row("`weat`, the workshop's example", ours, "WEFE, 10,000 resamples", theirs, 2)

    for embedding in sample, glove:
        peer = KeyedVectors(embedding.dim)
        peer.add_vectors(list(embedding.words), embedding.matrix)
        size = f"{len(embedding):,} x {embedding.dim}"
        ours, theirs = (best(partial(each.most_similar, "poem")) for each in (embedding, peer))
        yield Row(f"`most_similar`, {size}", ours, "gensim", theirs, 2)
    ours = best(lambda: glove.analogy("man", "king", "woman"))
    theirs = best(lambda: peer.most_similar(["king", "woman"], ["man"]))
    yield Row(f"`analogy`, {size}", ours, "gensim", theirs, 2)

    ours, theirs = (process(sys.executable, "-c", f"import {m}") for m in (utils.__name__, "numpy"))
    yield Row("Start Python and import the package", ours, "numpy alone", theirs, 0.5)
    yield Row("`load_embedding()`, the sample", best(utils.load_embedding))
    yield Row("`bias-ml-dh weat caliskan-7`", process(*COMMAND, "weat", "caliskan-7"))
