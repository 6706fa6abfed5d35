"""Dense exact matrices over ℚ(√k), on FLINT's rational matrices."""

from __future__ import annotations

from collections.abc import Sequence

from flint import fmpq_mat

from exact.numbers.field import ZERO, Num, Q, Surd, radical
from exact.numbers.vectors import Vector, combine, dense, sparse


class Matrix:
    """a + b·√k. A rational matrix has k = 1 and no b."""

    __slots__ = ("a", "b", "k")

    def __init__(self, a: fmpq_mat, b: fmpq_mat | None = None, k: int = 1) -> None:
        self.a, self.b, self.k = a, b, k

    @classmethod
    def of(cls, rows: Sequence[Sequence[Num]], width: int) -> Matrix:
        entries = [x for row in rows for x in row]
        try:
            return cls(fmpq_mat(len(rows), width, entries))  # type: ignore[arg-type]
        except TypeError:  # a Surd; asking first would cost more than the rational case itself
            k = radical(entries)
        a = [x.a if isinstance(x, Surd) else x for x in entries]
        b = [x.coefficient(k) if isinstance(x, Surd) else ZERO for x in entries]
        return cls(fmpq_mat(len(rows), width, a), fmpq_mat(len(rows), width, b), k)

    def entries(self) -> list[Num]:
        """Row after row."""
        if self.b is None:
            return list(self.a.entries())
        pairs = zip(self.a.entries(), self.b.entries(), strict=True)
        return [Surd(a, b, self.k) if b else a for a, b in pairs]

    def _root_part(self, k: int) -> fmpq_mat | None:
        if self.b is None or k == self.k:
            return self.b
        return self.b * Surd(ZERO, Q(1), self.k).coefficient(k)

    def __sub__(self, other: Matrix) -> Matrix:
        if other.b is None:
            return Matrix(self.a - other.a, self.b, self.k)
        b = self._root_part(other.k)
        return Matrix(self.a - other.a, -other.b if b is None else b - other.b, other.k)

    def __matmul__(self, other: Matrix) -> Matrix:
        a = self.a * other.a
        if other.b is None:
            return Matrix(a, None if self.b is None else self.b * other.a, self.k)
        b = self._root_part(other.k)
        if b is None:
            return Matrix(a, self.a * other.b, other.k)
        return Matrix(a + b * other.b * other.k, self.a * other.b + b * other.a, other.k)

    def _over_rationals(self) -> fmpq_mat:
        """Each entry a + b·√k as the block [[a, k·b], [b, a]], which multiplies the same way."""
        if self.b is None:
            return self.a
        rows = []
        for a, b in zip(self.a.tolist(), self.b.tolist(), strict=True):
            rows.append([x for p, q in zip(a, b, strict=True) for x in (p, q * self.k)])
            rows.append([x for p, q in zip(a, b, strict=True) for x in (q, p)])
        return fmpq_mat(rows)

    def _like(self, blocks: fmpq_mat) -> Matrix:
        if self.b is None:
            return Matrix(blocks)
        rows = [row[::2] for row in blocks.tolist()]
        return Matrix(fmpq_mat(rows[::2]), fmpq_mat(rows[1::2]), self.k)

    def inverse(self) -> Matrix:
        return self._like(self._over_rationals().inv())

    def echelon(self) -> tuple[list[list[Num]], list[int]]:
        """The nonzero rows of the reduced echelon form, and their pivot columns."""
        entries, width = self._like(self._over_rationals().rref()[0]).entries(), self.a.ncols()
        rows = [entries[i : i + width] for i in range(0, len(entries), width)]
        rows = [row for row in rows if any(row)]
        return rows, [next(j for j, x in enumerate(row) if x) for row in rows]


def product(left: Sequence[Vector], right: Sequence[Vector], width: int) -> list[Vector]:
    """left·right, by rows. FLINT is far quicker, unless most entries are zero."""
    steps = sum(len(right[j]) for row in left for j in row)
    if steps <= 4 * (len(left) * len(right) + len(right) * width + len(left) * width):
        return [combine((x, right[j]) for j, x in row.items()) for row in left]
    a = Matrix.of([dense(row, len(right)) for row in left], len(right))
    entries = (a @ Matrix.of([dense(row, width) for row in right], width)).entries()
    return [sparse(entries[i : i + width]) for i in range(0, len(entries), width)]


def transposed(rows: Sequence[Vector], width: int) -> list[Vector]:
    columns: list[Vector] = [{} for _ in range(width)]
    for k, row in enumerate(rows):
        for j, x in row.items():
            columns[j][k] = x
    return columns


def solve(rows: Sequence[Sequence[Num]], width: int) -> list[Num]:
    """One solution of a consistent system whose rows end with their right-hand sides."""
    solution: list[Num] = [ZERO] * width
    for row, pivot in zip(*Matrix.of(rows, width + 1).echelon(), strict=True):
        solution[pivot] = row[-1]
    return solution


def components(vectors: Sequence[Vector], basis: Sequence[Vector], width: int) -> list[Vector]:
    """How much of each basis vector adds up to each vector. All must lie in the basis's span."""
    columns = [*basis, *vectors]
    rows = [dense(row, len(columns)) for row in transposed(columns, width)]
    reduced = list(zip(*Matrix.of(rows, len(columns)).echelon(), strict=True))
    return [
        {pivot: row[k] for row, pivot in reduced if row[k] and pivot < len(basis)}
        for k in range(len(basis), len(columns))
    ]


def nullspace(rows: Sequence[Sequence[Num]], width: int) -> list[Vector]:
    """A basis, as sparse vectors."""
    reduced, pivots = Matrix.of(rows, width).echelon()
    return [
        {j: Q(1), **{p: -row[j] for row, p in zip(reduced, pivots, strict=True) if row[j]}}
        for j in range(width)
        if j not in pivots
    ]
