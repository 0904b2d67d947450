"""Which variables some code reads and sets, and so which of the course's code can be left out.

A student's own cells always run, whole. These are estimates that err toward running more.
"""

import ast
import re
import symtable
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from IPython.core.inputtransformer2 import TransformerManager

from .record import trimmed

CHANGING = {"append", "extend", "insert", "remove", "pop", "update", "add", "sort", "reverse"}


@dataclass
class Names:
    """`later` has what its functions read, whenever they are called."""

    reads: set[str] = field(default_factory=set)
    later: set[str] = field(default_factory=set)
    sets: set[str] = field(default_factory=set)


def names_in(cell: str) -> Names:
    try:
        code = TransformerManager().transform_cell(cell)
        tree, top = ast.parse(code), symtable.symtable(code, "<cell>", "exec")
    except (SyntaxError, ValueError, RecursionError):
        return by_pattern(cell)
    names = by_pattern(cell) if "get_ipython()" in code else Names()  # a magic holds code as text
    for symbol in top.get_symbols():
        if symbol.is_referenced():
            names.reads.add(symbol.get_name())
        if symbol.is_assigned() or symbol.is_imported():
            names.sets.add(symbol.get_name())
    scopes = [*top.get_children()]
    for scope in scopes:
        scopes += scope.get_children()
        names.later |= {each.get_name() for each in scope.get_symbols() if each.is_global()}
    for node in ast.walk(tree):
        if (changed := changed_in_place(node)) and changed in top.get_identifiers():
            names.reads.add(changed)
            names.sets.add(changed)
    return names


def by_pattern(cell: str) -> Names:
    """For a cell that is not plain Python."""
    sets = re.findall(r"(?:def|import|as) (\w+)|(\w+) *(?:, *\w+ *)*=(?!=)", cell)
    return Names(later=set(re.findall(r"\w+", cell)), sets={"".join(match) for match in sets})


def changed_in_place(node: ast.AST) -> str | None:
    """The `lists` of `lists["X"] = ...`, `lists |= ...` and `lists["X"].append(...)`."""
    stored = isinstance(node, ast.Subscript) and not isinstance(node.ctx, ast.Load)
    called = isinstance(node, ast.Attribute) and node.attr in CHANGING
    if stored or called or isinstance(node, ast.AugAssign):
        return re.split(r"\W", ast.unparse(node))[0]
    return None


def without_unused(cells: Sequence[str], course: Collection[str], wanted: set[str]) -> list[str]:
    """The cells, less the statements of the course's unchanged ones that nothing depends on."""
    steps = []  # each cell's number, some code, its names, and whether it is the course's
    for number, cell in enumerate(cells):
        is_ours = trimmed(cell) in course and not cell.startswith("check(")
        for code in map(ast.unparse, ast.parse(cell).body) if is_ours else [cell]:
            steps.append((number, code, names_in(code), is_ours))
    always, size = set(wanted), -1
    while size < len(always):  # a function may read what is set after it
        size, needed = len(always), set[str]()
        kept: list[list[str]] = [[] for _ in cells]
        for number, code, names, is_ours in reversed(steps):
            if not is_ours or names.sets & (needed | always):
                kept[number].insert(0, code)
                needed |= names.reads
                always |= names.later
    return ["\n".join(codes) for codes in kept]
