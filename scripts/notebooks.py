"""Turn one lesson's source into its exercise and its solution. docs/authoring.md has the rules."""

import hashlib
import re
from collections import Counter
from pathlib import Path

import jupytext
from nbformat import NotebookNode, v4

SOLUTION = re.compile(r"^( *)### BEGIN SOLUTION\n(.*?)\n *### END SOLUTION$", re.M | re.S)
COMMENT = re.compile(r"\n?<!--.*?-->", re.S)
SET_UP = """\
# Run this cell first. It installs the course's package if it is not here yet.
import importlib.util
import subprocess
import sys

REPOSITORY = "{repository}"
if importlib.util.find_spec("bias_ml_dh_utils") is None:
    url = REPOSITORY or input("The course's git URL (ask your instructor): ")
    url = url.strip().removeprefix("git+").replace("file:///", "file://localhost/")
    package = "bias-ml-dh-utils[course] @ git+" + url
    print("Installing. This can take a minute.")
    command = [sys.executable, "-m", "pip", "install", "--quiet", package]
    pip = subprocess.run(command, capture_output=True, text=True)
    if pip.returncode:
        raise RuntimeError(f"Could not install from {{url!r}}. Check the URL.\\n{{pip.stderr}}")
    importlib.invalidate_caches()

from bias_ml_dh_utils.course import {names}"""


def read_source(path: Path) -> NotebookNode:
    return jupytext.read(path, fmt={"extension": ".md", "split_at_heading": True})


def colab_url(repository: str, notebook: str) -> str | None:
    """Colab opens notebooks by address from GitHub only."""
    match = re.fullmatch(r"https://github\.com/([^/]+/[^/@]+?)(?:\.git)?/?(?:@(.+))?", repository)
    if not match:
        return None
    branch = match[2] or "main"
    return f"https://colab.research.google.com/github/{match[1]}/blob/{branch}/material/{notebook}"


def badge(url: str) -> str:
    return f"[![Open in Colab](https://colab.research.google.com/assets/colab-badge.svg)]({url})"


def stub(block: re.Match[str]) -> str:
    """Valid Python in the place of a solution: `return ...` in a function, else `name = ...`."""
    indent, code = block.groups()
    last = "return" if indent else re.findall(r"^(\w+ =) ", code, re.M)[-1]
    return f"{indent}# YOUR CODE HERE\n{indent}{last} ..."


def render(source: Path, kind: str, repository: str) -> NotebookNode:
    """The notebook for the folder `kind`, "exercises" or "solutions", without outputs."""
    solution = kind == "solutions"
    cells, seen = [], Counter[str]()
    for cell in read_source(source).cells:
        # An id follows its cell's text, so an edit elsewhere leaves it alone.
        seen[cell.source] += 1
        name = hashlib.sha256(f"{seen[cell.source]}{cell.source}".encode()).hexdigest()[:10]
        if cell.cell_type == "markdown":
            cells.append(v4.new_markdown_cell(COMMENT.sub("", cell.source).strip(), id=name))
            continue
        code = SOLUTION.sub(r"\2" if solution else stub, cell.source)
        if "SOLUTION" in code:
            raise ValueError(f"{source.name}: unpaired solution marker in:\n{cell.source}")
        metadata = {key: cell.metadata[key] for key in ("tags", "alt") if key in cell.metadata}
        cells.append(v4.new_code_cell(code, id=name, metadata=metadata))
    names = "check, hint, solved"
    if solution:
        names = f"be_strict, {names}\n\nbe_strict()  # in the solutions, a failed check is an error"
    set_up = SET_UP.format(repository=repository, names=names)
    cells.insert(1, v4.new_code_cell(set_up, id="set-up"))
    if url := colab_url(repository, f"{kind}/{source.stem}.ipynb"):
        cells[0].source = cells[0].source.replace("\n", f"\n\n{badge(url)}\n", 1)
    kernel = {"display_name": "Python 3", "language": "python", "name": "python3"}
    metadata = {"kernelspec": kernel, "language_info": {"name": "python"}}
    return v4.new_notebook(cells=cells, metadata=metadata)


def code_cells(notebook: NotebookNode) -> list[NotebookNode]:
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def copy_outputs(old: NotebookNode, new: NotebookNode) -> bool:
    """Give `new` the outputs of `old`, if their code is the same apart from the set-up cell."""
    before, after = code_cells(old), code_cells(new)
    if [cell.source for cell in before[1:]] != [cell.source for cell in after[1:]]:
        return False
    for was, cell in zip(before, after):
        cell.outputs, cell.execution_count = was.outputs, was.execution_count
    return True
