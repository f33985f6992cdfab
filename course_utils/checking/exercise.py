"""The declarations that a teacher writes. docs/authors.md shows them in use."""

import inspect
import zlib
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypedDict, Unpack

import numpy as np

from course_utils.checking.plain import TOLERANCE
from course_utils.checking.shapes import Shape, anything

Function = Callable[..., Any]
Decorator = Callable[[Function], Function]
Case = dict[str, Any]


@dataclass
class Diagnosis:
    id: str
    message: str
    section: str
    function: Function
    fallback: bool = False  # tried only when nothing else explains the result
    central: bool = False  # what the exercise is about, so it earns nothing wherever it shows
    slip: bool = False  # a side effect, which right results soften

    @cached_property
    def wanted(self) -> list[str]:
        return list(inspect.signature(self.function).parameters)

    def holds(self, known: dict[str, Any]) -> bool:
        """Call the function with the values that its parameters name."""
        return bool(self.function(*(known[name] for name in self.wanted)))


class Details(TypedDict, total=False):
    """What a declaration may say of its `Diagnosis`. The id is the function's name by default."""

    id: str
    fallback: bool
    central: bool
    slip: bool


@dataclass
class Group:
    label: str
    points: float
    draw: Callable[[np.random.RandomState], Iterable[Case]]
    same_run: bool


@dataclass(eq=False)
class Exercise:
    """A function for the learner to write."""

    name: str
    section: str
    hints: Sequence[str]
    returns: Shape = anything
    form: str = ""  # the result in the task's own words, such as "one accuracy for each fold"
    by_hand: Sequence[str] = ()
    compare: bool = True  # False where many results are right: then only faults decide
    picture: str = ""  # a function in figures/feedback.py
    tolerance: float = TOLERANCE
    seconds: float = 5  # processor time for each group of cases

    def __post_init__(self) -> None:
        self.groups: list[Group] = []
        self.mistakes: list[Diagnosis] = []
        self.faults: list[Diagnosis] = []
        self.symptoms: list[Diagnosis] = []
        self.errors: list[Diagnosis] = []
        self.prober: Function | None = None
        self.fact_shapes: dict[str, Shape] = {}
        self._drawn: dict[int, list[list[Case]]] = {}

    @property
    def points(self) -> int:
        return round(sum(group.points for group in self.groups))

    @property
    def diagnoses(self) -> list[Diagnosis]:
        return self.mistakes + self.faults + self.symptoms + self.errors

    def cases(self, label: str, points: float = 1, same_run: bool = False) -> Decorator:
        """A generator of cases, smallest first. The first group is the ordinary one."""

        def register(draw: Function) -> Function:
            self.groups.append(Group(label, points, draw, same_run))
            return draw

        return register

    def probe(self, **fact_shapes: Shape) -> Decorator:
        """Replace the single call. The probe returns a dict: `result`, and facts for faults."""

        def register(prober: Function) -> Function:
            self.prober, self.fact_shapes = prober, fact_shapes
            return prober

        return register

    def mistake(self, message: str, see: str = "", **details: Unpack[Details]) -> Decorator:
        """A wrong implementation. An answer that gives the same results gets the message."""
        return self._register(self.mistakes, message, see, details)

    def fault(self, message: str, see: str = "", **details: Unpack[Details]) -> Decorator:
        """A test that no right answer meets. One case where it is true fails the group."""
        return self._register(self.faults, message, see, details)

    def symptom(self, message: str, see: str = "", **details: Unpack[Details]) -> Decorator:
        """A test that explains wrong results, if it is true of all those in the group."""
        return self._register(self.symptoms, message, see, details)

    def error(self, message: str, see: str = "", **details: Unpack[Details]) -> Decorator:
        """A test on `error` ("KeyError: 3") and the learner's `line` that explains an exception."""
        return self._register(self.errors, message, see, details)

    def error_with(
        self, *texts: str, id: str, message: str, see: str = "", raised: str | tuple[str, ...] = ""
    ) -> None:
        """Explain an exception that holds any of `texts` and, if given, is of the type `raised`."""

        def matches(error: str) -> bool:
            return error.startswith(raised) and (not texts or any(text in error for text in texts))

        self.error(message, see, id=id)(matches)

    def draw_cases(self, seed: int) -> list[list[Case]]:
        # RandomState, unlike default_rng, promises the same numbers in every NumPy version.
        if seed not in self._drawn:
            salt = zlib.crc32(self.name.encode())
            self._drawn[seed] = [
                list(group.draw(np.random.RandomState([seed, salt, place])))
                for place, group in enumerate(self.groups)
            ]
        return self._drawn[seed]

    def _register(self, kind: list[Diagnosis], message: str, see: str, more: Details) -> Decorator:
        def register(function: Function) -> Function:
            details: Details = {"id": function.__name__, **more}
            section = see or self.section
            kind.append(Diagnosis(message=message, section=section, function=function, **details))
            return function

        return register


@dataclass(eq=False)
class Question:
    """A multiple-choice question. The chapter holds its options and its answer."""

    name: str
    section: str
    explanations: dict[str, str] = field(default_factory=dict)
    hints: Sequence[str] = field(default_factory=list)
    points: int = 1
    seconds: float = 5


@dataclass(eq=False)
class Written(Question):
    """A question that is answered in words, for a person to mark."""

    points: int = 0


@dataclass(eq=False)
class Number(Question):
    """A question that is answered with one number. A count has to be exact."""

    tolerance: float = 1e-3


Task = Exercise | Question
