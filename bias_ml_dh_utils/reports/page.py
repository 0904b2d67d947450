"""A result as one web page that needs no other file."""

from html import escape
from pathlib import Path
from typing import Any

from ..arguments import require_made_by
from ..display import as_html
from ..files.storage import AnyPath, draft_of
from ..groups.finding import Finding
from ..plots.pictures import picture
from ..trust.audit_result import Audit
from .audit import audit_page
from .comparison import finding_page, scan_page
from .sections import items, paragraph, section

HEAD = """<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>
  :root {{ color-scheme: light dark }}
  body {{ font: 1rem/1.5 system-ui, sans-serif; max-width: 52rem; margin: auto; padding: 1rem }}
  h1 {{ font-size: 1.6rem; line-height: 1.25 }} h2 {{ font-size: 1.2rem; margin: 1.4rem 0 .3rem }}
  table {{ border-collapse: collapse; width: 100% }} caption {{ text-align: left; opacity: .7 }}
  th, td {{ padding: .3rem .5rem; border-top: 1px solid #8886; text-align: left }}
  img {{ max-width: 100%; margin-top: 1rem }} details {{ overflow-x: auto; margin: .3rem 0 }}
  summary {{ cursor: pointer }} p, li {{ overflow-wrap: anywhere }}
</style>
<h1>{heading}</h1>"""


def save_report(audit: Any, path: AnyPath, *further: Any) -> Path:
    """Write a web page with the finding, the words, figures, passages, methods and sources.

    The first argument is the result of `audit`, `compare_groups`, `compare_periods` or
    `distinctive_words`. Any `further` results are added, with their figures and methods.
    """
    if hasattr(path, "citations"):
        raise TypeError('The file comes second, as in save_report(first, "report.html", another).')
    file = Path(path).expanduser()
    if file.suffix.lower() not in (".html", ".htm"):  # so that a slip cannot overwrite the lists
        raise ValueError(f"The report is a web page. Give a name that ends in .html, not {file}.")
    maker = "a whole result of audit, compare_groups, compare_periods or distinctive_words"
    require_made_by(maker, audit, hasattr(audit, "citations"))
    writer = (
        audit_page
        if isinstance(audit, Audit)
        else finding_page
        if isinstance(audit, Finding)
        else scan_page
    )
    title, findings, record = writer(audit)
    results = [audit, *(each for each in further if hasattr(each, "citations"))]
    works = dict.fromkeys(work for each in results for work in each.citations())
    more = [each._repr_html_() if isinstance(each, Finding) else as_text(each) for each in further]
    parts = [
        HEAD.format(title=escape(title), heading=as_html(title)),
        *findings,
        section("Further results", *more),
        section("Methods", *(paragraph(each.methods()) for each in results)),
        *record,
        section("References", items(works)),
    ]
    with draft_of(file) as draft:
        draft.write_text("\n".join([*parts, "</html>\n"]), "utf-8")
    return file


def as_text(result: Any) -> str:
    if not hasattr(result, "sentences"):
        return paragraph(str(result))
    figure = picture(result.draw, "A figure of this result.") if hasattr(result, "draw") else ""
    return paragraph(" ".join(result.sentences())) + figure
