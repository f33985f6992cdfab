"""The seven mistakes. Each is a rule over the facts, and says nothing without evidence."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from course_utils.auditing import facts, preparation, replay
from course_utils.auditing.scores import Run, Score
from course_utils.auditing.source import Stack
from course_utils.auditing.tables import share
from course_utils.language import say

_SYMMETRIC = """accuracy_score hamming_loss zero_one_loss matthews_corrcoef cohen_kappa_score
    max_error mean_squared_error root_mean_squared_error mean_absolute_error median_absolute_error
    mean_squared_log_error root_mean_squared_log_error""".split()
_COPYING = "^(choices?|repeat|tile)$", "^(concat|concatenate|vstack|r_)$"


@dataclass
class Case:
    """A finding, before its lines are looked up and its replay is run."""

    kind: str
    message: str
    stacks: list[Stack]
    mend: str = ""
    replay: Callable[[], Any] | None = None
    rows: tuple[int, int] | None = None


def _count(ids: np.ndarray, among: np.ndarray) -> int:
    return int(np.isin(ids, among).sum())


def prepared(run: Run) -> Iterator[Case]:
    for score in run.held_out + [score for score in run.unscored[:20] if not score.seen]:
        steps = preparation.steps(run, score)
        is_scored = score not in run.unscored
        steps = [step for step in steps if is_scored or not share(step.rows, score.trained)]
        again = partial(replay.prepared, run, score) if all(step.fit for step in steps) else None
        first_held = score.used.X.ids[score.folds[0][1]]
        for step in steps:
            n, held = len(step.rows), _count(step.rows, first_held)
            values = {"step": step.name, "n": f"{n:,}", "held": f"{held:,}"}
            stacks = [step.stack, score.stack]
            if score.is_folded or share(step.rows, score.trained) > 0.1:
                message = say(
                    "`{step}` learned from {n} rows, and {held} of them were then held out to "
                    "score the model. Those rows were no longer new to it.",
                    **values,
                )
                if score.is_folded:
                    message = say(
                        "`{step}` learned from {n} rows before they were cut into folds, so it "
                        "had already seen the rows that each fold holds out ({held} in the first).",
                        **values,
                    )
                mend = f"model = make_pipeline({_equivalent(step)}, model)"
                yield Case("prepared_before_split", message, stacks, mend, again, (n, held))
            else:
                message = say(
                    "`{step}` learned afresh from {held} held-out rows. The same value now means "
                    "one thing in training and another in the test.",
                    **values,
                )
                mend = "X_test = step.transform(X_test)" if step.fit else ""
                mend = mend or f"{step.name} = X_train.{step.name}()"
                yield Case("prepared_differently", message, stacks, mend, again)
        if is_scored and not score.is_folded and (found := preparation.one_sided(run, score)):
            step_, is_training = found
            rivals = [other for other in run.held_out if other.fit is score.fit]
            if not (step_ or is_training) and not all(
                preparation.one_sided(run, s) for s in rivals
            ):
                continue  # a stress test, beside the real one
            message = (
                say(
                    "The model learned from prepared values, but its {n} held-out rows missed that step.",
                    n=f"{len(score.held):,}",
                )
                if is_training
                else say(
                    "The {n} held-out rows went through a step that the training rows did not.",
                    n=f"{len(score.held):,}",
                )
            )
            stacks = [score.used.stack, step_.stack if step_ else score.fit.stack]
            again = again if step_ and is_training else None
            yield Case(
                "prepared_differently", message, stacks, "model = make_pipeline(step, model)", again
            )


def _equivalent(step: preparation.Step) -> str:
    """What to put in a Pipeline."""
    if step.fit:
        shown = " ".join(repr(step.fit.blueprint).split())
        return shown if len(shown) <= 40 else "step"
    return "step"


def _copies(score: Score) -> tuple[int, bool]:
    """How many held-out rows equal a training row, and whether they crowd into one class."""
    (train, held), y = score.folds[0], score.fit.y
    keys, labels = score.fit.X.keys[train], y.keys[train] if y else np.zeros(len(train))
    is_twin = np.isin(keys, score.used.X.keys[held])
    rates = [is_twin[labels == label].mean() for label in np.unique(labels)[:20]]
    twins = _count(score.used.X.keys[held], keys)
    return twins, twins >= 8 and max(rates) > 0.15 and min(rates) < max(rates) / 10


def _copying(run: Run, score: Score, is_lopsided: bool) -> Stack | None:
    """The line that made copies for both sides. A draw for one side alone is a bootstrap."""
    source, ends = run.source, (score.fit.stack, score.used.stack)
    splits = [(split, split.tables[0]) for split in run.all(facts.Split)]
    splits += [(score.fit, score.fit.X)] * score.is_folded
    cuts = [
        cut
        for cut, whole in splits
        if share(score.held, whole.ids) > 0.9 and cut.time <= score.fit.time
    ]
    for draw in reversed(run.all(facts.Resampled)):
        if not draw.sampler and len(draw.made) and draw.time < score.fit.time:
            if any(
                draw.time < cut.time and source.reaches(draw.stack, cut.stack) for cut in cuts[-1:]
            ):
                return draw.stack
            is_shared = _count(score.held, draw.made) and _count(score.trained, draw.after.ids)
            if (is_lopsided or is_shared and not cuts) and all(
                source.reaches(draw.stack, end) for end in ends
            ):
                return draw.stack
    for words in _COPYING if is_lopsided else ():
        for statement in reversed(source.feeding(cuts[-1].stack if cuts else ends[0], words)):
            return (statement.line,)
    return None


def resampled(run: Run) -> Iterator[Case]:
    mend = "model = imblearn.pipeline.make_pipeline({}(), model)".format
    for score in run.held_out:
        for fact in (fact for fact in run.all(facts.Resampled) if fact.sampler):
            made, name = _count(score.held, fact.made), type(fact.sampler).__name__
            values = {"step": name, "made": f"{made:,}", "n": f"{len(score.held):,}"}
            stacks = [fact.stack, score.stack]
            if made and share(score.trained, fact.after.ids) > 0.5:
                message = say(
                    "`{step}` ran before the split, and made {made} of the {n} held-out rows out "
                    "of their neighbours or twins, which the model trained on.",
                    **values,
                )
                again = partial(replay.resampled, run, score, fact)
                yield Case("resampled_before_split", message, stacks, mend(name), again)
                break
            if made:
                message = say(
                    "`{step}` was fitted on the held-out rows, and made {made} of those {n}. "
                    "A test needs real rows, in their real mix.",
                    **values,
                )
                yield Case("prepared_differently", message, stacks, mend(name))
        else:
            twins, is_lopsided = _copies(score)
            if twins and (stack := _copying(run, score, is_lopsided)):
                message = say(
                    "Rows were copied before the split, so {twins} of the {n} held-out rows have "
                    "an exact twin among the training rows.",
                    twins=f"{twins:,}",
                    n=f"{len(score.folds[0][1]):,}",
                )
                stacks, again = [stack, score.stack], partial(replay.copied, run, score)
                yield Case(
                    "resampled_before_split", message, stacks, mend("RandomOverSampler"), again
                )


def _is_reported(run: Run, score: Score) -> bool:
    """A search's own scores count only if the code reads them."""
    is_search = getattr(score.fit, "candidates", 1) > 1
    return not is_search or any(
        s.says("^(best_score_|cv_results_)$") for s in run.source.statements
    )


