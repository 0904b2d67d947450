"""What the browser edition and `run.py lab` change in Jupyter, so that no work is lost."""

import json
from pathlib import Path
from string import ascii_uppercase, digits
from typing import Any

# The keys that a sentence is made of. Jupyter takes many of them for commands.
LETTERS = [*ascii_uppercase, *(f"Shift {letter}" for letter in ascii_uppercase)]
# A shortcut is switched off by an entry with the same keys and the same selector as Jupyter's own.
ANY_CELL = ".jp-Notebook.jp-mod-commandMode:not(.jp-mod-readWrite) :focus"
TEXT_CELL = ".jp-Notebook.jp-mod-commandMode:not(.jp-mod-readWrite) .jp-MarkdownCell:focus"
KERNEL = "[data-jp-kernel-user]:not(.jp-mod-readWrite) :focus:not(:read-write)"
OFF = {ANY_CELL: [*LETTERS, "D,D"], TEXT_CELL: "123456", KERNEL: ["I,I", "0,0"]}
# A double-click opens a text cell, but does not put the cursor into it. The first key then does.
# The browser edition types that key too. JupyterLab runs shortcuts a moment later, and loses it.
OPENED = ".jp-Notebook.jp-mod-commandMode .jp-MarkdownCell:not(.jp-mod-rendered):focus"
START_TYPING = {"command": "notebook:enter-edit-mode", "selector": OPENED, "preventDefault": False}

SHORTCUTS = [
    {"command": "", "keys": keys.split(","), "selector": selector, "disabled": True}
    for selector, shortcuts in OFF.items()
    for keys in shortcuts
] + [START_TYPING | {"keys": [key]} for key in [*LETTERS, *digits, "'", "Shift '"]]

SETTINGS: dict[str, Any] = {
    "@jupyterlab/docmanager-extension:plugin": {"autosaveInterval": 2},  # seconds
    "@jupyterlab/shortcuts-extension:shortcuts": {"shortcuts": SHORTCUTS},
}

# The browser edition has no JupyterLab and no other languages. It cannot interrupt a running cell,
# or cut or merge the cells of a lesson. A console or a second view would take the notebook's place.
NO_BUTTONS = ["interrupt", "cut"]
CUT_OR_MERGE = [
    f"notebook:{name}" for name in "cut-cell merge-cells merge-cell-above merge-cell-below".split()
]
NO_COMMANDS = {
    "file": ["filemenu:create-console"],
    "edit": CUT_OR_MERGE,
    "view": ["application:open-lab"],
    "kernel": ["kernelmenu:interrupt", "kernelmenu:reconnect-to-kernel"],
    "settings": ["fileeditor:toggle-autoclosing-brackets-universal"],  # it needs the console
}
NO_PLUGINS = [
    "@jupyter-notebook/console-extension",
    "@jupyterlab/apputils-extension:licenses-plugin",
    "@jupyterlab/apputils-extension:palette",  # it would offer all the commands above
    "@jupyterlab/console-extension",
    "@jupyterlab/filebrowser-extension:open-url",
    "@jupyterlab/help-extension:licenses-commands",
    "@jupyterlab/notebook-extension:cloned-outputs",
    "@jupyterlab/notebook-extension:code-console",
    "@jupyterlab/settingeditor-extension",
    "@jupyterlab/tooltip-extension:consoles",
]
NO_SUBMENUS = {"settings": ["language", "consoleexecute"]}


def menu_without(menu: str) -> dict[str, Any]:
    name = f"jp-mainmenu-{menu}"
    items = [{"command": command} for command in NO_COMMANDS.get(menu, [])] + [
        {"type": "submenu", "submenu": {"id": f"{name}-{each}"}}
        for each in NO_SUBMENUS.get(menu, [])
    ]
    return {"id": name, "items": [item | {"disabled": True} for item in items]}


BROWSER_SETTINGS = SETTINGS | {
    "@jupyterlab/mainmenu-extension:plugin": {
        "menus": [menu_without(menu) for menu in NO_COMMANDS | NO_SUBMENUS]
    },
    "@jupyterlab/application-extension:context-menu": {
        "contextMenu": [
            {"command": command, "selector": ".jp-Notebook .jp-Cell", "disabled": True}
            for command in CUT_OR_MERGE
        ]
    },
    "@jupyterlab/notebook-extension:panel": {
        "toolbar": [{"name": name, "disabled": True} for name in NO_BUTTONS]
    },
}


def write_settings(folder: Path, settings: dict[str, Any] = SETTINGS) -> None:
    """Write the file of defaults that both JupyterLab and JupyterLite read."""
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "overrides.json").write_text(json.dumps(settings), "utf-8")
