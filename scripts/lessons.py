"""Build the notebooks from material/source, or stamp the repository's URL into them."""

import argparse
import re
import tempfile
import tomllib
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from notebooks import code_cells, colab_url, copy_outputs, lesson_name, render
from record import updated

from bias_ml_dh_utils.course.marking.record import FOLDER

ROOT = Path(__file__).resolve().parent.parent
MATERIAL = ROOT / "material"
SETTINGS = MATERIAL / "course.toml"


def sources() -> list[Path]:
    return sorted((MATERIAL / "source").glob("*.md"))


def repository() -> str:
    return tomllib.loads(SETTINGS.read_text("utf-8"))["repository"]


def execute(notebook: nbformat.NotebookNode) -> None:
    """Run the notebook in an empty folder, as Colab would."""
    with tempfile.TemporaryDirectory() as folder:
        client = NotebookClient(notebook, timeout=900, record_timing=False, coalesce_streams=True)
        client.execute(cwd=folder)
    notebook.metadata.language_info = {"name": "python"}
    for cell in code_cells(notebook):
        # Progress bars and library chatter differ from run to run, and may hold local paths.
        cell.outputs = [output for output in cell.outputs if output.get("name") != "stderr"]


def build(rerun: bool = False, only: str = "") -> None:
    """Write the notebooks. A solution is executed only if its code changed, or if asked."""
    for source in sources():
        if not source.name.startswith(only):
            continue
        for kind in "exercises", "solutions":
            path = MATERIAL / kind / f"{source.stem}.ipynb"
            notebook = render(source, kind, repository())
            if kind == "solutions" and (
                rerun or not path.exists() or not copy_outputs(nbformat.read(path, 4), notebook)
            ):
                print(f"Running {path.name}")
                execute(notebook)
            path.write_text(nbformat.writes(notebook) + "\n", "utf-8", newline="\n")
        lesson = lesson_name(source)
        record = updated(lesson, render(source, "exercises", ""))
        (FOLDER / f"{lesson}.json").write_text(record, "utf-8", newline="\n")


def install_note(url: str) -> str:
    """The README's lines on Colab, which link to nothing until there is an address."""
    if not url:
        return (
            "In Colab, choose *File > Upload notebook*, pick one from `material/exercises`, and "
            "run its\nfirst cell. It asks for this repository's address and installs the package."
        )
    link = colab_url(url, "exercises/02_weat.ipynb")
    opening = f"[Open lesson 2 in Colab]({link})" if link else "In Colab, upload an exercise"
    return (
        f"{opening}. Its first cell installs the package:\n\n"
        f'```sh\npip install "bias-ml-dh-utils[course] @ git+{url}"\n```'
    )


def stamp(url: str) -> None:
    if not sources():
        raise SystemExit(
            "material/source is gone. Restore it. To hand out the course without solutions, run: "
            "python3 scripts/run.py publish"
        )
    url = re.sub(r"(?<=//)(github\.com/[^/]+/[^/]+)/tree/(.+?)/?$", r"\1@\2", url.strip())
    url = url.removeprefix("git+")
    if re.search(r"github\.com/[^/]+/[^/@]+/.", url):
        raise SystemExit(f"{url!r} is a page. Use the form https://github.com/OWNER/NAME.")
    if url and not re.fullmatch(r"(https?|ssh|file)://[\w.:/@~%+-]+", url):
        raise SystemExit(f"{url!r} is not a git URL. Use the form https://github.com/OWNER/NAME.")
    if re.match(r"https?://[^/]*@", url):
        raise SystemExit("That URL holds a login, which every student would see. Leave it out.")
    readme = ROOT / "README.md"
    for path, pattern, text in [
        (SETTINGS, r'(?<=repository = ")[^"]*', url),
        (readme, r"(?s)(?<=<!-- colab -->\n).*?(?=\n<!-- /colab -->)", install_note(url)),
    ]:
        path.write_text(re.sub(pattern, text, path.read_text("utf-8")), "utf-8", newline="\n")
    build()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)
    builder = commands.add_parser("build", help="write the exercises and the solutions")
    builder.add_argument("only", nargs="?", default="", help="one lesson's number, such as 02")
    builder.add_argument("--rerun", action="store_true", help="execute unchanged solutions too")
    commands.add_parser("stamp", help="set the git URL").add_argument("url")
    options = parser.parse_args()
    if options.command == "stamp":
        stamp(options.url)
    else:
        build(options.rerun, options.only)
