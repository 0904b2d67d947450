"""One spelling for what differs only in its typing. Texts, searches and word lists share it."""

import re
from unicodedata import normalize

DOTLESS_I = ("tr", "az")  # Turkish and Azerbaijani pair I with ı, and İ with i
INVISIBLE = re.compile(
    "(?=[^ -~])(?:"  # which spares ASCII letters the tests below
    "[\xad\u200b\u2060\ufeff\u2223\u0640]"  # with EEBO's line end, and Arabic's stretching stroke
    "|[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]"  # marks of the direction of writing
    "|(?<![\u0600-\u0dff])[\u200c\u200d]"  # joiners, which Arabic and Indic scripts spell with
    "|(?<=(?i:[аеёиоуыэюяіїє]))\u0301"  # Russian and Ukrainian stress
    "|(?<=[^\\W\\d]{3})[¹²³⁰⁴-⁹]+)"  # a footnote's number
)
SUPERSCRIPT_E = re.compile("(?<=[aouAOU])\u0364")
# The last two are the Hebrew hyphen and the Ethiopic space.
SAME_SIGNS = dict(zip("’ʼ´‐‑⸗ꝛ\u05be\u1361", "'''---r- "))
SIGN = re.compile(f"[{''.join(SAME_SIGNS)}]")


def lower_case(text: str, language: str = "") -> str:
    """Python alone would make two characters of İ, and the same i of every language's I."""
    dotted = text.replace("İ", "i")
    return (dotted.replace("I", "ı") if language in DOTLESS_I else dotted).lower()


def fold(text: str) -> str:
    """Composed accents, plain letters for ligatures and the long s, and nothing invisible."""
    if text.isascii():
        return text
    visible = INVISIBLE.sub("", SIGN.sub(lambda sign: SAME_SIGNS[sign[0]], text))
    normal = normalize("NFKC", SUPERSCRIPT_E.sub("\u0308", visible))
    return normal.replace("\u0e4d\u0e32", "\u0e33")  # NFKC parts a Thai vowel that is typed as one
