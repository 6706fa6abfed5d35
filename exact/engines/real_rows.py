"""Once the bits are chosen, what a model says of its reals is a linear program."""

import math

from exact import limits
from exact.engines.simplex import Infeasible, Row, Simplex
from exact.model.constraints import Constraints
from exact.model.terms import Number, exact_number
from exact.numbers.field import Q
from exact.numbers.notation import rational
from exact.numbers.vectors import Vector
from exact.proofs.branching import Reals, rows_of
from exact.proofs.encoding import Encoding, RealRow, Sum
from exact.proofs.models import Multipliers

_FEW_REALS = 15  # past this, HiGHS finds a basis for the exact simplex to start from


def _q(x: Number) -> Q:
    return Q(x.numerator, x.denominator)


def fit_reals(encoding: Encoding, true: set[int]) -> dict[int, Number] | Multipliers:
    """Values for the reals, or else a sum of the rows that these bits make impossible."""
    rows, plain = [], []
    for i, row in enumerate(encoding.real_rows):
        if not any((abs(literal) in true) == (literal > 0) for literal in row.unless):
            a: Vector = {j: _q(x) for j, x in row.total.reals.items() if x}
            constant = row.total.value(true, {})
            rows.append(Row(a, _q(-constant), row.strict, i))
            plain.append(RealRow(Sum({}, row.total.reals, constant), row.strict, ()))
    goal = encoding.goal
    aimed = goal is not None and any(term.is_real() for term in goal.weights)
    # The goal is encoded last, and the more its row has to spare, the better the objective.
    objective = rows[-1].a if aimed and rows else None
    warm = (
        encoding.real_count > _FEW_REALS
        and 0 < len(rows) * encoding.real_count <= limits.MATRIX_CELLS
    )
    if warm:
        tight = _likely_tight(plain, encoding.real_count, objective is not None)
        rows = [rows[i] for i in sorted(range(len(rows)), key=lambda i: i not in tight)]
    found = Simplex(range(encoding.real_count), rows, warm).maximise(objective)
    if isinstance(found, Infeasible):
        return tuple((row.name, rational(factor)) for factor, row in found.farkas)
    point = found.limit if all(row.holds(found.limit) for row in rows) else found.point
    return {j: exact_number(x) for j, x in point.items()}


def _likely_tight(rows: list[RealRow], count: int, maximise_last: bool) -> set[int]:
    from exact.engines.linear_guide import LinearGuide
    from exact.engines.row_matrix import RowMatrix

    free = Reals(rows, [(-math.inf, math.inf)] * count)
    matrix = RowMatrix(rows_of(Constraints(0), free, ()), 0, free.spans)
    guide = LinearGuide(matrix, len(rows) - 1 if maximise_last else None, matrix.root())
    guide.advise(matrix.root())
    return guide.tight_rows()
