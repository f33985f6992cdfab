"""The rule for `chosen_on_test`: which scores were rivals, and whether fresh rows judged after."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from course_utils.auditing.findings import Case
from course_utils.auditing.scores import Run, Score
from course_utils.auditing.tables import share
from course_utils.language import say


def _settings(score: Score, with_seeds: bool) -> str:
    settings = score.fit.blueprint.get_params() if score.fit.blueprint is not None else {}
    plain = [(n, v) for n, v in settings.items() if n != "steps" and not hasattr(v, "get_params")]
    return str([score.model, *(one for one in plain if with_seeds or "random_state" not in one[0])])


def _candidates(scores: list[Score], chooses: bool) -> int:
    """Baselines and refits are no rivals. Nor are sizes and seeds, unless one is picked."""
    rivals = [score for score in {s.fit: s for s in scores}.values() if not score.is_baseline]
    keys = [(_settings(score, chooses), int(score.used.X.keys.sum())) for score in rivals]
    by_rows = {(key, int(score.fit.X.keys.sum())) for key, score in zip(keys, rivals)}
    by_line = {(key, score.fit.stack) for key, score in zip(keys, rivals)}
    tried = len(by_rows) if chooses else min(len(by_rows), len(by_line))
    return max([tried, *(score.fit.candidates for score in rivals)])


def _chooses(run: Run, scores: list[Score]) -> bool:
    stacks = {r.measured.stack for s in scores for r in s.readings} | {s.stack for s in scores}
    return any(statement.chooses for stack in stacks for statement in run.source.flow(stack))


def _thresholds(run: Run, score: Score) -> int:
    """How many were tried, if the code picked one by its score on these rows."""
    source, cuts = run.source, [reading for reading in score.readings if reading.is_changed]
    tried = len({cut.given.keys.tobytes() for cut in cuts})
    stacks = [cut.measured.stack for cut in cuts]
    swept = {stack for stack in stacks if stacks.count(stack) >= 3}
    if any(statement.chooses for stack in swept for statement in source.flow(stack)):
        return tried
    for chooser in (s for s in source.flow(score.used.stack) if s.chooses and s.writes):
        is_threshold = any(s.says("thr|cut") for s in source.flow((chooser.line,)))
        later = (cut for cut in cuts if source.at(cut.measured.stack[0]) is not chooser)
        for cut in later if is_threshold else ():
            if cut.predicted.output and source.reaches((chooser.line,), cut.measured.stack):
                return len(np.unique(cut.predicted.output.keys))  # every point of a curve
    return 0


def _verdict(run: Run, scores: list[Score], others: list[Score], chooses: bool) -> str:
    """The kind of finding for a contest of three or more, if any."""
    lines = {score.used.stack for score in scores if not score.is_folded}
    other_folds = [score for score in others if score.used.stack in lines]
    fresh = [s for s in others if share(s.held, scores[0].held) < 0.05 and s not in other_folds]
    if any(s.used.time > scores[-1 if s.is_folded else 0].used.time for s in fresh):
        return ""
    if scores[0].is_folded or other_folds:
        judges = (s for s in scores + others if share(s.held, scores[0].held) > 0.5)
        is_nested = any(s.is_folded and hasattr(s.fit.blueprint, "refit") for s in judges)
        search = next((score for score in scores if score.fit.candidates >= 3), None)
        is_rescored = search and any(s.used.time > search.used.time for s in scores + others)
        if is_nested or (search and not is_rescored and not run.is_reported(search)):
            return ""
        return "chosen_on_test" if (chooses or search) and not fresh else "compared"
    # It is fine to show every candidate's test score, once other rows have chosen.
    before = [score for score in fresh if score.model in {s.model for s in scores}]
    plain = [score for score in before if score.fit.candidates == 1]
    was_compared = _candidates(plain, False) >= max(2, _candidates(scores, False) - 1)
    was_chosen = len({score.model for score in before}) >= 3 and _chooses(run, before)
    return "chosen_on_test" if chooses or not (was_compared or was_chosen) else ""


def chosen_on_test(run: Run) -> Iterator[Case]:
    honest, contests = [score for score in run.scores if not score.seen], defaultdict(list)
    # These may have been scored in some way that was not followed.
    unsure = [s for s in run.unscored[-5:] if not s.seen and run.is_test_set(s.held)]
    for score in (s for s in honest if s.readings or run.source.is_direct(s.used.stack, s.stack)):
        task = int(score.truth.keys.sum()) if score.truth else None
        contests[score.held.tobytes(), task].append(score)
    for scores in contests.values():
        thresholds, chooses = max(_thresholds(run, s) for s in scores[-3:]), _chooses(run, scores)
        if (n := max(_candidates(scores, chooses), thresholds)) < 3:
            continue
        others = [score for score in honest if score not in scores]
        if kind := _verdict(run, scores, others, chooses or thresholds >= 3):
            message = say(
                "{n:,} candidates were compared on the same {rows:,} held-out rows, and no fresh "
                "rows judged the winner. The best of several scores is partly luck.",
                n=n,
                rows=len(scores[0].held),
            )
            first = max(scores, key=lambda score: score.fit.candidates)
            mend = "GridSearchCV(model, grid).fit(X_train, y_train).score(X_test, y_test)"
            if run.unfollowed or any(not share(score.held, scores[0].held) for score in unsure):
                kind = "compared"
            yield Case(kind, message, [first.stack, scores[-1].stack], mend)
