"""bias-ml-dh grade: mark a class's notebooks."""

import argparse
import signal
import sys
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from ..arguments import require_whole

ABOUT = """Mark a folder or zip of handed-in notebooks. Write the marks, a gradebook, a page for
you and a sheet for each student. This runs students' code on your computer, with your rights to
files and the network. Each notebook gets its own process, an empty folder and none of your
environment variables, but that is no sandbox."""


def add_commands(commands: Any) -> None:
    parser = commands.add_parser(
        "grade", help="mark notebooks (runs their code)", description=ABOUT
    )
    add = parser.add_argument
    add("folder", type=Path, help="a folder or a zip, as a learning platform exports it")
    add("-o", "--output", type=Path, default="marks.csv", help="the table (default: marks.csv)")
    add("--seconds", type=int, default=20, help="of work in one cell (default: 20)")
    add("--megabytes", type=int, default=2000, help="for one notebook (default: 2000)")
    parser.set_defaults(run=grade)


def grade(options: argparse.Namespace) -> None:
    from ..course.marking.outputs import Outputs
    from ..course.marking.whole_class import mark_class

    for name in "seconds", "megabytes":
        require_whole(f"--{name}", getattr(options, name))
    if not find_spec("IPython"):
        raise ValueError("Marking runs the notebooks with IPython. Run: pip install ipython")
    outputs = Outputs(options.output.expanduser())
    print("Running the students' code. If you stop, the same command goes on.", file=sys.stderr)
    previous = signal.signal(signal.SIGTERM, signal.default_int_handler)  # as for Ctrl-C
    try:
        marked = mark_class(
            options.folder.expanduser(), outputs, options.seconds, options.megabytes
        )
    finally:
        signal.signal(signal.SIGTERM, previous)
    print(
        f"Marked {sum(bool(each.marks) for each in marked)} of {len(marked)} files.",
        f"Open {outputs.page}. It links to each student's sheet, in {outputs.sheets}.",
        f"The tables are {outputs.table} and {outputs.gradebook}.",
        sep="\n",
    )
