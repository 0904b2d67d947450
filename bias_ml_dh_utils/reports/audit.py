"""The report of an audit."""

from functools import partial

from ..display import html_table
from ..measures.selection import title
from ..plots.audit import plot_audit
from ..plots.pictures import picture
from ..trust.audit_result import Audit
from .sections import Page, paragraph, section, texts_section, word_lists

ALT = (
    "Above, the effect size with single words left out, and its interval. Below, the effect size "
    "among those of random lists. The table gives the numbers."
)
LIMITS = (
    "The test compares two lists of words in one body of text. It does not show why words are "
    "associated, or whether anyone is harmed."
)


def audit_page(audit: Audit) -> Page:
    finding, *rest = (section(label, paragraph(text)) for label, text in audit.opening())
    lists = {title(role, words): words for role, words in audit.result.lists.items()}
    parts = [
        finding,
        section("The words", word_lists(lists)),
        *rest,
        paragraph(LIMITS),
        section(
            "The checks", html_table(audit.details()), picture(partial(plot_audit, audit), ALT)
        ),
    ]
    fingerprint = paragraph(f"Fingerprint of the vectors used: {audit.result.fingerprint}")
    title_of_page = "Audit of a word embedding association test"
    return title_of_page, parts, [fingerprint, texts_section(audit.result.texts)]
