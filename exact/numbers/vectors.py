"""Sparse exact vectors, and tables whose rows become exact only when asked for."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from exact import limits
from exact.errors import at
from exact.numbers.field import ONE, ZERO, Num, size, to_float
from exact.numbers.notation import number

Vector: TypeAlias = dict[int, Num]  # zeros are left out
Floats: TypeAlias = NDArray[np.float64]
Indices: TypeAlias = NDArray[np.intp]


def sparse(values: Iterable[Num]) -> Vector:
    return {j: x for j, x in enumerate(values) if x}


def dense(v: Vector, width: int) -> list[Num]:
    return [v.get(j, ZERO) for j in range(width)]


def floats(v: Vector, width: int) -> Floats:
    return np.array([to_float(x) for x in dense(v, width)], dtype=float)


def dot(u: Vector, v: Vector) -> Num:
    if len(v) < len(u):
        u, v = v, u
    return sum((x * v[j] for j, x in u.items() if j in v), ZERO)


def scaled(v: Vector, factor: Num | int) -> Vector:
    return {j: x * factor for j, x in v.items()} if factor else {}


def largest(v: Vector) -> Num:
    """The greatest size of an entry, or 1 for the zero vector: what to divide v by."""
    return max(map(size, v.values()), default=ONE)


def combine(terms: Iterable[tuple[Num | int, Vector]]) -> Vector:
    """Σ factor·vector."""
    total: Vector = {}
    for factor, v in terms:
        if factor:
            for j, x in v.items():
                total[j] = total[j] + x * factor if j in total else x * factor
    return {j: x for j, x in total.items() if x}


def difference(u: Vector, v: Vector) -> Vector:
    return combine([(1, u), (-1, v)])


class Table:
    """n exact rows, with a floating-point image that has the same signs.

    A large table is held as its cells, and most of its rows are never made exact.
    """

    def __init__(self, rows: Sequence[Vector], width: int) -> None:
        self.width = width
        self._rows: list[Vector | None] = list(rows)
        self._cells: Any = ()

    @classmethod
    def of_cells(cls, cells: Any, image: Floats) -> Table:
        """`image` holds the finite doubles nearest to `cells`, and 0 only where they are 0."""
        table = cls([], image.shape[1])
        table._rows, table._cells = [None] * len(image), cells
        table.__dict__["image"] = image
        return table

    @classmethod
    def column(cls, values: Iterable[Num]) -> Table:
        return cls([{0: x} if x else {} for x in values], 1)

    @classmethod
    def repeating(cls, values: list[Num], choice: Indices) -> Table:
        """The column values[choice]."""
        few = cls.column(values)
        cells = np.array(values, dtype=object)[choice, None]
        table = cls.of_cells(cells, few.image[choice])
        for kind, first in zip(*np.unique(choice, return_index=True), strict=True):
            table._rows[first] = few[kind]
        return table

    def __len__(self) -> int:
        return len(self._rows)

    def __getitem__(self, i: int) -> Vector:
        row = self._rows[i]
        if row is None:
            cells = self._cells[i]
            with at(f"row {i + 1}"):
                row = sparse(map(number, cells.tolist() if hasattr(cells, "tolist") else cells))
            self._rows[i] = row
        return row

    def entry(self, i: int) -> Num:
        """Row i of a table with one column."""
        return self[i].get(0, ZERO)

    def distinct_entries(self, indices: Indices) -> list[Num]:
        """The entries at `indices`, without converting a repeated cell twice."""
        if isinstance(self._cells, np.ndarray):
            cells = self._cells[indices, 0].tolist()
            keys = map(id, cells) if self._cells.dtype == object else cells
            return [self.entry(i) for i in dict(zip(keys, indices.tolist(), strict=True)).values()]
        return [self.entry(i) for i in indices.tolist()]

    def exact_entries(self) -> Iterable[Num]:
        """The entries of the rows that are exact already. All other entries are rational."""
        return (x for row in self._rows if row for x in row.values())

    @cached_property
    def image(self) -> Floats:
        limits.at_most(limits.CELLS, len(self) * self.width, "points times dimension")
        image = np.zeros((len(self), self.width))
        for i in range(len(self)):
            image[i, list(self[i])] = [to_float(x) for x in self[i].values()]
        return image

    def nonzeros(self) -> int:
        if len(self._cells):
            return int(np.count_nonzero(self.image))
        return sum(len(self[i]) for i in range(len(self)))

    @cached_property
    def magnitudes(self) -> Floats:
        """The greatest size in each column."""
        high, low = self.image.max(axis=0, initial=0), self.image.min(axis=0, initial=0)
        return np.asarray(np.maximum(high, -low))

    def take(self, indices: Sequence[int]) -> Table:
        if len(self._cells) and len(indices) > 100 and self.width > 1:
            return Table.of_cells([self._cells[i] for i in indices], self.image[list(indices)])
        return Table([self[i] for i in indices], self.width)
