"""The mistakes. Each is a rule over the facts, and says nothing without evidence."""

import re
from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np

from course_utils.auditing import facts, replay
from course_utils.auditing.by_hand import Step, steps_by_hand
from course_utils.auditing.findings import Case
from course_utils.auditing.scores import Run, Score
from course_utils.auditing.sides import lopsided
from course_utils.auditing.tables import count, share
from course_utils.language import say

_SYMMETRIC = """accuracy_score hamming_loss zero_one_loss matthews_corrcoef cohen_kappa_score
    max_error mean_squared_error root_mean_squared_error mean_absolute_error median_absolute_error
    mean_squared_log_error root_mean_squared_log_error""".split()


def _steps_that_saw(run: Run, score: Score) -> list[Step]:
    """Those that learned from the held-out rows, with the training rows or without."""
    steps = steps_by_hand(run, score)
    sides = [*run.lineages(score), *run.labels_lineage(score)]
    for fit in dict.fromkeys(fit for side in sides for fit in side.fits):
        code = " ".join(repr(fit.blueprint).split())
        short = code if len(code) < 40 else f"{fit.name}(...)"
        steps.append(Step(fit.stack, fit.name, fit.X.ids, short, fit))
    if (name := getattr(score.fit, "prepared_by", "")) and run.is_reported(score):
        steps.append(Step(score.stack, name, score.fit.X.ids, f"{name}(...)"))
    least = 0.04 if score.used.X.sure else 0.5
    seeing = (step for step in steps if share(score.held, step.rows) > least)
    return [step for step in seeing if not replay.is_row_by_row(step.fact)]


def learned_from_held_out_rows(run: Run) -> Iterator[Case]:
    for score in run.held_out + [score for score in run.unscored[:20] if not score.seen]:
        steps = _steps_that_saw(run, score)
        again = partial(replay.prepared, run, score, steps)
        # A mean and a deviation make one scaler, and so one finding.
        for step in {s.code if s.is_half else s: s for s in steps}.values():
            n, held = len(step.rows), count(step.rows, score.used.X.ids[score.folds[0][1]])
            values = {"step": step.name, "n": n, "held": held}
            stacks, mend = [step.stack, score.stack], f"make_pipeline({step.code}, model)"
            mend = f"GridSearchCV({mend}, grid)" if score.fit.candidates > 1 else mend
            if not score.is_folded and share(step.rows, score.trained) < 0.1:
                message = say(
                    "`{step}` learned afresh from {held:,} held-out rows. The same value now "
                    "means one thing in training and another in the test.",
                    **values,
                )
                yield Case("prepared_differently", message, stacks, mend, again)
            elif score.is_folded:
                message = say(
                    "`{step}` learned from {n:,} rows before they were cut into folds, so it had "
                    "already seen the rows that each fold holds out ({held:,} in the first).",
                    **values,
                )
                yield Case("prepared_before_split", message, stacks, mend, again, (n, held))
            elif score not in run.unscored:
                message = say(
                    "`{step}` learned from {n:,} rows, and {held:,} of them were then held out to "
                    "score the model. Those rows were no longer new to it.",
                    **values,
                )
                yield Case("prepared_before_split", message, stacks, mend, again, (n, held))


def missed_a_step(run: Run) -> Iterator[Case]:
    found = {score: lopsided(run, score) for score in run.held_out if not score.is_folded}
    for score, (step, in_training) in ((score, one) for score, one in found.items() if one):
        is_stress_test = any(other.fit is score.fit and not found[other] for other in found)
        if in_training:
            message = say(
                "The model learned from prepared values, but its {n:,} held-out rows missed "
                "that step.",
                n=len(score.held),
            )
        elif step or not is_stress_test:
            message = say(
                "The {n:,} held-out rows went through a step that the training rows did not.",
                n=len(score.held),
            )
        else:
            continue
        stacks = [score.used.stack, step.stack if step else score.fit.stack]
        again = partial(replay.prepared, run, score, []) if step and in_training else None
        yield Case("prepared_differently", message, stacks, "make_pipeline(step, model)", again)


