"""Read each file of a collection once, and name those that gave no document."""

import gc
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ..arguments import quoted, warn
from ..files.text import decode_quietly, name_encoding
from .dates import NO_DATE
from .document import Document
from .folders import TEI, File, beside, is_document, is_hidden, require_size
from .markup import is_named_by_number, plain_text
from .tei import TeiReader
from .tei_xml import XmlFiles
from .twins import is_export, twins_among, work_of

KINDS = {
    "work": ".txt files, or TEI with a <text>",
    "character": "TEI plays with <sp>",
    "speaker": "TEI transcripts with <u>",
}
MOST_CAUSES = 5  # further bad files are only named


class FileReader:
    """Reads one folder, zip or file."""

    def __init__(self, tei: TeiReader, encoding: str | None, skip_bad: bool) -> None:
        self.tei, self.encoding, self.skip_bad = tei, encoding, skip_bad
        self.xml = XmlFiles(self.included)
        self.files: dict[str, File] = {}
        self.lone_file: Path | None = None
        self.bad: dict[str, str] = {}
        self.detected: dict[str, list[str]] = defaultdict(list)

    def read(self, path: Path, files: dict[str, File], used: list[str]) -> list[Document]:
        """`files` are those of `path`, and `used` names the ones that serve as metadata."""
        self.files = dict(files)
        if path.is_file() and path.name.lower().endswith(TEI):
            self.lone_file = path
        skipped = {*used, *twins_among([name for name in files if not is_hidden(name)])}
        documents = self.read_all([n for n in files if is_document(n) and n not in skipped])
        # A root file loaded by itself brings its sittings. Those of a folder are read by now.
        members = dict.fromkeys(self.tei.members)
        documents += self.read_all([n for n in members if n not in files and self.find(n)])
        self.report_bad_files()
        self.report_the_rest({*skipped, *(document.file for document in documents)})
        if self.tei.by == "speaker":
            self.tei.speakers.describe(documents)
        return documents

    def find(self, name: str) -> File | None:
        """An XML file of the collection. For a lone file, that is any in or below its folder."""
        if not name.lower().endswith(TEI):
            return None
        if name not in self.files and self.lone_file and (file := beside(self.lone_file, name)):
            require_size(file.size, name)
            self.files[name] = file
        return self.files.get(name)

    def included(self, name: str) -> bytes | None:
        return file.read() if (file := self.find(name)) else None

    def read_all(self, names: list[str]) -> list[Document]:
        require_size(sum(self.files[name].size for name in names), "The collection")
        documents = []
        for name in names:
            try:
                with garbage_collection_paused():
                    documents += self.read_file(name)
            except ValueError as error:
                self.bad[name] = str(error)
            except RecursionError:
                self.bad[name] = (
                    f"{name} has elements nested hundreds deep. Look for tags that close too late."
                )
        return documents

    def read_file(self, name: str) -> list[Document]:
        if name.lower().endswith(TEI):
            return self.tei.read(self.xml.parse(name), name)
        if is_export(name):
            raise ValueError(f"{name} has ids and remarks among its words. Load ParlaMint's TEI.")
        if self.tei.by != "work":
            return []
        text, found = decode_quietly(self.files[name].read(), name, self.encoding)
        if found:
            self.detected[found].append(name)
        dating = NO_DATE if is_named_by_number(name, text) else None
        return [Document(name, plain_text(text), name, dating=dating)]

    def report_bad_files(self) -> None:
        if not self.bad:
            return
        causes = list(self.bad.values())[:MOST_CAUSES]
        if more := list(self.bad)[MOST_CAUSES:]:
            causes.append(f"Nor can these be read: {quoted(more, 1000)}.")
        if not self.skip_bad:
            raise ValueError(
                "\n".join([*causes, "To load the other files, pass bad_files='skip'."])
            )
        warn("\n".join(["These files were left out.", *causes]))

    def report_the_rest(self, read: set[str]) -> None:
        for found, names in self.detected.items():
            name_encoding(found, names)
        known = {*read, *self.bad, *self.tei.headers, *self.xml.included}
        if others := [name for name in self.files if name not in known and not is_hidden(name)]:
            warn(
                f"Not read as documents: {quoted(others)}. Documents are {KINDS[self.tei.by]}, "
                "read-me files aside. To use a table as metadata, pass it as metadata=."
            )
        works = set(map(work_of, self.files))
        lost = [name for name in self.tei.members if work_of(name) not in works]
        if absent := dict.fromkeys([*lost, *self.xml.absent]):
            warn(
                f"These includes were not read: {quoted(absent)}. Only whole XML files inside the "
                "corpus's folder are included. If you need them, put them there."
            )
        if self.tei.with_bare_reg:
            warn(
                f"A <reg> outside <choice> was read as text in {quoted(self.tei.with_bare_reg)}. "
                "If it repeats the words beside it, pass without=['reg']."
            )


@contextmanager
def garbage_collection_paused() -> Iterator[None]:
    """An XML tree has no cycles, and looking for them while it grows doubles the time to parse."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()
