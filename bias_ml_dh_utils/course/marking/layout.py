"""What the class's page and the students' sheets share. Neither loads or runs anything."""

import re
from html import escape

from .record import Record

SIGNS = {"right": "✓", "wrong": "✗", "not started": "○", "not checked": "?"}
STYLE = """
body { font: 1rem/1.5 system-ui, sans-serif; max-width: 60rem; margin: auto; padding: 1rem }
h3, h4 { margin-bottom: .2rem; break-after: avoid } p { margin: .3rem 0 }
pre, blockquote, dd { white-space: pre-wrap; overflow-wrap: anywhere }
pre { background: #f4f4f4; padding: .5rem; font-size: .85rem; margin: .3rem 0 }
blockquote, dd { margin: .2rem 0 .8rem; padding-left: .8rem; border-left: 3px solid #0072b2 }
table { border-collapse: separate; border-spacing: 0 }
th, td { padding: .2rem .5rem; border-bottom: 1px solid #ccc; text-align: center }
thead th { position: sticky; top: 0; background: white; vertical-align: bottom; z-index: 1 }
thead span { writing-mode: vertical-rl; rotate: 180deg; font-weight: normal; white-space: nowrap }
tr > :first-child { position: sticky; left: 0; background: white; text-align: left }
tbody th { font-weight: normal; overflow-wrap: anywhere; min-width: 9rem }
td a { display: block; color: inherit; text-decoration: none }
td.right { background: #d6e9f8 } td.wrong { background: #fbdcc4 } td.checked { background: #eee }
summary { cursor: pointer; margin: .4rem 0 } li { margin-bottom: .8rem } small { color: #555 }
"""


def document(title: str, parts: list[str]) -> str:
    head = (
        '<!DOCTYPE html>\n<html lang="en">\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{escape(title)}</title>\n<style>{STYLE}</style>\n<h1>{escape(title)}</h1>"
    )
    return "\n".join([head, *parts, "</html>\n"])


def sentences(text: str) -> str:
    """Feedback as HTML, with its `code` set as such."""
    return re.sub(r"`([^`]+)`", r"<code>\1</code>", escape(text))


def task_title(record: Record, name: str) -> str:
    return f"{escape(record.tasks[name][0])} (<code>{name}</code>)"


def split_feedback(feedback: str) -> tuple[str, str, str]:
    """The reason, the values that show it, and the marker's note."""
    feedback, _, note = feedback.partition("\nNote: ")
    reason, _, values = feedback.partition("\n")
    return reason, re.sub(r"(?m)^  ", "", values), note
