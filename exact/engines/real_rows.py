"""Once the bits are chosen, what a model says of its reals is a linear program."""

from exact.engines.simplex import Infeasible, Row, Simplex
from exact.model.terms import Number, exact_number
from exact.numbers.field import Q
from exact.numbers.notation import rational
from exact.numbers.vectors import Vector
from exact.proofs.encoding import Encoding
from exact.proofs.models import Multipliers


def _q(x: Number) -> Q:
    return Q(x.numerator, x.denominator)


def fit_reals(encoding: Encoding, true: set[int]) -> dict[int, Number] | Multipliers:
    """Values for the reals, or else a sum of the rows that these bits make impossible."""
    rows = []
    for i, row in enumerate(encoding.real_rows):
        if not any((abs(literal) in true) == (literal > 0) for literal in row.unless):
            a: Vector = {j: _q(x) for j, x in row.total.reals.items() if x}
            rows.append(Row(a, _q(-row.total.value(true, {})), row.strict, i))
    goal = encoding.goal
    aimed = goal is not None and any(term.is_real() for term in goal.weights)
    # The goal is encoded last, and the more its row has to spare, the better the objective.
    objective = rows[-1].a if aimed and rows else None
    found = Simplex(range(encoding.real_count), rows).maximise(objective)
    if isinstance(found, Infeasible):
        return tuple((row.name, rational(factor)) for factor, row in found.farkas)
    point = found.limit if all(row.holds(found.limit) for row in rows) else found.point
    return {j: exact_number(x) for j, x in point.items()}
