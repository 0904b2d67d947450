"""Words in row order, and the rules for finding one."""

import re
from collections import Counter
from difflib import get_close_matches
from functools import cached_property
from typing import Any
from unicodedata import normalize

from ..arguments import quoted
from ..spelling import fold, lower_case


class MissingWordError(KeyError, ValueError):
    """A word has no vector. Mappings raise KeyError and measures ValueError, so this is both."""

    def __str__(self) -> str:
        return str(self.args[0])


class Vocabulary(tuple[str, ...]):
    """A list of words that cannot change, in which `in` and `index` take constant time."""

    @cached_property
    def rows(self) -> dict[str, int]:
        return dict(zip(self, range(len(self))))

    @cached_property
    def uncased(self) -> bool:
        """True if no word has a capital, markers such as <UNK> aside."""
        return not any(w != w.lower() and not re.fullmatch(r"<.+>|\[.+\]|UNK", w) for w in self)

    def find(self, word: str, language: str = "") -> int | None:
        """The word's row. Accents may be composed or not, and case counts only if we have any.

        A word is also sought as a corpus would spell it, and a phrase with "_" for its spaces or
        hyphens. A `language` such as "tr" has its own rules for case.
        """
        if word in self.rows:
            return self.rows[word]
        for typed in word, re.sub(r"(?<=\w)[ -](?=\w)", "_", word):
            for spelling in (normalize("NFC", typed), normalize("NFD", typed), fold(typed)):
                if spelling in self.rows:
                    return self.rows[spelling]
        lower = lower_case(normalize("NFC", word), language)
        return self.find(lower) if word != word.lower() and self.uncased else None

    def near_spellings(self, word: str) -> list[str]:
        """Up to three words that someone who typed this one may have meant."""
        bare = word.strip()
        variants = [bare, bare.lower(), bare.title(), bare.upper()]
        variants += [bare.replace(" ", joint) for joint in ("_", "-", "")]
        if found := [each for each in dict.fromkeys(variants) if each != word and each in self]:
            return found[:3]
        alike = [other for other in self[:100_000] if is_typo(bare.lower(), other)]
        return get_close_matches(bare.lower(), alike, n=3, cutoff=0.75)

    def __contains__(self, word: object) -> bool:
        return word in self.rows

    def index(self, word: str, *span: Any) -> int:
        if word not in self.rows:
            near = self.near_spellings(word) if isinstance(word, str) else []
            advice = f"Did you mean {quoted(near)}?" if near else "Try another word."
            raise MissingWordError(f"{word!r} is not in the vocabulary. {advice}")
        return super().index(word, *span) if span else self.rows[word]

    def __getitem__(self, key: Any) -> Any:
        item = super().__getitem__(key)
        return list(item) if isinstance(key, slice) else item

    def __eq__(self, other: object) -> bool:
        return tuple.__eq__(self, tuple(other) if isinstance(other, list) else other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    __hash__ = tuple.__hash__

    def __repr__(self) -> str:
        return f"[{quoted(self)}]"


def is_typo(typed: str, meant: str) -> bool:
    """Is one letter wrong, within the word? At its ends, a letter makes "she" of "he"."""
    if typed[:1] != meant[:1] or typed == meant or abs(len(typed) - len(meant)) > 1:
        return False
    extra, lacking = Counter(typed) - Counter(meant), Counter(meant) - Counter(typed)
    return max(extra.total(), lacking.total()) <= (1 if typed[-1:] == meant[-1:] else 0)
