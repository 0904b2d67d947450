"""Turn the user's word lists into vectors, by the rules that every measure shares."""

import hashlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import numpy as np

from ..arguments import quoted, require_choice, require_words
from ..embeddings.embedding import Embedding, unit
from ..embeddings.vocabulary import MissingWordError
from ..wordlists.wordlist import WordList

MAX_WORDS = 10_000


@dataclass(frozen=True)
class Selection:
    """The words that a measure will use, their rows and what was dropped, each by its role."""

    embedding: Embedding
    lists: dict[str, WordList]
    rows: dict[str, list[int]]
    dropped: dict[str, list[str]]

    def vectors(self, role: str) -> np.ndarray:
        return self.embedding.matrix[self.rows[role]].astype(np.float64)

    def units(self, role: str) -> np.ndarray:
        return unit(self.vectors(role))

    def label(self, role: str) -> str:
        """What a sentence calls a list: its name or, lacking one, its role and first word."""
        words = self.lists[role]
        more = ", ..." if len(words) > 1 else ""
        return f"{role} ({words[0]}{more})" if words.name == role else words.name

    def fingerprint(self) -> str:
        """A hash of the vectors used, to tell whether someone else has the same ones."""
        rows = [row for rows in self.rows.values() for row in rows]
        return hashlib.sha256(self.embedding.matrix[rows].astype("<f4").data).hexdigest()[:12]


def select(
    embedding: Embedding,
    lists: Mapping[str, Iterable[str]],
    missing: str,
    apart: Iterable[Iterable[str]] = ("XY", "AB"),
) -> Selection:
    """Check the lists and find their rows. The roles in each item of `apart` may share no word."""
    if not isinstance(embedding, Embedding):
        raise TypeError(
            f"Expected an Embedding, not a {type(embedding).__name__}. "
            "Make one with load_embedding(...) or Embedding(words, matrix)."
        )
    require_choice("value of missing", missing, ("raise", "drop"))
    given = {role: checked_list(role, words) for role, words in lists.items()}
    found = {role: [embedding.find(word) for word in words] for role, words in given.items()}
    for roles in [*([role] for role in given), *apart]:
        refuse_repeats([role for role in roles if role in given], given, found)
    kept, rows, dropped = {}, {}, {}
    for role, words in given.items():
        rows[role] = [row for row in found[role] if row is not None]
        present = [word for word, row in zip(words, found[role]) if row is not None]
        kept[role] = WordList(present, words.name, words.source)
        if len(present) < len(words):
            dropped[role] = [word for word, row in zip(words, found[role]) if row is None]
    if dropped and (missing == "raise" or not all(kept.values())):
        lines = [
            f"  in {title(role, given[role])}: {embedding.describe_all_missing(words)}"
            for role, words in dropped.items()
        ]
        step = (
            'Correct or replace them, or pass missing="drop" to go on without them.'
            if all(kept.values())
            else "That leaves a list with no words. Choose others, or use larger vectors."
        )
        raise MissingWordError("\n".join([f"Words missing from {embedding.name}:", *lines, step]))
    return Selection(embedding, kept, rows, dropped)


def title(role: str, words: WordList) -> str:
    return role if words.name == role else f"{role} ({words.name})"


def checked_list(role: str, words: Iterable[str]) -> WordList:
    listed = require_words(role, words)
    if not listed:
        raise ValueError(f"{role} is empty. Give it at least one word; eight or more is usual.")
    if len(listed) > MAX_WORDS:
        raise ValueError(
            f"{role} has {len(listed):,} words, and the limit is {MAX_WORDS:,}. "
            "Was a whole text or vocabulary passed? Choose the words that stand for the concept."
        )
    if isinstance(words, WordList):
        return WordList(listed, words.name or role, words.source)
    return WordList(listed, role)


def refuse_repeats(
    roles: list[str], lists: dict[str, WordList], found: dict[str, list[int | None]]
) -> None:
    """Compare rows, not spellings: "Art" and "art" may be one word."""
    seen: dict[int | str, tuple[str, str]] = {}
    for role in roles:
        for word, row in zip(lists[role], found[role]):
            key = word if row is None else row
            if key in seen:
                other, spelling = seen[key]
                where = f"twice in {role}" if other == role else f"in both {other} and {role}"
                also = "" if spelling == word else f" (once as {quoted([spelling])})"
                raise ValueError(f"{word!r} is {where}{also}, so it would count twice. Remove one.")
            seen[key] = role, word
