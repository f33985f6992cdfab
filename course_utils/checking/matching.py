"""Which known mistake, symptom or slip accounts for an answer's wrong results."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from course_utils.checking.exercise import Diagnosis, Exercise
from course_utils.checking.key import Key
from course_utils.checking.slips import NUDGE, Slip, possible_slips
from course_utils.checking.trial import Trial

_SEVERAL = 2  # one case can agree by chance


@dataclass
class Evidence:
    """An answer's cases, by group. The group at `first` is the one to be explained."""

    exercise: Exercise
    key: Key
    groups: list[list[Trial]]
    first: int

    @cached_property
    def wrong(self) -> list[Trial]:
        return [trial for trial in self.groups[self.first] if not trial.right_value]

    @cached_property
    def so_far(self) -> list[Trial]:
        return [trial for group in self.groups[: self.first + 1] for trial in group]

    def mistake(self) -> Diagnosis | None:
        """One that matches on every case so far.

        Later groups only break ties, so an answer with two mistakes is told about the first.
        """
        if not self.wrong or all(trial.error for trial in self.so_far):
            return None  # any slip can raise everywhere, so that is no evidence
        trials = [trial for group in self.groups for trial in group]
        best, most = None, 0
        for mistake in self.exercise.mistakes:
            stored = zip(self.groups, self.key["mistakes"][mistake.id])
            results = [result for group, results in stored for result in results[: len(group)]]
            if all(map(Trial.agrees_with, self.so_far, results)):
                agreement = sum(map(Trial.agrees_with, trials, results))
                best, most = (mistake, agreement) if agreement > most else (best, most)
        return best

    def symptom(self, fallback: bool = False) -> Diagnosis | None:
        symptoms = (symptom for symptom in self.exercise.symptoms if symptom.fallback == fallback)
        shown = (s for s in symptoms if all(trial.shows(s) for trial in self.wrong))
        return next(shown, None) if self.wrong else None

    def slips(self) -> tuple[list[Slip], Diagnosis | None]:
        """The general slips that explain the results, and the mistake under them, if any."""
        is_everywhere = self.first == 0 and len(self.wrong) >= _SEVERAL  # as a slip would be
        if not is_everywhere or not all(trial.usable for trial in self.so_far):
            return [], None
        if slip := self._slip_alone():
            return [slip], None
        beneath = [(slip, self._apart_from(slip)) for slip in self._possible()]
        for slip, other in beneath:
            parts = zip(self.parts_right(), other.parts_right())
            if any(was > now for (_, was), (_, now) in parts):
                continue  # undoing it would spoil a part that is right
            if len(other.wrong) >= _SEVERAL and (known := other.mistake() or other._pattern()):
                return [slip], known
        for slip, other in beneath:
            if (second := other._slip_alone()) and second.id != slip.id:
                return [slip, second], None
        return [], None

    def _possible(self) -> Iterator[Slip]:
        return possible_slips([trial.yours for trial in self.so_far])

    def _slip_alone(self) -> Slip | None:
        for slip in self._possible():
            if all(trial.apart_from(slip).right_value for trial in self.so_far):
                return slip
        return None

    def _apart_from(self, slip: Slip) -> Self:
        groups = [[t.apart_from(slip) if t.usable else t for t in group] for group in self.groups]
        return type(self)(self.exercise, self.key, groups, self.first)

    def _pattern(self) -> Diagnosis | None:
        """Only a symptom that ties the result exactly to the right one is sure enough to go on."""
        symptom = self.symptom()
        if not symptom or "expected" not in symptom.wanted:
            return None
        return None if any(t.apart_from(NUDGE).shows(symptom) for t in self.wrong) else symptom

    def parts_right(self) -> Iterator[tuple[str, bool]]:
        """Of several named results, which are right on every case so far."""
        if self.wrong and all(trial.usable for trial in self.so_far):
            for place, name in enumerate(getattr(self.wrong[0].expected, "_fields", ())):
                yield name, all(trial.part_is_right(place) for trial in self.so_far)
