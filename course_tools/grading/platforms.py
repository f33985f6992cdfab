"""How each learning platform names the files of a download."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from math import log
from os.path import commonprefix
from pathlib import PurePosixPath
from statistics import median
from typing import NamedTuple

import yaml
from dateutil import parser as dates

from course_tools.grading.contents import chapters_named, peek
from course_tools.grading.files import File
from course_tools.notebook import Unreadable
from course_utils.errors import CourseError


class Owner(NamedTuple):
    name: str
    platform: str = ""
    id: str = ""


class Claim(NamedTuple):
    owners: tuple[Owner, ...]  # several, where the platform lists a group's members
    file: File  # under its real name


# By each file that the platform named. The rest of a download is left to the plain layouts.
Claims = dict[File, Claim]

_MOODLE = re.compile(r"(?P<name>.+?)(?:_(?P<id>\d+))?_assignsubmission_[a-z]+(?:_(?P<file>.*))?")
_BLACKBOARD = re.compile(
    r"(?P<name>.+?)_attempt_(?P<when>\d{4}(?:-\d\d){5})(?:_(?P<file>.+)|\.txt)"
)
_BRIGHTSPACE = re.compile(
    r"(?P<id>\d+)-\d+ - (?P<name>.+?) - (?P<when>(?:(?! - ).){0,20}20\d\d(?:(?! - ).)*)"
    r"(?: - (?P<file>.+))?"
)
_GRADESCOPE = re.compile(r"submission_\d+")
_GRADESCOPE_NAMES = "submission_metadata.yml"
_CANVAS_REST = r"_(?:(?P<attachment>[1-9]\d*)_(?P<file>.+)|(?:link|text)\.html)"
_CANVAS_ANONYMOUS = re.compile(r"(?P<late>LATE_)?(?P<name>anon_(?P<id>[^\W_]+))" + _CANVAS_REST)
# Canvas takes out of a name any number but a last one, so a file name has at most two readings.
_CANVAS = [
    re.compile(rf"(?P<name>{name})_(?P<late>LATE_|late_)?(?P<id>[1-9]\d*)" + _CANVAS_REST)
    for name in (r"[^_]*(?:_(?!\d+_)[^_]*)*?", r"[^_]*(?:_(?!\d+_)[^_]*)*?_\d+")
]
_DATED = re.compile(r"\D+_(20\d\d_\d\d?_\d\d?|\d\d?_\d\d?_20\d\d)[_.]")


def is_named_by_platform(name: str) -> bool:
    patterns = _MOODLE, _BLACKBOARD, _BRIGHTSPACE, _GRADESCOPE, _CANVAS_ANONYMOUS, *_CANVAS
    return any(pattern.fullmatch(name) for pattern in patterns)


def recognise(files: Sequence[File]) -> Claims:
    """Empty unless the download is a platform's."""
    readers: list[Callable[[Sequence[File]], Claims]]
    readers = [_moodle, _blackboard, _brightspace, _gradescope, _canvas_if_sure]
    return next((claims for read in readers if (claims := read(files))), {})


def _matches(pattern: re.Pattern[str], files: Sequence[File]) -> dict[File, re.Match[str]]:
    return {file: match for file in files if (match := pattern.fullmatch(file.name.parts[0]))}


def _claim(file: File, owner: Owner, real: str | None, attempt: int = 0) -> Claim:
    name = PurePosixPath(real or "", *file.name.parts[1:])
    # With no name left, it is the student's folder or a receipt: proof of a student, but no work.
    opener = file.open if name.parts else None
    return Claim((owner,), replace(file, name=name, open=opener, attempt=(attempt,)))


def _moodle(files: Sequence[File]) -> Claims:
    return {
        file: _claim(file, Owner(match["name"], "moodle", match["id"] or ""), match["file"])
        for file, match in _matches(_MOODLE, files).items()
    }


def _blackboard(files: Sequence[File]) -> Claims:
    """The assignment's name and a user name can both hold `_`, so the id keeps the two."""
    matches = _matches(_BLACKBOARD, files)
    assignment = commonprefix([match["name"] for match in matches.values()]).rfind("_") + 1
    return {
        file: _claim(
            file,
            Owner(match["name"][assignment:], "blackboard", match["name"]),
            match["file"],
            int(match["when"].replace("-", "")),
        )
        for file, match in matches.items()
    }


def _brightspace(files: Sequence[File]) -> Claims:
    claims = {
        file: _claim(file, Owner(m["name"], "brightspace", m["id"]), m["file"], _time(m["when"]))
        for file, m in _matches(_BRIGHTSPACE, files).items()
    }
    index = {f: Claim((), f) for f in files if claims and f.name.parts == ("index.html",)}
    return claims | index


