"""The teacher's notes: a folder a chapter, a file an exercise. docs/authors.md explains them."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from course_utils.checking import shapes
from course_utils.checking.exercise import Exercise, Number, Question, Written
from course_utils.checking.plain import same

Rng = np.random.RandomState
Array = np.ndarray
Answer = Callable[..., Any]
Cases = Iterator[dict[str, Any]]
Facts = dict[str, Any]

__all__ = [
    "Answer",
    "Array",
    "Cases",
    "Exercise",
    "Facts",
    "Number",
    "Question",
    "Rng",
    "Written",
    "same",
    "shapes",
]
