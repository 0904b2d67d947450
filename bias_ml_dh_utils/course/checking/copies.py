"""Copy what a student's function could change, so that a check leaves the notebook as it was."""

import dis
from copy import copy, deepcopy
from types import CodeType, FunctionType
from typing import Any

import numpy as np

from .task import Function


def copied(value: Any) -> Any:
    """A copy of a container, and of those inside it. Anything else is passed on as it is."""
    if isinstance(value, list):
        items = copy(value)
        items[:] = map(copied, value)
        return items
    if isinstance(value, dict):
        entries = copy(value)
        for key, item in value.items():
            entries[key] = copied(item)
        return entries
    if type(value) is tuple:
        return tuple(map(copied, value))
    return deepcopy(value) if isinstance(value, set | np.ndarray | np.random.Generator) else value


def variables_used(function: Function) -> dict[str, Any]:
    """The notebook's variables that a function names, also through its helpers, nearest first."""
    if not isinstance(function, FunctionType):
        return {}
    notebook, found, codes = function.__globals__, {}, [function.__code__]
    for code in codes:
        codes += [inner for inner in code.co_consts if isinstance(inner, CodeType)]
        for name in (i.argval for i in dis.get_instructions(code) if i.opname == "LOAD_GLOBAL"):
            if name in notebook and name not in found:
                found[name] = value = notebook[name]
                if isinstance(value, FunctionType) and value.__globals__ is notebook:
                    codes.append(value.__code__)
    return found


def on_copies(function: Function) -> Function:
    """The same function, which sees copies of the notebook's variables."""
    if not isinstance(function, FunctionType):
        return function
    variables = dict(function.__globals__)

    def moved(old: FunctionType) -> FunctionType:
        defaults = copied(old.__defaults__)
        new = FunctionType(old.__code__, variables, old.__name__, defaults, old.__closure__)
        new.__kwdefaults__ = copied(old.__kwdefaults__)
        return new

    for name, value in variables_used(function).items():
        is_helper = isinstance(value, FunctionType) and value.__globals__ is function.__globals__
        variables[name] = moved(value) if is_helper else copied(value)
    return moved(function)
