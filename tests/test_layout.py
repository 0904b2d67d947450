import ast
from graphlib import TopologicalSorter
from pathlib import Path

import bias_ml_dh_utils as utils

PACKAGE = Path(utils.__file__).parent
LAYERS = [
    "arguments display heavy progress spelling threads version",
    "files",
    "datasets",
    "wordlists corpora embeddings",
    "training ngrams models",
    "measures debiasing",
    "trust",
    "timelines",
    "plots",
    "generated groups reports",
    "course",
    "cli",
]


def test_imports_go_one_way():
    layer = {name: number for number, names in enumerate(LAYERS) for name in names.split()}
    folders, modules = {}, {}
    for path in PACKAGE.glob("*/**/*.py"):
        here = path.relative_to(PACKAGE).with_suffix("").parts
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.ImportFrom) and node.level and node.module:
                target = (*here[: -node.level], *node.module.split("."))
                modules.setdefault(here, set()).add(target)
                folders.setdefault(here[0], set()).update({target[0]} - {here[0]})
    for graph in folders, modules:
        TopologicalSorter(graph).prepare()  # raises on a cycle
    assert all(layer[used] <= layer[user] for user in folders for used in folders[user])
    assert not any("course" in used for user, used in folders.items() if user != "cli")
