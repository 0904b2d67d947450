"""Turn a file's bytes into text."""

import json
from typing import Any

from ..arguments import quoted, warn

# Up to this confidence chardet has next to no evidence, as in a short list with one accent.
NO_EVIDENCE = 0.11
PART_OF_WINDOWS_1252 = (None, "ascii", "ISO-8859-1")  # it reads only the start of a long file


def decode(data: bytes, name: str, encoding: str | None) -> str:
    """The text of one file. An encoding that had to be detected is named."""
    text, detected = decode_quietly(data, name, encoding)
    if detected:
        name_encoding(detected, [name])
    return text


def decode_quietly(data: bytes, name: str, encoding: str | None) -> tuple[str, str | None]:
    """The text, and the encoding that was detected if it is not one of Unicode's."""
    used = encoding or encoding_of(data)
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
    text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    return text, None if encoding or used.lower().startswith("utf") else used


def encoding_of(data: bytes) -> str:
    """UTF-8 is not left to the detector, because Colab's chardet 5.2 often takes it for Turkish."""
    readable = data.decode(errors="ignore")
    bad_bytes = len(data) - len(readable.encode())
    # Other encodings seldom form UTF-8 letters by accident, so more of those mean a damaged file.
    if bad_bytes <= len(readable) - len(readable.encode("ascii", "ignore")):
        return "utf-8"
    import chardet

    found = chardet.detect(data)
    western = found["confidence"] <= NO_EVIDENCE or found["encoding"] in PART_OF_WINDOWS_1252
    return "Windows-1252" if western else str(found["encoding"])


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
