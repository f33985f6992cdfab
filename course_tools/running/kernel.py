"""What stands in for Jupyter's kernel inside a worker. Its methods return plain data."""

import __future__

import builtins
import linecache
import os
import pickle
import random
import sys
import warnings
from collections.abc import Callable
from functools import cached_property
from types import ModuleType
from typing import Any
from unittest import mock

import numpy as np

import course_utils
from course_utils.checking.observe import UNATTENDED, Outcome, explain

Hook = Callable[[dict[str, Any]], Any]


class Kernel:
    def __init__(self, runs_commands: bool) -> None:
        self.runs_commands, self.folder = runs_commands, os.getcwd()
        self.main = sys.modules["__main__"] = ModuleType("__main__")
        self.namespace = vars(self.main)
        self.file, self.errors = "", list[Any]()
        for name in "check", "hint", "solution", "progress":
            setattr(course_utils, name, _nothing)
        vars(builtins).update(UNATTENDED, display=_nothing)
        sys.settrace = _guarded_settrace
        warnings.simplefilter("ignore")
        np.random.seed(0)
        random.seed(0)

    @cached_property
    def shell(self) -> Any:
        """IPython's own, with no screen and no history file. Most notebooks never need it."""
        from IPython.core.interactiveshell import InteractiveShell
        from traitlets.config import Config

        config = Config(HistoryManager={"enabled": False})
        with mock.patch.dict(os.environ, IPYTHONDIR=os.path.dirname(self.folder)):
            shell: Any = InteractiveShell.instance(config=config, user_module=self.main)
        shell.compile.get_code_name = lambda *_: self.file
        # Magics such as `%run` show an error without raising it.
        shell.showtraceback = shell.showsyntaxerror = self._keep_error
        shell.enable_matplotlib = lambda *_: (None, "agg")
        if not self.runs_commands:
            shell.system, shell.getoutput = _nothing, lambda *_, **__: []
            shell.loop_runner, shell.autoawait = "sync", True  # asyncio's loop needs a socket
        return shell

    def _keep_error(self, *_: Any, **__: Any) -> None:
        self.errors.append(sys.exception())

    def run_cell(self, code: str, file: str) -> Outcome:
        self.file, self.errors = file, []
        self.shell.run_cell(code, store_history=True)
        sys.path_importer_cache.pop(self.folder, None)  # the cell may have written a module
        return _failure(self.errors[0] if self.errors else None)

    def run_statement(self, code: str, file: str) -> Outcome:
        linecache.cache[file] = (len(code), None, code.splitlines(keepends=True), file)
        try:
            exec(compile(code, file, "exec", __future__.annotations.compiler_flag), self.namespace)
        except BaseException as error:
            return _failure(error)
        return {}

    def observe(self, name: str, observer: bytes) -> Any:
        if name not in self.namespace:
            return {"stopped": "undefined"}
        return pickle.loads(observer)(self.namespace[name])

    def call(self, hook: Hook) -> Any:
        try:
            return {"result": hook(self.namespace)}
        except Exception as error:
            return _failure(error)


def _nothing(*_: Any, **__: Any) -> None:
    pass


def _failure(error: BaseException | None) -> Outcome:
    if isinstance(error, MemoryError):
        raise error
    if error is None or (isinstance(error, SystemExit) and not error.code):
        return {}
    if isinstance(error, SyntaxError):
        kind = explain(error)["error"].partition(":")[0]  # its public name
        return {"error": f"{kind}: {error.msg}", "line": (error.text or "").strip()}
    return explain(error)


def _guarded_settrace(tracer: Any, settrace: Any = sys.settrace) -> None:
    """By-hand checks trace calls, so the student's own code may not switch tracing off."""
    if not sys._getframe(1).f_code.co_filename.startswith("cell-"):
        settrace(tracer)
