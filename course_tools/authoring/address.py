"""The course's public address: one setting, and what follows from it."""

import re

from course_tools.authoring.source import ROOT
from course_utils.errors import CourseError

SETTING = ROOT / "repository.txt"


def load() -> str:
    return SETTING.read_text("utf-8-sig").strip() if SETTING.exists() else ""


def checked(address: str) -> str:
    if address and not re.fullmatch(r"(https|file)://[\w./%@:~+-]+", address):
        raise CourseError("The address has to be a git URL that starts with https:// or file://.")
    return address.rstrip("/")


def badges(address: str, path: str) -> str:
    """Links that open the notebook at `path`. Colab and nbviewer can do that for GitHub alone."""
    match = re.fullmatch(r"https://github\.com/([^/]+/[^/]+?)(\.git)?", address)
    if not match:
        return ""
    file = f"github/{match[1]}/blob/main/{path}"
    return (
        "[![Open in Colab](https://colab.research.google.com/assets/colab-badge.svg)]"
        f"(https://colab.research.google.com/{file}) "
        "[![Read on nbviewer](https://img.shields.io/badge/read-nbviewer-orange.svg)]"
        f"(https://nbviewer.org/{file})"
    )


def install_lines(address: str) -> list[str]:
    if not address:
        return [
            'raise ImportError("Use `course start`, or the stand-alone copy of this notebook.")'
        ]
    return [
        "import subprocess",
        "import sys",
        "",
        'install = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps"]',
        f'subprocess.check_call([*install, "git+{address}"])',
        "importlib.invalidate_caches()",
    ]
