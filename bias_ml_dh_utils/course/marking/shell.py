"""IPython without a screen, and a stop button that is pressed when a cell takes too long."""

import _thread
import json
import os
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TextIO

from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from .environment import INSTALLERS


class Shell(InteractiveShell):
    def enable_gui(self, gui: Any = None) -> None:
        """`%matplotlib inline` calls this."""

    def showtraceback(self, *_: Any, **__: Any) -> None:
        """Nobody would read it, and it is slow to make."""


def new_shell() -> InteractiveShell:
    shell = Shell.instance(config=Config({"HistoryManager": {"enabled": False}}))
    for name in INSTALLERS:
        shell.register_magic_function(lambda line: None, "line", name)
    return shell


class Timer:
    """Logs each step before it starts, so that a crash is traced, and limits its processor time."""

    def __init__(self, log: TextIO) -> None:
        self.log, self.current, self.deadline = log, ("", 60), float("inf")
        threading.Thread(target=self.watch, args=[os.getppid()], daemon=True).start()

    def watch(self, parent: int) -> None:
        while os.getppid() == parent:
            time.sleep(0.1)
            if time.process_time() > self.deadline:
                self.deadline = float("inf")
                _thread.interrupt_main()
        os._exit(1)

    def start(self, name: str, seconds: int) -> None:
        self.current = name, seconds
        print(json.dumps({"step": name, "seconds": seconds}), file=self.log, flush=True)

    @contextmanager
    def step(self, name: str, seconds: int) -> Iterator[None]:
        """The time of a step inside another does not count for the outer one."""
        outer, left = self.current, self.deadline - time.process_time()
        self.start(name, seconds)
        self.deadline = time.process_time() + seconds
        try:
            yield
        finally:
            self.deadline = time.process_time() + left
            self.start(*outer)
