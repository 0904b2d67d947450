"""Take from a text what is not the work's: Project Gutenberg's licence, and HTML."""

import html
import re
from html.entities import html5
from pathlib import PurePosixPath

# A marker ends with its stars, since a table's cell may have lost its line breaks.
START = (
    r"\*\*\* ?START OF TH(?:E|IS) PROJECT GUTENBERG(?:[^*]{0,300}\*\*\*|.*)"
    r"|\*END[* ]THE SMALL PRINT!(?>.{0,100}?\*END\*|.*)(?=\s*\S)"
)
# "End of Project Gutenberg's ..." may also close each volume, so it counts only near the real end.
END = (
    r"\*\*\* ?END OF TH(?:E|IS) PROJECT GUTENBERG"
    r"|^ *End of (?:[Tt]he |this )?Project Gutenberg(?=[\s\S]{0,500}(?:\*\*\* ?(?:END|START)|\Z))"
)
MARKER = re.compile(f"(?m)(?P<start>{START})|{END}")
BOOK_NUMBER = re.compile(r"(?i)\[e-?(?:book|text) #(\d+)\]")

INLINE = "a abbr b big cite code em font i mark s small span strong sub sup u wbr".split()
BLOCKS = (
    "!doctype article aside blockquote body br center dd div dl dt figcaption figure footer h1 h2 "
    "h3 h4 h5 h6 header hr html img li link main meta nav ol p pre section table tbody td th thead "
    "title tr ul"
).split()
NAMES = "|".join(INLINE + BLOCKS)
IS_HTML = re.compile(rf"(?i)<(?:/(?:{NAMES})|br ?/?|p)>")
TAG = re.compile(rf"(?i)</?({NAMES})(?:\s[^<>]*)?/?>")
UNSEEN = re.compile(r"(?is)<(?:!--.*?(?:-->|\Z)|(script|style|head)[\s>].*?(?:</\1>|\Z))")
ENTITY = re.compile(r"&(?:[A-Za-z]\w{1,30}|#\d{1,7}|#[xX][0-9A-Fa-f]{1,6});")


def plain_text(text: str) -> str:
    return without_licence(without_html(text))


def gutenberg_markers(text: str) -> list[re.Match[str]]:
    named = "GUTENBERG" in text or "Gutenberg" in text or "SMALL PRINT" in text  # a quick test
    return list(MARKER.finditer(text)) if named else []


def without_licence(text: str) -> str:
    """A book runs from a start marker, or the top, to the next marker. A file may hold several."""
    if not (markers := gutenberg_markers(text)):
        return text
    books = [] if markers[0]["start"] else [text[: markers[0].start()]]
    ends = [*(marker.start() for marker in markers[1:]), len(text)]
    books += [text[marker.end() : end] for marker, end in zip(markers, ends) if marker["start"]]
    return "\n\n".join(book.strip() for book in books).strip()


def is_named_by_number(name: str, text: str) -> bool:
    """Is this a book of Project Gutenberg's whose file has its number, which is no year?"""
    stem, stated = PurePosixPath(name).stem, BOOK_NUMBER.search(text[:20_000])
    is_stated = stated and stated[1] in re.findall(r"[1-9]\d*", stem)
    return bool((is_stated or re.fullmatch(r"(pg)?\d+(-\d)?", stem)) and gutenberg_markers(text))


def without_html(text: str) -> str:
    """Only HTML's own tags go, so that a transcriber's <illegible> stays."""
    if IS_HTML.search(text):
        text = TAG.sub(lambda tag: "" if tag[1].lower() in INLINE else "\n", UNSEEN.sub(" ", text))
    return ENTITY.sub(lambda found: html5_character(found[0]), text)


def html5_character(entity: str) -> str:
    """html.unescape alone would also take the start of "&notice;" for a sign."""
    return html.unescape(entity) if entity[1] == "#" else html5.get(entity[1:], entity)
