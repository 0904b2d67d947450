"""Languages in which spaces do not mark the words. A segmenter puts the spaces in."""

import re
from typing import Any, NamedTuple

from .languages import middles_of

# The packages that spaCy needs for each language.
PACKAGES = {
    "zh": "jieba",
    "ja": "sudachipy sudachidict_core",
    "ko": "natto-py",
    "th": "pythainlp",
    "vi": "pyvi",
}
UNSPACED = ("zh", "ja", "ko", "th")  # their words meet with no space between them
LINE_END = re.compile(r"(?<=\S)[ \t\r]*\n[ \t]*(?=\S)")  # within a paragraph
# Sudachi refuses long inputs.
SENTENCE = re.compile(r"[^。！？\n]{1,4000}(?:[。！？]+|(?!\S))|\S{4000}")
LARGEST_SHARE = 0.1  # of the letters. Less than that is taken for quotations


class Script(NamedTuple):
    """Where runs of its `letters` average more than `longest_mean`, they are not words."""

    name: str
    letters: str
    longest_mean: int
    languages: tuple[str, ...] = ()


SCRIPTS = [
    Script(
        "Chinese or Japanese", "\u3041-\u30ff\u3400-\u9fff\U00020000-\U000323af", 3, ("zh", "ja")
    ),
    Script("Thai", "\u0e01-\u0e7f", 8, ("th",)),
    Script("Lao, Tibetan, Burmese or Khmer", "\u0e81-\u109f\u1780-\u17ff", 10),
]
UNSPACED_PAIR = re.compile(f"[{''.join(script.letters for script in SCRIPTS)}]{{2}}")


def unwrapped(line_end: re.Match[str]) -> str:
    """In a script without spaces, a line may end in the middle of a word."""
    around = line_end.string[line_end.start() - 1] + line_end.string[line_end.end()]
    return "" if UNSPACED_PAIR.match(around) else " "


class Segmenter:
    def __init__(self, language: str) -> None:
        import spacy

        # Left to itself, spaCy takes every Chinese character for a word.
        config = {"nlp": {"tokenizer": {"segmenter": "jieba"}}} if language == "zh" else {}
        try:
            self.spacy: Any = spacy.blank(language, config=config).tokenizer
            self.spacy("a")  # some find out what they lack only when they are used
        except ImportError as error:
            raise ValueError(
                f"Cutting language={language!r} into words needs another package. Install it with "
                f"pip install {PACKAGES[language]}, and load the texts again. If they have a space "
                f"between any two words already, pass language='xx'. ({error})"
            ) from None

    def spaced(self, text: str) -> str:
        """The text with a space after each word, and "_" for any space inside one."""
        sentences = SENTENCE.findall(LINE_END.sub(unwrapped, text))
        tokens = (token for sentence in sentences for token in self.spacy(sentence))
        return " ".join("_".join(token.text.split()) for token in tokens)


def require_words_can_be_found(texts: tuple[str, ...], language: str) -> None:
    """Refuse texts that would fall into whole sentences, or into single characters."""
    if language in PACKAGES:
        Segmenter(language)
    sample = middles_of(texts)
    letters = sum(map(str.isalpha, sample))
    for script in SCRIPTS:
        runs = re.findall(f"[{script.letters}]+", sample)
        size = sum(map(len, runs))
        unspaced = size > max(LARGEST_SHARE * letters, script.longest_mean * len(runs))
        if unspaced and language not in script.languages:
            ways = [
                f"pip install {PACKAGES[code]} and pass language={code!r}"
                for code in script.languages
            ]
            ways.append("put spaces between the words with a segmenter and pass language='xx'")
            raise ValueError(
                f"The texts have {script.name} writing with no spaces between its words, as in "
                f"{max(runs, key=len)[:20]!r}. To cut it into words, {'; or '.join(ways)}."
            )