def scored_on_training_rows(run: Run) -> Iterator[Case]:
    honest = [score for score in run.scores if not score.seen and _is_reported(run, score)]
    splits = run.all(facts.Split)
    tests = [split.tables[0].ids[held] for split in splits for _, held in split.folds]
    has_other = run.unfollowed or any(s.says("^oob_score_$") for s in run.source.statements)
    for score in (score for score in run.scores if score.seen):
        covers = share(score.trained, score.held) > 0.95
        is_test = any(len(t) == len(score.held) and share(t, score.held) > 0.95 for t in tests)
        is_exact = any(reading.is_whole for reading in score.readings)
        called = run.source.caption(score.stack)
        has_own = any(other.fit is score.fit for other in honest)
        if covers and score.seen < 1 and not is_exact:
            continue  # it predicted every row, and may have scored only some
        if "test" in called and "train" not in called and is_exact and not has_own:
            is_mistake = True
        elif is_test or (not covers and score.seen < 1):
            is_mistake = not (has_own and (covers or "train" in called))
        elif any(other.model == score.model for other in honest) or has_other:
            is_mistake = False
        else:
            is_alike = any(
                s.fit.y and score.fit.y and share(score.fit.y.keys, s.fit.y.keys) > 0.5
                for s in honest
            )
            is_mistake = not honest or (
                is_exact and is_alike and "train" not in called and score.model[:5] != "Dummy"
            )
        if is_mistake:
            n, seen = len(score.held), _count(score.held, score.trained)
            message = say(
                "The model was fitted on {seen} of the {n} rows that it was scored on. That "
                "measures memory, and not how it will do on new rows.",
                seen=f"{seen:,}",
                n=f"{n:,}",
            )
            mend = "model.fit(X_train, y_train).score(X_test, y_test)"
            stacks = [score.fit.stack, score.stack]
            again = partial(replay.unseen, run, score)
            yield Case(
                "scored_on_training_rows", message, stacks, mend, again, (len(score.trained), seen)
            )


