"""Static pages: one template that they all extend, and file names that stay a student's own."""

import hashlib
import re
import unicodedata
from collections import Counter
from functools import cache
from pathlib import Path

import jinja2
from markupsafe import Markup

from course_tools.grading.spreadsheets import as_text
from course_utils import feedback

_WINDOWS_DEVICE = re.compile(r"(?i)(con|prn|aux|nul|com\d|lpt\d) *(\..*)?")


@cache
def _templates(package: str) -> jinja2.Environment:
    loader = jinja2.ChoiceLoader([jinja2.PackageLoader(name) for name in (package, __package__)])
    templates = jinja2.Environment(
        loader=loader, autoescape=True, auto_reload=False, trim_blocks=True, lstrip_blocks=True
    )
    templates.filters.update(number=as_text, inline=lambda text: Markup(feedback.inline_html(text)))
    return templates


def render(template: str, package: str = __package__, /, **values: object) -> str:
    """From the `templates` folder of `package`. Text is escaped, and `inline` marks its code."""
    return _templates(package).get_template(template).render(values)


def write_page(file: Path, template: str, package: str = __package__, /, **values: object) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(render(template, package, **values), "utf-8", "replace", newline="\n")


def page_names(students: list[str]) -> dict[str, str]:
    """Each follows from the student's name alone, so that no page ever changes owner."""
    uses = Counter(map(str.casefold, students))  # a file system may ignore case
    names = {}
    for student in students:
        stem = _safe(student)
        if stem != student or uses[student.casefold()] > 1 or _WINDOWS_DEVICE.fullmatch(stem):
            digest = hashlib.sha256(ascii(student).encode()).hexdigest()[:8]
            stem = f"{stem.replace('.', '_')}~{digest}"
        names[student] = f"{stem}.html"
    return names


def _safe(name: str) -> str:
    kept = (c if unicodedata.category(c)[0] in "LMN" or c in " -.,'()@" else "_" for c in name)
    return "".join(kept).strip(" .-")[:50] or "student"
