"""The report of a difference, a trend or a scan of the vocabulary."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from ..corpora.concordance import Concordance
from ..display import as_html, format_p
from ..groups.difference import Difference
from ..groups.use import Use
from ..groups.wording import group
from ..heavy import pd
from ..plots.pictures import picture
from ..training.cooccurrence import texts_of
from .sections import Page, folded, paragraph, section, texts_section, word_lists

MOST_WORDS, MOST_ROWS, PASSAGES = 24, 200, 3
LIMITS = (
    "The result is about these texts. It does not show its own cause, or what their writers "
    "believed. The p-value says how often shuffling gives as much, and not how likely the finding "
    "is to be wrong."
)


def table(frame: pd.DataFrame) -> str:
    def cell(name: str, value: Any) -> str:
        if not isinstance(value, float):
            return as_html(str(value))
        if pd.isna(value) or name in ("year", "units", "rarest"):
            return "" if pd.isna(value) else f"{value:.0f}"
        return format_p(value) if name.startswith("p_") else f"{value:.3f}"

    head = "".join(f'<th scope="col">{as_html(str(name))}</th>' for name in frame)
    rows = (
        "".join(f"<td>{cell(str(name), value)}</td>" for name, value in row.items())
        for row in frame.to_dict("records")
    )
    return f"<table><tr>{head}</tr>{''.join(f'<tr>{row}</tr>' for row in rows)}</table>"


def passages(label: str, found: Mapping[Any, Concordance]) -> str:
    counts = ", ".join(f"{own.total:,} in {key}" for key, own in found.items())
    parts = (f"<p><b>{as_html(str(key))}</b></p>{own._repr_html_()}" for key, own in found.items())
    return folded(f"{label}: {counts}", *parts)


def comparing(study: Any) -> str:
    return f"Comparing {' and '.join(group(study, key) for key in study.keys)}"


def closing(result: Any, unfolding: list[str]) -> list[str]:
    notes = result.notes() or ["Nothing was left out."]
    return [
        section(
            "Passages", paragraph("Taken at even steps. Click a word to unfold them."), *unfolding
        ),
        section("What was left out", *map(paragraph, notes)),
    ]


def finding_page(result: Any) -> Page:
    question, study = result.question, result.study
    alt = f"A dot for each of the {result.unit}, and the result among those of the shuffles."
    numbers = [folded(f"The scores of the {result.unit}", table(result.scores))]
    if isinstance(result, Difference):
        title = f"{comparing(study)}: {result.measure}"
    else:
        title = f"Change over time in {result.subject.rstrip(',')}"
        columns = ["period", "until", "value", "low", "high", "units", "rarest", "gap"]
        numbers.insert(0, folded("The periods", table(result.curve[columns])))
    if near := getattr(question, "near", None):
        words = question.lists["word"]
        found = result.passages(words, near, PASSAGES)
        unfolding = [passages(f"{', '.join(words)} near {', '.join(near)}", found)]
    else:
        # From every list in turn, so that a long one does not crowd out the others.
        lists = [
            own[: max(MOST_WORDS // len(question.lists), 1)] for own in question.lists.values()
        ]
        unfolding = [passages(w, result.passages(w, n=PASSAGES)) for own in lists for w in own]
    parts = [
        section("Finding", paragraph(" ".join(result.sentences()))),
        section("The words", word_lists(question.lists), *nearer_words(result)),
        picture(result.draw, alt),
        paragraph(LIMITS),
        *numbers,
        *closing(result, unfolding),
    ]
    return title, parts, [texts_section(texts_of(study.corpus))]


def nearer_words(result: Any) -> list[str]:
    if not (isinstance(result, Difference) and isinstance(result.question, Use)):
        return []
    columns = result.neighbours(result.question.lists["word"][0])
    return [
        paragraph(f"Nearer for {key}, beyond chance: {', '.join(filter(None, own)) or 'no word'}.")
        for key, own in columns.items()
    ]


def scan_page(scan: Any) -> Page:
    first = scan.head(MOST_WORDS // 2)
    parts = [
        section("Finding", paragraph(" ".join(scan.sentences()))),
        picture(
            scan.draw, "The twenty words whose difference is surest. The table has the numbers."
        ),
        paragraph(LIMITS),
        folded(f"The first {min(len(scan), MOST_ROWS)} words", table(scan.head(MOST_ROWS))),
        *closing(scan, [passages(word, scan.passages(word, n=PASSAGES)) for word in first.word]),
    ]
    title = f"{comparing(scan.study)}: {scan.subject}"
    return title, parts, [texts_section(texts_of(scan.study.corpus))]
