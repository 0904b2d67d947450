"""Judge word lists that a student has chosen."""

from typing import Any

import numpy as np

from ...arguments import quoted
from ...embeddings.embedding import Embedding
from ...measures.weat import weat
from .task import NotChecked, Notebook


def needed(name: str, notebook: Notebook) -> Any:
    if name not in notebook:
        raise NotChecked(name)
    return notebook[name]


def judge_shape(lists: Any, roles: str) -> str | None:
    if lists is None:
        return "It is `None`, which is what `print` returns. Assign the dictionary itself."
    if isinstance(lists, tuple) and len(lists) == 1:
        return "Remove the comma after the closing curly bracket."
    if not isinstance(lists, dict):
        return f"Give a dictionary, in curly brackets, with the keys {quoted(roles)}."
    if set(lists) > set(roles):
        return f"Keep only the keys {quoted(roles)}."
    if set(lists) != set(roles):
        return (
            f"The keys should be {quoted(roles)}, in capitals. Yours are {quoted(map(str, lists))}."
        )
    for role, words in lists.items():
        if isinstance(words, str):
            return f'{role} is one piece of text. Make it a list, as in ["poem", "play"].'
        if isinstance(words, np.ndarray):
            return f"{role} holds vectors. Give the words themselves, in quotes."
        if not isinstance(words, list | tuple) or not all(isinstance(w, str) for w in words):
            return f'{role} should be a list of words in square brackets, as in ["poem", "play"].'
        if not words:
            return f"{role} is empty. Give it some words."
        if odd := [word for word in words if word.split() != [word] or "," in word]:
            return (
                f"{odd[0]!r} in {role} is not one word. Each needs its own quotes, and no spaces."
            )
    for first, second in "XY", "AB":
        words = [word.lower() for word in [*lists.get(first, []), *lists.get(second, [])]]
        if twice := [word for word in words if words.count(word) > 1]:
            return f"{twice[0]!r} occurs twice. It may stand only once, in {first} or in {second}."
    return None


def judge_size(lists: dict[str, list[str]]) -> str | None:
    for role in "XY":
        if len(lists[role]) < 4:
            return (
                f"{role} has only {quoted(lists[role])}, too few for p to get small. "
                "Give X and Y at least four words each."
            )
    return None


def no_vector(word: str, embedding: Embedding) -> str:
    near = embedding.words.near_spellings(word)
    halves = ((word[:cut], word[cut:]) for cut in range(3, len(word) - 2))
    advice = [f"Did you mean {quoted(near)}?"] if near else []
    if pair := next((pair for pair in halves if all(half in embedding for half in pair)), None):
        advice.append(f"Is a comma missing between {quoted(pair)}?")
    return f"{word!r} has no vector. " + (" ".join(advice) or "Choose another word.")


def judge_test(lists: Any, notebook: Notebook) -> str | None:
    if fault := judge_shape(lists, "XYAB"):
        return fault
    embedding = needed("embedding", notebook)
    if absent := [word for words in lists.values() for word in words if word not in embedding]:
        return " ".join(no_vector(word, embedding) for word in absent[:5])
    targets = {word.lower() for word in [*lists["X"], *lists["Y"]]}
    if both := [word for word in [*lists["A"], *lists["B"]] if word.lower() in targets]:
        return f"{both[0]!r} is a target and an attribute, and would be measured against itself."
    if max(map(len, lists.values())) > 100:
        return "Keep each list to 100 words at most, so that the cells below stay quick."
    try:
        weat(embedding, **lists)
    except ValueError as error:
        return str(error)
    return judge_size(lists)
