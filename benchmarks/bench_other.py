"""The public functions and commands that the other benchmarks leave out. None has a close peer."""

import os
import shutil
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any
from unittest.mock import patch

import matplotlib.pyplot as plt
import numpy as np
from bench_training import corpus
from bench_weat import random_lists
from make_shards import write_shards
from timing import COMMAND, DATA, Row, best, duration, glove_path, process

import bias_ml_dh_utils as utils

FOLDER = DATA / "other"


def drawn(plot: Callable[..., Any], *arguments: Any) -> None:
    plot(*arguments)
    plt.gcf().canvas.draw()
    plt.close()


def small_and_large(
    job: str, sizes: str, small: Callable[[], Any], large: Callable[[], Any]
) -> Row:
    return Row(f"{job}, {sizes}", best(small), note=f"large: {duration(best(large))}")


def words_and_figures() -> Iterator[Row]:
    sample = utils.load_embedding()
    lists = [random_lists(sample, size) for size in (8, 80)]
    for size in 25, 2500:
        rows = ["X,Y,A,B", *map(",".join, zip(*random_lists(sample, size).values()))]
        (FOLDER / f"{size}.csv").write_text("\n".join(rows), "utf-8")
    audits = [utils.audit(sample, **each) for each in lists]
    results = [audit.result for audit in audits]
    tables = [utils.compare(sample, {f"test {i}": lists[0] for i in range(n)}) for n in (5, 50)]
    matrix, vocab = utils.create_embedding_matrix(glove_path())
    for job, sizes, work, inputs in [
        (
            "read_word_lists",
            "100 or 10,000 words",
            utils.read_word_lists,
            [FOLDER / "25.csv", FOLDER / "2500.csv"],
        ),
        (
            "lookup_embeddings",
            "10 or 10,000 words",
            lambda n: utils.lookup_embeddings(vocab[:n], vocab, matrix),
            [10, 10_000],
        ),
        (
            "Embedding",
            "1,000 or 400,000 words",
            lambda n: utils.Embedding(vocab[:n], matrix[:n]),
            [1000, 400_000],
        ),
        (
            "save_for_projector",
            "100 or 10,000 words",
            lambda n: sample.save_for_projector(FOLDER, sample.words[:n]),
            [100, 10_000],
        ),
        ("holm", "10 or 100,000 values", utils.holm, [np.linspace(0, 1, n) for n in (10, 100_000)]),
        ("plot_associations", "8 or 80 a list", partial(drawn, utils.plot_associations), results),
        ("plot_permutations", "8 or 80 a list", partial(drawn, utils.plot_permutations), results),
        ("plot_audit", "8 or 80 a list", partial(drawn, utils.plot_audit), audits),
        (
            "save_report",
            "8 or 80 a list",
            partial(utils.save_report, path=FOLDER / "a.html"),
            audits,
        ),
        ("plot_forest", "5 or 50 tests", partial(drawn, utils.plot_forest), tables),
    ]:
        yield small_and_large(f"`{job}`", sizes, *(partial(work, each) for each in inputs))
    table = utils.probe(sample, sample, lists[1]["X"], lists[1]["Y"])
    yield Row("`plot_probes`", best(partial(drawn, utils.plot_probes, table)))
    yield Row("`builtin_tests`", best(utils.builtin_tests))
    yield Row("`list_datasets`", best(utils.list_datasets))


def timelines() -> Iterator[Row]:
    corpora = [corpus("sotu").where(year=range(1800, 2000)), corpus("eltec-eng")]
    train = partial(utils.train_by_period, years=50, method="svd", resamples=3, progress=False)
    trained, sizes = list(map(train, corpora)), "sotu or eltec-eng"
    lists = (
        ["home", "family", "house"],
        ["business", "trade", "office"],
        ["she", "her"],
        ["he", "his"],
    )

    def control(texts: utils.Corpus) -> None:
        utils.shuffled_dates(
            texts, lambda e: e.similarity("she", "he"), 50, 3, method="svd", progress=False
        )

    for job, work, inputs in [
        ("`train_by_period` with 3 resamples", train, corpora),
        ("`shuffled_dates` with 3 shuffles", control, corpora),
        ("`Timeline.weat`", lambda t: t.weat(*lists), trained),
        ("`Timeline.analogy`", lambda t: t.analogy("he", "his", "she", "her"), trained),
        ("`Timeline.drift`", lambda t: t.drift("she"), trained),
        (
            "`Timeline.save` and `load_timeline`",
            lambda t: utils.load_timeline(t.save(FOLDER / "t.zip")),
            trained,
        ),
        (
            "`similarity` and `plot_timeline`",
            lambda t: drawn(utils.plot_timeline, t.similarity("she", "he")),
            trained,
        ),
        (
            "`neighbours` and `plot_neighbours`",
            lambda t: drawn(utils.plot_neighbours, t.neighbours("she")),
            trained,
        ),
    ]:
        yield small_and_large(job, sizes, *(partial(work, each) for each in inputs))


def commands() -> Iterator[Row]:
    with patch.dict(os.environ, BIAS_ML_DH_MIRROR=str(glove_path().parent)):
        fetch = partial(utils.download_dataset, "glove.6B.50d", to=FOLDER)
        forget = partial((FOLDER / "glove.6B.50d.txt").unlink, missing_ok=True)
        yield Row("`download_dataset`, glove.6B.50d from a mirror folder", best(fetch, forget))
    yield Row("`bias-ml-dh download`, the listing", process(*COMMAND, "download"))
    late = corpus("sotu").where(year=range(1900, 2000))
    unigrams, shards = (write_shards(late, FOLDER, n, 1, 4) for n in (1, 5))
    yield Row(
        "`ngram_vocabulary`, 4 small shards", best(partial(utils.ngram_vocabulary, unigrams, 10))
    )
    options = [
        "--unigrams",
        *unigrams,
        "--shards",
        *shards,
        "--threshold",
        "10",
        "-o",
        FOLDER / "study",
    ]
    yield Row(
        "`bias-ml-dh ngrams`, the addresses of 10 decades", process(*COMMAND, "ngrams", *options)
    )


def rows() -> Iterator[Row]:
    shutil.rmtree(FOLDER, ignore_errors=True)
    FOLDER.mkdir(parents=True)
    plt.switch_backend("agg")
    yield from words_and_figures()
    yield from timelines()
    yield from commands()
