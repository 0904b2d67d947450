"""The boxes for written answers. Each has its name in its text, where marking finds it."""

import re

# A double-click alone leaves JupyterLab in command mode, where letters are shortcuts.
HOW = "Click here, press Enter, and type. Then press Shift+Enter."
NAME = r"(?:✎ )?\**Your (?:guess|answer) \((\w+/[\w-]+)\)\.?\**"
LABEL = re.compile(rf"{NAME}(?: *\*?{re.escape(HOW)}\*?)?")


def empty_box(name: str, what: str) -> str:
    """Typing starts at the first line or the last, depending on the editor, so both are empty."""
    return f"\n\n✎ **Your {what} ({name}).** *{HOW}*\n\n"
