"""Cut chunks of text, which hold no white space, into lower-case words with spaCy.

spaCy's rules see "house." and "garden." alike. So plain words are swapped for the stand-in "qqq",
and spaCy looks only once at each shape, such as "qqq.".
"""

import re
from collections.abc import Sequence
from functools import cache
from itertools import compress
from operator import ne
from typing import Any, cast
from unicodedata import category

from ..heavy import pa, pc
from ..spelling import fold, lower_case
from .segmenters import PACKAGES, Segmenter

PAUSE = ","  # stands for any punctuation that ends a phrase
WITHIN_PHRASES = "-'_"

PLAIN_WORD = re.compile(r"((?<![^\W_])(?:[A-Za-z][a-z]{2,}+|[A-Z]{3,}+)(?![^\W_]))")
STAND_IN = re.compile("(?i)qqq")
LETTERS = re.compile(r"[^\W_]+")
# spaCy leaves "said,—and", "wife[2]" and "›Mutter" in one piece, and old books are full of them.
# Hebrew writes its abbreviations with a quotation mark inside.
BETWEEN_WORDS = re.compile(r"[—–―„“”‚‛‟«»‹›]|--+|\[\d+\]|[!?¡¿;]|,(?!\d)|(?<![א-ת])\"|\"(?![א-ת])")
LINK = re.compile(r"\W{0,3}((?:https?://|www\.)\S*[\w/])\W{0,5}")
# Punctuation that words are spelled with: Catalan's, Armenian's, Hebrew's, Tibetan's, Japanese's.
WITHIN_WORDS = "·‘\u055a\u055b\u055c\u055e\u055f\u058a\u05f3\u05f4\u0f0b\u2027\u30fb"
WORD_WITH_QUOTES = re.compile(r"(?<![\w'.)])[\w']+")
# "donnez-le-moi" and "dit-il", but not "rendez-vous" or "arc-en-ciel".
FRENCH_PRONOUN = re.compile(
    r"(?i)(?<!rendez)-(?:t-)?(?=(?:je|tu|ils?|elles?|on|[nv]ous|moi|toi|lui|leur|les?|la|ce|y|en)"
    r"(?:-(?:moi|toi|lui|leur|[nv]ous|y|en))?(?![\w-]))"
)
WHOLE_WORDS = ("wed", "id", "cant", "wont")  # spaCy takes them for we'd, I'd, can't and won't
LONGEST = 100  # characters. On longer stretches, spaCy's time can grow as the square


@cache
def other_punctuation() -> re.Pattern[str]:
    """Any script's marks. spaCy lacks some, such as the Armenian full stop and the Arabic comma."""
    marks = {c for c in map(chr, range(128, 0x10000)) if category(c).startswith("P")}
    always = "".join(sorted(marks.difference(WITHIN_WORDS)))
    return re.compile(rf"[{always}]|(?<!\w)[{WITHIN_WORDS}]|[{WITHIN_WORDS}](?!\w)")


