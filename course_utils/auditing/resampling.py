"""The rule for `resampled_before_split`: synthetic rows, copies and noisy copies."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from scipy.spatial.distance import cdist

from course_utils.auditing import facts, replay
from course_utils.auditing.findings import Case
from course_utils.auditing.scores import Run, Score
from course_utils.auditing.source import Stack
from course_utils.auditing.tables import count, dense, share
from course_utils.language import say

_COPYING = "^(choices?|repeat|tile)$", "^(concat|concatenate|vstack|r_)$"


def _twins(score: Score) -> tuple[int, bool]:
    """How many held-out rows equal a training row, and whether they crowd into one class."""
    (train, held), y = score.folds[0], score.fit.y
    keys, labels = score.fit.X.keys[train], y.keys[train] if y else np.zeros(len(train))
    is_twin = np.isin(keys, score.used.X.keys[held])
    rates = [is_twin[labels == label].mean() for label in np.unique(labels)[:20]]
    twins = count(score.used.X.keys[held], keys)
    return twins, twins >= 8 and max(rates) > 0.15 and min(rates) < max(rates) / 10


def _cut(run: Run, score: Score) -> facts.Fact | None:
    """The call that set the held-out rows apart. A slice has none."""
    splits = [split for split in run.all(facts.Split) if split.time < score.fit.time]
    cuts = [split for split in splits if share(score.held, split.tables[0].ids) > 0.9]
    return score.fit if score.is_folded else cuts[-1] if cuts else None


def _copying(run: Run, score: Score, is_crowded: bool) -> Stack | None:
    """The line that made copies for both sides. A draw for one side alone is a bootstrap."""
    source, ends = run.source, (score.fit.stack, score.used.stack)
    cut = _cut(run, score)
    for draw in reversed(run.all(facts.Resampled)):
        if not draw.sampler and len(draw.made) and draw.time < (cut or score.fit).time:
            is_shared = count(score.held, draw.made) and count(score.trained, draw.after.ids)
            reaches = all(source.reaches(draw.stack, end) for end in ([cut.stack] if cut else ends))
            if reaches and (cut or is_crowded or is_shared):
                return draw.stack
    for words in _COPYING if is_crowded else ():
        for statement in reversed(source.feeding((cut or score.fit).stack, words)):
            return (statement.line,)
    return None


def _jittering(run: Run, score: Score) -> tuple[Stack, int] | None:
    """The line that added noisy copies before the split, and how many held-out rows have one."""
    source, cut = run.source, _cut(run, score)
    joins = source.feeding(cut.stack, _COPYING[1]) if cut else []
    joins = [join for join in joins if source.feeding((join.line,), "^(normal|randn|uniform)$")]
    (train, held), X = score.folds[0], score.fit.X.values
    if joins and score.fit.X.width > 3 and len(train) * len(held) < 10**7:
        gaps = np.sort(cdist(dense(score.used.X.values[held]), dense(X[train])))
        near = int(((gaps[:, 0] > 0) & (gaps[:, 0] < gaps[:, min(10, len(train) - 1)] / 5)).sum())
        return ((joins[-1].line,), near) if near > len(held) / 5 else None
    return None


def resampled(run: Run) -> Iterator[Case]:
    mend = "imblearn.pipeline.make_pipeline({}(), model)".format
    for score in run.held_out:
        sampled = [f for f in run.all(facts.Resampled) if f.sampler and count(score.held, f.made)]
        for fact in sampled:
            name, stacks = type(fact.sampler).__name__, [fact.stack, score.stack]
            values = {"step": name, "made": count(score.held, fact.made), "n": len(score.held)}
            if share(score.trained, fact.after.ids) > 0.5:
                message = say(
                    "`{step}` ran before the split, and made {made:,} of the {n:,} held-out rows "
                    "out of their neighbours or twins, which the model trained on.",
                    **values,
                )
                again = partial(replay.resampled, run, score, fact)
                yield Case("resampled_before_split", message, stacks, mend(name), again)
            else:
                message = say(
                    "`{step}` was fitted on the held-out rows, and made {made:,} of those {n:,}. "
                    "A test needs real rows, in their real mix.",
                    **values,
                )
                yield Case("prepared_differently", message, stacks, mend(name))
        twins, is_crowded = _twins(score)
        if twins and not sampled and (stack := _copying(run, score, is_crowded)):
            message = say(
                "Rows were copied before the split, so {twins:,} of the {n:,} held-out rows have "
                "an exact twin among the training rows.",
                twins=twins,
                n=len(score.folds[0][1]),
            )
            again, code = partial(replay.copied, run, score), mend("RandomOverSampler")
            yield Case("resampled_before_split", message, [stack, score.stack], code, again)
        elif not sampled and (found := _jittering(run, score)):
            message = say(
                "Noisy copies were added before the split, so {twins:,} of the {n:,} held-out "
                "rows have a near twin among the training rows.",
                twins=found[1],
                n=len(score.folds[0][1]),
            )
            code = "X_train = np.vstack([X_train, X_train + noise])"
            yield Case("resampled_before_split", message, [found[0], score.stack], code)
