"""A quadratic penalty that is 0 on a relation and at least 1 off it, given its auxiliary bits.

Once each row has the auxiliary values at which it is 0, the coefficients are a linear program. The
search branches on those values.
"""

from fractions import Fraction
from typing import NamedTuple

import numpy as np

from exact.model.relations import Relation, number_of
from exact.model.terms import Number, exact_number
from exact.numbers.notation import rational
from exact.proofs.synthesis import Choice, Combination, PenaltyTree, monomials
from exact.synthesis.program import INFINITY, Program, all_bits

_TOLERANCE = 1e-7


class Penalty(NamedTuple):
    """The ports are the first bits."""

    bits: int
    terms: dict[tuple[int, int], Number]


def by_rows(relation: Relation) -> Penalty:
    """One bit for each row, which gains 1 where the ports are at the distance 0 from that row."""
    terms: dict[tuple[int, int], Number] = {}
    for y, row in enumerate(relation.rows, relation.width):
        terms[y, y] = sum(row) - 1
        terms |= {(j, y): 1 - 2 * x for j, x in enumerate(row)}
    return Penalty(relation.width + len(relation.rows), terms)


class PenaltySearch:
    """With coefficients from −1 to 1, it maximises the least penalty off the relation.

    `best` is valid at any moment. `tree` shows that nothing beats it, once `run` has returned.
    """

    def __init__(self, relation: Relation, auxiliaries: int) -> None:
        self.relation, self.choices = relation, 2**auxiliaries
        self.bits = relation.width + auxiliaries
        self.monomials, self.assignments = monomials(self.bits), all_bits(self.bits)
        self.places = [number_of(row, 2) for row in relation.rows]
        off = np.ones(2**relation.width, int)
        off[self.places] = 0
        i, j = np.array(self.monomials).T
        products = self.assignments[:, i] * self.assignments[:, j]
        count = len(self.monomials)
        self.program = Program([-1] * count + [-INFINITY, 0], [1] * count + [INFINITY, INFINITY])
        ones = np.ones(len(products), int)
        self.program.add(np.column_stack([products, ones, -off.repeat(self.choices)]), 0, INFINITY)
        self.best: Penalty | None = None
        self._gap = 0.0
        self._steps: list[Choice | Combination] = []

    @property
    def tree(self) -> PenaltyTree:
        return tuple(self._steps)

    def run(self) -> None:
        """Raises Undecided."""
        self._branch(self.places)

    def _branch(self, open_rows: list[int]) -> None:
        if len(open_rows) == len(self.places) or self.choices == 1:
            row = open_rows[0] if open_rows else None  # with no zero, the gap has no bound
        else:
            row = self._worst(open_rows)
        if row is None:
            self._close(solve=self.choices == 1)
            return
        self._steps.append(
            Choice(tuple(self.assignments[row * self.choices, : self.relation.width].tolist()))
        )
        for zero in range(row * self.choices, (row + 1) * self.choices):
            self.program.lp.changeRowBounds(zero, 0, 0)
            self._branch([other for other in open_rows if other != row])
            self.program.lp.changeRowBounds(zero, 0, INFINITY)

    def _worst(self, open_rows: list[int]) -> int | None:
        """The row whose penalty is furthest from 0, unless this case is settled."""
        point = self.program.solve()
        if point[-1] <= self._gap + _TOLERANCE or not open_rows:
            return None
        least = (self.program.rows @ point).reshape(-1, self.choices).min(axis=1)
        row = max(open_rows, key=least.__getitem__)
        return row if least[row] > _TOLERANCE else None

    def _close(self, solve: bool) -> None:
        gap = self.program.solve()[-1] if solve else self.program.lp.getSolution().col_value[-1]
        if gap > self._gap + _TOLERANCE:
            *coefficients, _, exact_gap = self.program.exact_point()
            scaled = (exact_number(Fraction(x) / exact_gap) for x in coefficients)
            self.best = Penalty(
                self.bits, {m: x for m, x in zip(self.monomials, scaled, strict=True) if x}
            )
            self._gap = gap
        duals = self.program.exact_duals().items()
        self._steps.append(
            Combination(
                tuple((rational(-y), tuple(self.assignments[i].tolist())) for i, y in duals)
            )
        )
