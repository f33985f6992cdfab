"""What can be told about an answer without calling it."""

import ast
import dis
import inspect
import re
import textwrap
import warnings
from collections.abc import Iterator
from functools import lru_cache
from types import CodeType
from typing import Any

import numpy as np
import pandas as pd

from course_utils.checking.plain import plain

LONGEST_TEXT = 20_000


def read_choice(answer: Any) -> dict[str, Any]:
    given = str(answer)[:LONGEST_TEXT] if isinstance(answer, str) else plain(answer)
    return {"untouched": answer is ... or answer is None, "choice": given}


def read_function(starter: str, answer: Any) -> dict[str, Any]:
    if not callable(answer):
        return {"not_a_function": type(answer).__name__}
    calls = sorted(_calls(answer, set()))
    try:
        source = textwrap.dedent(inspect.getsource(answer))
        [tree] = _parse(source)
        parameters, notebook = inspect.signature(answer).parameters, answer.__globals__
        reads = set(_global_names(inspect.unwrap(answer).__code__))
    except (OSError, TypeError, ValueError, SyntaxError, AttributeError):
        return {"calls": calls}  # not an ordinary `def`; its results will speak for it
    used = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
    return {
        "calls": calls,
        "untouched": isinstance(tree, ast.FunctionDef) and is_untouched(source, starter),
        "unused": [name for name in parameters if name not in used],
        "globals": sorted(name for name in reads if _is_data(notebook.get(name))),
    }


def _calls(function: Any, found: set[str]) -> set[str]:
    """The notebook's functions that this one names, itself or through its helpers."""
    for name in _global_names(function.__code__) if inspect.isfunction(function) else ():
        other = function.__globals__.get(name)
        if name not in found and getattr(other, "__globals__", None) is function.__globals__:
            found.add(name)
            _calls(other, found)
    return found


def _global_names(code: CodeType) -> Iterator[str]:
    yield from (step.argval for step in dis.get_instructions(code) if step.opname == "LOAD_GLOBAL")
    for inner in filter(inspect.iscode, code.co_consts):
        yield from _global_names(inner)


def _is_data(value: Any) -> bool:
    is_model = not isinstance(value, type) and hasattr(value, "get_params")
    return is_model or isinstance(value, np.ndarray | pd.DataFrame | pd.Series)


def is_untouched(function: str, starter: str) -> bool:
    """Whether a `def` is the starter as handed out, or has nothing in it."""
    return _bodies(function) <= {(), *_bodies(starter)}


@lru_cache(maxsize=512)
def _bodies(source: str) -> set[tuple[str, ...]]:
    functions = (node for node in _parse(source) if isinstance(node, ast.FunctionDef))
    return {tuple(ast.unparse(n) for n in f.body if not _is_filler(n)) for f in functions}


def _is_filler(node: ast.stmt) -> bool:
    is_constant = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
    return is_constant or bool(re.match(r"pass$|raise NotImplementedError", ast.unparse(node)))


def _parse(source: str) -> list[ast.stmt]:
    with warnings.catch_warnings(action="ignore"):
        return ast.parse(source).body