class Tokenizer:
    """spaCy's blank pipeline for a language. It needs no downloaded model."""

    def __init__(self, language: str) -> None:
        import spacy

        self.language = language
        self.segmenter = Segmenter(language) if language in PACKAGES else None
        try:
            self.spacy = cast(Any, spacy.blank("xx" if self.segmenter else language).tokenizer)
        except ImportError as error:
            raise ValueError(
                f"spaCy cannot tokenise language={language!r}. Use a code such as 'en', 'de' or "
                f"'fr', or 'xx' for any language that has spaces between words. ({error})"
            ) from None
        if language == "en":
            exceptions = self.spacy.rules.items()
            self.spacy.rules = {k: v for k, v in exceptions if k.lower() not in WHOLE_WORDS}
        # Words that a rule or an exception names, such as "cannot", must reach spaCy as they are.
        rules = self.spacy.prefix_search, self.spacy.suffix_search, self.spacy.infix_finditer
        named = [*self.spacy.rules, *(rule.__self__.pattern for rule in rules if rule)]
        self.special = set(re.findall("[a-z]{3,}", " ".join(named).lower()))
        # Some languages' rules, such as Finnish's and Greek's, leave single quotes on a word.
        quoted = "'qqq'.", "'qqq", "qqq'"
        self.keeps_quotes = not all("qqq" in map(str, self.spacy(text)) for text in quoted)
        # French has a rule for words such as "porte-monnaie", which reads their letters.
        hyphens = "|-" if self.spacy.token_match else ""
        self.unusual = rf"(?i)://|www\.|qqq|^.{{{LONGEST}}}.{hyphens}"

    def spaced(self, text: str) -> str:
        """The text, with spaces between its words even if its language writes none."""
        return self.segmenter.spaced(text) if self.segmenter else text

    def words(self, text: str) -> list[str]:
        """The words of a short text, such as a query."""
        tokens = " ".join(self.cut(self.spaced(text).split())).split()
        return [token for token in tokens if token != PAUSE]

    def cut(self, chunks: Sequence[str]) -> list[str]:
        """For each chunk, its words and pauses, with spaces between them."""
        usual, others = list(map(fold, chunks)), {}
        unusual = pc.match_substring_regex(pa.array(usual, pa.large_string()), self.unusual)
        for number in pc.indices_nonzero(unusual).to_pylist():
            usual[number], others[number] = "", self.cut_unusual(usual[number])
        cut = self.cut_by_shape(usual) if usual else []
        for number, tokens in others.items():
            cut[number] = lower_case(tokens, self.language)
        return cut

    def cut_by_shape(self, chunks: list[str]) -> list[str]:
        """All chunks are cut as one text, a line each, which keeps the loops out of Python."""
        ask = cache(self.ask)

        @cache
        def stand_in(word: str) -> str:
            if word.lower() in self.special:
                return word
            return "qqq" if word.islower() else "QQQ" if word.isupper() else "Qqq"

        @cache
        def template(shape: str) -> str:
            """spaCy's tokens, with %s where a plain word goes back in."""
            tokens = " ".join(map(ask, BETWEEN_WORDS.sub(f" {PAUSE} ", shape).split()))
            if len(STAND_IN.findall(tokens)) != len(STAND_IN.findall(shape)):  # a rule cut a word
                tokens = " ".join(LETTERS.findall(shape))
            return STAND_IN.sub("%s", tokens.replace("%", "%%"))

        parts = PLAIN_WORD.split("\n".join(chunks))
        words = parts[1::2]
        parts[1::2] = stand_ins = list(map(stand_in, words))
        plain = tuple(compress(words, map(ne, words, stand_ins)))
        tokens = "\n".join(map(template, "".join(parts).split("\n"))) % plain
        return lower_case(tokens, self.language).split("\n")

    def cut_unusual(self, chunk: str) -> str:
        if link := LINK.fullmatch(chunk):
            return link[1]
        if len(chunk) > LONGEST:
            return " ".join(LETTERS.findall(chunk))
        return self.ask(BETWEEN_WORDS.sub(f" {PAUSE} ", chunk))

    def ask(self, text: str) -> str:
        """spaCy's tokens. "Mrs." and "Mrs" are one word, and an abbreviation makes no pause."""
        if text == "-":  # with spaces around it, a hyphen is a dash
            return PAUSE
        if self.language == "fr":
            text = FRENCH_PRONOUN.sub(" ", text)
        if self.keeps_quotes:
            text = WORD_WITH_QUOTES.sub(lambda word: self.unquoted(word[0]), text)
        text = other_punctuation().sub(f" {PAUSE} ", text)
        tokens = []
        for token in (each.text.strip("-") for each in self.spacy(text)):
            if any(map(str.isalnum, token)):
                tokens.append(token.removesuffix(".") if token.count(".") == 1 else token)
            elif token.strip().strip(WITHIN_PHRASES):
                tokens.append(PAUSE)
        return " ".join(tokens)

    def unquoted(self, word: str) -> str:
        """An apostrophe stays at a word's edge only if spaCy lists that word with it."""
        return word if word in self.spacy.rules else word.strip("'")
