"""Compare the values that answers return, and describe them in a student's words."""

from collections import Counter
from collections.abc import Mapping
from numbers import Real
from typing import Any

import numpy as np

from ...embeddings.embedding import Embedding

LONGEST = 300  # characters of one value in a message
OTHER_KINDS = {
    "NoneType": "nothing (`None`)",
    "generator": "a generator, which needs square brackets to become a list",
    "list_reverseiterator": "what `reversed` gives, which needs `list(...)`",
    "dict_values": "a view of a dictionary, which needs `list(...)`",
    "function": "a function, which has not been called",
    "method": "a function, which has not been called",
    "builtin_function_or_method": "a function, which has not been called",
    "set": "a set, which has no order",
    "ellipsis": "the `...` of the empty task",
    "filter": "what `filter` gives, which needs `list(...)`",
    "map": "what `map` gives, which needs `list(...)`",
    "zip": "what `zip` gives, which needs `list(...)`",
    "reversed": "what `reversed` gives, which needs `list(...)`",
    "WeatResult": "a whole result (its d is `.effect_size`)",
    "Embedding": "an embedding",
    "Generator": "a random generator",
}


def is_sequence(value: Any) -> bool:
    return isinstance(value, list | tuple) or getattr(value, "ndim", 0) in range(1, 9)


def is_number(value: Any) -> bool:
    if isinstance(value, np.ndarray):
        return value.ndim == 0 and value.dtype.kind in "biuf"
    return isinstance(value, Real | np.bool_)


def same(a: Any, b: Any, within: float = 1e-6) -> bool:
    """Equal up to rounding, whether in a list, a tuple or an array."""
    a = str(a) if isinstance(a, np.ndarray) and a.dtype.kind == "U" and not a.ndim else a
    if isinstance(a, Embedding) or isinstance(b, Embedding):
        return a is b
    if isinstance(a, Mapping) and isinstance(b, Mapping):
        if isinstance(b, Counter):  # where a count of 0 is the same as none
            a = {key: n for key, n in a.items() if not (is_number(n) and n == 0)}
        return a.keys() == b.keys() and all(same(a[key], b[key], within) for key in b)
    if is_sequence(a) and is_sequence(b):
        return len(a) == len(b) and all(same(x, y, within) for x, y in zip(a, b))
    if is_number(a) and is_number(b):
        return bool(np.isclose(float(a), float(b), rtol=1e-5, atol=within, equal_nan=True))
    return a is b or (isinstance(a, str | set) and isinstance(b, str | set) and a == b)


def as_lists(value: Any) -> Any:
    """Sets and arrays of words as lists, also inside a dictionary."""
    if isinstance(value, dict):
        return {key: as_lists(item) for key, item in value.items()}
    if isinstance(value, np.ndarray) and value.dtype.kind == "U":
        return value.tolist()
    return sorted(value, key=str) if isinstance(value, set) else value


def kind(value: Any) -> str:
    if isinstance(value, str):
        return "one piece of text"
    if isinstance(value, bool | np.bool_):
        return "True or False"
    if is_number(value):
        return "one number"
    if isinstance(value, Mapping) and not isinstance(value, Embedding):
        return "a dictionary"
    if not is_sequence(value):
        return OTHER_KINDS.get(name := type(value).__name__, f"a value of the type {name}")
    if len(inner := {kind(item) for item in value}) != 1:
        return f"a list of {len(value)} unlike things" if len(value) else "an empty list"
    item = inner.pop()
    if len(value) == 1:
        return f"a list that holds {item}"
    plural = {
        "one number": "numbers",
        "one piece of text": "words",
        "True or False": "times True or False",
    }
    return f"{len(value):,} {plural.get(item, f'rows, each of {item}')}"


def show(value: Any) -> str:
    text = typed(value)
    return text if len(text) <= LONGEST else f"{text[:LONGEST]} ..."


def typed(value: Any) -> str:
    """Much as a student would type it: arrays as lists, and numbers short."""
    if isinstance(value, bool | np.bool_):
        return str(value)
    if is_number(value):
        return f"{float(value):.5g}"
    if isinstance(value, Embedding):
        return typed(dict(zip(value.words, value.matrix)))
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{typed(key)}: {typed(item)}" for key, item in value.items()) + "}"
    if type(value) is tuple:
        return f"({', '.join(map(typed, value[:LONGEST]))})"
    if is_sequence(value):
        return f"[{', '.join(map(typed, list(value)[:LONGEST]))}]"
    if isinstance(value, str):
        return repr(str(value))
    return "None" if value is None else f"<{kind(value).split(',')[0]}>"
