"""The static site, by Sphinx. Neither building it nor reading it needs the network."""

import copy
import io
import re
import shutil
import tempfile
from pathlib import Path
from typing import Any

import nbformat

from course_tools.authoring.edition import SET_UP
from course_tools.authoring.release import Release
from course_tools.editions import within
from course_utils.catalog import Chapter
from course_utils.errors import CourseError
from course_utils.feedback import explained_solution
from course_utils.language import LANGUAGES, say, speaking

_SETTINGS = {
    "extensions": ["myst_nb", __name__],
    "html_theme": "furo",
    "html_math_renderer": "mathml",
    "html_copy_source": False,
    "html_show_copyright": False,
    "html_theme_options": {"top_of_page_buttons": []},
    "html_static_path": ["_static"],
    "html_css_files": ["course.css"],
    "myst_enable_extensions": ["attrs_inline", "dollarmath"],
    "myst_heading_anchors": 3,
    "myst_heading_slug_func": f"{__name__}.jupyter_anchor",
    "nb_execution_mode": "off",
    "smartquotes": False,
}
_APART = "---\norphan: true\nno-search: true\n---"  # out of the navigation and the search
_STYLE = """.cell_output { overflow-x: auto; }
.cell_output img { height: auto; background: white; }
div.math { overflow-x: auto; }
"""


def jupyter_anchor(heading: str) -> str:
    return heading.replace(" ", "-")


def setup(app: Any) -> None:
    """Sphinx calls this. Browsers draw MathML themselves, so no script has to be fetched."""
    from docutils.nodes import SkipNode
    from latex2mathml.converter import convert

    def inline(writer: Any, node: Any) -> None:
        writer.body.append(convert(node.astext()))
        raise SkipNode

    def block(writer: Any, node: Any) -> None:
        writer.body.append(f'<div class="math">{convert(node.astext(), display="block")}</div>')
        raise SkipNode

    app.add_html_math_renderer("mathml", (inline, None), (block, None))


def write_site(out: Path, downloads: Path, release: Release) -> None:
    for language in LANGUAGES:
        with speaking(language):
            _write_edition(out / within(language), downloads / within(language), release, language)


def _write_edition(out: Path, downloads: Path, release: Release, language: str) -> None:
    try:
        from sphinx.application import Sphinx
        from sphinx.util.docutils import docutils_namespace
    except ImportError:
        raise CourseError("The site needs: pip install myst-nb furo latex2mathml") from None

    warnings = io.StringIO()
    with tempfile.TemporaryDirectory() as folder, docutils_namespace():
        source, built = Path(folder, "source"), Path(folder, "html")
        _write_pages(source, downloads, release, language)
        title = {"project": "Honest Evaluation", "html_title": "Honest Evaluation"}
        settings = copy.deepcopy(_SETTINGS) | title | {"language": language.replace("-", "_")}
        (source / "conf.py").write_text("".join(f"{k} = {v!r}\n" for k, v in settings.items()))
        cache = Path(folder, "cache")
        Sphinx(source, source, built, cache, "html", status=None, warning=warnings).build()
        if warnings.getvalue():
            raise CourseError(f"The site has broken pages or links:\n{warnings.getvalue()}")
        shutil.copytree(built, out)


def _write_pages(source: Path, downloads: Path, release: Release, language: str) -> None:
    pages = {chapter.name: chapter for chapter in release.chapters}
    shutil.copytree(downloads, source / "_static" / "downloads")
    (source / "_static" / "course.css").write_text(_STYLE)
    (source / "solutions").mkdir()
    for name, chapter in pages.items():
        notebook = release.edition(chapter, language)
        notebook.cells = [cell for cell in notebook.cells if not cell.id.startswith(SET_UP)]
        label = say("Download this notebook, to run in Jupyter or upload to Colab")
        link = f'<p><a href="_static/downloads/{name}.ipynb" download>{label}</a></p>'
        notebook.cells.insert(1, nbformat.v4.new_markdown_cell(link))
        _write_page(source / f"{name}.ipynb", notebook)
        if release.solutions:
            _write_solutions(source / "solutions" / f"{name}.md", chapter)

    def contents(caption: str, pages: list[str]) -> str:
        return "\n".join(
            ["```{toctree}", f":caption: {caption}", ":maxdepth: 1", "", *pages, "```"]
        )

    core = [name for name in pages if name < "07"]
    index = [
        "# Honest Evaluation",
        say(
            "A course on evaluating classifiers with scikit-learn. Read it here, or download a "
            "chapter and have your answers checked as you go."
        ),
        "[繁體中文](zh-TW/index.html){.external}"
        if language == "en"
        else "[English](../index.html){.external}",
        contents(say("The core"), core),
        contents(say("The second part"), [name for name in pages if name not in core]),
        say("When you have had a go: [the solutions](solutions/index.md).") * release.solutions,
    ]
    (source / "index.md").write_text("\n\n".join(index), "utf-8")
    if not release.solutions:
        return
    links = [f"- [{say(c.title)}]({name}.md)" for name, c in pages.items() if c.starters]
    (source / "solutions" / "index.md").write_text(
        "\n".join([_APART, say("# Solutions"), "", *links]), "utf-8"
    )


def _write_page(file: Path, notebook: nbformat.NotebookNode) -> None:
    for cell in notebook.cells:
        if "alt" in cell.metadata:
            cell.metadata["mystnb"] = {"image": {"alt": cell.metadata["alt"]}}
    nbformat.write(notebook, file)


def _write_solutions(file: Path, chapter: Chapter) -> None:
    parts = [_APART, say("# Solutions: {title}", title=say(chapter.title))]
    for name in chapter.starters:
        parts += [f"## `{name}`", explained_solution(chapter, name)]
    file.write_text(re.sub(r"\]\((?=\d\d_)", "](../", "\n\n".join(parts)), "utf-8")
