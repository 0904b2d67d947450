"""Notebooks as students hand them in."""
# ruff: noqa: E501

import random
import re

import lessons
import nbformat
from answers import TYPED
from nbformat.v4 import new_code_cell, new_markdown_cell


def read(number, kind):
    return nbformat.read(next(lessons.MATERIAL.glob(f"{kind}/{number}*")), 4)


def worked(number, changes=(), solved=True):
    """The exercise with the solution's code, and each pattern replaced in its cells."""
    notebook = read(number, "exercises")
    solution = {cell.id: cell.source for cell in read(number, "solutions").cells}
    for cell in notebook.cells[2:]:
        if solved and cell.cell_type == "code":
            cell.source = re.sub(
                r" *(### \w+ SOLUTION|# One of many.*|# An example.*)\n?", "", solution[cell.id]
            )
    for pattern, new in dict(changes).items():
        assert any(re.search(pattern, cell.source) for cell in notebook.cells), pattern
        for cell in notebook.cells:
            cell.source = re.sub(pattern, new, cell.source)
    return notebook


def place_of(notebook, text):
    return next(i for i, cell in enumerate(notebook.cells) if text in cell.source)


def slip(cells, place, name, rng):
    bodies = [
        body
        for task, body, phrase in TYPED
        if task == name and phrase not in ("never ends", "too slow")
    ]
    head = re.search(rf"(?s).*def {name}\(.*?\n", cells[place].source)[0]
    cells[place].source = head + re.sub(
        "(?m)^", "    ", rng.choice([*bodies, "return 0.5", "pass"])
    )


def stub_below(cells, place, name, rng):
    head = re.search(rf"def {name}\(.*", cells[place].source)[0]
    cells.insert(place + 1, new_code_cell(f"{head}\n    return ..."))


def helper(cells, place, name, rng):
    """Above the answer, or below its check."""
    own = re.search(rf"def {name}(\(.*\)):", cells[place].source)[1]
    cells.insert(
        place + rng.choice([0, 2]),
        moved := new_code_cell(cells[place].source.replace(f"def {name}", f"def {name}_helper")),
    )
    cells[
        place + (cells[place] is moved)
    ].source = f"def {name}{own}:\n    return {name}_helper{own}"


def swapped_with_its_check(cells, place, name, rng):
    cells[place : place + 2] = cells[place + 1], cells[place]
    cells.append(new_code_cell(f"check('{name}', {name})"))


def rewrite(pattern, new):
    def habit(cells, place, name, rng):
        for cell in cells[place : place + 2]:
            cell.source = re.sub(
                pattern.replace("NAME", name), new.replace("NAME", name), cell.source
            )

    return habit


def before(code):
    return rewrite(r"\A(?=(?s:.*)def NAME)", code + "\n")


HABITS = [
    slip, slip, slip, stub_below, helper, swapped_with_its_check,
    before("! pip install numpy"), before("%pip install numpy"), before("files = !ls"), before("np.std?"),
    before("%time size = len('abc')"), before("%matplotlib inline"), before("%%time"), before("%%capture"),
    before("import asyncio\nawait asyncio.sleep(0)"), before("print(not_defined)"), before("%%writefile notes.py"),
    rewrite(r"(?m)^(?!check|# hint)", "  "),  # an indented cell
    rewrite(r'(check\(.*\))', r"print(\1)"),
    rewrite(r'check\("NAME", NAME\)', "mine = NAME\nfor _ in range(2):\n    check('NAME', mine)"),
    rewrite(r"\Z(?<!\"\))", "\n\nNAME = NAME\nprint(NAME.__name__)"),
    rewrite(r"(def NAME\(.*\)):", r"\1"),
]  # fmt: skip
# What happens to a student's own lists between their cell and their check.
LIST_HABITS = [
    'def add(words):\n    words.append("zzzq")\nadd(LISTS["X"])',
    'alias = LISTS\nalias["Y"] = alias["Y"][:2]',
    'for words in LISTS.values():\n    for w in list(words)[1:]:\n        words.remove(w)',
    'LISTS["X"].append("zzzq")\nfor words in LISTS.values():\n    for w in [w for w in words if w not in embedding]:\n        words.remove(w)',
    '%time embedding = utils.load_embedding(limit=500)',
]  # fmt: skip


def varied(number, seed):
    """A worked notebook with a few of the habits."""
    rng, notebook = random.Random(seed), worked(number)
    cells = notebook.cells
    names = re.findall(r'(?m)^check\("(\w+)", \1\)', "\n".join(cell.source for cell in cells))
    functions = [name for name in names if any(f"def {name}(" in c.source for c in cells)]
    for i, name in enumerate(rng.sample(functions, 2)):
        HABITS[(2 * seed + i) % len(HABITS)](cells, place_of(notebook, f"def {name}("), name, rng)
    for name in {"my_lists", "audited_lists"} & {*names}:
        habit = LIST_HABITS[seed % len(LIST_HABITS)].replace("LISTS", name)
        cells.insert(place_of(notebook, f'check("{name}"'), new_code_cell(habit))
    question = rng.choice([cell for cell in cells if re.match(r'check\("\w+", "', cell.source)])
    question.source = re.sub(r'"\w"\)', f'"{rng.choice("abcd?")}")', question.source)
    cells.insert(rng.randrange(2, len(cells)), new_markdown_cell("My notes"))
    cells.append(new_code_cell("print(words[:3], x)"))
    return notebook
