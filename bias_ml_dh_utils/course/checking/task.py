"""What a task is."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

Notebook = Mapping[str, Any]  # its variables
Function = Callable[..., Any]
Case = Sequence[Any]  # the arguments of one call


class NotChecked(Exception):
    """The answer may be right, but the named thing, from a cell above, is not there."""


@dataclass(frozen=True)
class ValueTask:
    """`judge` gets the answer and the notebook, and says what is wrong, or returns None.

    The hints go from gentle to plain. `remark` comments on an accepted answer. `needs` names the
    notebook's variables that `judge` reads.
    """

    judge: Callable[[Any, Notebook], str | None]
    hints: Sequence[str]
    remark: Callable[[Any], str] = lambda answer: ""
    needs: Sequence[str] = ()


@dataclass(frozen=True)
class FunctionTask:
    """An answer must return what `right` returns in the `cases`, which are small enough to show.

    `mistakes` maps feedback to a wrong function. An answer gets that feedback if it returns the
    same in every case. `harder` maps feedback to further cases that add one difficulty, and is
    tried once the others pass. `large` makes cases as big as those of the lesson's later cells.

    A function that draws at random has many right results. If it does not match `right`, then
    `judge` gets it, and says what is wrong, or returns None.
    """

    right: Function
    cases: Sequence[Case]
    hints: Sequence[str]
    mistakes: Mapping[str, Any] = field(default_factory=dict)
    harder: Mapping[str, Sequence[Case]] = field(default_factory=dict)
    large: Callable[[], Sequence[Case]] = list
    judge: Callable[[Function], str | None] | None = None


Task = ValueTask | FunctionTask


def toy(seed: int, *shapes: tuple[int, ...]) -> tuple[np.ndarray, ...]:
    """Arrays of small whole numbers, which a student can work through by hand."""
    rng = np.random.default_rng(seed)
    return tuple(rng.choice([-4.0, -3, -2, -1, 1, 2, 3, 4, 5, 7], shape) for shape in shapes)
