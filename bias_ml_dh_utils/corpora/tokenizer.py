"""Cut a stretch of text into lower-case words with spaCy, asking it as seldom as possible.

spaCy's rules see "house," and "garden," alike. So plain words are swapped for the stand-in "qqq",
and spaCy looks only once at each shape, such as "qqq,".
"""

import re
from typing import Any, cast
from unicodedata import normalize

PLAIN_WORD = re.compile(r"((?<![^\W_])[A-Za-z][a-z]{2,}+(?![^\W_]))")
# spaCy leaves "said,—and", "wife[2]" and "›Mutter" in one piece, and old books are full of them.
BETWEEN_WORDS = re.compile(r"[—–―„“”‚‛‟«»‹›]|--+|\[\d+\]|[!?¡¿;\"]|,(?!\d)")
LINK = re.compile(r"\W{0,3}((?:https?://|www\.)\S*[\w/])\W{0,5}")
INVISIBLE = re.compile(
    "[\xad\u200b\u200e\u200f\u2060\ufeff\u2223]"  # the last marks a line's end in EEBO
    "|(?<![\u0600-\u0dff])[\u200c\u200d]"  # joiners, which Arabic and Indic scripts spell with
    "|(?<=[а-яА-Я])\u0301"  # Russian stress
    "|(?<=[^\\W\\d]{3})[¹²³⁰⁴-⁹]+"  # a footnote's number
)
SUPERSCRIPT_E = re.compile("(?<=[aouAOU])\u0364")
SAME_SIGNS = str.maketrans("’ʼ´‐‑⸗ꝛ", "'''---r")
# "donnez-le-moi" and "dit-il", but not "rendez-vous" or "arc-en-ciel".
FRENCH_PRONOUN = re.compile(
    r"(?i)(?<!rendez)-(?:t-)?(?=(?:je|tu|ils?|elles?|on|[nv]ous|moi|toi|lui|leur|les?|la|ce|y|en)"
    r"(?:-(?:moi|toi|lui|leur|[nv]ous|y|en))?(?![\w-]))"
)
WHOLE_WORDS = ("wed", "id", "cant", "wont")  # spaCy takes them for we'd, I'd, can't and won't
LONGEST = 100  # characters. On longer stretches, spaCy's time can grow as the square


def fold(text: str) -> str:
    """One spelling for what differs only in its typing: accents, ligatures, the long s."""
    if text.isascii():
        return text
    visible = INVISIBLE.sub("", text.translate(SAME_SIGNS))
    return normalize("NFKC", SUPERSCRIPT_E.sub("\u0308", visible))


class Tokenizer:
    """spaCy's blank pipeline for a language. It needs no downloaded model."""

    def __init__(self, language: str) -> None:
        import spacy

        try:
            self.spacy = cast(Any, spacy.blank(language).tokenizer)
        except ImportError as error:
            raise ValueError(
                f"spaCy cannot tokenise language={language!r}. Use a code such as 'en', 'de' or "
                f"'fr', or 'xx' for any language that has spaces between words. ({error})"
            ) from None
        self.language = language
        self.shapes: dict[str, str] = {}
        self.by_rules = isinstance(self.spacy, spacy.tokenizer.Tokenizer)
        # Words that a rule or an exception names, such as "cannot", must reach spaCy as they are.
        self.special: set[str] = set()
        if language == "en":
            exceptions = self.spacy.rules.items()
            self.spacy.rules = {k: v for k, v in exceptions if k.lower() not in WHOLE_WORDS}
        if self.by_rules:
            rules = self.spacy.prefix_search, self.spacy.suffix_search, self.spacy.infix_finditer
            named = [*self.spacy.rules, *(rule.__self__.pattern for rule in rules if rule)]
            self.special = set(re.findall("[a-z]{3,}", " ".join(named).lower()))

    def words(self, chunk: str) -> list[str]:
        """The words in a stretch of text that has no white space."""
        chunk = fold(chunk)
        if not self.by_rules:
            return self.ask(chunk)
        if link := LINK.fullmatch(chunk):  # no two are alike, so no shape would ever recur
            return [link[1].lower()]
        if len(chunk) > LONGEST:
            return re.findall(r"[^\W_]+", chunk.lower())
        if "qqq" in chunk.lower() or (self.spacy.token_match and "-" in chunk):
            return self.ask(chunk)
        parts, plain = PLAIN_WORD.split(chunk), []
        for i in range(1, len(parts), 2):
            if (word := parts[i].lower()) not in self.special:
                plain.append(word)
                parts[i] = "qqq" if word == parts[i] else "Qqq"
        if (shape := "".join(parts)) not in self.shapes:
            self.shapes[shape] = " ".join(self.ask(shape)).replace("%", "%%").replace("qqq", "%s")
        return (self.shapes[shape] % tuple(plain)).split()

    def ask(self, chunk: str) -> list[str]:
        """spaCy's tokens, without punctuation. "Mrs." and "Mrs" are one word."""
        text = BETWEEN_WORDS.sub(" ", chunk)
        if self.language == "fr":
            text = FRENCH_PRONOUN.sub(" ", text)
        tokens = (token.lower_.strip("-") for token in self.spacy(text))
        words = (token[:-1] if token.find(".") == len(token) - 1 else token for token in tokens)
        return [word for word in words if any(map(str.isalnum, word))]
