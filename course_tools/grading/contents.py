"""What a file seems to hold, and which other files its code asks for, without running it."""

import re
from collections.abc import Callable, Sequence
from pathlib import PurePosixPath

from course_tools.grading.files import File
from course_tools.notebook import MOST_CODE, Unreadable, code_cells, parse
from course_utils.catalog import chapters

_MAY_HOLD_WORK = {"", *".json .pdf .html .htm .docx .doc .odt".split()}
_MAY_HOLD_WORK |= {*".zip .rar .7z .tar .tgz .gz .bz2 .xz".split()}


def may_hold_work(file: File) -> bool:
    return file.suffix in _MAY_HOLD_WORK


def peek(file: File) -> bytes:
    try:
        return file.read()
    except Unreadable:
        return b""


def chapters_named(path: PurePosixPath, content: bytes = b"") -> set[str]:
    defined = {name.decode() for name in re.findall(rb"def (\w+)\(", content)}
    return {c.name for c in chapters().values() if c.name in path.name or defined & {*c.starters}}


def code_in(file: File) -> str:
    if file.suffix == ".py":
        return peek(file)[:MOST_CODE].decode(errors="replace")
    try:
        return "\n".join(code_cells(parse(file.name.name, file.read())).values())
    except Unreadable:
        return ""


def asked_for(code: str) -> set[str]:
    """The names of the modules, files and folders that the code may be asking for."""
    modules = re.findall(r"\bfrom +\.*(\w+)[\w.]* +import\b", code)
    for line in re.findall(r"(?m)(?:^|[:;])[ \t]*import +(.*)", code):
        modules += re.findall(r"(?:^|,) *(\w+)", line)
    for line in re.findall(r"%(?:run|load) (.*)", code):
        modules += [word.removesuffix(".py") for word in re.split(r"[ /]", line)]
    quoted = re.findall(r"""(?<=["'/\\])[^"'/\\\n]+(?=["'/\\])""", code)
    return {*modules, *(f"{module}.py" for module in modules), *quoted}


def needed_by(file: File, find: Callable[[str], Sequence[File] | None]) -> list[File]:
    """What a notebook asks for, or its modules do. `find` lists a file or a folder beside it."""
    needed, asked, queue = list[File](), {file.name.parts[0]}, [file]
    while queue:
        for top in sorted(asked_for(code_in(queue.pop())) - asked):
            asked.add(top)
            if (found := find(top)) and not any(other.suffix == ".ipynb" for other in found):
                needed += found
                queue += [other for other in found if other.suffix == ".py"]
    return needed
