"""Call a function once, on copies of its input, and stop it if it runs for too long."""

import dis
import io
import sys
import time
import warnings
from contextlib import redirect_stdout
from dataclasses import dataclass
from types import FrameType
from typing import Any

from .copies import copied
from .task import Case, Function

SECONDS = 5
# Processor time does not grow when the machine is busy. A browser's Python has no threads.
clock = getattr(time, "thread_time", time.process_time)
# Python 3.11 makes this of `while True: pass` on one line, and reports no new line as it loops.
JUMP_TO_ITSELF = bytes([dis.opmap["JUMP_BACKWARD"], 1])


class TooSlow(BaseException):
    """Not an Exception, so that an answer's own `except Exception` cannot swallow it."""


@dataclass
class Trial:
    """One call: its input before and after, and what it returned, raised and printed."""

    case: Case
    arguments: list[Any]
    value: Any = None
    error: BaseException | None = None
    printed: str = ""


def attempt(function: Function, case: Case, seconds: float = SECONDS) -> Trial:
    trial = Trial(case, copied(list(case)))
    deadline, steps = clock() + seconds, 0

    def on_step(frame: FrameType, event: str, _: Any) -> Any:
        nonlocal steps
        steps += 1
        if steps % 50 == 0 and clock() > deadline:  # reading the clock is slow
            raise TooSlow
        return on_step

    def on_call(frame: FrameType, event: str, _: Any) -> Any:
        if str(frame.f_globals.get("__name__")).startswith("numpy"):
            return None
        frame.f_trace_opcodes = JUMP_TO_ITSELF in frame.f_code.co_code
        return on_step(frame, event, _)

    with redirect_stdout(io.StringIO()) as page, warnings.catch_warnings(action="ignore"):
        tracer = sys.gettrace()
        sys.settrace(on_call)  # works on any system, unlike an alarm signal
        try:
            trial.value = function(*trial.arguments)
        except (Exception, SystemExit, TooSlow) as error:  # whatever an answer raises is feedback
            trial.error = error
        finally:
            sys.settrace(tracer)
    trial.printed = page.getvalue()
    return trial
