"""Decide whether the end of a line or page has cut a word in two.

"daugh-ter" is one word and "well-known" is two, and only the rest of the corpus can tell which.
"""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import pairwise

from ..spelling import fold, lower_case
from .tokenizer import Tokenizer

# What BREAK finds becomes MARK, which is no white space, so both halves stay in one chunk.
BREAK = "([-‐⸗=\xad])[ \t\r]*\n\\s*|(¬)\\s*|\f"
MARK = "\uffff"
HALF = re.compile(r"[^\W\d_]+")
PAIR = re.compile(rf"(?<![^\W\d_])({HALF.pattern})-(?=({HALF.pattern}))")
HYPHENS, ONLY_AT_LINE_ENDS = "-‐⸗=¬\xad", "¬\xad"


class Mender:
    """Knows how often the corpus has each word whole, and each pair with a hyphen between."""

    def __init__(
        self,
        whole: Mapping[str, int],
        chunks: Sequence[str],
        times: Sequence[int],
        tokenizer: Tokenizer,
    ) -> None:
        self.whole, self.tokenizer = whole, tokenizer
        self.hyphenated: Counter[tuple[str, str]] = Counter()
        for chunk, count in zip(chunks, times):
            if "-" in chunk and MARK not in chunk:
                for pair in PAIR.findall(lower_case(fold(chunk), tokenizer.language)):
                    self.hyphenated[pair] += count

    def mend(self, chunk: str) -> str:
        """The chunk with each mark turned into nothing, a hyphen or a space."""
        parts = chunk.split(MARK)
        mended = []
        for before, after in pairwise(parts):
            hyphen = before[-1] if before.endswith(tuple(HYPHENS)) else ""
            stem = before.removesuffix(hyphen)
            mended.append(stem + self.joint(stem, hyphen, after))
        return "".join([*mended, parts[-1]])

    def joint(self, before: str, hyphen: str, after: str) -> str:
        head, tail = self.halves(before, after)
        if not (head and tail):
            return f"{hyphen} "
        whole, hyphenated = self.whole.get(head + tail, 0), self.hyphenated[head, tail]
        if not hyphen:  # a page break: whichever is commoner, the whole or its rarer half
            return "" if whole > min(self.whole.get(half, 0) for half in (head, tail)) else " "
        if whole or hyphenated:
            return "" if whole > hyphenated else "-"
        if hyphen in ONLY_AT_LINE_ENDS:
            return ""
        if len(self.tokenizer.words(f"{head}-{tail}")) > 1:
            return "-"
        # As in German, where a compound is one word either way. But "Wein- und Bierhaus" is three.
        return " " if tail in ("und", "oder", "bis") else "" if after[0].islower() else "-"

    def halves(self, before: str, after: str) -> tuple[str, str]:
        """The letters on either side of a break."""
        head, tail = HALF.match(fold(before[-60:])[::-1]), HALF.match(fold(after[:60]))
        language = self.tokenizer.language
        return (
            lower_case(head[0][::-1], language) if head else "",
            lower_case(tail[0], language) if tail else "",
        )
