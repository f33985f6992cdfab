"""One case of one answer, set beside the key."""

from typing import Any

import numpy as np

from course_utils.checking.exercise import Case, Diagnosis, Exercise
from course_utils.checking.key import essence
from course_utils.checking.observe import Outcome
from course_utils.checking.plain import same
from course_utils.checking.shapes import Misshapen


class Trial:
    def __init__(self, exercise: Exercise, case: Case, outcome: Outcome, right: Outcome) -> None:
        self.exercise, self.case, self.outcome = exercise, case, outcome
        self.error: str = outcome.get("error", "")
        self.misshapen = ""
        self.fault: Diagnosis | None = None
        self.yours: Any = outcome.get("result")
        self.expected = exercise.returns(right["result"]) if right else None
        # What a fault, a symptom or an error test can ask for by name.
        self.known = {"line": ""} | outcome | case | {"expected": self.expected}
        self.usable = not self.error and self.yours is not None and self._conform()
        self.right_value = self.usable and (not right or self._gives(self.expected))
        self.passed = (
            self.usable and self._faultless() and self.right_value and "changed" not in outcome
        )

    def _gives(self, result: Any) -> bool:
        return same(self.yours, result, self.exercise.tolerance)

    def _conform(self) -> bool:
        try:
            self.known["yours"] = self.yours = self.exercise.returns(self.yours)
            for name, shape in self.exercise.fact_shapes.items():
                self.known[name] = shape(self.outcome[name])
        except Misshapen as problem:
            self.misshapen = problem.args[0]
        return not self.misshapen

    def _faultless(self) -> bool:
        for fault in self.exercise.faults:
            shown = self.shows(fault)
            if shown is not False:  # a test that could not run is no reason to pass
                self.fault = fault if shown else None
                return False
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
