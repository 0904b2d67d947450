"""Cut texts into lower-case words with spaCy, asking it as seldom as possible.

spaCy first splits at white space and then looks at each chunk alone, so a distinct chunk needs only
one look. And its rules see "house," and "garden," alike, so even one look for each shape will do.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, count
from typing import Any, cast
from unicodedata import normalize

import numpy as np

from ..threads import in_threads

PLAIN_WORD = re.compile(r"((?<![^\W_])[A-Za-z][a-z]{2,}+(?![^\W_]))")
DASH = re.compile(r"[—–―]|--+")
BATCH = 4_000_000  # characters


def fold(text: str) -> str:
    """One spelling for what differs only in its typing: accents, ligatures, the long s."""
    return text if text.isascii() else normalize("NFKC", text).replace("’", "'").replace("\xad", "")


class Tokenizer:
    """spaCy's blank pipeline for a language. It needs no downloaded model."""

    def __init__(self, language: str) -> None:
        import spacy

        try:
            self.spacy = cast(Any, spacy.blank(language).tokenizer)
        except ImportError as error:
            raise ValueError(
                f"spaCy cannot tokenise language={language!r}. Use a code such as 'en', 'de' or "
                f"'fr', or 'xx' for any language that has spaces between words. ({error})"
            ) from None
        self.shapes: dict[str, str] = {}
        self.by_rules = isinstance(self.spacy, spacy.tokenizer.Tokenizer)
        # Words that a rule or an exception names, such as "cannot", must reach spaCy as they are.
        self.special: set[str] = set()
        if self.by_rules:
            rules = self.spacy.prefix_search, self.spacy.suffix_search, self.spacy.infix_finditer
            named = [*self.spacy.rules, *(rule.__self__.pattern for rule in rules if rule)]
            self.special = set(re.findall("[a-z]{3,}", " ".join(named).lower()))

    def ask(self, chunk: str) -> list[str]:
        """spaCy's tokens, without punctuation. "Mrs." and "Mrs" are one word."""
        # spaCy leaves "said,—and" in one piece, and old novels are full of such dashes.
        tokens = [token.lower_ for token in self.spacy(DASH.sub(" ", chunk))]
        words = (token[:-1] if token.find(".") == len(token) - 1 else token for token in tokens)
        return [word for word in words if any(map(str.isalnum, word))]

    def words(self, chunk: str) -> list[str]:
        """The words in a stretch of text that has no white space."""
        chunk = fold(chunk)
        exceptions = not self.by_rules or (self.spacy.token_match and "-" in chunk)
        if exceptions or "qqq" in chunk.lower() or len(chunk) > 100:
            return self.ask(chunk)
        parts, plain = PLAIN_WORD.split(chunk), []
        for i in range(1, len(parts), 2):
            if (word := parts[i].lower()) not in self.special:
                plain.append(word)
                parts[i] = "qqq" if word == parts[i] else "Qqq"
        if (shape := "".join(parts)) not in self.shapes:
            self.shapes[shape] = " ".join(self.ask(shape)).replace("%", "%%").replace("qqq", "%s")
        return (self.shapes[shape] % tuple(plain)).split()


def split_chunks(texts: Sequence[str]) -> tuple[list[str], np.ndarray, np.ndarray]:
    """The distinct chunks, the texts as indices into them, and where each text starts."""
    import pyarrow as pa
    import pyarrow.compute as pc

    lists = pc.utf8_split_whitespace(pa.array(texts, pa.large_string()))
    encoded = lists.flatten().dictionary_encode()
    return (
        encoded.dictionary.to_pylist(),
        np.from_dlpack(encoded.indices),
        np.from_dlpack(lists.offsets),
    )


def batches(texts: Sequence[str]) -> Iterator[Sequence[str]]:
    start = size = 0
    for end, text in enumerate(texts, start=1):
        size += len(text)
        if size > BATCH or end == len(texts):
            yield texts[start:end]
            start, size = end, 0


def spans(starts: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """The ranges from each start, of each length, joined into one array."""
    return np.repeat(starts - (np.cumsum(lengths) - lengths), lengths) + np.arange(lengths.sum())


class Tokens:
    """Texts as numbers: text i is `ids[starts[i]:starts[i + 1]]`, and `words[id]` is a word."""

    def __init__(self, texts: Sequence[str], language: str) -> None:
        self.tokenizer = Tokenizer(language)
        self.index: dict[str, int] = defaultdict(count().__next__)
        known: dict[str, list[int]] = {}
        ids, lengths = bytearray(), [np.zeros(1, int)]
        for chunks, sequence, offsets in in_threads(split_chunks, batches(texts)):
            for chunk in chunks:
                if chunk not in known:
                    known[chunk] = [self.index[word] for word in self.tokenizer.words(chunk)]
            own = [known[chunk] for chunk in chunks]
            flat, sizes = (
                np.fromiter(chain.from_iterable(own), np.int32),
                np.fromiter(map(len, own), int),
            )
            ids += flat[spans((np.cumsum(sizes) - sizes)[sequence], sizes[sequence])].data
            lengths.append(np.diff(np.append(0, np.cumsum(sizes[sequence]))[offsets]))
        self.ids, self.starts = np.frombuffer(ids, np.int32), np.cumsum(np.concatenate(lengths))
        self.index, self.words = dict(self.index), list(self.index)
