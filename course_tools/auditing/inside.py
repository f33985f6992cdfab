"""What runs in the worker, before the first cell and after the last."""

import linecache
import sys
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import course_utils
from course_utils.auditing import watch
from course_utils.auditing.examining import examine


def before(namespace: dict[str, Any], script: str) -> None:
    if script:
        namespace["__file__"], sys.argv = str(Path(script).absolute()), [script]
    # The file's own calls would make the audit forget what came before them.
    vars(course_utils).update(watch=_nothing, audit=_nothing)
    watch()


def after(namespace: dict[str, Any], cells: list[int], wording: dict[str, str]) -> dict[str, Any]:
    """`wording` stands in for the catalogues, which hold answers and cannot be read here."""
    report = examine(namespace, {n: "".join(linecache.getlines(f"cell-{n}")) for n in cells})
    for findings in report.mistakes, report.looks, report.gaps:
        findings[:] = [replace(one, message=_worded(one.message, wording)) for one in findings]
    return asdict(report)


def _worded(said: Any, wording: dict[str, str]) -> str:
    return wording.get(said.english, said.english).format(**said.values)


def _nothing(*_: Any, **__: Any) -> None:
    pass
