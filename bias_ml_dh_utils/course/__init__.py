"""Feedback for the lessons' tasks. Only the command that marks notebooks imports this."""

from .feedback import CheckFailed, be_strict, check, hint, solved
from .notebook import after_cell, before_cell, watch
from .output import wrap_output
from .project import note_changes, ready
from .syllabus import serves

__all__ = ["CheckFailed", "be_strict", "check", "hint", "ready", "serves", "solved", "wrap_output"]


def listen() -> None:
    """Follow the cells of the notebook that is running, if there is one."""
    watch("pre_run_cell", before_cell)
    watch("post_run_cell", after_cell)
    watch("post_run_cell", note_changes)


listen()
