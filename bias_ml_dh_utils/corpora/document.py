"""What a reader knows of one document, before the documents become a corpus."""

from dataclasses import dataclass, field

from ..spelling import fold
from .dates import Dating

Record = dict[str, str]


@dataclass
class Document:
    """`facts` are what its file states, and `row` what a table does, at the place `row_name`."""

    name: str
    text: str
    file: str = ""
    facts: Record = field(default_factory=dict)
    dating: Dating | None = None
    row: Record = field(default_factory=dict)
    row_name: str = ""


def loosely(value: object) -> str:
    """A cell of the metadata, whatever its capitals and spaces."""
    return " ".join(fold(str(value)).casefold().split())
