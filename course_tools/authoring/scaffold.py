"""`course new`: an exercise or a chapter that builds at once, for its author to rewrite."""

import json
import keyword
import re
from pathlib import Path
from string import Template

import pandas as pd

from course_tools.authoring import build
from course_tools.authoring.source import ROOT, outline, read_source
from course_tools.authoring.uses import DATA
from course_tools.statements import split_cell
from course_utils.catalog import CHECKS, chapters
from course_utils.errors import CourseError

_FIRST_OWN_CHAPTER = 50  # far from the numbers that a later release will take
_ENDING = re.compile(r"^# %%.*\n(# ## What to remember|progress\(\))|\Z", re.MULTILINE)
_SECTION = re.compile(r"^# #{1,2} (.+)$", re.MULTILINE)


def new_exercise(chapter_name: str, name: str) -> list[str]:
    [source, *more] = build.sources([chapter_name])
    if more:
        raise CourseError("Name one chapter.")
    chapter = outline(source.stem, read_source(source))
    lesson = [statement for cell in chapter.lesson_cells for statement in split_cell(cell)]
    taken = {name for other in [chapter, *chapters().values()] for name in other.starters}
    taken |= {name for statement in lesson for name in statement.binds | statement.reads}
    _refuse_name(name, taken | {"questions", "shared"})
    if not any("check" in statement.binds for statement in lesson):
        raise CourseError(f"First add a cell to {source.name}: `from course_utils import check`.")

    text = source.read_text("utf-8-sig")
    place = next(_ENDING.finditer(text)).start()
    cells = _exercise_cells(name, f"{int(source.stem[:2])}.{len(chapter.starters) + 1}")
    checks = _exercise_checks(name, section=_SECTION.findall(text[:place])[-1])
    lines = _create({chapter.folder / f"{name}.py": checks.encode()})
    text = f"{text[:place].rstrip()}\n\n{cells}\n{text[place:]}".rstrip() + "\n"
    build.write({source: text.encode()})
    return [*lines, f"Added its cells to {source.relative_to(ROOT)}", _next_step(source)]


def new_chapter(name: str, data: Path | None) -> list[str]:
    numbers = {int(file.stem[:2]): file for file in build.sources()}
    number = max(_FIRST_OWN_CHAPTER - 1, *numbers) + 1
    if numbered := re.fullmatch(r"(\d\d?)_(.*)", name):
        number, name = int(numbered[1]), numbered[2]
    if number in numbers or number > 99:
        raise CourseError(f"The number {number} is not free. Give another, as in 60_{name}.")
    _refuse_name(name, {entry.stem for entry in CHECKS.iterdir()})

    source, exercise = ROOT / "solutions" / f"{number:02}_{name}.py", f"{name}_miss_rate"
    load = f"load_csv({_quoted(data.name)})" if data else "load_hours()"
    text = _filled(
        "chapter",
        name=name,
        number=number,
        title=name.replace("_", " ").capitalize(),
        loader=load.partition("(")[0],
        load=load,
        exercise=_exercise_cells(exercise, f"{number}.3"),
    )
    texts = {
        source: text,
        CHECKS / name / "__init__.py": f'"""The checks of chapter {number}."""\n',
        CHECKS / name / "questions.py": _filled("questions", name=name),
        CHECKS / name / f"{exercise}.py": _exercise_checks(exercise, section="A first look"),
    }
    files = {file: text.encode() for file, text in texts.items()}
    if not data:
        return [*_create(files), _next_step(source)]
    table, copy = _table(data), DATA / data.name
    if not copy.exists() or copy.read_bytes() != data.read_bytes():  # chapters can share a file
        files[copy] = data.read_bytes()
    read = f"{data.name} reads as {len(table)} rows of {', '.join(table.columns)}."
    return [*_create(files), read, _next_step(source)]


def _refuse_name(name: str, taken: set[str]) -> None:
    if not re.fullmatch(r"[a-z][a-z0-9_]*", name) or keyword.iskeyword(name):
        raise CourseError(f"{name!r} has to be a Python name in lower case, such as miss_rate.")
    if name in taken:
        raise CourseError(f"The course already uses the name `{name}`. Choose another.")


def _table(data: Path) -> pd.DataFrame:
    """As `load_csv` will read it."""
    try:
        table = pd.read_csv(data)
    except UnicodeError:
        problem = "it is not UTF-8 text"
    except ValueError as error:
        problem = str(error).strip()
    else:
        if len(table.columns) < 2:
            problem = "it has no commas between its columns"
        elif table.columns[1:].str.startswith("Unnamed: ").any():
            problem = "its first line does not name every column"
        else:
            return table
    raise CourseError(
        f'Cannot read {data}: {problem}. Save it as "CSV UTF-8 (comma delimited)", with the '
        "columns' names in the first line."
    )


def _create(files: build.Files) -> list[str]:
    if existing := [file for file in files if file.exists()]:
        raise CourseError(f"{existing[0].relative_to(ROOT)} exists already. Choose another name.")
    build.write(files)
    return [f"Wrote {file.relative_to(ROOT)}" for file in files]


def _exercise_cells(name: str, number: str) -> str:
    return _filled("exercise_cells", name=name, number=number, title=name.replace("_", " "))


def _exercise_checks(name: str, section: str) -> str:
    return _filled("exercise", name=name, section=_quoted(section))


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def _filled(scaffold: str, **values: object) -> str:
    file = Path(__file__).parent / "scaffolds" / f"{scaffold}.txt"
    return Template(file.read_text("utf-8")).substitute(values)


def _next_step(source: Path) -> str:
    return f"Make it your own, then run `course build {source.stem}`."