def auc_from_labels(run: Run) -> Iterator[Case]:
    def message(metric: Any) -> str:
        return say(
            "`{metric}` needs scores to rank the rows by, and was given predicted labels. They "
            "make one point of the curve, and the rest is lost.",
            metric=metric.__name__,
        )

    for reading in run.readings:
        measured, predicted = reading.measured, reading.predicted
        given = (measured.first, measured.second)[reading.position]
        if measured.is_ranking and given and predicted.fit and predicted.output:
            is_labels = predicted.method == "predict" and replay.is_classifier(
                predicted.fit.blueprint
            )
            is_cut = reading.is_changed and len(np.unique(given.values)) == 2 < len(
                np.unique(predicted.output.values)
            )
            if is_labels or is_cut:
                name = measured.metric.__name__  # type: ignore[union-attr]
                mend = f"{name}(y_test, model.predict_proba(X_test)[:, 1])"
                again = partial(replay.ranked, reading)
                yield Case(
                    "auc_from_labels",
                    message(measured.metric),
                    [measured.stack, predicted.stack],
                    mend,
                    again,
                )
    for folded in run.all(facts.CrossValidated):
        for scorer in (
            folded.scoring.values() if isinstance(folded.scoring, dict) else [folded.scoring]
        ):
            metric = getattr(scorer, "_score_func", None)
            if (
                getattr(metric, "__name__", "") in facts.RANKING
                and scorer._response_method == "predict"
            ):
                if replay.is_classifier(folded.blueprint):
                    mend = f'make_scorer({metric.__name__}, response_method="predict_proba")'  # type: ignore[union-attr]
                    yield Case("auc_from_labels", message(metric), [folded.stack], mend)


def swapped_arguments(run: Run) -> Iterator[Case]:
    for reading in (reading for reading in run.readings if reading.position == 0):
        measured = reading.measured
        name, is_weighted = measured.metric.__name__, measured.options.get("average") == "weighted"  # type: ignore[union-attr]
        is_f1 = name in ("f1_score", "jaccard_score") or measured.options.get("beta") == 1
        is_accuracy = measured.options.get("average") == "micro" and not measured.is_ranking
        if name not in _SYMMETRIC and not is_accuracy and (is_weighted or not is_f1):
            message = say(
                "`{metric}` takes the true labels first, and was given the predictions first. "
                "For this metric the order changes the meaning.",
                metric=name,
            )
            stacks, again = (
                [measured.stack, reading.predicted.stack],
                partial(replay.unswapped, measured),
            )
            yield Case("swapped_arguments", message, stacks, f"{name}(y_test, predictions)", again)


def _settings(score: Score, seeds: bool) -> str:
    blueprint = score.fit.blueprint
    if blueprint is None:
        return str(score.fit.stack)
    plain = (item for item in blueprint.get_params().items() if not hasattr(item[1], "get_params"))
    return str(
        [score.model]
        + [i for i in plain if i[0] != "steps" and (seeds or "random_state" not in i[0])]
    )


