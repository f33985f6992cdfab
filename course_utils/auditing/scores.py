"""The scores of a run: which model was judged, on which rows, by which line."""

from collections import defaultdict
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
import pandas as pd

from course_utils.auditing import facts
from course_utils.auditing.identity import identify
from course_utils.auditing.lineage import Tracer
from course_utils.auditing.source import Source, Stack
from course_utils.auditing.tables import Table, follows, share


@dataclass(eq=False)
class Reading:
    """An argument of a metric that came from a model."""

    measured: facts.Measured
    predicted: facts.Predicted
    position: int  # 0 where the true labels belong
    is_changed: bool = False  # by a threshold, say
    is_whole: bool = True  # not pooled with other predictions


@dataclass(eq=False)
class Score:
    stack: Stack  # of the first line that scored
    fit: facts.Fitted | facts.CrossValidated
    used: facts.Predicted | facts.CrossValidated
    folds: list[facts.Fold]  # positions in `fit.X` and in `used.X`
    readings: list[Reading] = field(default_factory=list)  # none if it was scored by hand

    @property
    def is_folded(self) -> bool:
        return self.fit is self.used

    @cached_property
    def trained(self) -> np.ndarray:
        """The ids of the training rows, in the first fold."""
        return self.fit.X.ids[self.folds[0][0]]

    @cached_property
    def held(self) -> np.ndarray:
        return np.unique(np.concatenate([self.used.X.ids[held] for _, held in self.folds]))

    @cached_property
    def seen(self) -> float:
        """The share of the scored rows that the model was fitted on."""
        seen = 0 if self.is_folded else share(self.held, self.trained)
        return seen if seen > (0.04 if self.fit.X.sure and self.used.X.sure else 0.9) else 0

    @property
    def truth(self) -> Table | None:
        if isinstance(self.used, facts.CrossValidated):
            return self.used.y
        whole = (r for r in self.readings if r.is_whole)
        return next(((r.measured.second, r.measured.first)[r.position] for r in whole), None)

    @property
    def model(self) -> str:
        last = self.fit.blueprint
        while hasattr(last, "steps") or hasattr(last, "param_grid"):
            last = last.steps[-1][1] if hasattr(last, "steps") else last.estimator
        return type(last).__name__


def _columns(table: Table) -> list[np.ndarray]:
    return list(table.values.T) if isinstance(table.values, np.ndarray) else []


def _is_output(argument: Table, output: Table) -> bool:
    mine, theirs = _columns(argument), _columns(output)
    return bool(mine) and all(any(np.array_equal(a, b) for b in theirs) for a in mine)


def _comes_from(argument: Table, output: Table) -> bool:
    mine, theirs = _columns(argument), _columns(output)
    if len(mine) > 1:  # one column for each class
        mine = [np.argmax(mine, axis=0)] if np.isin(mine, (0, 1)).all() else []
    theirs = [*theirs, np.argmax(theirs, axis=0)] if len(theirs) > 1 else theirs
    return any(follows(source, column) for column in mine for source in theirs)


def _read(measured: facts.Measured, earlier: list[facts.Predicted]) -> list[Reading]:
    first, second = measured.given
    if second:
        return [Reading(measured, second, 1)]
    arguments = [(1, measured.second), (0, measured.first)]
    # Where scores and labels are equal, as a tree's are, assume the scores.
    outputs = sorted(reversed(earlier), key=lambda p: p.method == "predict")
    outputs = outputs if measured.is_ranking else earlier[::-1]
    for test in (_is_output, _comes_from):
        for position, argument in arguments:
            alike = [p for p in outputs if p.output and argument and len(p.output) == len(argument)]
            found = next((p for p in alike if test(argument, p.output)), None)  # type: ignore[arg-type]
            if first and (not found or _is_output(measured.first, found.output)):  # type: ignore[arg-type]
                return [Reading(measured, first, 0)]
            # A perfect model's predictions equal the labels, which is no sign of a swap.
            is_clear = position or not any(_comes_from(measured.second, p.output) for p in alike)  # type: ignore[arg-type]
            if found and is_clear:
                return [Reading(measured, found, position, test is _comes_from)]
    loops = defaultdict(list)
    for predicted in (p for p in outputs if p.output and _columns(p.output)):
        loops[predicted.stack].append(predicted)
    for loop in loops.values():  # each fold's predictions, pooled
        pool = np.sort(np.concatenate([_columns(p.output)[-1] for p in loop]))  # type: ignore[arg-type]
        same = [
            at for at, one in arguments if one and np.array_equal(np.sort(one.values[:, -1]), pool)
        ]
        if same:
            return [Reading(measured, p, same[0], is_whole=False) for p in loop]
    return []


class Run:
    """The facts, with their rows identified and their scores found."""

    def __init__(self, recorded: list[facts.Fact], source: Source, frames: list[pd.DataFrame]):
        self.facts, self.source = recorded, source
        self.frames = [Table(frame) for frame in frames]
        identify(recorded, self.frames)
        self.trace = Tracer(self.all(facts.Transformed)).trace
        self.readings: list[Reading] = []
        self.unfollowed: list[Stack] = []
        self.unscored: list[Score] = []  # predictions that never met their labels
        scored: dict[facts.Predicted, Stack] = {}
        predictions = self.all(facts.Predicted)
        for measured in self.all(facts.Measured):
            earlier = [p for p in predictions if p.time < measured.time]
            self.readings += (readings := _read(measured, earlier))
            sources = [reading.predicted for reading in readings]
            if not sources:  # a subgroup, a bootstrap sample or a blend
                latest = {p.stack: p for p in earlier}.values()
                sources = [p for p in latest if source.reaches(p.stack, measured.stack)]
            if not sources and measured.second and len(np.unique(measured.second.keys)) > 1:
                self.unfollowed.append(measured.stack)
            scored = dict.fromkeys(sources, measured.stack) | scored
        self.scores = [
            Score(f.stack, f, f, f.folds) for f in self.all(facts.CrossValidated) if f.folds
        ]
        for predicted in predictions:
            by_hand = None if predicted in scored else source.meets_labels(predicted.stack)
            stack = (by_hand.line, *predicted.stack[-1:]) if by_hand else scored.get(predicted)
            if isinstance(fit := predicted.fit, facts.Fitted):
                fold = np.arange(len(fit.X)), np.arange(len(predicted.X))
                readings = [r for r in self.readings if r.predicted is predicted]
                score = Score(stack or predicted.stack, fit, predicted, [fold], readings)
                (self.scores if stack else self.unscored).append(score)
            elif stack and not predicted.fit:
                self.unfollowed.append(stack)
        self.scores.sort(key=lambda score: score.used.time)

    def all(self, kind: type) -> list:
        return [fact for fact in self.facts if isinstance(fact, kind)]

    @cached_property
    def held_out(self) -> list[Score]:
        """The scores on rows that the model did not see, but only a few rounds of each loop."""
        rounds = defaultdict(list)
        for score in (score for score in self.scores if not score.seen):
            rounds[score.fit.stack, score.used.stack, score.model].append(score)
        return [score for scores in rounds.values() for score in scores[:3]]

    @cached_property
    def wholes(self) -> list[Table]:
        """Tables from which training and held-out rows may both have come."""
        return list(dict.fromkeys(split.tables[0] for split in self.all(facts.Split))) + self.frames
