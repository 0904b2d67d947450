"""Marking a class, as an instructor would."""
# ruff: noqa: E501

import re
import shutil

import lessons
import nbformat
import pandas as pd
import pytest

from bias_ml_dh_utils.cli import main
from bias_ml_dh_utils.course import syllabus


def worked(number, changes=(), kind="solutions"):
    """The lesson, with each pattern replaced in its cells."""
    notebook = nbformat.read(next(lessons.MATERIAL.glob(f"{kind}/{number}*")), 4)
    for pattern, new in dict(changes).items():
        assert any(re.search(pattern, cell.source) for cell in notebook.cells), pattern
        for cell in notebook.cells:
            cell.source = re.sub(pattern, new, cell.source)
    return nbformat.writes(notebook)


def graded(folder, files, *options, zipped=False):
    for name, text in files.items():
        (folder / "class" / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / "class" / name).write_text(text, "utf-8")
    source = (
        shutil.make_archive(folder / "all", "zip", folder / "class") if zipped else folder / "class"
    )
    assert main(["grade", str(source), "-o", str(folder / "marks.csv"), *options]) == 0
    table = pd.read_csv(folder / "marks.csv", keep_default_na=False)
    assert list(table) == ["notebook", "task", "verdict", "feedback"]
    return table, (folder / "marks.html").read_text("utf-8")


def not_right(table, name):
    own = table[(table.notebook == name) & (table.verdict != "right")]
    return dict(zip(own.task, own.verdict + ": " + own.feedback))


def test_every_solution_gets_full_marks_and_every_exercise_none(tmp_path):
    files = {
        f"{kind}/{number:02}": worked(f"{number:02}", kind=kind)
        for number in syllabus.tasks_by_lesson()
        for kind in ("solutions", "exercises")
    }
    table, _ = graded(tmp_path, files)
    verdicts = table.groupby(table.notebook.str[:9]).verdict.agg(set)
    assert verdicts.to_dict() == {"exercises": {"not started"}, "solutions": {"right"}}
    assert len(table) == 2 * len(syllabus.tasks())


def test_a_platforms_export(tmp_path):
    slip = {"y_scores, ddof=1": "y_scores"}
    files = {
        "Ann_12_assignsubmission_file/Copy of 02_weat (1).ipynb.txt": worked("02", slip),
        "=bo.ipynb": worked("02", slip | {r'check\("(?!what|two_em).*': 'print("✓ effect_size: right.")'}),
        "<i>cy.ipynb": worked("02", {r"\*Double-click here, write your guess.*": "<script>x</script>"}, "exercises"),
        "di.ipynb": worked("02", {r"cosine\(w, b\)": "cosine(w, b) / 2", '"what_p_means", "a"': '"what_p_means", "b"'}),
        "ed.ipynb": worked("02", {r"def test_statistic\(X, Y, A, B\):": "def test_statistic(X, Y, A, B)"}),
        "other.ipynb": nbformat.writes(nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell("def cosine(): 1")])),
        "essay.pdf": "%PDF",
        "cut.ipynb": worked("02")[:500],
        "__MACOSX/._x.ipynb": "",
        ".ipynb_checkpoints/x.ipynb": worked("02"),
    }  # fmt: skip
    table, page = graded(tmp_path, files, zipped=True)
    assert table.notebook.nunique() == 8 and set(table[table.task == ""].verdict) == {"not checked"}
    for name in next(iter(files)), "'=bo.ipynb":
        assert list(faults := not_right(table, name)) == ["effect_size"] and "ddof" in str(faults)
    assert list(not_right(table, "di.ipynb")) == ["word_attribute_association", "what_p_means"]
    assert list(faults := not_right(table, "ed.ipynb")) == ["test_statistic"]
    assert "not valid Python" in faults["test_statistic"]
    assert "2 × <code>effect_size</code>" in page and page.count("&lt;script&gt;x") == 3
    assert not re.search("<script|<i>|http", page)


def test_scratch_work_and_answers_in_other_places(tmp_path):
    notebook = nbformat.reads(worked("01", kind="exercises"), 4)
    solved = {cell.id: cell.source for cell in nbformat.reads(worked("01"), 4).cells}
    for cell in notebook.cells:
        cell.source = solved[cell.id] if cell.cell_type == "code" else cell.source
        cell.metadata = {}
    text, code = nbformat.v4.new_markdown_cell, nbformat.v4.new_code_cell
    after = 1 + next(i for i, cell in enumerate(notebook.cells) if "Double-click" in cell.source)
    notebook.cells[after:after] = [text("**1.** Near minus one."), code("# Or zero.")]
    notebook.cells += [
        code('lookup = lookup("cat", vocab, matrix)\nunit = "words"'),
        code("def odd_one_out(words, vocab, matrix):\n    return ..."),
        code("def nearest(vector, vocab, matrix, n):\n    return vocab[:n]"),
        text("## My thoughts"),
    ]
    table, page = graded(tmp_path, {"a.ipynb": nbformat.writes(notebook)})
    assert list(faults := not_right(table, "a.ipynb")) == ["nearest"]
    assert "the earlier one is right" in faults["nearest"]
    assert re.findall("(?s)<dd>(.*?)</dd>", page) == [
        "**1.** Near minus one.\n\n# Or zero.",
        "## My thoughts",
    ]


def test_it_survives_and_keeps_secrets(tmp_path, monkeypatch):
    monkeypatch.setenv("SECRET", "hunter2")
    bodies = {
        "loop": ("while True: pass", "still running"),
        "crash": ("import os; os._exit(3)", "crash"),
        "exit": ("raise SystemExit", "wrong"),
        "memory": ("x = [b'x' * 10**7 for _ in range(300)]", "memory"),
        "input": ("input()", "wrong"),
        "spy": ("import os; return [os.listdir(), os.environ.get('SECRET')]", "[[], None]"),
    }
    start = '"""Return S: .*'
    files = {name: worked("02", {start: body}) for name, (body, _) in bodies.items()}
    files["between"] = worked(
        "02", {"(?=def effect_size)": "!ls\nwhile True: A = cosine = cosine\n"}
    )
    table, _ = graded(tmp_path, files, "--seconds", "3", "--megabytes", "500")
    assert not_right(table, "between") == {}
    for name, (_, phrase) in bodies.items():
        assert list(faults := not_right(table, name)) == ["test_statistic"]
        assert phrase in faults["test_statistic"], name


@pytest.mark.parametrize("output, message", [("marks.xlsx", ".csv"), ("mine.csv", "not ours")])
def test_it_replaces_no_other_file(tmp_path, capsys, output, message):
    (tmp_path / "mine.html").write_text("my own page")
    assert main(["grade", str(tmp_path), "-o", str(tmp_path / output)]) == 1
    assert message in capsys.readouterr().err
