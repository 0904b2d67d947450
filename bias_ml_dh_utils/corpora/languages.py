"""Settle which language's rules cut a corpus into words."""

import re
from collections import Counter
from collections.abc import Sequence

from ..arguments import quoted, warn
from .dates import is_unknown

NAMES = {
    "en": "english englisch anglais",
    "de": "german deutsch allemand",
    "fr": "french français französisch",
    "es": "spanish español",
    "it": "italian italiano",
    "nl": "dutch nederlands",
    "pt": "portuguese português",
    "ru": "russian",
    "tr": "turkish türkçe",
    "zh": "chinese",
    "ja": "japanese",
    "la": "latin",
    "nb": "no nor norwegian",
}
COMMON_WORDS = {
    "en": "the and of that with",
    "de": "der und nicht das ist",
    "fr": "le et les des une",
    "es": "el los que y las",
    "pt": "os uma que não com",
    "it": "che di il non per",
    "nl": "het een van niet dat",
    "tr": "ve bir bu için ile",
}


def choose_language(stated: Sequence[str], texts: Sequence[str]) -> str:
    """The one language that the documents state, or else the one that they look like."""
    values = sorted(value for value in set(stated) if not is_unknown(value) and value != "und")
    codes = {code_of(value) for value in values}
    if len(codes) > 1:
        raise ValueError(
            f"The documents state several languages: {quoted(values)}. Name the one whose rules "
            "should cut them into words, as in language='de'. You can then select documents with "
            "corpus.where(language=...)."
        )
    if codes == {None}:
        warn(
            f"spaCy has no rules for the stated language, {quoted(values)}, so general ones are "
            "used. To borrow another language's, name it, as in language='de'."
        )
    return (codes.pop() or "xx") if codes else likeliest_language(texts)


def code_of(stated: str) -> str | None:
    """spaCy's code for "de", "de-AT", "ger" or "German"."""
    base = re.split("[-_]", stated.strip().lower())[0]
    for code, names in NAMES.items():
        if base == code or base in names.split():
            return code
    if not re.fullmatch("[a-z]{2,3}", base):
        return None
    from spacy.util import get_lang_class

    try:
        return get_lang_class(base).lang
    except ImportError:
        return None


def likeliest_language(texts: Sequence[str]) -> str:
    """English, unless another language's commonest words are over twice as frequent."""
    counts = Counter(middles_of(texts).lower().split())
    fit = {code: sum(counts[w] for w in words.split()) for code, words in COMMON_WORDS.items()}
    best = max(fit, key=fit.__getitem__)
    if fit[best] <= 2 * fit["en"] + 10:
        return "en"
    warn(
        f"The texts state no language. They look like {NAMES[best].split()[0].title()}, and are "
        f"cut into words by its rules. To confirm that, pass language={best!r}, or name another."
    )
    return best


def middles_of(texts: Sequence[str]) -> str:
    """From up to 200 texts. Their starts are often a publisher's, and in English."""
    chosen = texts[:: len(texts) // 200 + 1]
    return " ".join(text[max(len(text) // 2 - 500, 0) :][:1000] for text in chosen)
