"""Run a notebook in a process of its own, and start again without any step that ends it."""

import json
import os
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

import psutil

from ...files.storage import cache_folder
from ..syllabus import tasks_by_lesson
from .worker import Mark

MOST_TRIES = 20


def mark(code: list[str], lesson: int, seconds: int, megabytes: int) -> dict[str, Mark]:
    job: dict[str, Any] = {"code": code, "lesson": lesson, "seconds": seconds}
    job["stopped"] = {}
    for _ in range(MOST_TRIES):
        last, reason = one_try(job, megabytes)
        if "marks" in last:
            return last["marks"]
        if "step" not in last:
            break
        job["stopped"][last["step"]] = reason
    unmarked = "not checked", "The notebook could not be run to its end. Mark it by hand."
    return dict.fromkeys(tasks_by_lesson()[lesson], unmarked)


def bare_environment(folder: Path) -> dict[str, str]:
    """None of the instructor's variables, which may hold keys. Windows cannot do without one."""
    places = dict.fromkeys(
        ["HOME", "USERPROFILE", "TMPDIR", "TEMP", "BIAS_ML_DH_CACHE"], str(folder)
    )
    return places | {
        "SYSTEMROOT": os.environ.get("SYSTEMROOT", ""),
        "PYTHONPATH": os.pathsep.join(
            map(os.path.abspath, filter(None, [*sys.path[1:], str(Path(__file__).parents[3])]))
        ),
        "BIAS_ML_DH_MIRROR": str(cache_folder()),  # to copy from, in place of a download
        "MPLBACKEND": "agg",
        "OMP_NUM_THREADS": "1",
        "PYTHONUTF8": "1",
    }


def one_try(job: dict[str, Any], megabytes: int) -> tuple[dict[str, Any], str]:
    """The last thing that the worker logged, and why it stopped, if it did."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        home, empty, task, log = (Path(scratch, name) for name in ("home", "work", "job", "log"))
        for folder in home, empty:
            folder.mkdir()
        task.write_text(json.dumps(job), "utf-8")
        log.touch()
        quiet: Any = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.DEVNULL)
        command = [sys.executable, "-m", f"{__package__}.worker", str(task), str(log)]
        worker = psutil.Popen(command, cwd=empty, env=bare_environment(home), **quiet)
        reason = watch(worker, log, job["seconds"], megabytes)
        last = {}
        for line in log.read_text("utf-8", "replace").splitlines():
            with suppress(ValueError):  # cut off by the end
                last = json.loads(line)
        return last, reason


def watch(worker: psutil.Popen, log: Path, seconds: int, megabytes: int) -> str:
    family, logged, deadline = {worker}, 0, time.monotonic() + 60  # to start Python
    try:
        while worker.poll() is None:
            if (size := log.stat().st_size) != logged:
                logged, deadline = size, time.monotonic() + seconds
            if time.monotonic() > deadline:
                return f"It was still running after {seconds} seconds. Does a loop never end?"
            with suppress(psutil.Error):
                family |= set(now := [worker, *worker.children(recursive=True)])
                if sum(each.memory_info().rss for each in now) > megabytes * 1e6:
                    return f"It used more than {megabytes:,} MB of memory."
            time.sleep(0.03)
        return "It made Python exit or crash."
    finally:
        for each in family:
            with suppress(psutil.Error):
                each.kill()
        worker.wait()
