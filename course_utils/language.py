"""Every sentence that a learner reads passes through `say`, in English."""

import gettext
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

LANGUAGES = ("en", "zh-TW")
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


@cache
def _catalogues(language: str) -> gettext.NullTranslations:
    chain = gettext.NullTranslations()
    for file in sorted(Path(__file__).parent.glob(f"generated/**/*{language}.mo")):
        with file.open("rb") as stream:
            chain.add_fallback(gettext.GNUTranslations(stream))
    return chain


class Said(str):
    """A sentence that remembers its English, so that one verdict can serve two readers."""

    english: str
    values: dict[str, Any]


def say(english: str, /, **values: object) -> str:
    text = _catalogues(_current).gettext(english) if english and _current != "en" else english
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
