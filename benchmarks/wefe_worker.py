"""Time WEFE on the jobs that timing.wefe left in a folder. This runs in WEFE's own environment."""

import json
import sys
import timeit
from functools import partial
from pathlib import Path

import numpy as np
from gensim.models import KeyedVectors
from wefe import metrics
from wefe.debias.hard_debias import HardDebias
from wefe.query import Query
from wefe.word_embedding_model import WordEmbeddingModel

folder = Path(sys.argv[1])
order = json.loads((folder / "jobs.json").read_text())
matrix = np.load(folder / "matrix.npy")
vectors = KeyedVectors(matrix.shape[1])
vectors.add_vectors(order["words"], matrix)
model = WordEmbeddingModel(vectors, "vectors")

times = []
for job in order["jobs"]:
    if "pairs" in job:
        run = partial(HardDebias().fit_transform, model, definitional_pairs=job["pairs"])
    else:
        query = Query(job["targets"], job["attributes"])
        run = partial(getattr(metrics, job["metric"])().run_query, query, model, **job["options"])
    first = timeit.timeit(run, number=1)
    times.append(first if first > 1 else min(timeit.repeat(run, number=1, repeat=30)))
(folder / "times.json").write_text(json.dumps(times))
