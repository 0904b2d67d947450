"""Find the notebooks in a learning platform's export, whatever they are called."""

import io
import json
import re
import zipfile
import zlib
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from typing import Any

from ..syllabus import tasks_by_lesson
from .written import written_in

MAX_FILES = 5_000
MAX_BYTES = 100_000_000  # of one file
CLUTTER = (".", "__MACOSX", "Thumbs.db", "desktop.ini")


@dataclass
class HandIn:
    """One file. `written` has questions and answers, and `fault` says why it is unreadable."""

    name: str
    code: list[str] = field(default_factory=list)
    written: dict[str, str] = field(default_factory=dict)
    fault: str = ""

    @property
    def lesson(self) -> int | None:
        """The lesson of which it defines or checks the most tasks. One could be a coincidence."""
        found = re.findall(
            r"""(?m)^def (\w+)|^(\w+) *=|(?:check|hint)\(["'](\w+)""", "\n".join(self.code)
        )
        names = {"".join(match) for match in found}
        shared = Counter(
            {number: len(names & own.keys()) for number, own in tasks_by_lesson().items()}
        )
        ((best, count),) = shared.most_common(1)
        return best if count > ("bias_ml_dh_utils" not in "".join(self.code)) else None


def hand_ins(source: Path) -> list[HandIn]:
    if not source.exists():
        raise FileNotFoundError(f"{source} does not exist. Give a folder or a zip of notebooks.")
    found: list[HandIn] = []
    for path in sorted(filter(Path.is_file, source.rglob("*"))) if source.is_dir() else [source]:
        name = path.relative_to(source).as_posix() if source.is_dir() else path.name
        with path.open("rb") as stream:
            for each in in_file(name, stream, depth=0):
                if path == source:
                    each.name = each.name.removeprefix(f"{name}/")
                found.append(each)
                if len(found) > MAX_FILES:
                    raise ValueError(f"{source} has over {MAX_FILES:,} files. Mark a part of it.")
    if not any(each.code for each in found):
        raise ValueError(f"{source} holds no notebook. Students should hand in the .ipynb file.")
    return found


def in_file(name: str, stream: Any, depth: int) -> Iterator[HandIn]:
    """The file, or those in it if it is a zip, as a student's upload inside an export may be."""
    if any(part.startswith(CLUTTER) and part != ".." for part in PurePosixPath(name).parts):
        return
    if depth == 0 and name.lower().endswith(".zip"):
        yield from in_zip(name, stream, depth)
    elif len(data := stream.read(MAX_BYTES + 1)) > MAX_BYTES:
        yield HandIn(name, fault="It is over 100 MB. Ask for it again, with the outputs cleared.")
    elif depth == 1 and name.lower().endswith(".zip"):
        yield from in_zip(name, io.BytesIO(data), depth)
    else:
        yield read_notebook(name, data)


def in_zip(name: str, stream: Any, depth: int) -> Iterator[HandIn]:
    try:
        with zipfile.ZipFile(stream) as archive:
            for entry in sorted(archive.infolist(), key=lambda entry: entry.filename):
                if not entry.is_dir():
                    with archive.open(entry) as member:
                        yield from in_file(f"{name}/{entry.filename}", member, depth + 1)
    except (zipfile.BadZipFile, zlib.error, RuntimeError) as error:
        yield HandIn(name, fault=f"This zip cannot be read to its end: {error}")


def read_notebook(name: str, data: bytes) -> HandIn:
    try:
        cells = [(cell["cell_type"], "".join(cell["source"])) for cell in json.loads(data)["cells"]]
    except (ValueError, LookupError, TypeError, RecursionError):
        what = "is damaged" if name.lower().endswith(".ipynb") else "is not a notebook"
        return HandIn(
            name, fault=f"It {what}. If it is the student's only file, ask for the .ipynb."
        )
    return HandIn(name, [text for kind, text in cells if kind == "code"], written_in(cells))
