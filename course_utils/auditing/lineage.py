"""Which steps made a table. A step counts only if its output is there, row for row."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np
from scipy.spatial.distance import cdist

from course_utils.auditing.facts import Fitted, Transformed
from course_utils.auditing.tables import Table, column_keys, dense, follows, in_common


@dataclass(eq=False)
class Use:
    step: Transformed
    columns: dict[int, int]  # from the table's column to the column of the step's output
    source: "Lineage"
    is_exact: bool  # and not edited since, by a logarithm say


@dataclass(eq=False)
class Lineage:
    table: Table
    uses: list[Use]

    def walk(self) -> Iterator["Lineage"]:
        yield self
        for use in self.uses:
            yield from use.source.walk()

    @property
    def fits(self) -> list[Fitted]:
        """The steps that learned something."""
        steps = (use.step.fit for lineage in self.walk() for use in lineage.uses)
        return list(dict.fromkeys(fit for fit in steps if fit and fit.learned))

    @property
    def own_columns(self) -> list[int]:
        """Those that no step changed: they are raw, or were prepared by hand."""
        changed = {column for use in self.uses for column in use.columns}
        return [column for column in range(self.table.width) if column not in changed]

    @cached_property
    def own_values(self) -> np.ndarray:
        is_dense = isinstance(self.table.values, np.ndarray)  # nobody prepares words by hand
        return dense(self.table.values[:, self.own_columns[: 200 * is_dense]])

    def step_behind(self, column: int) -> Transformed | None:
        return next((use.step for use in self.uses if column in use.columns), None)


def _rounded_from(mine: np.ndarray, theirs: np.ndarray) -> dict[int, int]:
    mine, theirs = (np.nan_to_num(block.astype(float), nan=1e30) for block in (mine, theirs))
    slack = np.zeros(mine.shape[1])
    for decimals in range(6, -1, -1):
        is_round = np.isclose(mine, mine.round(decimals), rtol=2e-7, atol=0).all(axis=0)
        slack[is_round] = 0.501 * 10.0**-decimals
    gaps = cdist(mine.T, theirs.T, "chebyshev")
    is_near = gaps.min(axis=1) <= np.minimum(slack, mine.std(axis=0) / 5) + 1e-6
    return {int(j): int(gaps[j].argmin()) for j in np.flatnonzero(is_near)}


def _columns_from(table: Table, step: Transformed) -> dict[int, int]:
    here, there = in_common(table, step.after, 5000)
    if len(here) < 2 or len(step.before) != len(step.after):
        return {}
    mine, after, before = table.values[here], step.after.values[there], step.before.values[there]
    my_keys, made, given = (column_keys(block).tolist() for block in (mine, after, before))
    constant = set(column_keys(after[np.zeros(len(there), int)]).tolist())
    places = {key: k for k, key in enumerate(made)}
    columns = {j: places[key] for j, key in enumerate(my_keys) if key in places}
    whole = set(made) - constant <= set(my_keys)
    if set(made) <= set(given):  # it chose columns, or did nothing
        dropped = set(given) - set(made) - {0}
        return columns if whole and len(made) < len(given) and not dropped & set(my_keys) else {}
    if not whole and len(my_keys) * len(made) <= 10_000:
        columns = _rounded_from(dense(mine), dense(after)) | columns
    old = set(given) | constant
    new = [k for j, k in columns.items() if made[k] not in old and my_keys[j] not in old]
    if not new:
        return {}
    # Codes and dummies are the same whoever makes them, so a few of those prove nothing.
    are_codes = not (dense(after[:, new]) % 1).any() and not np.isnan(dense(before)).any()
    if are_codes and not whole and step.fit and step.fit.learned:
        return {}
    return columns if my_keys == made else {j: k for j, k in columns.items() if k in set(new)}


def _edited_from(table: Table, step: Transformed) -> dict[int, int]:
    """Columns that keep the order of one that the step made, and of none that it was given."""
    here, there = in_common(table, step.after, 300)
    widths = table.width * (step.after.width + step.before.width)
    if len(here) < 30 or len(step.before) != len(step.after) or widths > 5000:
        return {}
    mine, after, before = (
        dense(t.values[at]).T
        for t, at in [(table, here), (step.after, there), (step.before, there)]
    )
    return {
        j: k
        for j, y in enumerate(mine)
        if len(np.unique(y)) > len(y) / 3
        for k, x in enumerate(after)
        if follows(x, y) and (x != y).mean() > 0.5
        if not any(not np.isnan(old).any() and follows(old, y) for old in before)
    }


class Tracer:
    def __init__(self, steps: list[Transformed]) -> None:
        # Where two steps give the same values, the one that saw fewer rows gets the credit.
        self._steps = sorted(steps, key=lambda s: (len(s.fit.X) if s.fit else 0, -s.time))
        self.trace = cache(self._trace)

    def _trace(self, table: Table, time: int) -> Lineage:
        uses: list[Use] = []
        open_columns = set(range(table.width))
        for match in _columns_from, _edited_from:
            for step in (step for step in self._steps if step.time < time and open_columns):
                if columns := {j: k for j, k in match(table, step).items() if j in open_columns}:
                    source = self.trace(step.before, step.time)
                    uses.append(Use(step, columns, source, match is _columns_from))
                    open_columns -= set(columns)
        return Lineage(table, uses)
