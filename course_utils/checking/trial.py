"""One case of one answer, set beside the key."""

import copy
from typing import Any, Self

import numpy as np

from course_utils.checking.exercise import Case, Diagnosis, Exercise
from course_utils.checking.key import essence
from course_utils.checking.observe import Outcome
from course_utils.checking.plain import same
from course_utils.checking.shapes import Misshapen
from course_utils.checking.slips import Slip, rounded


class Trial:
    def __init__(self, exercise: Exercise, case: Case, outcome: Outcome, right: Outcome) -> None:
        self.exercise, self.case, self.outcome = exercise, case, outcome
        self.error: str = outcome.get("error", "")
        self.misshapen = ""
        self.faults: list[Diagnosis] = []
        self.digits = 0  # to which the answer is taken to round, if it does
        self.yours: Any = outcome.get("result")
        self.expected: Any = exercise.returns(right["result"]) if right else None
        # What a fault, a symptom or an error test can ask for by name.
        self.known = {"line": ""} | outcome | case | {"expected": self.expected}
        self.usable = not self.error and self.yours is not None and self._conform()
        self.right_value = self.usable and (not right or self._gives(self.expected))
        # A sound case earns its points, less those for a side effect.
        self.sound = self.usable and self._no_grave_fault() and self.right_value
        self.passed = self.sound and not self.faults and "changed" not in outcome

    def apart_from(self, slip: Slip) -> Self:
        """The case as it would be without that slip, to see what else is wrong."""
        other = copy.copy(self)
        other.yours, other.digits = slip.undo(self.yours), slip.digits or self.digits
        other.known = self.known | {"yours": other.yours}
        other.right_value = other._gives(self.expected)
        return other

    def part_is_right(self, place: int) -> bool:
        return same(self.yours[place], self.expected[place], self.exercise.tolerance)

    def _gives(self, result: Any) -> bool:
        result = rounded(result, self.digits) if self.digits else result
        return same(self.yours, result, self.exercise.tolerance)

    def _conform(self) -> bool:
        try:
            self.known["yours"] = self.yours = self.exercise.returns(self.yours)
            for name, shape in self.exercise.fact_shapes.items():
                self.known[name] = shape(self.outcome[name])
        except Misshapen as problem:
            self.misshapen = problem.args[0]
        return not self.misshapen

    def _no_grave_fault(self) -> bool:
        for fault in self.exercise.faults:  # each may count on the grave ones before it
            holds = self.shows(fault)
            self.faults += [fault] if holds else []
            if holds is None or (holds and not fault.slip):
                return False  # a test that could not run is no reason to pass
        return True

    def shows(self, diagnosis: Diagnosis) -> bool | None:
        """Whether the diagnosis is true here; None if the result is too odd for it to tell."""
        try:
            with np.errstate(all="ignore"):
                return diagnosis.holds(self.known)
        except (ValueError, IndexError, TypeError, ArithmeticError):
            return None

    def agrees_with(self, wrong: Outcome | None) -> bool:
        """Whether the answer did what a known mistake does (None: it gets this case right)."""
        if wrong is None:
            return self.right_value
        if self.usable and "result" in wrong:
            try:
                return self._gives(self.exercise.returns(wrong["result"]))
            except Misshapen:
                return False
        return same(essence(self.outcome), wrong)
