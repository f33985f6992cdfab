"""The sources of the chapters' pages and their solutions, in the current language."""

import io
import re
import zipfile
from collections.abc import Iterator
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from course_tools.authoring.edition import BADGES, SET_UP
from course_tools.authoring.release import Files, Release
from course_tools.authoring.source import checked_by
from course_utils.catalog import Chapter
from course_utils.feedback import explained_solution
from course_utils.language import say

DOWNLOADS = "_static/downloads"
ALL_NOTEBOOKS = f"{DOWNLOADS}/honest-evaluation.zip"
_HEADING = re.compile(r"^#{2,} (.+)$", re.MULTILINE)


def downloads(folder: Path) -> Files:
    notebooks = {file.name: file.read_bytes() for file in sorted(folder.glob("*.ipynb"))}
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        for name, content in notebooks.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    files = {f"{DOWNLOADS}/{name}": content for name, content in notebooks.items()}
    return files | {ALL_NOTEBOOKS: buffer.getvalue()}


def with_solutions(release: Release) -> list[Chapter]:
    return [chapter for chapter in release.chapters if release.solutions and chapter.starters]


def page_links(release: Release, language: str) -> dict[str, list[tuple[str, str]]]:
    """The label and address of each link above a page's title."""
    links = {}
    for chapter in release.chapters:
        cells = release.edition(chapter, language).cells
        badges = "".join(cell.source for cell in cells if cell.id.startswith(BADGES))
        colab = re.findall(r"\((https://colab[^)]+\.ipynb)\)", badges)
        links[chapter.name] = [
            (say("Download the notebook"), f"{DOWNLOADS}/{chapter.name}.ipynb"),
            *((say("Open in Colab"), address) for address in colab),
        ]
    for chapter in with_solutions(release):
        links[chapter.name].append((say("Solutions"), f"solutions/{chapter.name}.html"))
        links[f"solutions/{chapter.name}"] = [(say("Back to the chapter"), f"{chapter.name}.html")]
    return links


def chapter_pages(release: Release, language: str) -> Files:
    texts, solved = {}, with_solutions(release)
    for chapter in release.chapters:
        notebook = release.edition(chapter, language)
        notebook.cells = [c for c in notebook.cells if not c.id.startswith((SET_UP, BADGES))]
        if chapter in solved:
            texts[f"solutions/{chapter.name}.md"] = _solutions(chapter, notebook.cells)
            notebook.cells = list(_linked_to_solutions(chapter, notebook.cells))
        for cell in notebook.cells:
            if "alt" in cell.metadata:
                cell.metadata["mystnb"] = {"image": {"alt": cell.metadata["alt"]}}
        texts[f"{chapter.name}.ipynb"] = nbformat.writes(notebook)
    if solved:
        contents = toctree([f"{say(c.title)} <{c.name}>" for c in solved], ":maxdepth: 1")
        advice = say("Have a go first. A solution teaches most just after you have tried.")
        texts["solutions/index.md"] = "\n\n".join(["# " + say("Solutions"), advice, contents])
    return {path: text.encode() for path, text in texts.items()}


def toctree(pages: list[str], *options: str) -> str:
    return "\n".join(["```{toctree}", *options, "", *pages, "```"])


def _linked_to_solutions(chapter: Chapter, cells: list[NotebookNode]) -> Iterator[NotebookNode]:
    for cell in cells:
        yield cell
        for name in checked_by(cell) if cell.cell_type == "code" else ():
            label = say("Solution to {number}", number=chapter.number(name))
            link = f"[{label}](solutions/{chapter.name}.md#{name})"
            yield nbformat.v4.new_markdown_cell(f":::{{container}} aside-link\n{link}\n:::")


def _solutions(chapter: Chapter, cells: list[NotebookNode]) -> str:
    parts = [say("# Solutions: {title}", title=say(chapter.title))]
    start = 0
    for name, starter in chapter.starters.items():
        end = next(at for at in range(start, len(cells)) if cells[at].source == starter)
        heading, task = _task(chapter.number(name), cells[start:end])
        is_blank = not starter.count("\n") or starter.endswith(("...", '"""'))
        parts += [f"({name})=\n## {heading or f'{chapter.number(name)} `{name}`'}"]
        parts += [f":::{{container}} task\n{task}\n\n{'' if is_blank else fenced(starter)}\n:::"]
        parts += [say("**Solution**"), explained_solution(chapter, name)]
        start = end + 1
    text = re.sub(r"\]\((?=#)", f"]({chapter.name}.ipynb", "\n\n".join(parts))
    return re.sub(r"\]\((?=\d\d_)", "](../", text)


def _task(number: str, cells: list[NotebookNode]) -> tuple[str, str]:
    """The heading and text of the task that these cells lead up to."""
    prose = [cell.source for cell in cells if cell.cell_type == "markdown"]
    *before, text = _HEADING.split("\n\n".join(prose))
    if before and number in before[-1]:
        return before[-1], text.strip()
    return "", _HEADING.split("".join(prose[-1:]))[-1].strip()


def fenced(code: str) -> str:
    return f"```python\n{code}\n```"
