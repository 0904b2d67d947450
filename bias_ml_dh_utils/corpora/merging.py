"""Read which spellings, inflections or phrases are to count as one word."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import TypeAlias

from ..arguments import quoted, require_words, warn
from ..datasets.resolve import resolve
from ..files.headers import column_key, without_title
from ..files.storage import AnyPath
from ..files.tables import read_sheets
from ..heavy import pd
from .folders import on_disk
from .phrases import merge
from .records import as_text
from .tokens import Form, Tokens

Rule: TypeAlias = (
    "Mapping[str, str | Iterable[str]] | list[str] | Callable[[str], str] | AnyPath | pd.DataFrame"
)
FORMS = {"form", "variant", "spelling", "from", "old", "original", "token"}
STANDARDS = {"lemma", "standard", "normalised", "normalized", "modern", "to", "new"}
MAX_BYTES = 200_000_000


def merge_by(rule: Rule, tokens: Tokens) -> Tokens:
    """Merge, and name what the rule seeks in vain."""
    mapping: dict[Form, str] = {}
    phrases = {}
    for typed, standard in pairs_in(rule, tokens.words):
        one_word = isinstance(standard, str) and standard.strip() and ", " not in standard
        if not (isinstance(typed, str) and one_word):
            raise ValueError(
                f"{typed!r} would become {standard!r}. Give one word for it, or itself to keep it."
            )
        standard, forms = tokens.spelled(standard), forms_of(typed, tokens)
        for form in forms:
            if mapping.setdefault(form, standard) != standard:
                raise ValueError(
                    f"{' '.join(form)!r} would become both {mapping[form]!r} and {standard!r}. "
                    "Choose one."
                )
        if any(len(form) > 1 for form in forms):
            phrases[typed] = forms
    changes = {
        form: standard
        for form, standard in mapping.items()
        if form != (standard,) and all(word in tokens.index for word in form)
    }
    merged = merge(tokens, changes)
    used = merged.rules[-1].keys()
    if absent := [typed for typed, forms in phrases.items() if used.isdisjoint(forms)]:
        warn(
            f"Joined nowhere: {quoted(absent)}. The texts lack these phrases, or have them only "
            "across punctuation or within another phrase."
        )
    elif not used:
        start = quoted(map(" ".join, mapping), 3)
        warn(f"Nothing was merged. The rule starts {start}; see corpus.word_counts().")
    return merged


def forms_of(typed: str, tokens: Tokens) -> set[Form]:
    """A typed form as one token and, where the tokeniser would cut it, as several."""
    word = tokens.spelled(typed)
    if typed in tokens.index or (word.isalpha() and not tokens.tokenizer.segmenter):
        return {(word,)}
    if re.search(r"\w\*|\*\w|\w\?\w| \* ", typed):
        raise ValueError(
            f"{typed!r} has a wildcard, which only searches take. See its forms with "
            f"concordance({typed!r}), and list those that you mean."
        )
    return {(word,), *tokens.forms(typed)}


def pairs_in(rule: Rule, words: list[str]) -> Iterable[tuple[str, str]]:
    if isinstance(rule, str | os.PathLike):
        if isinstance(rule, str) and not Path(rule).suffix and not Path(rule).exists():
            raise ValueError(
                f"{rule!r} is no file. To join a phrase, put it in a list: [{rule!r}]."
            )
        path = resolve(rule, "table")
        if (file := on_disk(path)).size > MAX_BYTES:
            raise ValueError(f"{path.name} is over the limit of 200 MB. Keep the rows you need.")
        pairs = []
        for where, lines in read_sheets(file.read(), path.name, None).items():
            rows = [line.cells for line in without_title(lines, where)]
            pairs += pairs_in_table(rows, where)
        return pairs
    if hasattr(rule, "columns"):
        rows = [list(map(as_text, row)) for row in rule.astype(object).fillna("").values]  # type: ignore
        return pairs_in_table([list(map(str, rule.columns)), *rows], "The table", named=True)
    if hasattr(rule, "items"):
        return [
            (key, value) if isinstance(value, str) else (form, key)
            for key, value in rule.items()
            for form in ([value] if isinstance(value, str) else require_words(repr(key), value))
        ]
    if callable(rule):
        return [(word, rule(word)) for word in words]
    if isinstance(rule, list | tuple | set):
        phrases = require_words("The phrases", rule)
        return [(phrase, phrase.replace("-", " ")) for phrase in phrases]
    raise TypeError(
        f"Cannot merge by a {type(rule).__name__}. Give a dictionary, a list of phrases, a table "
        "or a function."
    )


def pairs_in_table(rows: list[list[str]], where: str, named: bool = False) -> list[tuple[str, str]]:
    """Without known names, the first column has the forms. `named` says that there is a header."""
    names = [column_key(cell) for cell in rows[0]]
    forms = [i for i, name in enumerate(names) if name in FORMS]
    standards = [i for i, name in enumerate(names) if name in STANDARDS]
    if not (named or forms or standards):
        warn(
            f"{where} has no header, so the words of its first column become those of its second, "
            f"from {quoted(rows[0])} on. If not, name the columns 'form' and 'standard'."
        )
        rows = [[], *rows]
    if not (forms and standards):
        forms, standards = ([1], [0]) if forms == [1] or standards == [0] else ([0], [1])
        names = ["form", "standard"]
    pairs = []
    for row in (dict(enumerate(row)) for row in rows[1:]):
        if stray := [cell for i, cell in row.items() if cell and not any(names[i : i + 1])]:
            raise ValueError(
                f"{where}: {stray[0]!r} is in a column of unknown meaning. Name the columns: "
                "'form' for each one that has forms, and 'standard' for what they become."
            )
        if standard := row.get(standards[0]):
            cells = ",".join(row.get(i, "") for i in forms)
            pairs += [(form, standard) for form in re.split("[,;]", cells) if form.strip()]
    return pairs
