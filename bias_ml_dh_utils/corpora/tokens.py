"""Turn texts into numbers, one for each word.

spaCy first splits at white space and then looks at each chunk alone. So pyarrow can do the
splitting, and each distinct chunk needs only one look.
"""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain, count

import numpy as np

from ..heavy import pa, pc
from ..threads import in_threads
from .line_ends import BREAK, MARK, Mender
from .tokenizer import Tokenizer, fold

BATCH_CHARACTERS = 4_000_000


@dataclass(frozen=True, eq=False)
class Tokens:
    """Texts as numbers: text i is `ids[starts[i]:starts[i + 1]]`, and `words[id]` is a word.

    `mended` has the words of each chunk that a line or page ends in. `merged` maps the words of
    the texts to those that now stand for them.
    """

    ids: np.ndarray
    starts: np.ndarray
    words: list[str]
    tokenizer: Tokenizer
    mended: dict[str, list[str]]
    merged: dict[str, str] = field(default_factory=dict)

    @cached_property
    def index(self) -> dict[str, int]:
        return {word: number for number, word in enumerate(self.words)}

    def standard(self, word: str) -> str:
        """How a typed word is spelled among the tokens."""
        return self.merged.get(lower := fold(word).lower(), lower)

    def size_of(self, chunk: str) -> int:
        """How many words a chunk gave."""
        return len(self.mended[chunk] if MARK in chunk else self.tokenizer.words(chunk))

    def merge(self, mapping: Mapping[str, str]) -> Tokens:
        """One word takes the place of another, so every position still leads to its passage."""
        index: dict[str, int] = defaultdict(count().__next__)
        new_ids = np.array([index[mapping.get(word, word)] for word in self.words], np.int32)
        merged = dict(mapping) | {old: mapping.get(new, new) for old, new in self.merged.items()}
        return replace(self, ids=new_ids[self.ids], words=list(index), merged=merged)


def tokenize(texts: Sequence[str], language: str) -> Tokens:
    tokenizer = Tokenizer(language)
    numbers: dict[str, int] = defaultdict(count().__next__)
    waiting: deque[tuple[np.ndarray, np.ndarray]] = deque()
    times = np.zeros(0, int)
    for own, sequence, offsets in in_threads(split_chunks, batches(texts)):
        known_as = np.fromiter(map(numbers.__getitem__, own), np.int32, len(own))
        if len(times) < len(numbers):
            times = np.pad(times, (0, len(numbers)))
        times[known_as] += np.bincount(sequence, minlength=len(own))
        waiting.append((known_as[sequence], offsets))

    chunks = list(numbers)
    cut = cut_chunks(chunks, times.tolist(), tokenizer)
    index: dict[str, int] = defaultdict(count().__next__)
    flat = np.fromiter(map(index.__getitem__, chain.from_iterable(cut)), np.int32)
    sizes = np.fromiter(map(len, cut), int, len(cut))
    firsts = np.cumsum(sizes) - sizes
    ids, lengths = bytearray(), [np.zeros(1, int)]
    while waiting:  # each batch is let go as soon as it is done
        sequence, offsets = waiting.popleft()
        own_sizes = sizes[sequence]
        ids += flat[spans(firsts[sequence], own_sizes)].data
        lengths.append(np.diff(np.append(0, np.cumsum(own_sizes))[offsets]))
    mended = {chunk: words for chunk, words in zip(chunks, cut) if MARK in chunk}
    starts = np.cumsum(np.concatenate(lengths))
    return Tokens(np.frombuffer(ids, np.int32), starts, list(index), tokenizer, mended)


def cut_chunks(chunks: list[str], times: list[int], tokenizer: Tokenizer) -> list[list[str]]:
    """The words of each chunk. Those with a line's end wait until the others are counted."""
    cut = [[] if MARK in chunk else tokenizer.words(chunk) for chunk in chunks]
    if broken := [number for number, chunk in enumerate(chunks) if MARK in chunk]:
        whole: dict[str, int] = defaultdict(int)
        for words, occurrences in zip(cut, times):
            for word in words:
                whole[word] += occurrences
        mender = Mender(whole, chunks, times, tokenizer)
        for number in broken:
            parts = mender.mend(chunks[number]).split()
            cut[number] = [word for part in parts for word in tokenizer.words(part)]
    return cut


def split_chunks(texts: Sequence[str]) -> tuple[list[str], np.ndarray, np.ndarray]:
    """The distinct chunks, the texts as indices into them, and where each text starts."""

    marked = pc.replace_substring_regex(pa.array(texts, pa.large_string()), BREAK, rf"\1\2{MARK}")
    lists = pc.utf8_split_whitespace(marked)
    encoded = lists.flatten().dictionary_encode()
    sequence, offsets = np.from_dlpack(encoded.indices), np.from_dlpack(lists.offsets)
    return encoded.dictionary.to_pylist(), sequence, offsets


def batches(texts: Sequence[str]) -> Iterator[Sequence[str]]:
    start = size = 0
    for end, text in enumerate(texts, start=1):
        size += len(text)
        if size > BATCH_CHARACTERS or end == len(texts):
            yield texts[start:end]
            start, size = end, 0


def spans(starts: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """The ranges from each start, of each length, joined into one array."""
    return np.repeat(starts - (np.cumsum(lengths) - lengths), lengths) + np.arange(lengths.sum())
