"""One-step commands. Each makes its own environment under .envs, so all that it needs is Python."""

import argparse
import json
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def environment(name: str, extras: str) -> Path:
    """Make or update an environment, and return its Python."""
    folder = ROOT / ".envs" / name
    python = folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    done, wanted = (
        folder / "installed.txt",
        extras.encode() + (ROOT / "pyproject.toml").read_bytes(),
    )
    if not (python.exists() and done.exists() and done.read_bytes() == wanted):
        print(f"Installing into .envs/{name}. The first time takes a few minutes.", flush=True)
        venv.create(folder, with_pip=True, symlinks=os.name != "nt")
        call(python, "pip", "install", "--quiet", "--editable", f".[{extras}]")
        done.write_bytes(wanted)
    return python


def call(python: Path, *arguments: str) -> None:
    """Run a module as if its environment were activated, and stop if it fails."""
    path = {"PATH": f"{python.parent}{os.pathsep}{os.environ.get('PATH', '')}"}
    if code := subprocess.call([python, "-m", *arguments], cwd=ROOT, env=os.environ | path):
        sys.exit(code)


def demo() -> None:
    """Execute the WEAT solution, print its result, and leave it as a page to read."""
    python = environment("demo", "course")
    convert = ["nbconvert", "--log-level=ERROR", "--output-dir=build"]
    call(python, *convert, "--to=notebook", "--execute", "material/solutions/02_weat.ipynb")
    call(python, *convert, "--to=html", "build/02_weat.ipynb")
    for cell in json.loads((ROOT / "build/02_weat.ipynb").read_text("utf-8"))["cells"]:
        if "headline" in cell["metadata"].get("tags", []):
            print(*(line for output in cell["outputs"] for line in output.get("text", [])), sep="")
    print(f"Read the lesson at {ROOT / 'build' / '02_weat.html'}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)
    commands.add_parser("demo", help=demo.__doc__)
    commands.add_parser("test", help="run all tests; further arguments go to pytest")
    commands.add_parser("lab", help="open the exercises in JupyterLab")
    commands.add_parser("site", help="build the lessons and the manual as a site, in build/site")
    options, rest = parser.parse_known_args()
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"This is Python {sys.version.split()[0]}. The course needs 3.11 or newer.")
    if options.command == "demo":
        demo()
    elif options.command == "test":
        call(environment("test", "test"), "pytest", *rest)
    elif options.command == "site":
        call(environment("site", "site"), "scripts.build_site")
    else:
        call(environment("demo", "course"), "jupyterlab", "material/exercises", *rest)
