"""Turn texts into numbers, one for each word.

spaCy first splits at white space and then looks at each chunk alone. So pyarrow can do the
splitting, and each distinct chunk needs only one look.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from ..heavy import pa, pc
from ..spelling import fold, lower_case
from ..threads import in_threads
from .line_ends import BREAK, MARK, Mender
from .segmenters import UNSPACED
from .tokenizer import PAUSE, Tokenizer

BATCH_CHARACTERS = 4_000_000
MOST_PARTS = 10  # of a phrase whose every division into tokens is tried
Form = tuple[str, ...]  # one word, or the words of a phrase


@dataclass(frozen=True, eq=False)
class Tokens:
    """Texts as numbers: text i is `ids[starts[i]:starts[i + 1]]`, and `words[id]` is a word.

    `opens` is true of each token that follows punctuation or starts a text. To lead back to the
    `texts`, `sizes` says how many words each of the distinct `chunks` gave, and `joins` has a
    token's place once for each further word that it took in. `rules` are those that were merged
    by, in their order.
    """

    ids: np.ndarray
    starts: np.ndarray
    words: list[str]
    opens: np.ndarray
    tokenizer: Tokenizer
    texts: Sequence[str]
    chunks: list[str]
    sizes: np.ndarray
    joins: np.ndarray = field(default_factory=lambda: np.zeros(0, int))
    rules: tuple[dict[Form, str], ...] = ()

    @cached_property
    def index(self) -> dict[str, int]:
        return {word: number for number, word in enumerate(self.words)}

    @cached_property
    def size_of(self) -> dict[str, int]:
        return dict(zip(self.chunks, self.sizes.tolist()))

    @cached_property
    def merged(self) -> dict[str, str]:
        """Each word or phrase that was merged, and the word that now stands for it."""
        merged: dict[str, str] = {}
        for rule in self.rules:
            earlier = {old: rule.get((new,), new) for old, new in merged.items()}
            merged = {" ".join(form): word for form, word in rule.items()} | earlier
        return merged

    def spelled(self, typed: str) -> str:
        """In the tokens' case and accents, and with "_" between the words of a phrase."""
        return lower_case(fold("_".join(typed.split())), self.tokenizer.language)

    def standards(self, words: Sequence[str]) -> Form:
        """What a few words in a row have been merged into."""
        for rule in self.rules:
            rest, words = tuple(words), []
            while rest:
                starts = (rest[:length] for length in range(len(rest), 0, -1))
                form = next((start for start in starts if start in rule), rest[:1])
                words.append(rule.get(form, form[0]))
                rest = rest[len(form) :]
        return tuple(words)

    def standard(self, typed: str) -> str:
        """The token that stands for a typed word, or for a phrase that was merged."""
        word = self.spelled(typed)
        if word in self.merged or word in self.index:
            return self.merged.get(word, word)
        merged = self.standards(self.tokenizer.words(typed))
        return merged[0] if len(merged) == 1 else word

    def cut(self, typed: str) -> list[str]:
        """A token stays as it is. By itself, "l'" would lose its apostrophe."""
        return [typed] if typed in self.index else self.tokenizer.words(typed)

    def forms(self, typed: str) -> set[Form]:
        """The runs of tokens that spell a typed word or phrase.

        Some languages' rules keep a hyphenated word whole, and a segmenter goes by the context.
        """
        words = self.cut(typed)
        parts = re.findall("[^-_]+", "-".join(words))
        if self.tokenizer.language in UNSPACED:
            parts = list("".join(parts))
        tried = typed not in self.index and 1 < len(parts) <= MOST_PARTS
        return set(map(self.standards, [words, *(self.divisions(parts) if tried else ())])) - {()}

    def divisions(self, parts: list[str]) -> Iterator[Form]:
        """Each way to make words of the corpus from these parts, in their order."""
        if not parts:
            yield ()
        joints = [""] if self.tokenizer.language in UNSPACED else ["-", "_"]
        for size in range(1, len(parts) + 1):
            for word in {joint.join(parts[:size]) for joint in joints}:
                if word in self.index or word in self.merged:
                    yield from ((word, *rest) for rest in self.divisions(parts[size:]))

    def unjoined(self, places: np.ndarray) -> np.ndarray:
        """Where the tokens at these places began before any phrase was joined."""
        return places + self.joins.searchsorted(places)


