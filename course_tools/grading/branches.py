"""A listing seen as the files and folders at its top."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from pathlib import PurePosixPath

from course_tools.grading.contents import may_hold_work
from course_tools.grading.files import File

Branch = list[File]  # one loose file, or all that is in one folder
Branches = dict[str, Branch]
_BESIDE_SUBMITTED = {"source", "release", "autograded", "feedback", "nbgrader_config.py"}


def branches(files: Iterable[File]) -> Branches:
    found = defaultdict(list)
    for file in files:
        found[file.name.parts[0]].append(file)
    return dict(found)


def below(branch: Branch) -> list[File]:
    inner = (file for file in branch if file.name.parts[1:])
    return [replace(file, name=PurePosixPath(*file.name.parts[1:])) for file in inner]


def stem(file: File) -> str:
    return re.sub(r"(?i)\.ipynb$", "", file.name.stem)


def is_loose(branch: Branch) -> bool:
    return all(file.open and len(file.name.parts) == 1 for file in branch)


def is_zip(branch: Branch) -> bool:
    return is_loose(branch) and branch[0].suffix == ".zip"


def with_work(parts: Branches) -> Branches:
    def counts(branch: Branch) -> bool:
        if is_loose(branch):
            return branch[0].is_code or is_zip(branch)
        return any(file.is_code or may_hold_work(file) for file in branch)

    return {top: branch for top, branch in parts.items() if counts(branch)}


def lone(files: list[File]) -> str:
    """The one folder or zip that holds all the work, if there is such."""
    parts = branches(files)
    if "submitted" in parts and parts.keys() & _BESIDE_SUBMITTED:
        return "submitted"
    match sorted(with_work(parts).items()):
        case [(top, _), (archive, _)] if archive == f"{top}.zip":  # as "Extract All" leaves it
            return top
        case [(top, branch)] if is_zip(branch) or not is_loose(branch):
            return top
    return ""
