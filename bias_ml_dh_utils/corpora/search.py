"""Find words, phrases and wildcards among a corpus's tokens."""

import re
from collections.abc import Iterable
from fnmatch import translate
from itertools import groupby

import numpy as np

from ..arguments import require_words
from ..spelling import fold, lower_case
from .tokens import Form, Tokens

Phrase = list[np.ndarray]  # for each of its places, which words of the vocabulary fit


def parse_query(query: str | Iterable[str], tokens: Tokens) -> list[Phrase]:
    """One phrase for each entry, but one for all the single words, which need only one search."""
    phrases, singles = [], np.zeros(len(tokens.words), bool)
    for entry in [query] if isinstance(query, str) else require_words("The query", query):
        if not (ways := ways_of(entry, tokens)):
            raise ValueError(f"{entry!r} holds no word. Punctuation cannot be searched for.")
        for places in ways:
            if len(places) == 1:
                singles[places[0]] = True
            else:
                phrases.append([np.isin(np.arange(len(tokens.words)), ids) for ids in places])
    return [[singles], *phrases]


def has_wildcard(text: str) -> bool:
    return "*" in text or "?" in text


def ways_of(entry: str, tokens: Tokens) -> list[list[list[int]]]:
    """For each way in which the tokens may have an entry, the ids that fit each of its places."""
    if not has_wildcard(entry):
        return [ids_in(form, tokens) for form in tokens.forms(entry)]
    places: list[list[int]] = []
    for wild, chunks in groupby(entry.split(), has_wildcard):
        if wild:
            places += [ids_of(matching(chunk, tokens), tokens) for chunk in chunks]
        else:
            places += ids_in(tokens.standards(tokens.cut(" ".join(chunks))), tokens)
    # The whole entry may also be one token, which merge_words has made.
    return [places, [ids_of(matching(entry, tokens), tokens)]] if places[1:] else [places]


def ids_in(form: Form, tokens: Tokens) -> list[list[int]]:
    return [[tokens.index[word]] if word in tokens.index else [] for word in form]


def matching(pattern: str, tokens: Tokens) -> Iterable[str]:
    """The words, and the forms that were merged, that fit a pattern with wildcards."""
    typed = lower_case(fold(" ".join(pattern.split())), tokens.tokenizer.language)
    fits = re.compile(translate(typed.replace("[", "[[]"))).match
    spaces = typed.count(" ")
    forms = [form for form in tokens.merged if form.count(" ") == spaces]
    return filter(fits, [*tokens.words, *forms])


def ids_of(words: Iterable[str], tokens: Tokens) -> list[int]:
    standing = (tokens.merged.get(word, word) for word in words)
    return [tokens.index[word] for word in standing if word in tokens.index]


def find(phrases: list[Phrase], ids: np.ndarray, ends: np.ndarray) -> np.ndarray:
    """Rows of a match's first and last place, in order. `ends` has where each document ends."""
    found = []
    for phrase in phrases:
        firsts = np.flatnonzero(phrase[0][ids])
        firsts = firsts[firsts + len(phrase) <= ends[ends.searchsorted(firsts, "right")]]
        for step, fits in enumerate(phrase[1:], start=1):
            firsts = firsts[fits[ids[firsts + step]]]
        found.append(np.column_stack([firsts, firsts + len(phrase) - 1]))
    matches = np.concatenate(found)
    matches = matches[np.lexsort((-matches[:, 1], matches[:, 0]))]
    return matches[np.diff(matches[:, 0], prepend=-1) > 0]  # the longest from each place


def has_partner(
    matches: np.ndarray, partners: np.ndarray, ends: np.ndarray, window: int
) -> np.ndarray:
    """Which matches have a partner in their document, at most `window` words before or after."""
    owners = ends.searchsorted(matches[:, 0], "right")
    earliest = np.maximum(matches[:, 0] - window, np.append(0, ends)[owners])
    latest = np.minimum(matches[:, 1] + window, ends[owners] - 1)
    firsts, lasts = partners[:, 0], np.sort(partners[:, 1])
    before = lasts.searchsorted(matches[:, 0]) > lasts.searchsorted(earliest)
    after = firsts.searchsorted(latest, "right") > firsts.searchsorted(matches[:, 1], "right")
    return before | after