def tokenize(texts: Sequence[str], language: str) -> Tokens:
    tokenizer = Tokenizer(language)
    texts = list(map(tokenizer.spaced, texts))
    chunks, parts = number_chunks(texts)
    times = sum(np.bincount(sequence, minlength=len(chunks)) for sequence, _ in parts)
    words, numbered = number_words(cut_chunks(chunks, np.asarray(times), tokenizer))
    words_before = np.append(0, np.cumsum(np.array(numbered.values) >= 0))
    sizes = np.diff(words_before[np.array(numbered.offsets)])

    def expand(part: tuple[np.ndarray, np.ndarray]) -> tuple[np.ndarray, ...]:
        sequence, offsets = part
        lists = numbered.take(sequence)
        tokens = np.asarray(lists.values)
        places = np.flatnonzero(tokens >= 0)
        ends = places.searchsorted(np.asarray(lists.offsets)[offsets])
        return tokens[places], tokens[places - 1] < 0, np.diff(ends)

    ids, opens, lengths = map(np.concatenate, zip(*in_threads(expand, parts)))
    starts = np.append(0, np.cumsum(lengths))
    opens[starts[starts < len(ids)]] = True
    return Tokens(ids, starts, words, opens, tokenizer, texts, chunks, sizes)


def number_chunks(texts: Sequence[str]) -> tuple[list[str], list[tuple[np.ndarray, np.ndarray]]]:
    """The distinct chunks and, for each batch, its chunks' numbers and where its texts start."""
    own_chunks, sequences, offsets = zip(*in_threads(split_chunks, batches(texts)))
    encoded = pa.concat_arrays(own_chunks).dictionary_encode()
    cuts = np.cumsum([len(own) for own in own_chunks])
    for sequence, numbers in zip(sequences, np.split(np.from_dlpack(encoded.indices), cuts)):
        sequence[:] = numbers[sequence]
    return encoded.dictionary.to_pylist(), list(zip(sequences, offsets))


def split_chunks(texts: Sequence[str]) -> tuple[pa.Array, np.ndarray, np.ndarray]:
    """The distinct chunks, the texts as indices into them, and where each text starts."""
    # Given a string, pyarrow would leave a second copy of it in memory for good.
    array = pa.array([text.encode() for text in texts], pa.large_string())
    marked = pc.replace_substring_regex(array, BREAK, rf"\1\2{MARK}")
    lists = pc.utf8_split_whitespace(marked)
    encoded = lists.flatten().dictionary_encode()
    return encoded.dictionary, np.array(encoded.indices), np.array(lists.offsets)


def cut_chunks(chunks: list[str], times: np.ndarray, tokenizer: Tokenizer) -> list[str]:
    """The tokens of each chunk. Those with a line's end wait until the others are counted."""
    cut = tokenizer.cut(["" if MARK in chunk else chunk for chunk in chunks])
    if broken := [number for number, chunk in enumerate(chunks) if MARK in chunk]:
        words, numbered = number_words(cut)
        occurrences = times[np.array(numbered.value_parent_indices())]
        counts = np.bincount(np.array(numbered.values) + 1, occurrences)[1:]
        mender = Mender(dict(zip(words, counts.tolist())), chunks, times.tolist(), tokenizer)
        mended = tokenizer.cut([mender.mend(chunks[number]) for number in broken])
        for number, tokens in zip(broken, mended):
            cut[number] = tokens
    return cut


def number_words(cut: list[str]) -> tuple[list[str], pa.LargeListArray]:
    """The distinct words, and for each chunk a list of their numbers, with -1 for a pause."""
    lists = pc.split_pattern(pa.array(cut, pa.large_string()), " ")
    filled = np.array(pc.not_equal(lists.values, ""))
    tokens = lists.values.filter(filled)
    encoded = pc.if_else(pc.equal(tokens, PAUSE), None, tokens).dictionary_encode()
    offsets = np.append(0, np.cumsum(filled))[np.array(lists.offsets)]
    numbered = pa.LargeListArray.from_arrays(offsets, encoded.indices.fill_null(-1))
    return encoded.dictionary.to_pylist(), numbered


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
