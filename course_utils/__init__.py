"""What a notebook of Honest Evaluation imports: the checker and the data."""

from importlib import import_module
from typing import Any

_HOMES = {
    "check": "learner",
    "hint": "learner",
    "solution": "learner",
    "progress": "standing",
    "set_language": "language",
    "load_wdbc": "datasets",
    "load_hours": "datasets",
    "load_flights": "datasets",
    "load_csv": "datasets",
    "watch": "auditing",
    "audit": "auditing",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    # Loaded on first use, so that `course --help` does not wait for scikit-learn.
    if name not in _HOMES:
        raise AttributeError(f"module 'course_utils' has no attribute {name!r}")
    return getattr(import_module(f"course_utils.{_HOMES[name]}"), name)
