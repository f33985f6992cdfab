"""The students' repository: a release, the commands to work on it, and its files for Colab."""

import json
import re
from pathlib import Path

import nbformat

from course_tools.authoring import translation
from course_tools.authoring.release import Files, Release, files_in
from course_tools.authoring.source import ROOT
from course_tools.authoring.standalone import standalone_files
from course_tools.editions import within
from course_utils.language import LANGUAGES

_AUTHORING = Path(__file__).parent
_FROM_TEMPLATE = {
    "README.md": "README.md",
    ".gitignore": "gitignore",
    ".github/workflows/mark.yml": "mark.yml",
    "course_tools/authoring/__init__.py": "authoring.py.txt",
}
_AS_THEY_ARE = "environment.yml", "docs/learners.md"
_EARLIER_EDITIONS = "course_tools/learning/released.json"
_AUTHORS_SETTINGS = r"\[(dependency-groups|tool\.(ruff|mypy|pytest)[^]]*)\]\n(.+\n)*\n?"


def repository_files(release: Release) -> Files:
    copied = [file for file in files_in(ROOT / "course_tools") if _AUTHORING not in file.parents]
    copied += [ROOT / name for name in _AS_THEY_ARE]
    parts = translation.code_texts().keys() - {"site", "authoring"}
    copied += [translation.catalogue_file(other, part) for other in LANGUAGES[1:] for part in parts]
    files = {f.relative_to(ROOT).as_posix(): f.read_bytes() for f in copied if f.exists()}
    for path, template in _FROM_TEMPLATE.items():
        files[path] = (_AUTHORING / "handout_files" / template).read_bytes()
    earlier, here = json.loads(files[_EARLIER_EDITIONS]), {c.name for c in release.chapters}
    files[_EARLIER_EDITIONS] = json.dumps({n: earlier[n] for n in earlier if n in here}).encode()
    project = (ROOT / "pyproject.toml").read_text("utf-8")
    files["pyproject.toml"] = re.sub(_AUTHORS_SETTINGS, "", project).encode()
    for language in LANGUAGES:
        for chapter in release.chapters:
            notebook = nbformat.writes(release.edition(chapter, language)) + "\n"
            files[f"notebooks/{within(language)}{chapter.name}.ipynb"] = notebook.encode()
    files |= {f"colab/{path}": content for path, content in standalone_files(release).items()}
    return files | release.package_files()
