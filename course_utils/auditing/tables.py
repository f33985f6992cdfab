"""A copy of what a call was given, and the ways to compare two such copies."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

LARGE = 2_000_000  # cells; a larger table is kept in single precision and never replayed
_WIDEST = 5000
_COPIES_ON_WRITE = int(pd.__version__.split(".")[0]) >= 3


def _plain(data: Any) -> Any:
    if isinstance(data, pd.DataFrame | pd.Series):
        return data
    if sparse.issparse(data):
        return sparse.csr_matrix(data)
    if isinstance(data, list | tuple) and data and isinstance(data[0], str):
        return np.array(data, dtype=object)  # or every text is padded to the longest
    array = np.asarray(data)  # a generator is not used up: it becomes one object
    if array.ndim == 0:
        raise TypeError("not a table")
    return array


def _equal(kept: Any, given: Any) -> bool:
    if isinstance(kept, pd.DataFrame | pd.Series):
        return kept.equals(given)
    if sparse.issparse(kept):
        parts = "indptr", "indices", "data"
        return all(_equal(getattr(kept, part), getattr(given, part)) for part in parts)
    if given.size > LARGE:  # a sample will do
        some = spread(len(given), 5000)
        kept, given = kept[some], given[some].astype(kept.dtype)
    if kept.dtype.kind == "f" and kept.dtype == given.dtype:  # as bits, so that NaN equals NaN
        kept, given = kept.view(f"u{kept.itemsize}"), given.view(f"u{given.itemsize}")
    return np.array_equal(kept[:2], given[:2]) and np.array_equal(kept, given)


def _copy(data: Any) -> Any:
    if isinstance(data, pd.DataFrame | pd.Series):
        return data.copy(deep=not _COPIES_ON_WRITE)
    is_large = isinstance(data, np.ndarray) and data.size > LARGE and data.dtype == float
    return data.astype(np.float32) if is_large else data.copy()


class Shelf:
    """Copies tables, but each only once: a loop shows the same ones again and again."""

    def __init__(self) -> None:
        self._alike: dict[object, list[Table]] = {}
        self.cells = 0

    def keep(self, given: Any) -> "Table":
        data = _plain(given)
        kind = type(data), data.shape, str(getattr(data, "dtype", ""))
        alike = self._alike.setdefault(kind, [])
        for table in alike[:-9:-1]:
            if _equal(table.data, data):
                return table
        alike.append(Table(_copy(data)))
        self.cells += data.size
        return alike[-1]


def numbers(column: pd.Series) -> np.ndarray:
    """Text and dates become arbitrary numbers, equal where they are equal."""
    if column.dtype == object or isinstance(column.dtype, pd.CategoricalDtype):
        column = column.astype(object).infer_objects()
    if pd.api.types.is_numeric_dtype(column):
        return column.to_numpy(np.float32, na_value=np.nan)
    hashed = pd.util.hash_array(column.astype(str).to_numpy(object)) % np.uint64(2**24)
    return np.where(column.isna(), np.nan, hashed).astype(np.float32)


def _mixed(block: Any, axis: int) -> np.ndarray:
    """A hash of each column (axis 0) or row (axis 1), the same for sparse and dense."""

    def bits(values: np.ndarray) -> np.ndarray:
        tidy = np.where(np.isnan(values), np.float32(np.nan), values + np.float32(0))
        wide = tidy.view(np.uint32).astype(np.uint64) * np.uint64(0x9E3779B97F4A7C15)
        return wide ^ (wide >> np.uint64(32))

    weights = np.random.default_rng(0).integers(2**63, size=block.shape[axis], dtype=np.uint64)
    if sparse.issparse(block):
        block = sparse.csr_matrix((bits(block.data), block.indices, block.indptr), block.shape)
        return (block if axis else block.T) @ weights
    lines, step = (block if axis else block.T), 1 + 100_000 // max(len(weights), 1)
    starts = range(0, len(lines) or 1, step)
    return np.concatenate([bits(lines[i : i + step]) @ weights for i in starts])


def row_keys(block: Any) -> np.ndarray:
    return _mixed(block, 1)


def column_keys(block: Any) -> np.ndarray:
    return _mixed(block, 0)


def dense(block: Any) -> np.ndarray:
    """Of a very wide block, only the fullest columns."""
    if block.shape[1] > _WIDEST:
        filled = np.asarray((block != 0).sum(axis=0)).ravel()
        block = block[:, np.sort(np.argsort(-filled, kind="stable")[:_WIDEST])]
    return block.toarray() if sparse.issparse(block) else block


def spread(n: int, most: int) -> np.ndarray:
    """At most `most` positions out of `n`, at equal steps."""
    return np.arange(0, n, -(-n // most) or 1)


def ups_and_downs(block: np.ndarray) -> np.ndarray:
    """Whether each column rises or falls from row to row. Scaling and logarithms keep this."""
    return (block[1:] > block[:-1]).astype(np.float32) - (block[1:] < block[:-1])


def move_together(a: np.ndarray, b: np.ndarray, least: int = 30) -> np.ndarray:
    """For each pair of columns of `ups_and_downs`: whether one is the other, perhaps rescaled,
    rounded or filled in."""
    same_way, both_move = a.T @ b, abs(a).T @ abs(b)
    most = np.maximum.outer(abs(a).sum(axis=0), abs(b).sum(axis=0))
    return (same_way == both_move) & (both_move >= least) & (both_move >= most / 2)


def follows(x: np.ndarray, y: np.ndarray) -> bool:
    """Whether `y` is `x` in another form: rescaled, cut into steps or given other codes."""
    order = np.argsort(x, kind="stable")
    is_tie, change = np.diff(x[order]) == 0, np.diff(y[order])
    if np.isnan(change).any() or not change.any() or change[is_tie].any():
        return False
    return bool(change.min() >= 0 or change.max() <= 0 or is_tie.mean() > 0.7)


@dataclass(eq=False)
class Table:
    data: Any
    sure: bool = True  # False where `ids` had to choose among equal rows

    def __post_init__(self) -> None:
        self.ids = np.empty(0, int)  # which row of the analysis each row is; see identity.py

    def __len__(self) -> int:
        return self.data.shape[0]

    @cached_property
    def values(self) -> Any:
        """Two-dimensional and in single precision, so that a cast on the way changes nothing."""
        if sparse.issparse(self.data):
            return self.data.astype(np.float32)
        data = self.data.reshape(len(self), -1) if isinstance(self.data, np.ndarray) else self.data
        if isinstance(data, np.ndarray) and data.dtype.kind in "biuf":
            return data.astype(np.float32, copy=False)
        return np.column_stack([numbers(column) for _, column in pd.DataFrame(data).items()])

    @property
    def width(self) -> int:
        return self.values.shape[1]

    @cached_property
    def names(self) -> list[str]:
        if isinstance(self.data, pd.Series):
            return [str(self.data.name or "")]
        return [str(name) for name in getattr(self.data, "columns", [""] * self.width)]

    @cached_property
    def keys(self) -> np.ndarray:
        return row_keys(self.values)

    def find(self, ids: np.ndarray) -> np.ndarray:
        """The position here of each of those rows, or -1."""
        positions = np.full(max(self.ids.max(initial=0), ids.max(initial=0)) + 1, -1)
        positions[self.ids] = np.arange(len(self.ids))
        return positions[ids]

    def take(self, at: np.ndarray) -> Any:
        """Rows as the user had them."""
        return self.data.iloc[at] if hasattr(self.data, "iloc") else self.data[at]


def in_common(a: Table, b: Table, most: int) -> tuple[np.ndarray, np.ndarray]:
    """The positions in each of some rows that both hold. None unless they share many."""
    there = b.find(a.ids)
    here = np.flatnonzero(there >= 0)
    here = here[spread(len(here), most)] if len(here) >= min(len(a), len(b)) / 2 else here[:0]
    return here, there[here]


def count(ids: np.ndarray, among: np.ndarray) -> int:
    return int(np.isin(ids, among).sum())


def share(ids: np.ndarray, among: np.ndarray) -> float:
    return count(ids, among) / len(ids) if len(ids) else 0.0
