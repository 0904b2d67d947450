"""Whose is each file?"""

import re
from collections import Counter
from collections.abc import Sequence
from os.path import commonprefix

from .hand_ins import HandIn

# How learning platforms name a student's upload, or its folder.
PLATFORMS = [
    re.compile(r"(?P<name>.+?)_(?P<id>\d+)_assignsubmission_"),  # Moodle
    re.compile(r".+_(?P<name>[^_]+)_attempt_\d{4}-\d\d-\d\d(?P<id>)"),  # Blackboard
    re.compile(r"(?P<name>[^\W\d_]+)_(?:LATE_|late_)?(?P<id>\d{3,})_\d{3,}_"),  # Canvas
]


def by_platform(path: str) -> str | None:
    for part in path.split("/"):
        for pattern in PLATFORMS:
            if found := pattern.match(part):
                name = found["name"].strip(". ")  # Moodle has a dot for a missing first name
                return f"{name} ({found['id']})" if found["id"] else name
    return None


def students_of(files: Sequence[HandIn]) -> list[str]:
    """The name that the platform gives, or else that of the top folder or zip, or of the file.

    A folder with two notebooks of one lesson may hold a group's work, and so it is no student.
    """
    paths = [each.name.split("/") for each in files]
    shared = len(commonprefix([parts[:-1] for parts in paths])) if len(files) > 1 else 0
    paths = [parts[shared:] for parts in paths]
    counts = Counter((parts[0], each.lesson) for parts, each in zip(paths, files) if each.lesson)
    groups = {top for (top, _), count in counts.items() if count > 1}
    names = ["/".join(parts) if parts[0] in groups else parts[0] for parts in paths]
    short = {name: re.sub(r"(?i)(?<=.)\.(ipynb|zip|pdf|html|py|docx)$", "", name) for name in names}
    return [by_platform(each.name) or short[name] for each, name in zip(files, names)]
