"""The three packages, and the parts of each, import one way."""

import re

from course_tools.authoring.source import ROOT

FLOORS = [
    "course_utils.errors course_utils.language course_utils.datasets course_utils.figures",
    "course_utils.checking",
    "course_utils",
    "course_checks",
    "course_tools",
    "course_tools.running",
    "course_tools.learning course_tools.grading",
    "course_tools.authoring course_tools.auditing",
    "course_tools.cli course_tools.pytest_plugin course_tools.__main__",
]
FLOOR_OF = {part: number for number, parts in enumerate(FLOORS) for part in parts.split()}


def floor(module):
    package, part, *_ = f"{module}.".split(".")
    return FLOOR_OF.get(f"{package}.{part}", FLOOR_OF[package])


def test_imports_run_one_way():
    upward = []
    for file in ROOT.glob("course_*/**/*.py"):
        here = floor(".".join(file.relative_to(ROOT).with_suffix("").parts))
        imports = re.findall(r"from (course_[\w.]+) import (\w+)", file.read_text("utf-8"))
        upward += [(file.name, name) for home, name in imports if floor(f"{home}.{name}") > here]
    assert upward == [("preload.py", "cli")]  # loaded for speed alone, and never called
