"""What a notebook's process is given: no secrets of the instructor's, and no way to install."""

import os
import sys
from pathlib import Path

from ...files.storage import cache_folder

INSTALLERS = "pip pip3 uv conda mamba micromamba apt apt-get brew npm sudo".split()


def write_idle_installers(folder: Path) -> None:
    """Programs that do nothing, and a module that takes pip's place however Python is called."""
    folder.mkdir()
    (folder / "pip.py").write_text("raise SystemExit\n")
    for name in INSTALLERS:
        (folder / name).write_text("#!/bin/sh\n")
        (folder / name).chmod(0o755)
        (folder / f"{name}.bat").touch()


def bare_environment(home: Path, shared: Path) -> dict[str, str]:
    """`home` is the notebook's own. `shared` has the caches that the whole class needs."""
    write_idle_installers(idle := home / "installers")
    hugging_face = Path(os.environ.get("HF_HOME", "~/.cache/huggingface")).expanduser()
    modules = [str(idle), *filter(None, sys.path[1:]), str(Path(__file__).parents[3])]
    return dict.fromkeys(["HOME", "USERPROFILE", "TMPDIR", "TEMP"], str(home)) | {
        "SYSTEMROOT": os.environ.get("SYSTEMROOT", ""),  # Windows cannot do without it
        "PATH": os.pathsep.join([str(idle), str(Path(sys.executable).parent), os.defpath]),
        "PYTHONPATH": os.pathsep.join(map(os.path.abspath, modules)),
        "PYTHONUTF8": "1",
        "PYTHONHASHSEED": "0",  # so that the order of a set, and with it a mark, repeats
        "BIAS_ML_DH_CACHE": str(shared / "data"),
        "BIAS_ML_DH_MIRROR": str(cache_folder()),  # to copy from, in place of a download
        "HF_HUB_CACHE": os.environ.get("HF_HUB_CACHE", str(hugging_face / "hub")),
        "HF_HUB_OFFLINE": "1",
        "MPLCONFIGDIR": str(shared / "matplotlib"),
        "MPLBACKEND": "agg",
        "OMP_NUM_THREADS": "1",
    }
