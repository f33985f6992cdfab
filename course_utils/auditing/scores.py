"""The scores of a run: which model was judged, on which rows, by which line."""

from collections import defaultdict
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
import pandas as pd

from course_utils.auditing import facts
from course_utils.auditing.flow import Source
from course_utils.auditing.identity import identify
from course_utils.auditing.lineage import Lineage, Tracer
from course_utils.auditing.source import Stack
from course_utils.auditing.tables import Table, follows, share

Outputs = dict[facts.Predicted, Table]


@dataclass(eq=False)
class Reading:
    """An argument of a metric that came from a model."""

    measured: facts.Measured
    predicted: facts.Predicted
    position: int  # 0 where the true labels belong
    is_changed: bool = False  # by a threshold, say
    is_whole: bool = True  # not pooled with other predictions

    @property
    def given(self) -> Table:
        return self.measured.arguments[self.position]

    @property
    def truth(self) -> Table:
        return self.measured.arguments[self.position - 1]


@dataclass(eq=False)
class Score:
    stack: Stack  # of the first line that scored
    fit: facts.Trained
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
        plainest = sorted(self.readings, key=lambda reading: reading.is_changed)
        return next((reading.truth for reading in plainest if reading.is_whole), None)

    @property
    def is_baseline(self) -> bool:
        return self.model.startswith("Dummy")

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


def _read_whole(measured: facts.Measured, outputs: Outputs, labels: set[bytes]) -> Reading | None:
    first, second = measured.arguments
    alike = {p: output for p, output in outputs.items() if len(output) == len(second)}
    for test in (_is_output, _comes_from):
        found = next((p for p in alike if test(second, alike[p])), None)
        if measured.given[0] and (not found or _is_output(first, alike[found])):
            return Reading(measured, measured.given[0], 0)
        if found:
            return Reading(measured, found, 1, test is _comes_from)
    # A perfect model's predictions equal the labels, which is no sign of a swap.
    for test in (_is_output, _comes_from) if first.keys.tobytes() not in labels else ():
        if found := next((p for p in alike if test(first, alike[p])), None):
            return Reading(measured, found, 0, test is _comes_from)
    return None


def _read(
    measured: facts.Measured, earlier: list[facts.Predicted], labels: set[bytes]
) -> list[Reading]:
    if measured.given[1]:
        return [Reading(measured, measured.given[1], 1)]
    # The latest first. Where scores and labels are equal, as a tree's are, assume the scores.
    ranks = measured.name in facts.RANKING
    order = sorted(earlier, key=lambda p: (ranks and p.method == "predict", -p.time))
    outputs = {p: p.output for p in order if p.output and _columns(p.output)}
    if reading := _read_whole(measured, outputs, labels):
        return [reading]
    loops = defaultdict(list)  # the predictions of several folds may have been pooled
    for predicted in outputs:
        loops[predicted.stack].append(predicted)
    for position in (1, 0):
        given = np.sort(_columns(measured.arguments[position])[-1:], axis=None)
        for loop in (loop for loop in loops.values() if len(loop) > 1):
            if np.array_equal(given, np.sort(np.hstack([outputs[p].values[:, -1] for p in loop]))):
                return [Reading(measured, p, position, is_whole=False) for p in loop]
    return []


class Run:
    """The facts, with their rows identified and their scores found."""

    def __init__(self, run: list[facts.Fact], source: Source, frames: list[pd.DataFrame]) -> None:
        self.facts, self.source, self.frames = run, source, list(map(Table, frames))
        identify(run, self.frames)
        self._tracer = Tracer(self.all(facts.Transformed))
        self.readings: list[Reading] = []
        self.unfollowed: list[Stack] = []
        self.scores = [
            Score(f.stack, f, f, f.folds) for f in self.all(facts.CrossValidated) if f.folds
        ]
        self.unscored: list[Score] = []  # predictions that never met their labels
        measured = self._measured()
        for predicted in self.all(facts.Predicted):
            # A score on training rows is a charge, and needs the firmer sign.
            is_seen = not predicted.fit or share(predicted.X.ids, predicted.fit.X.ids) > 0
            by_hand = None if predicted in measured else source.comparing(predicted.stack, is_seen)
            stack = (by_hand.line, *predicted.stack[-1:]) if by_hand else measured.get(predicted)
            if isinstance(fit := predicted.fit, facts.Fitted):
                fold = np.arange(len(fit.X)), np.arange(len(predicted.X))
                readings = [reading for reading in self.readings if reading.predicted is predicted]
                score = Score(stack or predicted.stack, fit, predicted, [fold], readings)
                (self.scores if stack else self.unscored).append(score)
            elif stack and not fit:
                self.unfollowed.append(stack)
        self.scores.sort(key=lambda score: score.used.time)

    def _measured(self) -> dict[facts.Predicted, Stack]:
        """The first metric that each prediction went into."""
        labels = {fit.y.keys.tobytes() for fit in self.all(facts.Trained) if fit.y}
        for split in self.all(facts.Split):
            labels |= {y.keys[held].tobytes() for y in split.tables[1:2] for _, held in split.folds}
        first: dict[facts.Predicted, Stack] = {}
        for measured in self.all(facts.Measured):
            earlier = [p for p in self.all(facts.Predicted) if p.time < measured.time]
            self.readings += (readings := _read(measured, earlier, labels))
            sources = [reading.predicted for reading in readings]
            if not sources:  # a subgroup, a bootstrap sample or a blend
                latest = {p.stack: p for p in earlier}.values()
                sources = [p for p in latest if self.source.reaches(p.stack, measured.stack)]
            is_constant = len(np.unique(measured.arguments[1].keys)) == 1  # a baseline
            if not sources and not is_constant:
                self.unfollowed.append(measured.stack)
            first = dict.fromkeys(sources, measured.stack) | first
        return first

    def lineages(self, score: Score) -> tuple[Lineage, Lineage]:
        """Of the training rows and of the scored rows."""
        trace = self._tracer.trace
        return trace(score.fit.X, score.fit.time), trace(score.used.X, score.used.time)

    def labels_lineage(self, score: Score) -> list[Lineage]:
        """A regression's target may have been scaled too."""
        if not (y := score.fit.y) or score.fit.classifies:
            return []
        y = Table(y.data)
        y.ids = score.fit.X.ids
        return [self._tracer.trace(y, score.fit.time)]

    def is_test_set(self, ids: np.ndarray) -> bool:
        """Whether a split held out just those rows."""
        tests = (s.tables[0].ids[held] for s in self.all(facts.Split) for _, held in s.folds)
        return any(len(test) == len(ids) and share(test, ids) > 0.95 for test in tests)

    def is_reported(self, score: Score) -> bool:
        """A search's own scores count only if the code reads them."""
        return score.fit.candidates == 1 or self.source.mentions("^(best_score_|cv_results_)$")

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
        split = list(dict.fromkeys(split.tables[0] for split in self.all(facts.Split)))
        return split[:3] + split[3:][-3:] + self.frames
