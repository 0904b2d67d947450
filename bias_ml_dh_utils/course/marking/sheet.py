"""A student's own sheet, to print or to paste into a learning platform."""

import re
from collections.abc import Iterator, Sequence
from html import escape

from .layout import SIGNS, document, sentences, split_feedback, task_title
from .results import Marked
from .written import OTHER


def sheet(student: str, files: Sequence[Marked]) -> str:
    return document(f"Feedback for {student}", [part for each in files for part in one_file(each)])


def one_file(each: Marked) -> Iterator[str]:
    yield f"<h2>{escape(each.record.title or 'Another file')}</h2>"
    yield f"<p><small>{escape(each.file.name.rpartition('/')[2])}</small></p>"
    if each.marks:
        bonus = f" Bonus: {each.bonus} of {len(each.record.bonus)}." if each.bonus else ""
        yield f"<p><b>{each.points} of {len(each.required)} right.{bonus}</b></p>"
    elif each.file.fault:
        yield f"<p>This file could not be marked. {escape(each.file.fault.split('. ')[0])}</p>"
    other_code = list(each.work.code)
    for name in each.record.tasks:
        own = [
            code for code in other_code if re.search(rf"(?m)^\s*(def {name}\(|{name}\b.*=)", code)
        ]
        checks = [code for code in other_code if re.fullmatch(rf'check\("{name}".*(\n#.*)?', code)]
        other_code = [code for code in other_code if code not in own + checks]
        yield from one_task(each, name, own)
    yield from written(each)
    if other_code:
        yield "<h3>Other cells that you changed</h3>"
        yield from (f"<pre>{escape(code)}</pre>" for code in other_code)


def one_task(each: Marked, name: str, cells: list[str]) -> Iterator[str]:
    verdict, feedback = each.marks[name]
    reason, values, note = split_feedback(feedback)
    yield f'<h3 id="{name}">{SIGNS[verdict]} {task_title(each.record, name)}: {verdict}</h3>'
    if each.record.tasks[name][0] == "Question":
        yield f"<p><i>{escape(each.record.tasks[name][1])}</i></p>"
    yield from (f"<pre>{escape(code)}</pre>" for code in cells)
    if reason and verdict != "not started":
        yield f"<p>{sentences(reason)}</p>"
    if values:
        yield f"<pre>{escape(values)}</pre>"
    if note:
        yield f"<p><b>Note.</b> {sentences(note.splitlines()[0])}</p>"


def written(each: Marked) -> Iterator[str]:
    text, prompts = each.work.text, each.record.prompts
    boxes = [box for box in dict.fromkeys([*prompts, *text]) if box in text and box != OTHER]
    if prompts:
        yield f"<h3>Written answers: {len(boxes)} of {len(prompts)}</h3>"
    for box in boxes:
        yield f"<p><i>{escape(prompts.get(box, box))}</i></p>"
        yield f"<blockquote>{escape(text[box])}</blockquote>"
    if OTHER in text:
        yield f"<h3>Other text and code</h3><blockquote>{escape(text[OTHER])}</blockquote>"
