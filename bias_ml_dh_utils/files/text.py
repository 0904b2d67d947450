"""Turn a file's bytes into text."""

import json
import re
from contextlib import suppress
from typing import Any

from ..arguments import quoted, warn

NO_EVIDENCE = 0.11  # chardet's confidence in a short list with one accent
# chardet 5.2, which Colab has, gives these answers for files in other encodings too.
UNRELIABLE = re.compile(r"(?i)None|ascii|iso-8859-[19]|windows-125[24]|mac.*")
# What Windows-1252 makes of other alphabets: "kadın" becomes "kadýn", and "była" "by³a".
NOT_WESTERN = re.compile(r"(?i)[ýþðšž\ufffd]|õ(?!e)|[ì³¹±¶¾][a-zà-ÿ]|[a-z][º¿‚][a-z]|[à-ÿ]{4}")


def decode(data: bytes, name: str, encoding: str | None) -> str:
    """The text of one file. An encoding that had to be detected is named."""
    text, detected = decode_quietly(data, name, encoding)
    if detected:
        name_encoding(detected, [name])
    return text


def decode_quietly(data: bytes, name: str, encoding: str | None) -> tuple[str, str | None]:
    """The text, and the encoding that was detected if it is not one of Unicode's."""
    used = encoding or encoding_of(data, name)
    try:
        text = data.decode(used)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise ValueError(
            f"{name}, line {line}: the byte {data[error.start]:#x} is not {used} text. Mend that "
            "place and save the file as UTF-8, or name its encoding, as in encoding='cp1252'."
        ) from None
    except (LookupError, UnicodeError):
        raise ValueError(f"{name} cannot be read as {used!r}. Save it as UTF-8.") from None
    if "\0" in text or text.startswith(("{\\rtf", "%PDF")):
        raise ValueError(f"{name} is not plain text. Save it as UTF-8 text, CSV or .xlsx.")
    text = text.removeprefix("\ufeff")
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    return text, None if encoding or used.lower().startswith("utf") else used


def encoding_of(data: bytes, name: str) -> str:
    """UTF-8, or what chardet can be trusted with, or Windows-1252 if that gives Western words."""
    with suppress(UnicodeDecodeError):
        data.decode()
        return "utf-8"
    readable = data.decode(errors="ignore")
    # Other encodings seldom form UTF-8 letters by accident, so more of those mean a damaged file.
    if len(data) - len(readable.encode()) <= count_non_ascii(readable):
        return "utf-8"
    import chardet

    found = chardet.detect(data)
    if found["confidence"] > NO_EVIDENCE and not UNRELIABLE.fullmatch(str(found["encoding"])):
        return str(found["encoding"])
    if b"\0" not in data:  # that is no text at all, and gets its own message
        require_western(data, name)
    return "Windows-1252"


def count_non_ascii(text: str) -> int:
    return len(text) - len(text.encode("ascii", "ignore"))


def require_western(data: bytes, name: str) -> None:
    """One odd letter in fifty is allowed for, as in a foreign name."""
    text = data.decode("cp1252", "replace")
    odd = [match.start() for match in NOT_WESTERN.finditer(text)]
    if 50 * len(odd) > count_non_ascii(text):
        sample = data[max(0, odd[0] - 15) : odd[0] + 25]
        readings = (
            f"encoding={encoding!r} gives {sample.decode(encoding, 'replace')!r}"
            for encoding in ("cp1250", "iso8859-2", "cp1254", "cp1251", "mac-roman", "cp1252")
        )
        raise ValueError(
            f"{name} is not UTF-8, and its encoding cannot be detected safely. Save it as UTF-8, "
            f"or pass the encoding that reads right: {'; '.join(readings)}."
        )


def name_encoding(encoding: str, names: list[str]) -> None:
    warn(
        f"Read as {encoding}, since it is not Unicode: {quoted(names)}. "
        "If accented letters look wrong, name the right encoding with encoding=."
    )


def parse_json(text: str, name: str, advice: str, first_line: int = 1, **options: Any) -> Any:
    try:
        return json.loads(text, **options)
    except json.JSONDecodeError as error:
        where, cause = f"{name}, line {first_line + error.lineno - 1}", error.msg
    except (RecursionError, ValueError):
        where, cause = name, "it is nested too deeply, or has an endless number"
    raise ValueError(f"{where}: this is not valid JSON ({cause}). {advice}")
