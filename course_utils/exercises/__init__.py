"""One module a chapter: cases, known mistakes and hints. docs/authors.md explains the parts."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from course_utils.checking import shapes
from course_utils.checking.exercise import Exercise, Question
from course_utils.checking.plain import same

Rng = np.random.RandomState
Array = np.ndarray
Cases = Iterator[dict[str, Any]]
Facts = dict[str, Any]

__all__ = ["Array", "Cases", "Exercise", "Facts", "Question", "Rng", "same", "shapes"]
