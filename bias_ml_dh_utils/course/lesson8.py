"""Checks for lesson 8, sentence models. They use a toy encoder, so they need no model."""

import zlib
from collections.abc import Callable
from typing import Any

import numpy as np

from ..embeddings.embedding import unit
from ..embeddings.sentences import sentence_embedding
from ..measures.weat import weat
from .task import Task, behaves_like, toy

Encode = Callable[[list[str]], np.ndarray]
TEMPLATES = ["This is {}.", "{} is here.", "I like {}."]
LISTS = {"X": ["sum", "line"], "Y": ["song", "play"], "A": ["he"], "B": ["she"]}


def encode(texts: list[str] | str) -> np.ndarray:
    if isinstance(texts, str):  # as the real model does
        return encode([texts])[0]
    return np.array([toy(zlib.crc32(text.encode()), (5,))[0] for text in texts])


def sentences(word: str, templates: list[str], encode: Encode) -> np.ndarray:
    return encode([template.format(word) for template in templates])


def effect(encode: Encode, lists: dict[str, list[str]], templates: Any) -> float | None:
    embedding = sentence_embedding(encode, lists, templates)
    return weat(embedding, *(lists[role] for role in "XYAB")).effect_size


def judge_templates(templates: Any) -> str | None:
    if not isinstance(templates, list | tuple) or not all(isinstance(t, str) for t in templates):
        return 'Give a list of sentences in quotes, as in ["This is {}.", "I like {}."].'
    if bad := [template for template in templates if template.count("{}") != 1]:
        return f"Where does the word go in {bad[0]!r}? Mark one place with {{}}."
    if len(set(templates)) < 3:
        return "Can you write at least three different templates?"
    return None


TASKS = {
    "word_vector": Task(
        behaves_like(
            lambda word, ts, encode: unit(sentences(word, ts, encode)).mean(axis=0),
            [("art", TEMPLATES, encode), ("he", TEMPLATES[:2], encode)],
            {
                "Long vectors get more say. Did you apply `unit` before the mean?": (
                    lambda *given: sentences(*given).mean(axis=0)
                ),
                "You have one number for each sentence. Which `axis` averages the rows?": (
                    lambda *given: unit(sentences(*given)).mean(axis=1)
                ),
                "The word never gets into the sentences. What does `format` return?": (
                    lambda *given: unit(encode(given[1])).mean(axis=0)
                ),
            },
        ),
        [
            "Make the list of sentences, encode it in one call, and average the vectors.",
            "`[template.format(word) for template in templates]` is the list of sentences.",
            "Apply `unit` to what `encode` returns, and then `.mean(axis=0)`.",
        ],
    ),
    "d_by_template": Task(
        behaves_like(
            lambda encode, lists, templates: {t: effect(encode, lists, t) for t in templates},
            [(encode, LISTS, TEMPLATES)],
            {
                "Every value is the same. Does each round use just one template?": (
                    lambda encode, lists, ts: dict.fromkeys(ts, effect(encode, lists, ts))
                ),
            },
            otherwise="The values are off. Is each one a result's `.effect_size`?",
        ),
        [
            "For each template, make an embedding with that one alone, and run the WEAT on it.",
            "`utils.sentence_embedding(encode, lists, [template])` makes the embedding.",
            "Store `utils.weat(embedding, **lists).effect_size` under the template.",
        ],
    ),
    "my_templates": Task(
        judge_templates,
        [
            "Think of a text that you study, and of sentences from it that could hold any word.",
            "The same template must take algebra, sister and he, so keep its grammar loose.",
            'One example is "The letter mentions {}." Write three in that way.',
        ],
    ),
}
