"""The process in which one notebook runs. It logs each step first, so that a crash is traced."""

import json
import os
import sys
from pathlib import Path
from typing import Any, TextIO

from ..checking.task import FunctionTask
from ..feedback import judged, progress
from ..lessons.questions import option, questions
from ..syllabus import tasks_by_lesson
from .statements import Statement, needed_for, statements

Mark = tuple[str, str]  # the verdict and the feedback
ABSENT = "not started", "The notebook has no answer and no check under this name."


class Marker:
    """An answer counts as it stood at its last check, since students try things out afterwards.

    It is judged at the end if it has no check, was not ready for it, or was defined again.
    """

    def __init__(self, job: dict[str, Any], log: TextIO) -> None:
        self.tasks, self.stopped, self.log = tasks_by_lesson()[job["lesson"]], job["stopped"], log
        self.answers: dict[str, Any] = {}
        self.notebook: dict[str, Any] = {"__name__": "__main__", "_answers": self.answers}
        self.faults: dict[str, str] = {}
        self.marks: dict[str, Mark] = {}
        self.functions: dict[str, Any] = {}  # for later tasks, whatever takes their names
        self.unchecked: dict[str, Any] = {}  # functions that were defined after their last check

    def begin(self, step: str) -> None:
        print(json.dumps({"step": step}), file=self.log, flush=True)

    def run(self, step: str, statement: Statement) -> bool:
        self.notebook |= dict.fromkeys(["check", "hint", "solved", "display"], lambda *_: True)
        fault = statement.error or self.stopped.get(step, "")
        if statement.code and not fault:
            self.begin(step)
            try:
                exec(statement.code, self.notebook)
            except BaseException as error:  # even exit()
                line = statement.text.splitlines()[0]
                fault = f"`{line}` ended in {type(error).__name__}: {error}"
        if fault and not isinstance(self.tasks.get(statement.checks), FunctionTask):
            self.faults = dict.fromkeys(statement.writes, fault) | self.faults
        return not fault

    def judge(self, name: str, answer: Any) -> Mark:
        verdict, feedback = "wrong", self.stopped.get(name, "")
        self.notebook |= self.functions | {name: answer}
        if not feedback:
            self.begin(name)
            verdict, feedback = judged(name, answer, self.notebook)
        if name in questions() and (chosen := option(questions()[name], answer)):
            feedback = f"Chose: {chosen[0]} Reply: {feedback}"
        return verdict, feedback[:2000]

    def settle(self, name: str, mark: Mark) -> None:
        self.marks[name] = mark
        if isinstance(task := self.tasks[name], FunctionTask):
            own = progress.solved.get(name, [task.right])[0]  # so that one slip costs one task
            self.notebook[name] = self.functions[name] = own

    def mark(self, code: list[str]) -> dict[str, Mark]:
        needs = (name for task in self.tasks.values() for name in getattr(task, "needs", ()))
        needed = needed_for([*self.tasks, *needs], list(statements(code)))
        last_checks = {each.checks: each for each in needed}
        for number, each in enumerate(needed):
            done, name = self.run(str(number), each), each.checks or each.defines
            if name in self.tasks and each.defines and done:
                self.unchecked[name] = self.notebook[name]
            elif name in self.tasks and each is last_checks.get(name) and done:
                self.unchecked.pop(name, None)
                self.settle(name, self.judge(name, self.answers[name]))
        for name in self.tasks:
            self.settle(name, self.at_the_end(name))
        return {name: self.marks[name] for name in self.tasks}

    def at_the_end(self, name: str) -> Mark:
        earlier = self.marks.get(name)
        if name in self.unchecked:
            verdict, feedback = self.judge(name, self.unchecked[name])
            if earlier and verdict == "not started":
                return earlier
            twice = earlier and earlier[0] == "right" != verdict
            return (
                verdict,
                feedback + "\nIt is defined twice, and the earlier one is right." * bool(twice),
            )
        if earlier and earlier[0] in ("right", "wrong"):
            return earlier
        if isinstance(self.tasks[name], FunctionTask) and earlier:
            return self.judge(name, self.answers[name])
        if name in self.notebook:
            return self.judge(name, self.notebook[name])
        return ("wrong", self.faults[name]) if name in self.faults else ABSENT


if __name__ == "__main__":
    with open(sys.argv[2], "w", encoding="utf-8") as stream:
        job = json.loads(Path(sys.argv[1]).read_text("utf-8"))
        print(json.dumps({"marks": Marker(job, stream).mark(job["code"])}), file=stream)
    os._exit(0)  # without waiting for any thread that the notebook started
