"""Where the learner's notebooks are: inside an installed package, or beside a checkout's."""

from pathlib import Path

from course_utils.catalog import Chapter

_INSTALLED = Path(__file__).parent / "notebooks"
NOTEBOOKS = _INSTALLED if _INSTALLED.exists() else _INSTALLED.parents[1] / "notebooks"


def within(language: str) -> str:
    """The sub-folder of an edition."""
    return "" if language == "en" else f"{language}/"


def edition_file(chapter: Chapter, language: str = "en") -> Path:
    return NOTEBOOKS / f"{within(language)}{chapter.name}.ipynb"
