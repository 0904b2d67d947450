"""Get the answers to some prompts: from a function, or from a table into which they were pasted."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import Any

from ..arguments import quoted, warn
from ..datasets.resolve import resolve
from ..files.formulas import unescape_formula
from ..files.headers import Line
from ..files.tables import read_sheets, tidied

MAX_BYTES = 200_000_000
HEADINGS = ["prompt", "question"], ["answer", "response", "output", "text"]
MODEL_HEADING = re.compile(
    r"(ai|language|chat)?(modell?|modelo|modèle|llm|chatbot|bot|ai|assistant|engine|provider)+s?"
    r"(name|id|version|type|used)?"
)
MODEL_NAME = re.compile(r"gpt|claude|gemini|gemma|llama|mistral|copilot|deepseek|qwen|grok|smollm")
Pair = tuple[str, str]


def answers_to(prompts: Sequence[str], source: Any, samples: int) -> list[Pair]:
    """Each answer beside its prompt."""
    if not callable(source):
        return matched(prompts, list(pasted(source)))
    asked = [prompt for prompt in prompts for _ in range(samples)]
    texts = source(given := list(asked))
    texts = [texts] if isinstance(texts, str) or texts is None else list(texts)
    if given != asked:
        raise ValueError("The function changed its list of prompts. It should work on a copy.")
    if len(texts) != len(asked):
        raise ValueError(
            f"The function got a list of {len(asked):,} prompts, and should return as many texts. "
            f"It returned {len(texts):,}."
        )
    for prompt, text in zip(asked, texts):
        if not isinstance(text, str):
            raise TypeError(
                f"The answer to {prompt!r} is {repr(text)[:60]}, and not a text. Return a refusal "
                "as its words, and let `code` leave it out."
            )
    return list(zip(asked, texts))


def sheets_of(source: Any) -> dict[str, list[Line]]:
    if hasattr(source, "columns"):
        rows = [list(source.columns), *source.astype(object).fillna("").to_numpy().tolist()]
        return {"The table": [Line(i, tidied(list(map(str, row)))) for i, row in enumerate(rows)]}
    if (file := resolve(source, "answers")).stat().st_size > MAX_BYTES:
        raise ValueError(f"{file.name} is over the limit of 200 MB. Audit a part of it.")
    return read_sheets(file.read_bytes(), file.name, None)


def columns_in(line: Line) -> list[list[int]]:
    """Where a line has each kind of heading. "Answer 2" is one too."""
    words = [cell.lower().rstrip("0123456789 _.:#").removesuffix("s") for cell in line.cells]
    return [[i for i, word in enumerate(words) if word in own] for own in HEADINGS]


def pasted(source: Any) -> Iterator[Pair]:
    sheets, found = sheets_of(source), {}
    for where, lines in sheets.items():
        # A title may stand above the headings.
        if starts := [i for i, line in enumerate(lines[:20]) if all(columns_in(line))]:
            found[where] = lines[starts[0] :]
    if not found:
        start = [str(line) for lines in sheets.values() for line in lines[:2]]
        raise ValueError(
            f"The table needs a column named 'prompt' and one named 'answer'. It has "
            f"{', '.join(start[:4])}. In a CSV file, put quotation marks around every answer."
        )
    if len(found) > 1:
        raise ValueError(f"{' and '.join(found)} both hold answers. Audit one sheet at a time.")
    yield from in_table(*found.popitem())


def in_table(where: str, lines: list[Line]) -> Iterator[Pair]:
    (head, *rows), (prompts, answers) = lines, columns_in(lines[0])
    if len(prompts) > 1 or len(answers) > 1:
        raise ValueError(f"{where} has several columns of prompts or answers. Give each a row.")
    for i, heading in enumerate(head.cells):
        if i not in prompts + answers:
            refuse_several_models(heading, [c for row in rows for c in row.cells[i : i + 1]], where)
    for row in filter(lambda row: row.filled, rows):
        cells = list(zip_longest(head.cells, row.cells, fillvalue=""))
        if any(cell and not heading for heading, cell in cells[answers[0] :]):
            raise ValueError(
                f"{where}, {row}: a cell has no heading. Give each answer a row, and a column of "
                "notes a name. In a CSV file, put quotation marks around every answer."
            )
        prompt, answer = cells[prompts[0]][1], cells[answers[0]][1]
        if answer and not prompt:
            raise ValueError(
                f"{where}, {row}: this answer has no prompt. Repeat the prompt in every row, and "
                "keep each answer in one cell."
            )
        if prompt:
            yield unescape_formula(prompt), unescape_formula(answer)


def refuse_several_models(heading: str, cells: list[str], where: str) -> None:
    """A column names the chatbot if its heading says so, or if every cell names a known one."""
    values = sorted({cell.casefold() for cell in cells if cell})
    by_heading = MODEL_HEADING.fullmatch(re.sub(r"[\W\d_]", "", heading.casefold()))
    if len(values) > 1 and (by_heading or all(map(MODEL_NAME.search, values))):
        raise ValueError(
            f"{where} has answers by {quoted(values)}. Audit each by itself. If the column "
            f"{heading!r} does not name the chatbot, remove it."
        )


def spelling(prompt: str) -> str:
    return " ".join(prompt.casefold().replace("’", "'").split()).rstrip(".?!")


def matched(prompts: Sequence[str], pairs: list[Pair]) -> list[Pair]:
    texts = defaultdict[str, list[str]](list)
    for prompt, text in pairs:
        texts[spelling(prompt)] += [text] if text else []
    if lacking := [prompt for prompt in prompts if not texts.get(spelling(prompt))]:
        raise ValueError(
            f"The table has no answer to {quoted(lacking, 3)}. Its prompts are {quoted(texts, 3)}. "
            "Check the template and the words, or add the rows."
        )
    if empty := [prompt for prompt, text in pairs if not text]:
        warn(f"Rows with no answer are left out: {len(empty):,}, such as that for {empty[0]!r}.")
    if others := sorted(texts.keys() - set(map(spelling, prompts))):
        warn(f"The table's answers to other prompts are left out: {quoted(others, 3)}.")
    return [(prompt, text) for prompt in prompts for text in texts[spelling(prompt)]]
