"""The static site, by Sphinx. Neither building it nor reading it needs the network.

`pages` and `home` write its sources, and `extension` and `search` are what Sphinx loads.
"""

import io
import shutil
import tempfile
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from course_tools.authoring import build, translation
from course_tools.authoring.release import Files, Release
from course_tools.authoring.site import home, pages
from course_tools.editions import within
from course_utils.errors import CourseError
from course_utils.language import LANGUAGES, say, speaking

_HERE = Path(__file__).parent
_SETTINGS = {
    "project": "Honest Evaluation",
    "extensions": ["myst_nb", f"{__name__}.extension", f"{__name__}.search"],
    "templates_path": [str(_HERE / "templates")],
    "html_theme": "furo",
    "html_theme_options": {"top_of_page_buttons": []},
    "html_math_renderer": "mathml",
    "html_search_language": "course",
    "html_search_scorer": str(_HERE / "search.js"),
    "html_static_path": [str(_HERE / "static"), "_static"],
    "html_css_files": ["course.css"],
    "html_js_files": ["course.js"],
    "html_copy_source": False,
    "html_show_copyright": False,
    "html_show_sphinx": False,
    "html_use_index": False,
    "myst_enable_extensions": ["colon_fence", "dollarmath"],
    "myst_heading_anchors": 6,
    "myst_heading_slug_func": f"{__name__}.extension.jupyter_anchor",
    "nb_execution_mode": "off",
    "smartquotes": False,
}


def write_site(out: Path, downloads: Path, release: Release) -> None:
    if not all(map(find_spec, ["myst_nb", "furo", "latex2mathml"])):
        raise CourseError("The site needs: pip install myst-nb furo latex2mathml")
    editions = {language: _edition(downloads, release, language) for language in LANGUAGES}
    section_ids: dict[str, list[str]] = {}  # English comes first, and lends them to the others
    for language, files in editions.items():
        _run_sphinx(files, section_ids, out / within(language))


def _edition(downloads: Path, release: Release, language: str) -> Files:
    """All that Sphinx reads."""
    locale = language.replace("-", "_")
    with speaking(language):
        context = {
            "editions": _other_editions(language),
            "page_links": pages.page_links(release, language),
            "theme_words": list(_theme_words()),
        }
        own = {"language": locale, "html_title": say("Honest Evaluation"), "html_context": context}
        settings = "".join(f"{name} = {value!r}\n" for name, value in (_SETTINGS | own).items())
        return {
            "conf.py": settings.encode(),
            "index.md": home.home_page(release, language).encode(),
            f"locales/{locale}/LC_MESSAGES/sphinx.po": translation.written(_theme_words()),
            **pages.chapter_pages(release, language),
            **pages.downloads(downloads / within(language)),
        }


def _other_editions(language: str) -> list[tuple[str, str, str]]:
    """Each one's language, its own name for it, and the way there from this edition's root."""
    names, up = {"en": "English", "zh-TW": "繁體中文"}, "../" * bool(within(language))
    return [(other, names[other], up + within(other)) for other in LANGUAGES if other != language]


def _theme_words() -> dict[str, str]:
    """Furo comes with no translations."""
    words: list[Any] = [
        say("Next"),
        say("Previous"),
        say("Home"),
        say("On this page"),
        say("Back to top"),
        say("Skip to content"),
        say("Made with "),
        say("Toggle navigation of "),
        say("Toggle site navigation sidebar"),
        say("Toggle table of contents sidebar"),
        say("Toggle Light / Dark / Auto color theme"),
    ]
    return {word.english: str(word) for word in words}


def _run_sphinx(files: Files, section_ids: dict[str, list[str]], out: Path) -> None:
    from sphinx.application import Sphinx
    from sphinx.locale import translators
    from sphinx.util.docutils import docutils_namespace

    from course_tools.authoring.site.extension import share_section_ids

    translators.clear()  # or the last edition's language would stay
    warnings = io.StringIO()
    with tempfile.TemporaryDirectory() as folder, docutils_namespace():
        source, built, cache = (Path(folder, name) for name in ("source", "html", "cache"))
        build.write({source / path: text for path, text in files.items()})
        app = Sphinx(source, source, built, cache, "html", status=None, warning=warnings)
        share_section_ids(app, section_ids)
        app.build()
        if warnings.getvalue():
            raise CourseError(f"The site has broken pages or links:\n{warnings.getvalue()}")
        shutil.copytree(built, out)
