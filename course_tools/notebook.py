"""Read a notebook as people hand it in. Only the text of its cells is trusted or kept."""

import json
import re
from functools import lru_cache
from importlib.util import decode_source
from typing import Any, NamedTuple

from course_tools.statements import MOST_STATEMENTS, Statement, split_cell
from course_utils.errors import CourseError
from course_utils.language import LANGUAGES, say

SUFFIXES = (".ipynb", ".py")
LARGEST_FILE = 64_000_000
MOST_CODE = 2_000_000
TOO_LARGE = say("larger than the limit of {n} MB", n=LARGEST_FILE // 10**6)
_TOO_MUCH_CODE = say("more than the limit of {n} MB of code", n=MOST_CODE // 10**6)
_CONFLICT = re.compile(rb"^<{7} .*\n(?:.*\n)*?>{7} ", re.MULTILINE)


class Unreadable(CourseError):
    pass


class Placed(NamedTuple):
    cell: int  # counted from 1, text cells included; 0 for code that the course supplies
    statement: Statement


def parse(name: str, content: bytes) -> dict[str, Any]:
    """The notebook's JSON, with each cell's source as one string. No schema is enforced."""
    if len(content) > LARGEST_FILE:
        raise Unreadable(TOO_LARGE)
    if not content.strip():
        raise Unreadable(say("the file is empty"))
    if (start := content.find(b"\n<<<<<<< ")) >= 0 and _CONFLICT.match(content, start + 1):
        raise Unreadable(say("it holds git conflict markers; resolve the merge and save it again"))
    try:
        notebook = _from_script(content) if name.lower().endswith(".py") else json.loads(content)
        for cell in notebook["cells"]:
            source = "".join(cell.get("source") or "").replace("\r\n", "\n")
            cell["source"] = source.encode(errors="replace").decode()  # JSON allows half a pair
    except (ValueError, SyntaxError, RecursionError) as error:
        raise Unreadable(_cause(content, error)) from None
    except (KeyError, TypeError, AttributeError):
        raise Unreadable(say("it is JSON, but not a notebook of format 4")) from None
    return notebook


@lru_cache(maxsize=64)  # every clone of the course holds the same scripts
def _from_script(content: bytes) -> dict[str, Any]:
    import jupytext  # slow to load, and most notebooks are JSON

    if len(content) > MOST_CODE:
        raise Unreadable(_TOO_MUCH_CODE)
    text = decode_source(content)
    # The header is YAML about kernels and pairing, which marking has no use for.
    return jupytext.reads(re.sub(r"\A# ---\n(#.*\n)*?# ---\n", "", text), fmt="py:percent")


def _cause(content: bytes, error: Exception) -> str:
    start = content.lstrip(b"\xef\xbb\xbf \t\r\n")[:1]
    if start == b"<":
        return say("it is a web page, not a notebook; download the .ipynb file itself")
    if start == b"{" and (not content.rstrip().endswith(b"}") or _ends_early(error)):
        return say("the file is truncated: it ends before the notebook does")
    if isinstance(error, UnicodeError | SyntaxError):
        return say("its text is not UTF-8; save it again from Jupyter")
    return say("it is not valid notebook JSON ({error})", error=str(error))


def _ends_early(error: Exception) -> bool:
    if not isinstance(error, json.JSONDecodeError):
        return False
    return error.pos >= len(error.doc.rstrip()) or error.msg.startswith("Unterminated")


def code_cells(notebook: dict[str, Any]) -> dict[int, str]:
    """By number, counted from 1 with the text cells."""
    cells = enumerate(notebook["cells"], start=1)
    code = {number: cell["source"] for number, cell in cells if cell.get("cell_type") == "code"}
    if sum(map(len, code.values())) > MOST_CODE:
        raise Unreadable(_TOO_MUCH_CODE)
    return code


def code_of(notebook: dict[str, Any]) -> list[Placed]:
    """Every top-level statement, in order."""
    placed: list[Placed] = []
    for number, cell in code_cells(notebook).items():
        placed += [Placed(number, statement) for statement in split_cell(cell)]
        if len(placed) > MOST_STATEMENTS:
            raise Unreadable(say("more than the limit of {n} statements", n=MOST_STATEMENTS))
    return placed


def language_of(notebook: dict[str, Any]) -> str:
    """The edition: by its set-up cell, else by its metadata, else by the script of its text."""
    code, metadata = "\n".join(code_cells(notebook).values()), str(notebook.get("metadata"))
    stated = re.findall(r"^set_language\(['\"]([\w-]+)", code, re.MULTILINE)[::-1]
    stated += re.findall(r"'honest_evaluation': {'language': '([\w-]+)", metadata)
    text = "".join(c["source"][:200] for c in notebook["cells"] if c.get("cell_type") == "markdown")
    is_chinese = len(re.findall("[\u4e00-\u9fff]", text)) > len(text) / 5
    return next((name for name in stated if name in LANGUAGES), "zh-TW" if is_chinese else "en")