def _time(text: str) -> int:
    """0 for a date in another language, and then the better attempt counts."""
    try:
        moment = dates.parse(re.sub(r"(?<= )(\d\d?)(\d\d)( ?[AP]M)?$", r"\1:\2\3", text))
    except (ValueError, OverflowError):
        return 0
    return int(f"{moment:%Y%m%d%H%M}")


def _gradescope(files: Sequence[File]) -> Claims:
    names = next((file for file in files if file.name.parts == (_GRADESCOPE_NAMES,)), None)
    if not names:
        return {}
    loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)  # both make only text, lists and dicts
    try:
        text = re.sub(rb"(?m)^(\.\.\.|---)\s*$", b"", names.read())  # these fall between entries
        submitters = {
            folder: tuple(
                Owner(person[":name"], "gradescope", person.get(":sid") or person.get(":email", ""))
                for person in submission[":submitters"]
            )
            for folder, submission in yaml.load(text, loader).items()
        }
    except (yaml.YAMLError, Unreadable, KeyError, TypeError, AttributeError):
        raise CourseError(f"{names.path} is damaged. Export it again from Gradescope.") from None
    return {names: Claim((), names)} | {
        file: Claim(owners, _claim(file, owners[0], "").file)
        for file in files
        if (owners := submitters.get(file.name.parts[0]))
    }


def canvas(files: Sequence[File]) -> Claims:
    readings = {}
    for file in files:
        if file.open and len(file.name.parts) == 1 and not _DATED.match(file.name.name):
            anonymous = _CANVAS_ANONYMOUS.fullmatch(file.name.name)
            found = [anonymous or pattern.fullmatch(file.name.name) for pattern in _CANVAS]
            if matches := [match for match in found if match]:
                readings[file] = matches[:1] if anonymous else matches
    plain = [m for m, *other in readings.values() if not other and m["id"].isdigit()]
    usual = {
        part: median(sizes)
        for part in ("id", "attachment")
        if (sizes := [log(int(match[part])) for match in plain if match[part]])
    }

    def oddness(match: re.Match[str]) -> float:
        """Ids from one site are of a size. With none to go by, a small number is a group's."""
        if not usual:
            return len(match["id"]) < 3
        return sum(abs(log(int(match[p])) - size) for p, size in usual.items() if match[p])

    claims = {}
    for file, matches in readings.items():
        match = min(matches, key=oddness) if matches[1:] else matches[0]
        owner = Owner(match["name"], "canvas", "" if match.re is _CANVAS_ANONYMOUS else match["id"])
        real = match["file"] or file.name.name.rpartition("_")[2]
        late = replace(file, late=bool(match["late"]))
        claims[file] = _claim(late, owner, real, int(match["attachment"] or 0))
    return claims


def _canvas_if_sure(files: Sequence[File]) -> Claims:
    """People put two numbers in a name too. Only Canvas's never repeat, and are in most names."""
    claims = canvas(files)
    others = {file.name.parts[0] for file in files if file.is_code and file not in claims}
    owners = {claim.owners[0] for claim in claims.values()}
    handed_in = {who for who, f in claims.values() if f.is_code or f.suffix in (".zip", ".html")}
    if len(handed_in) < max(len(others), 1):
        return {}
    ids = Counter(owner.id for owner in owners)
    attachments = Counter(claim.file.attempt for claim in claims.values())
    odd = [
        file
        for file, ((owner,), real) in claims.items()
        if (owner.id and ids[owner.id] > 1)
        or (real.attempt > (0,) and attachments[real.attempt] > 1)
    ]
    if len(odd) == len(claims):
        return {}
    # Several people can begin their names alike, as in hw_6_1_Ann and hw_6_2_Bob.
    for owner in (owner for owner in owners if len(owners) == 1 or 0 < len(owner.id) < 3):
        own = {file: claim.file for file, claim in claims.items() if claim.owners == (owner,)}
        if 2 * len(own) > len(claims) and _holds_rivals(list(own.values())):
            odd += own
    if odd:
        raise CourseError(
            f"These look like Canvas's names, but their ids do not tell students apart: "
            f"{', '.join(str(file.path) for file in odd[:4])}. Add --layout canvas if they are, "
            "or --layout files if each file is a student's."
        )
    return claims


def _holds_rivals(files: list[File]) -> bool:
    """Whether notebooks with different names hold the same chapter."""
    notebooks = {re.sub(r"-\d+$", "", f.name.stem): f for f in files if f.suffix == ".ipynb"}
    held = [name for f in notebooks.values() for name in chapters_named(f.name, peek(f))]
    return len(held) > len(set(held))
