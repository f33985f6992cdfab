"""Worth a look: signs of trouble that only someone who knows the data can judge."""

import re
from collections.abc import Iterator

import numpy as np
import pandas as pd
from scipy.stats import binomtest, rankdata

from course_utils.auditing.findings import Case
from course_utils.auditing.scores import Run, Score
from course_utils.auditing.tables import Table, share, spread
from course_utils.language import say

_IDENTIFIER = re.compile(r"(?i:(^|[_ ])id$|^(patient|subject|user|customer|speaker)$)|[a-z]I[Dd]$")


def _telling_column(run: Run, score: Score) -> Iterator[Case]:
    X, y = score.fit.X, score.fit.y
    if not y or y.width > 1 or not isinstance(X.values, np.ndarray) or len(X) < 50:
        return
    some = spread(len(X), 5000)
    ranks, labels = rankdata(X.values[some], axis=0), y.values[some, 0]
    if len(classes := np.unique(labels)) == 2:
        gap = ranks[labels == classes[0]].mean(axis=0) - ranks[labels == classes[1]].mean(axis=0)
        strength = abs(2 * gap / len(some))  # 0 for an AUC of a half, and 1 for 0 or 1
    else:
        strength = np.array([abs(np.corrcoef(one, rankdata(labels))[0, 1]) for one in ranks.T])
    if strength[best := int(np.nan_to_num(strength).argmax())] > 0.98:
        message = say(
            "Column `{column}` predicts the label almost alone. Is it known at the moment of "
            "prediction, or was it recorded afterwards?",
            column=X.names[best] or best,
        )
        yield Case("telling_column", message, [score.fit.stack])


def _both_sides(run: Run, score: Score) -> Iterator[Case]:
    train, held = score.folds[0]
    twins = int(np.isin(score.used.X.keys[held], score.fit.X.keys[train]).sum())
    if twins > max(2, len(held) / 20):
        message = say(
            "{twins:,} of {n:,} held-out rows equal a training row. If they are one record entered "
            "twice, drop the duplicates before the split.",
            twins=twins,
            n=len(held),
        )
        yield Case("duplicates", message, [score.stack])
    for table in (table for table in run.wholes if isinstance(table.data, pd.DataFrame)):
        at, to = table.find(score.trained), table.find(score.used.X.ids[held])
        if min((at >= 0).mean(), (to >= 0).mean()) > 0.5:
            yield from _columns(table, at[at >= 0], to[to >= 0], score)


def _columns(table: Table, at: np.ndarray, to: np.ndarray, score: Score) -> Iterator[Case]:
    for j, name in enumerate(table.names[:200]):
        column, values = table.data.iloc[:, j], table.values[:, j]
        is_identifier = _IDENTIFIER.search(name) and len(np.unique(values)) >= 15
        if is_identifier and (shared := share(values[to], values[at])) > 0.2:
            message = say(
                "{share:.0%} of the held-out rows share their `{column}` with a training row. If "
                "the model is for new ones, split by that column.",
                share=shared,
                column=name,
            )
            mend = f"cross_val_score(model, X, y, cv=GroupKFold(), groups=data[{name!r}])"
            yield Case("identifier", message, [score.stack], mend)
        is_text = re.match(r"\d{4}-\d\d-\d\d", str(column.iloc[0]))
        if is_text and not re.search("birth|dob", name, re.IGNORECASE):
            dates = pd.to_datetime(column, errors="coerce", utc=True)
            if (dates.iloc[at] > dates.iloc[to].median()).mean() > 0.25:
                message = say(
                    "The rows are dated (`{column}`), and the model trained on rows later than "
                    "those that it was scored on. If it is to predict the future, split by time.",
                    column=name,
                )
                mend = "cross_val_score(model, X, y, cv=TimeSeriesSplit())"
                yield Case("shuffled_dates", message, [score.stack], mend)


def _accuracy(score: Score) -> tuple[int, np.ndarray] | None:
    """How many rows were right, and the true labels, if the code asked for an accuracy."""
    for reading in (r for r in score.readings if r.is_whole and score.fit.classifies):
        measured, truth = reading.measured, reading.truth.keys
        if measured.value is not None:
            return round(measured.value * len(truth)), truth
        if measured.name == "accuracy_score":
            return int((reading.given.keys == truth).sum()), truth
    return None


def looks(run: Run) -> Iterator[Case]:
    for score in {score.fit.X: score for score in run.held_out[:12]}.values():
        yield from _telling_column(run, score)
        yield from _both_sides(run, score)
    lines = [score.used.stack for score in run.scores]
    once = [s for s in run.held_out if lines.count(s.used.stack) == 1 and not s.is_baseline]
    results = [(*found, score) for score in once if (found := _accuracy(score))]
    for right, truth, score in sorted(results, key=lambda one: -one[0] / len(one[1]))[:1]:
        n, most = len(truth), np.unique(truth, return_counts=True)[1].max()
        low, high = binomtest(right, n).proportion_ci(method="wilson")
        if right <= most:
            message = say(
                "An accuracy of {score:.3f} is no better than the {baseline:.3f} that you get by "
                "always answering the commonest class.",
                score=right / n,
                baseline=most / n,
            )
            yield Case("baseline", message, [score.stack])
        if high - low > 0.2:
            message = say(
                "With only {n} held-out rows, an accuracy of {score:.2f} could be anything from "
                "{low:.2f} to {high:.2f} (a 95% interval).",
                n=n,
                score=right / n,
                low=low,
                high=high,
            )
            yield Case("small_test", message, [score.stack], "cross_val_score(model, X, y)")
