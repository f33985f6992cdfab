"""Reading a notebook: its statements, its language and its limits."""

import argparse
import ast
import dataclasses
import inspect
import json
import tokenize
from textwrap import dedent

import pytest

from course_tools import notebook as reading
from course_tools.notebook import Unreadable, code_of, language_of, parse
from course_tools.statements import split_cell
from tests.support import Notebook, code_cell


def codes(cell):
    return [statement.code for statement in split_cell(cell) if statement.code != "pass"]


@pytest.mark.parametrize(
    ("cell", "expected"),
    [
        ("!echo it's\nx = 1", ["x = 1"]),
        ("!pip install a \\\n   b\nx = 1", ["x = 1"]),
        ('%pip list\nx = """\n!a\nwhy?\n"""', ["x = '\\n!a\\nwhy?\\n'"]),
        ("len?\nx = (7\n% 2\n!= 1)  # why?", ["x = 7 % 2 != 1"]),
        ("if x:\n    %time y = 1\nelse:\n    !ls", ["if x:\n    y = 1\nelse:\n    pass"]),
        ("  x = 1\n  y = 2", ["x = 1", "y = 2"]),
        ("import a as b, c", ["import a as b", "import c"]),
        (
            "x = 1\nif x:\n    y = 1\nelse:\n    y = (",
            ["x = 1", "if x:\n    y = 1\nelse:\n    y = ("],
        ),
        ("x = 1\n@cached\ndef f(:\nz = 2", ["x = 1", "@cached\ndef f(:\nz = 2"]),
        ("x = 1\ny = [\n1,\n2,\n3,\n4,\n5,\n6 7]", ["x = 1", "y = [\n1,\n2,\n3,\n4,\n5,\n6 7]"]),
        ("x = 1\ndef f():\nreturn 1", ["x = 1", "def f():\nreturn 1"]),
    ],
)
def test_statements_of_a_cell(cell, expected):
    assert codes(cell) == expected


@pytest.mark.slow
@pytest.mark.parametrize("module", [argparse, dataclasses, inspect, tokenize])
def test_valid_python_splits_as_python_splits_it(module):
    source = inspect.getsource(module)
    assert ast.dump(ast.parse("\n".join(codes(source)))) == ast.dump(ast.parse(dedent(source)))


@pytest.mark.parametrize("line", ["def (:", "!ls", "x = (", "'"])
def test_a_long_broken_cell_is_parsed_only_once(monkeypatch, line):
    parsed, parse = [], ast.parse
    monkeypatch.setattr(ast, "parse", lambda *given: parsed.append(len(given[0])) or parse(*given))
    cell = "x = [1, 2, 3]\n" * 200 + f"{line}\n" * 48
    assert codes(cell)[:200] == ["x = [1, 2, 3]"] * 200
    assert sum(parsed) < 2 * len(cell)


@pytest.mark.parametrize(
    ("cells", "limit"),
    [(["#" * (reading.MOST_CODE + 1)], "2 MB"), (["1\n" * 501] * 100, "5000 statements")],
)
def test_too_much_code_is_refused(cells, limit):
    content = json.dumps({"cells": list(map(code_cell, cells))}).encode()
    with pytest.raises(Unreadable, match=limit):
        code_of(parse("a.ipynb", content))


@pytest.mark.parametrize("language", ["en", "zh-TW"])
def test_the_language_outlives_the_set_up_cell_and_the_metadata(language):
    notebook = Notebook(language=language)
    assert language_of(notebook.json) == language
    notebook.remove(next(cell for cell in notebook.cells if cell["cell_type"] == "code"))
    assert language_of(notebook.json) == language
    del notebook.json["metadata"]
    assert language_of(notebook.json) == language