def _stands_for_a_test(run: Run, score: Score) -> bool:
    """Whether a score on rows that the model has seen is more than a training score."""
    honest = [other for other in run.scores if not other.seen and run.is_reported(other)]
    caption, is_exact = run.source.caption(score.stack), score.truth is not None
    is_called_training = re.search("train|in.sample|resubstitution|訓練", caption)
    is_called_test = re.search("(?<![a-z])test|測試", caption) and not is_called_training
    covers = share(score.trained, score.held) > 0.95
    if covers and score.seen < 1 and not is_exact:
        return False  # it predicted every row, and may have scored only some
    if any(other.fit is score.fit for other in honest):
        return bool(is_called_test) and not covers
    is_test = run.is_test_set(score.held)
    if is_called_test or (not covers and (is_test or score.seen < 1)):
        return True
    is_judged_otherwise = run.unfollowed or run.source.mentions("^oob_score_$")
    if is_judged_otherwise or any(other.model == score.model for other in honest):
        return is_test and run.source.mentions("test", score.used.stack)
    y = score.fit.y
    is_rival = any(y and s.fit.y and share(y.keys, s.fit.y.keys) > 0.5 for s in honest)
    return not honest or (
        is_exact and is_rival and not is_called_training and not score.is_baseline
    )


def scored_on_training_rows(run: Run) -> Iterator[Case]:
    lines = {(s.fit.stack, s.stack, s.model): s for s in reversed(run.scores) if s.seen}
    for score in (score for score in reversed(lines.values()) if _stands_for_a_test(run, score)):
        seen = count(score.held, score.trained)
        message = say(
            "The model was fitted on {seen:,} of the {n:,} rows that it was scored on. That "
            "measures memory, and not how it will do on new rows.",
            seen=seen,
            n=len(score.held),
        )
        mend = "model.fit(X_train, y_train).score(X_test, y_test)"
        stacks, again = [score.fit.stack, score.stack], partial(replay.unseen, run, score)
        rows = len(score.trained), seen
        yield Case("scored_on_training_rows", message, stacks, mend, again, rows)


def auc_from_labels(run: Run) -> Iterator[Case]:
    def case(metric: str, *details: Any) -> Case:
        message = say(
            "`{metric}` needs scores to rank the rows by, and was given predicted labels. They "
            "make one point of the curve, and the rest is lost.",
            metric=metric,
        )
        return Case("auc_from_labels", message, *details)

    for reading in (reading for reading in run.readings if reading.measured.name in facts.RANKING):
        name, predicted = reading.measured.name, reading.predicted
        is_labels = predicted.method == "predict" and predicted.fit and predicted.fit.classifies
        distinct = [len(np.unique(t.values)) for t in (reading.given, predicted.output) if t]
        if is_labels or (reading.is_changed and distinct[0] == 2 < distinct[1]):
            mend = f"{name}(y_test, model.predict_proba(X_test)[:, 1])"
            stacks = [reading.measured.stack, predicted.stack]
            yield case(name, stacks, mend, partial(replay.ranked, reading))
    for folded in (folded for folded in run.all(facts.CrossValidated) if folded.classifies):
        scoring = folded.scoring
        for scorer in scoring.values() if isinstance(scoring, dict) else [scoring]:
            name = getattr(getattr(scorer, "_score_func", None), "__name__", "")
            if name in facts.RANKING and scorer._response_method == "predict":
                mend = f'make_scorer({name}, response_method="predict_proba")'
                yield case(name, [folded.stack], mend)


def swapped_arguments(run: Run) -> Iterator[Case]:
    for reading in (reading for reading in run.readings if reading.position == 0):
        name, options = reading.measured.name, reading.measured.options
        is_f1 = name in ("f1_score", "jaccard_score") or options.get("beta") == 1
        is_accuracy = options.get("average") == "micro" and name not in facts.RANKING
        is_transposed = run.source.mentions("^(T|transpose)$", reading.measured.stack)
        if name == "confusion_matrix" and is_transposed:
            continue
        if name in _SYMMETRIC or is_accuracy or (is_f1 and options.get("average") != "weighted"):
            continue
        message = say(
            "`{metric}` takes the true labels first, and was given the predictions first. For "
            "this metric the order changes the meaning.",
            metric=name,
        )
        stacks = [reading.measured.stack, reading.predicted.stack]
        again = partial(replay.unswapped, reading)
        yield Case("swapped_arguments", message, stacks, f"{name}(y_test, predictions)", again)