def _candidates(scores: list[Score], chooses: bool) -> int:
    """Refits, learning curves, reruns with other seeds and baselines are not rivals."""
    rivals = [s for s in {score.fit: score for score in scores}.values() if s.model[:5] != "Dummy"]
    keys = [(_settings(s, chooses), int(s.used.X.keys.sum())) for s in rivals]
    by_rows = {(key, int(s.fit.X.keys.sum())) for key, s in zip(keys, rivals)}
    by_line = {(key, s.fit.stack) for key, s in zip(keys, rivals)}
    searched = max((getattr(score.fit, "candidates", 1) for score in rivals), default=0)
    return max(len(by_rows) if chooses else min(len(by_rows), len(by_line)), searched)


def _chooses(run: Run, scores: list[Score]) -> bool:
    stacks = {r.measured.stack for s in scores for r in s.readings} | {s.stack for s in scores}
    return any(statement.chooses for stack in stacks for statement in run.source.flow(stack))


def _thresholds(run: Run, score: Score) -> int:
    """How many were tried, if the code picked one by its score on these rows."""
    cuts = [reading.measured for reading in score.readings if reading.is_changed]
    tried = len({int(cut.second.keys.sum()) for cut in cuts if cut.second})
    for chooser in (s for s in run.source.flow(score.used.stack) if s.chooses and s.writes):
        is_threshold = any(s.says("thr|cut") for s in run.source.flow((chooser.line,)))
        later = [cut for cut in cuts if run.source.at(cut.stack[0]) is not chooser]
        if is_threshold and any(run.source.reaches((chooser.line,), cut.stack) for cut in later):
            return tried if tried >= 3 else len(np.unique(score.used.output.keys))  # type: ignore[union-attr]
    swept = [cut.stack for cut in cuts if sum(cut.stack == other.stack for other in cuts) >= 3]
    return tried if any(s.chooses for stack in set(swept) for s in run.source.flow(stack)) else 0


def chosen_on_test(run: Run) -> Iterator[Case]:
    honest = [score for score in run.scores if not score.seen]
    contests = defaultdict(list)
    for score in honest:
        contests[score.held.tobytes()].append(score)
    is_nested = any(s.is_folded and hasattr(s.fit.blueprint, "refit") for s in honest)
    for scores in contests.values():
        held, stacks = scores[0].held, {s.used.stack for s in scores if not s.is_folded}
        chooses = _chooses(run, scores)
        thresholds = (
            max(_thresholds(run, s) for s in scores[-3:]) if not scores[-1].is_folded else 0
        )
        n = max(_candidates(scores, chooses), thresholds)
        if n < 3:
            continue
        others = [score for score in honest if score not in scores]
        fresh = [s for s in others if share(s.held, held) < 0.05 and s.used.stack not in stacks]
        if any(
            score.used.time > scores[0].used.time
            and (not score.is_folded or score.used.time > scores[-1].used.time)
            for score in fresh
        ):
            continue
        searches = [score for score in scores if getattr(score.fit, "candidates", 1) >= 3]
        if scores[0].is_folded or any(score.used.stack in stacks for score in others):
            is_rescored = (
                any(s.used.time > searches[0].used.time for s in honest if s not in searches)
                if searches
                else False
            )
            if is_nested or (searches and not is_rescored and not _is_reported(run, searches[0])):
                continue
            is_sure = (chooses or bool(searches)) and not fresh
        else:  # it is fine to show every candidate's test score, once other rows have chosen
            before = [s for s in fresh if s.model in {score.model for score in scores}]
            plain = [s for s in before if getattr(s.fit, "candidates", 1) == 1]
            was_chosen = (
                len({s.model for s in before}) >= 3
                and _chooses(run, before)
                or _candidates(plain, False) >= n - 1
            )
            is_sure = chooses or thresholds >= 3 or not was_chosen
            if not is_sure:
                continue
        values = {"n": n, "rows": f"{len(held):,}"}
        message = say(
            "{n} candidates were compared on the same {rows} held-out rows, and no fresh rows "
            "judged the winner. The best of several scores is partly luck.",
            **values,
        )
        kind = "chosen_on_test" if is_sure and not run.unfollowed else "compared"
        mend = "GridSearchCV(model, candidates).fit(X_train, y_train).score(X_test, y_test)"
        first = (searches or scores)[0]
        yield Case(kind, message, [first.stack, scores[-1].stack], mend)


RULES = (
    prepared,
    resampled,
    scored_on_training_rows,
    auc_from_labels,
    swapped_arguments,
    chosen_on_test,
)
