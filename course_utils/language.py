"""Every sentence that a learner reads passes through `say`, in English."""

import io
import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

LANGUAGES = ("en", "zh-TW")
_INSTALLED = Path(__file__).parent / "translations"
TRANSLATIONS = _INSTALLED if _INSTALLED.exists() else _INSTALLED.parents[1] / "translations"
_HEADING = re.compile(r"^#+ (.+)$", re.MULTILINE)
_current = "en"


def set_language(language: str) -> None:
    """Give feedback, hints and solutions in "en" or "zh-TW"."""
    global _current
    if language not in LANGUAGES:
        raise ValueError(f"The course is in {' and '.join(LANGUAGES)}, not {language!r}.")
    _current = language


@contextmanager
def speaking(language: str) -> Iterator[None]:
    before = _current
    set_language(language)
    try:
        yield
    finally:
        set_language(before)


def read_catalogue(file: Path) -> dict[str, str]:
    """Whatever has no finished translation is left out, and so shows in English."""
    if file.suffix == ".json":  # as a stand-alone notebook carries it
        return dict(json.loads(file.read_bytes()))
    return parse_catalogue(file.read_bytes())


def parse_catalogue(content: bytes) -> dict[str, str]:
    from babel.messages.pofile import read_po  # English needs none of it

    entries = read_po(io.BytesIO(content))
    return {str(e.id): str(e.string) for e in entries if e.id and e.string and not e.fuzzy}


def headings(translated: dict[str, str]) -> dict[str, str]:
    """Feedback and links name headings, which are translated once, in their cells."""
    return {
        english: other
        for cell, translation in translated.items()
        for english, other in zip(_HEADING.findall(cell), _HEADING.findall(translation))
    }


@cache
def _translations(language: str) -> dict[str, str]:
    files = sorted(f for f in TRANSLATIONS.glob(f"{language}/*") if f.suffix in (".po", ".json"))
    texts = {english: other for file in files for english, other in read_catalogue(file).items()}
    return headings(texts) | texts


class Said(str):
    """A sentence that remembers its English, so that one verdict can serve two readers."""

    english: str
    values: dict[str, Any]


def say(english: str, /, **values: object) -> str:
    text = _translations(_current).get(english, english)
    said = Said(text.format(**{n: again(v) for n, v in values.items()}) if values else text)
    said.english, said.values = english, values
    return said


def again(text: Any) -> Any:
    """Something said earlier, in the current language."""
    return say(text.english, **text.values) if isinstance(text, Said) else text


def joined(first: str, second: str) -> str:
    return (
        say("{first} {second}", first=first, second=second) if first and second else first or second
    )
