"""Hard debiasing beside WEFE, and the other tools of lessons 6 and 8."""

import tracemalloc
from collections.abc import Iterator
from functools import partial

from quality import report
from timing import Row, best, glove_path, wefe

import bias_ml_dh_utils as utils


def rows() -> Iterator[Row]:
    female, male = (
        [w.lower() for w in utils.builtin_list(f"{g}-pairs")] for g in ("female", "male")
    )
    sample = utils.load_embedding()
    for embedding in sample, utils.load_embedding(glove_path()):
        run = partial(utils.hard_debias, embedding, female, male)
        tracemalloc.start()
        run()
        times = 1 + tracemalloc.get_traced_memory()[1] / embedding.matrix.nbytes
        tracemalloc.stop()
        (theirs,) = wefe(embedding, [{"pairs": list(zip(female, male))}])
        note = f"memory, with the original: {times:.1f} x the matrix (limit 3)"
        yield Row(f"`hard_debias`, {len(embedding):,} words", best(run), "WEFE", theirs, 10, note)

    direction = partial(utils.bias_direction, sample, female, male)
    yield Row("`bias_direction`, 10 pairs", best(direction))
    extremes = partial(utils.extreme_words, sample, direction(), exclude=female + male)
    yield Row("`extreme_words`, the sample", best(extremes))
    X, Y = extremes()
    project = partial(utils.nullspace_projection, sample, X[1::2], Y[1::2])
    versions = {
        "before": sample,
        "hard": utils.hard_debias(sample, female, male),
        "nullspace": project(),
    }
    scores = "; ".join(f"{name} {report(each)}" for name, each in versions.items())
    yield Row("`nullspace_projection`, the sample", best(project), note=scores)
    yield Row(
        "`probe`, 250 + 250 words", best(partial(utils.probe, sample, project(), X[::2], Y[::2]))
    )
    templates = partial(utils.sentence_embedding, sample.__getitem__, X + Y, ["{}"] * 8)
    yield Row("`sentence_embedding`, 8,000 sentences, without a model's own time", best(templates))
