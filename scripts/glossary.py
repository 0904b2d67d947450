"""Explain a term where it stands, since Colab follows no link within a notebook."""

import re
from pathlib import Path

PAGE = Path(__file__).resolve().parent.parent / "material" / "glossary.md"
TERM = re.compile(r"\[\[([A-Za-z][A-Za-z' -]*)\]\]")


class Glossary:
    """One for each lesson. It remembers which terms it has explained."""

    def __init__(self) -> None:
        rows = re.findall(r"(?m)^\| (.+?) \| (.+?) \| \d+ \|$", PAGE.read_text("utf-8"))
        self.entries = {term.split(",")[0].lower(): (term, meaning) for term, meaning in rows}
        self.explained: set[str] = set()

    def entry(self, word: str) -> tuple[str, str]:
        word = word.lower()
        for form in word, word.removesuffix("s"), f"{word}s":
            if form in self.entries:
                return self.entries[form]
        raise ValueError(f"[[{word}]] is not in {PAGE.name}.")

    def with_notes(self, text: str) -> str:
        """Put the meaning of each [[term]] under the paragraph that first uses it."""
        paragraphs = []
        for paragraph in text.split("\n\n"):
            paragraphs.append(TERM.sub(r"\1", paragraph))
            notes = []
            for term, meaning in map(self.entry, TERM.findall(paragraph)):
                if term not in self.explained:
                    self.explained.add(term)
                    notes.append(f"> *{term}.* {meaning}.")
            if notes:
                paragraphs.append("\n>\n".join(notes))
        return "\n\n".join(paragraphs)
