"""Which row is which. Gives every row of every table an id that it keeps wherever it goes.

A transformer keeps its rows in place, so those ids are certain. For what pandas and NumPy did in
between, we guess where a table's rows lie in an earlier one (the same places, a recorded fold,
the same index labels, either end) and accept a guess only if the values bear it out. Looking rows
up by value comes last, because equal values do not prove that two rows are one.
"""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from course_utils.auditing import facts
from course_utils.auditing.tables import (
    Table,
    dense,
    move_together,
    row_keys,
    spread,
    ups_and_downs,
)

_Pairs = tuple[np.ndarray, np.ndarray]  # positions in one table, and of the same rows in another


def _irregular(moves: np.ndarray) -> list[int]:
    """Columns whose pattern could not recur in other rows, as a sorted column's can."""
    turns = (moves[1:] != moves[:-1]).sum(axis=0) * ((moves > 0).any(0) & (moves < 0).any(0))
    found = []
    for column in np.argsort(-turns, kind="stable")[:40]:
        pattern = moves[:, column].astype(np.int8).tobytes()
        repeats = pattern.find(pattern[: max(len(pattern) // 4, 16)], 1) > 0
        if turns[column] >= min(12, len(moves) / 3) and not repeats:
            found.append(column)
    return found


def _samples(a: Table, b: Table, pairs: _Pairs) -> tuple[np.ndarray, np.ndarray]:
    some = spread(len(pairs[0]), 512)
    return dense(a.values[pairs[0][some]]), dense(b.values[pairs[1][some]])


def _borne_out(a: Table, b: Table, pairs: _Pairs) -> bool:
    narrow, wide = sorted(_samples(a, b, pairs), key=lambda block: block.shape[1])
    x, y = ups_and_downs(narrow), ups_and_downs(wide)
    telling = _irregular(x) if len(x) >= 8 else []
    if not telling:
        return False
    if x.shape == y.shape and (x * y).min() >= 0 and (x * y)[:, telling].sum() >= 30:
        return True
    if len(telling) == 1:  # a lone column, some of whose values may have been replaced since
        kept = (narrow[:, telling] == wide).T
        if any(
            len(set(narrow[same, telling[0]])) > max(20, len(same) / 10)
            for same in kept[kept.mean(1) > 0.5]
        ):
            return True
    return move_together(x[:, telling], y).any(axis=1).mean() >= 1 / 4


def _labels(table: Table) -> pd.Index:
    return getattr(table.data, "index", pd.RangeIndex(len(table)))


def occurrence(keys: np.ndarray) -> np.ndarray:
    """How many equal keys come before each."""
    return pd.Series(keys).groupby(keys, sort=False).cumcount().to_numpy()


def _look_up(keys: np.ndarray, among: np.ndarray) -> np.ndarray:
    """The position of each key, or -1. No position is given twice."""
    # A small part takes the last of equal rows and a large one the first, so that they do not meet.
    order = np.arange(len(among))[:: -1 if len(keys) < len(among) / 2 else 1]
    mine, theirs = (k + occurrence(k).astype(np.uint64) for k in (keys, among[order]))
    found = pd.Index(theirs).get_indexer(mine)
    return np.where(found >= 0, order[found], -1)


def _shared_keys(small: Table, big: Table) -> tuple[np.ndarray, np.ndarray] | None:
    """Keys over the columns that the two have in common, if all of `small` is in `big`."""
    if small.width == big.width and np.isin(small.keys[:20], big.keys).all():
        return small.keys, big.keys
    if small.width * big.width > 40_000 or not isinstance(small.values, np.ndarray):
        return None
    probe, theirs = small.values[spread(len(small), 24)], dense(big.values)
    variety = np.array([len(np.unique(column)) for column in probe.T])
    varied = np.argsort(-variety, kind="stable")[: min(8, (variety > len(probe) / 3).sum())]
    mine, other = list[int](), list[int]()
    for k, column in enumerate(theirs.T if len(varied) else ()):
        for j in varied[np.isin(probe[:, varied], column).all(axis=0)].tolist():
            together = row_keys(probe[:, [*mine, j]]), row_keys(theirs[:, [*other, k]])
            if j not in mine and k not in other and np.isin(*together).all():
                mine, other = [*mine, j], [*other, k]
    # One column proves nothing if it holds most whole numbers, as an age or a row number does.
    lone = np.unique(theirs[:, other]) if len(other) == 1 else None
    is_dense = lone is not None and not (lone % 1 > 0).any() and not np.ptp(lone) > 20 * len(lone)
    if not mine or len(mine) < len(varied) / 2 or is_dense:
        return None
    return row_keys(small.values[:, mine]), row_keys(theirs[:, other])


def _by_value(small: Table, big: Table) -> tuple[_Pairs, bool] | None:
    """The pairs, and whether they are sure."""
    if len(small) < 10 or not (keys := _shared_keys(small, big)):
        return None
    mine, theirs = (pd.Series(k).value_counts() for k in keys)
    theirs = theirs.reindex(mine.index, fill_value=0)
    # Had the rows only happened to be equal, some would be missing or left over.
    no_choice = mine >= theirs
    is_within = (mine <= theirs).all() or (theirs == 1).all()
    if not is_within or no_choice.sum() < max(10, len(mine) / 3):
        return None
    there = _look_up(*keys)
    return (np.flatnonzero(there >= 0), there[there >= 0]), bool(no_choice.all())


class _Register:
    def __init__(self) -> None:
        self.tables: list[Table] = []
        self.splits: list[facts.Split] = []
        self.made: list[np.ndarray] = []
        self.issued = 0

    def _folds(self, new: Table, earlier: list[Table]) -> Iterator[tuple[Table, _Pairs]]:
        for split in self.splits[:-9:-1]:
            parts = [part for fold in split.folds for part in fold if len(part) == len(new)]
            wholes = [old for old in earlier if len(old) == len(split.tables[0])][:4]
            for old in dict.fromkeys(split.tables + wholes):
                yield from ((old, (np.arange(len(new)), part)) for part in parts)

    def _guesses(self, new: Table, earlier: list[Table]) -> Iterator[tuple[Table, _Pairs, bool]]:
        everywhere = np.arange(len(new))
        for old in earlier:
            if len(old) == len(new):
                yield old, (everywhere, everywhere), False
        yield from ((old, pairs, True) for old, pairs in self._folds(new, earlier))
        for old in earlier:
            if _labels(old).is_unique and _labels(old).nlevels == _labels(new).nlevels:
                there = _labels(old).get_indexer(_labels(new))
                if (there >= 0).sum() >= min(len(old), len(new)) / 10:
                    yield old, (everywhere[there >= 0], there[there >= 0]), False
            head = np.arange(n := min(len(old), len(new)))
            if len(old) != len(new):
                yield old, (head, head), False
                yield old, (head + len(new) - n, head + len(old) - n), False
            if old.width == new.width:  # a slice that begins inside it
                for start in np.flatnonzero(old.keys == new.keys[0])[:1]:
                    run = head[: len(old) - start]
                    yield old, (run, run + start), False

    def _part_like(self, new: Table, y: Table | None) -> tuple[Table, np.ndarray] | None:
        """The part of a split that has the same shuffled index, or the same run of labels."""
        for split in self.splits[:-9:-1]:
            whole = split.tables[0]
            parts = [np.arange(len(whole)), *(part for fold in split.folds for part in fold)]
            for part in (part for part in parts if len(part) == len(new)):
                index = _labels(whole)[part]
                is_shuffled = len(part) >= 10 and not index.is_monotonic_increasing
                if is_shuffled and not index.is_monotonic_decreasing and index.equals(_labels(new)):
                    return whole, part
                labels = [table.values[part] for table in split.tables[1:2]]
                if y is not None and labels and labels[0].shape == y.values.shape == (len(part), 1):
                    is_telling = len(part) >= 40 and _irregular(ups_and_downs(y.values[:512]))
                    if is_telling and np.array_equal(labels[0], y.values):
                        return whole, part
        return None

    def place(self, new: Table, y: Table | None = None) -> None:
        if len(new.ids) or not len(new):
            return
        ids = np.full(len(new), -1)
        largest = sorted(self.tables, key=len, reverse=True)[:6]
        alike = [old for old in self.tables if len(old) == len(new)][:-7:-1]
        earlier = list(dict.fromkeys(self.tables[:-13:-1] + alike + largest))

        def adopt(old: Table, pairs: _Pairs, sure: bool) -> bool:
            vacant = ids[pairs[0]] < 0
            ids[pairs[0][vacant]] = old.ids[pairs[1][vacant]]
            new.sure = new.sure and sure and old.sure
            return ids.min() >= 0

        # A recorded fold with the very same values outranks any mere likeness.
        for old, pairs in self._folds(new, earlier):
            x, theirs = _samples(new, old, pairs)
            if np.array_equal(x, theirs, equal_nan=True) and adopt(old, pairs, True):
                break
        for old, pairs, _ in self._guesses(new, earlier) if ids.min() < 0 else ():
            helps = ids[pairs[0]].min() < 0
            if helps and _borne_out(new, old, pairs) and adopt(old, pairs, True):
                break
        if ids.min() < 0 and (like := self._part_like(new, y)):
            adopt(like[0], (np.arange(len(new)), like[1]), True)
        for old in earlier:
            if ids.min() >= 0:
                break
            if np.isin(old.ids, ids).all():
                continue
            if len(new) <= len(old) and (found := _by_value(new, old)):
                adopt(old, *found)
            elif len(old) < len(new) and (found := _by_value(old, new)):
                adopt(old, (found[0][1], found[0][0]), found[1])
        self.enter(new, ids)
        self.unite(new)

    def unite(self, new: Table) -> None:
        apart = [old for old in self.tables[-12:] if not np.isin(old.ids[:50], new.ids).any()]
        for old, pairs, recorded in self._guesses(new, apart) if len(new.ids) else ():
            is_whole = not recorded and len(pairs[1]) == len(old)
            if is_whole and not np.isin(old.ids, new.ids).any() and _borne_out(new, old, pairs):
                self._merge(old.ids[pairs[1]], new.ids[pairs[0]])

    def _merge(self, these: np.ndarray, those: np.ndarray) -> None:
        """Two sets of columns that had nothing in common turn out to be of the same rows."""
        renamed = np.arange(self.issued)
        renamed[these] = those
        for ids in [table.ids for table in self.tables] + self.made:
            ids[:] = renamed[ids]

    def enter(self, table: Table, ids: np.ndarray, sure: bool = True) -> np.ndarray:
        """Rows that are unknown, and second copies, get new ids. Returns those."""
        if len(table.ids) or len(ids) != len(table):
            return ids[:0]
        is_new = (ids < 0) | pd.Index(ids).duplicated()
        table.ids, table.sure = ids.copy(), table.sure and sure
        table.ids[is_new] = self.issued + np.arange(is_new.sum())
        self.issued += is_new.sum()
        self.tables.append(table)
        self.made.append(table.ids[is_new])
        return self.made[-1]


def identify(run: list[facts.Fact], others: list[Table]) -> None:
    """`others` are the user's frames as they are now, so they are placed last."""
    for fact in run:
        for value in [*vars(fact).values(), *getattr(fact, "tables", ())]:
            if isinstance(value, Table):
                value.ids, value.sure = value.ids[:0], True
    register = _Register()
    for fact in run:
        if isinstance(fact, facts.Split):
            register.place(fact.tables[0])
            for table in fact.tables[1:]:
                register.enter(table, fact.tables[0].ids, fact.tables[0].sure)
                register.unite(table)
            register.splits.append(fact)
        elif isinstance(fact, facts.Transformed):
            register.place(fact.before)
            register.enter(fact.after, fact.before.ids, fact.before.sure)
        elif isinstance(fact, facts.Resampled):
            register.place(fact.before)
            there = _look_up(fact.after.keys, fact.before.keys)
            fact.made = register.enter(fact.after, np.where(there >= 0, fact.before.ids[there], -1))
        elif hasattr(fact, "X"):
            register.place(fact.X, getattr(fact, "y", None))
    for table in others:
        register.place(table)
