"""Tell what a student wrote from what the course did, wherever in the notebook it stands."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from functools import cache

from ..boxes import LABEL
from .record import KEEPS_THE_QUESTION, Record, on_one_line, paragraphs_of, trimmed

Cell = tuple[str, str]  # its kind and its text
OTHER = ""  # in place of a box's name, for text under no question
TOKEN = re.compile(r"\w+|\S")
# These differ with the address from which the course is installed.
COLAB_LINK = re.compile(r"\[Open the exercise in Colab\]\(\S+\)")
SET_UP = "# Run this cell first."


@dataclass
class Work:
    """A student's `text` under each box's name, and the `code` cells that they changed or added."""

    text: dict[str, str] = field(default_factory=dict)
    code: list[str] = field(default_factory=list)

    def add(self, box: str, text: str) -> None:
        if text.strip():
            self.text[box] = f"{self.text.get(box, '')}\n\n{text.strip()}".strip()


@cache
def tokens(text: str) -> tuple[list[str], set[str]]:
    return (found := TOKEN.findall(text)), set(found)


def original_of(text: str, originals: Sequence[str], share: float) -> str | None:
    """The course's text of which this one has most, if it has that share of it, in order."""
    own = TOKEN.findall(text)[:5000]
    best, most, present = None, 2, set(own)
    for original in originals:
        theirs, distinct = tokens(original)
        if len(distinct & present) >= share * len(distinct):
            blocks = SequenceMatcher(None, theirs, own, autojunk=False).get_matching_blocks()
            kept = sum(block.size for block in blocks if block.size > 1)
            if kept > most and kept >= share * len(theirs):
                best, most = original, kept
    return best


def additions(text: str, original: str) -> Iterator[tuple[str, bool]]:
    """Each stretch that the original lacks, and whether it may be a mere change of wording."""
    found, theirs = list(TOKEN.finditer(text)), tokens(original)[0]
    matcher = SequenceMatcher(None, theirs, [each[0] for each in found], autojunk=False)
    for change, place, _, start, end in matcher.get_opcodes():
        if change in ("insert", "replace"):
            at_an_end = change == "insert" and place in (0, len(theirs))
            stretch = text[found[start].start() : found[end - 1].end()]
            yield stretch, not at_an_end and len(stretch.split()) <= 2


def read_text(text: str, record: Record, work: Work, question: str) -> str:
    """File a text cell's own words, and return the question that is open after it."""
    if box := LABEL.search(text):
        before, after = text[: box.start()], text[box.end() :]
        work.add(box[1], before)
        return read_text(after, record, work, box[1])
    for paragraph in paragraphs_of(COLAB_LINK.sub("", text)):
        original: str | None = on_one_line(paragraph)
        if original not in record.paragraphs:
            original = original_of(paragraph, list(record.paragraphs), 0.8)
        if original is None:
            work.add(question, paragraph)
            continue
        role = record.paragraphs[original]
        question = question if role == KEEPS_THE_QUESTION else role
        if original != on_one_line(paragraph):
            for stretch, is_wording in additions(paragraph, original):
                if is_wording and role != KEEPS_THE_QUESTION:
                    work.add(OTHER, f"(In the course's text, this notebook has: {stretch})")
                else:
                    work.add(question, stretch)
    return question


def read_code(code: str, record: Record, work: Work, question: str) -> str:
    """As `read_text`. A cell that is no part of the lesson may be an answer, whatever it holds."""
    if trimmed(code) in record.code:
        return OTHER
    if code.startswith(SET_UP):
        lines = [line for line in code.splitlines() if line.strip() not in record.set_up]
        work.add(OTHER, "\n".join(line for line in lines if not line.startswith("REPOSITORY = ")))
        return OTHER
    tasks = "|".join(record.tasks) or "$^"
    has_a_task = re.search(rf"""(?m)^\s*(def |check\(["'])?({tasks})(\(| *=|["'])""", code)
    if not has_a_task and not original_of(code, record.code, 0.7):
        work.add(question, code)
        return question
    work.code.append(code)
    course = "\n".join(record.code)
    comments = re.findall(r"(?m)(?:^|\s)(# .*)", code)
    work.add(OTHER, "\n".join(line for line in comments if line.strip() not in course))
    return OTHER


def work_in(cells: Sequence[Cell], record: Record) -> Work:
    work, question = Work(), OTHER
    for kind, text in cells:
        if text.strip():
            # A stray key can turn a box into a code cell.
            read = read_code if kind == "code" and not LABEL.search(text) else read_text
            question = read(text, record, work, question)
    return work
