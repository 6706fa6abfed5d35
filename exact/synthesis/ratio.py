"""The gadget with the best ratio (Trevisan, Sorkin, Sudan and Williamson, SIAM J. Comput. 29).

An auxiliary variable is known by its *column*: its values in the best solutions of the rows. Once
the columns are chosen, the best weights are one linear program. With all columns for some of the
rows, its dual bounds every gadget.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import combinations, combinations_with_replacement
from random import Random
from typing import NamedTuple

import numpy as np

from exact.model.relations import Relation, Row
from exact.model.terms import Number, exact_number
from exact.numbers.notation import rational
from exact.numbers.vectors import Floats
from exact.proofs.synthesis import CONSTRAINTS, Assignment, Progress, RatioDual, Table
from exact.synthesis.program import INFINITY, Program, Whole, all_bits

_COLUMNS = 16  # that one program can have, since it tries all their values
_BATCH = 7
_BATCHES = 60
_SUBSETS = 200
_TOLERANCE = 1e-7


class Weighted(NamedTuple):
    """Node 0 stands for 0, the ports follow, and then the auxiliaries. The rows earn `alpha`."""

    alpha: Number
    constraints: list[tuple[int, int, Table, Number]]


class _Weights:
    """The weights for given columns. The rows earn 1, and the gap below that is maximised."""

    def __init__(
        self, relation: Relation, target: str, rows: Sequence[Row], columns: list[int]
    ) -> None:
        self.relation, self.rows, self.columns = relation, rows, columns
        nodes = range(0 if target == "max-cut" else 1, 1 + relation.width + len(columns))
        self.constraints = [
            (u, v, table)
            for u, v in combinations_with_replacement(nodes, 2)
            for table in CONSTRAINTS[target]
            if u < v or table[0] != table[3]
        ]
        self.u, self.v, self.tables = map(np.array, zip(*self.constraints, strict=True))
        self.ports, self.others = all_bits(relation.width), all_bits(len(columns))
        self.off = np.array([tuple(row) not in relation.rows for row in self.ports.tolist()], int)
        count = len(self.constraints)
        self.program = Program([0] * (count + 1), [INFINITY] * count + [2])
        witnesses = [(0, *row, *(c >> r & 1 for c in columns)) for r, row in enumerate(rows)]
        self.program.add(self._earnings(np.array(witnesses), np.zeros(len(rows), int)), 1, 1)
        self.tried: list[list[int]] = []
        self.point = self._optimise()

    def _earnings(self, values: Whole, off: Whole) -> Whole:
        cells = 2 * values[:, self.u] + values[:, self.v]
        return np.column_stack([self.tables[np.arange(len(self.u)), cells], off])

    def _optimise(self) -> Floats:
        """Add the assignments that earn too much, until there is none."""
        while True:
            point = self.program.solve()
            excess = self._totals(point[:-1]) + point[-1] * self.off[:, None] - 1
            worst = (
                np.argsort(-excess, axis=1)[:, :2]
                if excess.shape[1] < 64
                else _two_greatest(excess)
            )
            found = [
                (a, b) for a, own in enumerate(worst) for b in own if excess[a, b] > _TOLERANCE
            ]
            if not found:
                return point
            a, b = map(list, zip(*found, strict=True))
            values = np.column_stack([np.zeros(len(a), int), self.ports[a], self.others[b]])
            self.program.add(self._earnings(values, self.off[a]), -INFINITY, 1)
            self.tried += values.tolist()

    def _totals(self, weights: Floats) -> Floats:
        """What each assignment earns, by the ports' values and then the auxiliaries'."""
        t, k = self.tables.T, 1 + self.relation.width
        form = np.zeros((k + len(self.columns),) * 2)
        np.add.at(form, (self.u, self.u), weights * (t[2] - t[0]))
        np.add.at(form, (self.v, self.v), weights * (t[1] - t[0]))
        np.add.at(form, (self.u, self.v), weights * (t[3] - t[2] - t[1] + t[0]))
        a, b = self.ports.astype(float), self.others.astype(float)
        own = (a @ form[1:k, 1:k] * a).sum(1)[:, None] + (b @ form[k:, k:] * b).sum(1)
        return np.asarray(weights @ t[0] + own + a @ form[1:k, k:] @ b.T)

    def gadget(self) -> Weighted | None:
        *weights, gap = self.program.exact_point()
        if gap <= 0:
            return None
        pairs = zip(self.constraints, weights, strict=True)
        scaled = [(*each, exact_number(Fraction(w) / gap)) for each, w in pairs if w]
        return Weighted(exact_number(1 / Fraction(gap)), scaled)

    def used_columns(self) -> list[int]:
        nodes = {
            v
            for each, w in zip(self.constraints, self.point, strict=False)
            if w > _TOLERANCE
            for v in each[:2]
        }
        return [c for v, c in enumerate(self.columns, 1 + self.relation.width) if v in nodes]

    def dual(self, stands_for: dict[int, tuple[int, int]]) -> RatioDual:
        duals, s = self.program.exact_duals(), len(self.rows)
        assignments = []
        for i in sorted(duals.keys() - range(s)):
            values = self.tried[i - s]
            columns = tuple(
                values[v] ^ flip for v, flip in map(stands_for.__getitem__, range(2**s))
            )
            ports = tuple(values[1 : 1 + self.relation.width])
            assignments.append(Assignment(rational(duals[i]), ports, columns))
        weights = tuple(rational(-duals.get(r, 0)) for r in range(s))
        return RatioDual(tuple(self.rows), weights, tuple(assignments))


def _two_greatest(table: Floats) -> Whole:
    return np.argpartition(-table, 2, axis=1)[:, :2]


def _all_columns(target: str, rows: Sequence[Row]) -> tuple[list[int], dict[int, tuple[int, int]]]:
    """Those that need an auxiliary; and for every column, its node and whether that is negated."""
    everywhere, columns = 2 ** len(rows) - 1, list[int]()
    stands_for = {0: (0, 0)} if target == "max-cut" else {}

    def place(column: int, node: int) -> None:
        stands_for.setdefault(column, (node, 0))
        if target == "max-2-sat":
            stands_for.setdefault(everywhere ^ column, (node, 1))

    for v, values in enumerate(zip(*rows, strict=True), 1):
        place(sum(x << r for r, x in enumerate(values)), v)
    for column in range(everywhere + 1):
        if column not in stands_for:
            columns.append(column)
            place(column, len(rows[0]) + len(columns))
    return columns, stands_for


class RatioSearch:
    """`best`, `gap` and `dual` are valid at any moment. No gadget has an α below 1/gap."""

    def __init__(self, relation: Relation, target: str, progress: Progress) -> None:
        self.relation, self.target, self.progress = relation, target, progress
        self.best: Weighted | None = None
        self.dual: RatioDual | None = None
        self.gap = np.inf
        self._most_rows = 5 if target == "max-2-sat" else 4

    def _settled(self) -> bool:
        best = "none" if self.best is None else self.best.alpha
        self.progress(f"best α: {best}; at least {1 / max(self.gap, _TOLERANCE):.6g}")
        return bool(self.gap <= (0 if self.best is None else 1 / self.best.alpha) + _TOLERANCE)

    def _offer(self, weights: _Weights) -> None:
        if self.best is None or weights.point[-1] > 1 / self.best.alpha + _TOLERANCE:
            self.best = weights.gadget() or self.best

    def _bound_by(self, rows: Sequence[Row]) -> None:
        columns, stands_for = _all_columns(self.target, rows)
        weights = _Weights(self.relation, self.target, rows, columns)
        if weights.point[-1] < self.gap - _TOLERANCE:
            self.dual, self.gap = weights.dual(stands_for), weights.point[-1]
        if len(rows) == len(self.relation.rows):
            self._offer(weights)

    def run(self) -> None:
        """Raises Undecided."""
        rows = self.relation.rows
        if len(rows) <= self._most_rows:
            self._bound_by(rows)
            return
        searches = [self._upper(), self._lower()]
        while searches and not self._settled():
            searches = [search for search in searches if next(search, False)]

    def _upper(self) -> Iterator[bool]:
        """Try a batch of columns beside those in use. One for each row always gives a gadget."""
        rows, rng = self.relation.rows, Random(0)
        everywhere = 2 ** len(rows) - 1
        waiting = _all_columns(self.target, rows)[0] if len(rows) <= 10 else []
        kept, batch = list[int](), [1 << r for r in range(len(rows))]
        for _ in range(_BATCHES):
            constants = [everywhere, 0] if self.target == "max-dicut" else [everywhere]
            columns = list(dict.fromkeys([*constants, *kept, *batch]))[:_COLUMNS]
            weights = _Weights(self.relation, self.target, rows, columns)
            self._offer(weights)
            kept = weights.used_columns()[: _COLUMNS - 4]
            batch, waiting = waiting[:_BATCH], waiting[_BATCH:]
            batch += [rng.randrange(everywhere) for _ in range(_BATCH - len(batch))]
            yield True

    def _lower(self) -> Iterator[bool]:
        for size in range(4, self._most_rows + 1):
            subsets = list(combinations(self.relation.rows, size))
            for rows in Random(0).sample(subsets, min(len(subsets), _SUBSETS)):
                self._bound_by(rows)
                yield True
