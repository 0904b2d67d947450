"""Install as a student would, in a new environment, and run a lesson far from the checkout."""

import os
import shutil
import subprocess
import sys

import lessons
import nbformat
import pytest
import wheels
from notebooks import render


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, encoding="utf-8", **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def repository(slow, tmp_path_factory):
    """The working tree as a git repository of its own."""
    copy = tmp_path_factory.mktemp("repository")
    for name in "pyproject.toml", "setup.py", "README.md", "LICENSE":
        shutil.copy(lessons.ROOT / name, copy)
    ignore = shutil.ignore_patterns("__pycache__")
    shutil.copytree(lessons.ROOT / "bias_ml_dh_utils", copy / "bias_ml_dh_utils", ignore=ignore)
    for command in "init", "add .", "-c user.name=test -c user.email=test@invalid commit -m test":
        run("git", *command.split(), cwd=copy)
    return copy


def new_environment(folder, base=sys.executable):
    run(base, "-m", "venv", folder)
    return folder / ("Scripts" if os.name == "nt" else "bin") / "python"


def run_alone(python, notebook, folder, only_its_path=False):
    folder.mkdir()
    nbformat.write(notebook, folder / "Copy of my lesson.ipynb")
    convert = ["-m", "nbconvert", "--execute", "--to=markdown", "--stdout"]
    others = "" if only_its_path else os.environ["PATH"]
    path = {"PATH": f"{python.parent}{os.pathsep}{others}", "PYTHONUTF8": "1"}
    return run(python, *convert, "Copy of my lesson.ipynb", cwd=folder, env=os.environ | path)


def test_from_a_wheel(repository, tmp_path):
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", "-w", tmp_path, repository)
    python = new_environment(tmp_path / "env")
    wheel = next(tmp_path.glob("*.whl"))
    run(python, "-m", "pip", "install", "--no-compile", wheel, "nbconvert", "ipykernel")
    assert "d = 1.06" in run(python.with_name("bias-ml-dh"), "weat", "caliskan-7", cwd=tmp_path)
    output = run_alone(python, render(lessons.sources()[2], "solutions", ""), tmp_path / "empty")
    assert "web vectors: d = 1.06" in output and "\n    Installing" not in output


def test_the_set_up_cell_installs_from_a_git_url_and_updates(repository, tmp_path):
    python = new_environment(tmp_path / "env")
    run(python, "-m", "pip", "install", "--no-compile", "nbconvert", "ipykernel")
    notebook = render(lessons.sources()[2], "solutions", repository.as_uri())
    output = run_alone(python, notebook, tmp_path / "empty")
    assert "web vectors: d = 1.06" in output and "\n    Installing" in output
    # As if the lesson had been pushed in mid-term, under the same version.
    next(python.parent.parent.rglob("course/lessons/lesson01.py")).unlink()
    notebook = render(lessons.sources()[1], "solutions", repository.as_uri())
    output = run_alone(python, notebook, tmp_path / "later")
    assert "analogy: right" in output and "\n    Installing" in output
    assert "\n    Installing" not in run_alone(python, notebook, tmp_path / "again")


@pytest.mark.parametrize("system", wheels.SYSTEMS)
def test_every_dependency_has_a_wheel(slow, system):
    found = wheels.resolved(wheels.requirements(system), "3.13", "--platform", system)
    assert found["numba"].startswith("0.62") == ("x86_64" in system)


def test_under_colabs_versions(repository, shared, tmp_path):
    if not (base := os.environ.get("COLAB_PYTHON")):
        pytest.skip("set COLAB_PYTHON to a Python 3.13")
    python = new_environment(tmp_path / "env", base)
    assert run(python, "--version").startswith("Python 3.13")
    pins = (shared.parent / "reference/colab-constraints.txt").read_text("utf-8").splitlines()
    # sentence-transformers would bring gigabytes of PyTorch, and only lessons 8 to 10 use it.
    pins = [pin for pin in pins if "==" in pin and not pin.startswith("sentence-")]
    pins.append("chardet==5.2.0")  # Colab's, by googlecolab/backend-info
    run(python, "-m", "pip", "install", "--no-compile", *pins)
    before = set(run(python, "-m", "pip", "freeze").splitlines())

    # The real set-up cell, with nothing to stop it from replacing a package.
    notebook = render(lessons.sources()[0], "exercises", repository.as_uri())
    assert "\n    Installing" in run_alone(python, notebook, tmp_path / "first")
    assert before <= set(run(python, "-m", "pip", "freeze").splitlines())

    for solution in sorted(lessons.MATERIAL.glob("solutions/*.ipynb")):
        if "transformers" in solution.read_text("utf-8"):
            continue
        (folder := tmp_path / solution.stem).mkdir()
        shutil.copy(solution, folder)
        run(python, "-m", "pytest", "--nbval", "--nbval-current-env", cwd=folder)
