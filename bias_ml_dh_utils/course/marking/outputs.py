"""Write the tables, the page and the sheets, and replace no file that is not as we left it."""

import hashlib
import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from urllib.parse import quote

from ...files.storage import draft_of
from ...reports.tables import as_csv
from .page import page
from .results import Marked, by_student, gradebook, marks_table
from .sheet import sheet


class Outputs:
    """The files that go with one table of marks, and are named after it."""

    def __init__(self, table: Path) -> None:
        if table.suffix.lower() != ".csv":
            raise ValueError(f"The table is CSV. Give a name that ends in .csv, not {table}.")
        self.table, self.page = table, table.with_suffix(".html")
        self.gradebook = table.with_name(f"{table.stem}-gradebook.csv")
        self.sheets = table.with_name(f"{table.stem}-sheets")
        self.checksums = table.with_name(f".{table.stem}.checksums")
        self.journal = table.with_name(f".{table.stem}.unfinished")

    def existing(self) -> list[Path]:
        paths = [self.table, self.page, self.gradebook, *self.sheets.glob("*.html")]
        return [path for path in paths if path.exists()]

    def refuse_to_replace(self) -> None:
        known = self.checksums.read_text("utf-8").split() if self.checksums.exists() else []
        for path in self.existing():
            if checksum(path.read_bytes()) not in known:
                raise ValueError(
                    f"This would replace {path}, which is not ours, or has been edited. "
                    "Choose another name with -o, or move that file away."
                )

    def write(self, marked: Sequence[Marked]) -> None:
        self.refuse_to_replace()
        students = by_student(marked)
        names = file_names(students)
        links = {student: quote(f"{self.sheets.name}/{name}") for student, name in names.items()}
        stale = set(self.sheets.glob("*.html")) - {self.sheets / name for name in names.values()}
        for path in stale:
            path.unlink()
        self.save(self.table, "\ufeff" + as_csv(marks_table(marked)))  # the mark tells Excel UTF-8
        self.save(self.gradebook, "\ufeff" + as_csv(gradebook(marked)))
        self.save(self.page, page(marked, links))
        for student, files in students.items():
            self.save(self.sheets / names[student], sheet(student, files))

    def save(self, path: Path, text: str) -> None:
        data = text.encode("utf-8", "replace")
        with draft_of(path) as draft, self.checksums.open("a", encoding="utf-8") as known:
            draft.write_bytes(data)
            print(checksum(data), file=known)


def checksum(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def file_names(students: Iterable[str]) -> dict[str, str]:
    """Names that are safe on any system, and differ by more than their case."""
    names, taken = {}, set()
    for student in students:
        name = "for-" + re.sub(r"\W+", "-", student).strip("-")[-50:]
        while name.casefold() in taken:
            name += "_"
        taken.add(name.casefold())
        names[student] = f"{name}.html"
    return names
