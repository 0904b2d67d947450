"""What all benchmarks share: a clock, a row of the table, and the peers' set-up."""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

import bias_ml_dh_utils as utils

ROOT = Path(__file__).resolve().parent.parent
DATA = ROOT / "build" / "benchmark-data"
COMMAND = [sys.executable, "-m", "bias_ml_dh_utils"]
sys.path.append(str(ROOT / "scripts"))


@dataclass
class Row:
    """Our time for a job, beside a peer's. `target` is the ratio that we promise."""

    job: str
    ours: float
    peer: str = ""
    theirs: float | None = None
    target: float | None = None
    note: str = ""

    def __str__(self) -> str:
        cells = [self.job, duration(self.ours), "", "", self.note]
        if self.theirs is not None:
            ratio = self.theirs / self.ours
            cells[2] = f"{self.peer}: {duration(self.theirs)}"
            cells[3] = f"{ratio:,.0f}x" if ratio >= 10 else f"{ratio:#.2g}x"
            if self.target:
                cells[3] += (
                    f" (target {self.target:g}x{'' if ratio >= self.target else ': missed'})"
                )
        return f"| {' | '.join(cells)} |"


def duration(seconds: float) -> str:
    scale, name = (1, "s") if seconds >= 1 else (1e3, "ms") if seconds >= 1e-3 else (1e6, "µs")
    return f"{float(f'{seconds * scale:.3g}'):g} {name}"


def best(job: Callable[[], Any], before: Callable[[], Any] = lambda: None) -> float:
    """The best of up to 30 runs, stopping once 3 seconds have gone."""
    times: list[float] = []
    while len(times) < 30 and sum(times) < 3:
        before()
        start = time.perf_counter()
        job()
        times.append(time.perf_counter() - start)
    return min(times)


def process(*command: Any) -> float:
    return best(lambda: subprocess.run(command, check=True, capture_output=True))


def peak_memory(code: str) -> tuple[float, float]:
    """Run code in a new Python. Return its seconds, and its peak resident megabytes (Linux)."""
    report = "print(open('/proc/self/status').read().split('VmHWM:')[1].split()[0])"
    script = f"import bias_ml_dh_utils as utils\n{code}\n{report}"
    start = time.perf_counter()
    output = subprocess.check_output([sys.executable, "-c", script], stderr=subprocess.DEVNULL)
    return time.perf_counter() - start, int(output.split()[-1]) * 1024 / 1e6


@cache
def glove_path() -> Path:
    from real_glove import write_glove

    return write_glove(DATA)


def wefe(embedding: utils.Embedding, jobs: list[dict[str, Any]]) -> list[float | None]:
    """WEFE's time for each job. It pins an old numpy, so it runs in the Python of WEFE_PYTHON."""
    if not (python := os.environ.get("WEFE_PYTHON")):
        return [None] * len(jobs)
    with tempfile.TemporaryDirectory() as folder:
        np.save(Path(folder, "matrix.npy"), embedding.matrix)
        Path(folder, "jobs.json").write_text(json.dumps({"words": embedding.words, "jobs": jobs}))
        worker = [python, Path(__file__).with_name("wefe_worker.py"), folder]
        subprocess.run(worker, check=True, capture_output=True)
        return json.loads(Path(folder, "times.json").read_text())
