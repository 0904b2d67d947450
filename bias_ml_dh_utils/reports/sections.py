"""The pieces of a report. Users' words always stay text."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from ..display import as_html, html_table
from ..embeddings.provenance import Texts

# A page's title, what comes before its methods, and what comes after them.
Page = tuple[str, list[str], list[str]]
MOST_LISTED = 5000


def paragraph(text: str) -> str:
    return f"<p>{as_html(text)}</p>"


def items(texts: Iterable[str]) -> str:
    return f"<ul>{''.join(f'<li>{as_html(text)}</li>' for text in texts)}</ul>"


def section(heading: str, *parts: str) -> str:
    return "\n".join([f"<h2>{as_html(heading)}</h2>", *parts]) if parts else ""


def folded(summary: str, *parts: str) -> str:
    return "\n".join([f"<details><summary>{as_html(summary)}</summary>", *parts, "</details>"])


def word_lists(lists: Mapping[str, Sequence[str]]) -> str:
    return html_table((name, ", ".join(words)) for name, words in lists.items())


def listed(names: Sequence[str]) -> str:
    more = f"; and {len(names) - MOST_LISTED:,} more" if len(names) > MOST_LISTED else ""
    return paragraph("; ".join(names[:MOST_LISTED]) + more)


def texts_section(texts: Texts | None) -> str:
    if texts is None:
        return ""
    parts = [paragraph(f"Loaded with load_corpus({texts.options}).")] if texts.options else []
    parts.append(folded(f"The {len(texts.documents):,} documents", listed(texts.documents)))
    forms = defaultdict(list)
    for form, standard in texts.merged.items():
        forms[standard].append(form)
    if merges := [f"{standard} ← {', '.join(own)}" for standard, own in forms.items()]:
        parts.append(
            folded(f"{len(texts.merged):,} forms were merged into other words", listed(merges))
        )
    return section("The texts", *parts)
