"""Codings of passages: a letter for each. Lessons 5, 9 and 10 ask for them."""

from collections.abc import Mapping
from typing import Any

from .checking.values import kind

# Lesson 5's 24 passages, model-labelled: a nation or state, a person, or other.
EXAMPLE_CODES = "nnnnnn onnnon nnpnnn nppppp"


def letters(codes: Any) -> list[str]:
    """A coding as a list of single letters, from a text, a list, or a dictionary by number."""
    if isinstance(codes, Mapping):
        codes = [codes[number] for number in sorted(codes)]
    return [letter for letter in "".join(codes).lower() if letter.isalnum()]


def in_sixes(codes: Any) -> str:
    """A coding as one short text, to pass to a partner."""
    text = "".join(letters(codes))
    return " ".join(text[start : start + 6] for start in range(0, len(text), 6))


def slip_in(codes: Any, allowed: str = "npo", size: int = 24) -> str | None:
    """What keeps these from being a complete coding, by default of lesson 5's passages."""
    choice = f"{', '.join(allowed[:-1])} or {allowed[-1]}"
    if isinstance(codes, Mapping):
        for number in range(1, size + 1):
            if (code := codes.get(number, "?")) == "?":
                return f"Passage {number} has no code yet. Give it {choice}."
            if not isinstance(code, str):
                return f"The code of passage {number} is no text. Put its letter in quotes."
            if code.strip().lower() not in list(allowed):
                return f"Passage {number} has {code!r}. Give it one letter in quotes: {choice}."
        return f"Keep only the numbers 1 to {size}." if len(codes) > size else None
    if not isinstance(codes, str | list | tuple) or not all(isinstance(c, str) for c in codes):
        return f'It is {kind(codes)}. Give letters inside one pair of quotes, as in "{allowed}...".'
    if odd := [letter for letter in letters(codes) if letter not in allowed]:
        return f"{odd[0]!r} is not a code. Use single letters: {choice}."
    if len(letters(codes)) != size:
        return f"There are {size} texts to code, and this has {len(letters(codes))} letters."
    return None
