"""Costs as users write them: a norm's name, or an object (docs/formats.md)."""

from itertools import combinations
from typing import Any

from exact.errors import at
from exact.model.costs import Cost, Rows, Seminorm
from exact.numbers.field import Q
from exact.numbers.notation import rational, written
from reductions.shapes.arrays import entries
from reductions.shapes.validation import record, wholes

_MATRICES = ("matrix", "vertices", "kernel")
# Wide enough for the inverse of a float32 covariance matrix.
_ROUNDING = Q(1, 10**4)


def _rows(value: Any, what: str) -> Rows:
    with at(what):
        return tuple(tuple(map(rational, entries(row, "a row"))) for row in entries(value, "this"))


def _symmetric(m: Rows) -> Rows:
    """The mean of M and Mᵀ, which has the same zᵀMz, if they differ only by rounding.

    Any other M stays as it is, to be refused: it is more likely a factor than a quadratic form.
    """
    axes = range(len(m))
    if any(len(row) != len(m) for row in m):
        return m
    for i, j in combinations(axes, 2):
        if (m[i][j] - m[j][i]) ** 2 > _ROUNDING**2 * m[i][i] * m[j][j]:
            return m
    return tuple(tuple((m[i][j] + m[j][i]) / 2 for j in axes) for i in axes)


def read_cost(value: Any) -> Cost:
    if isinstance(value, Cost):
        return value
    with at("cost"):
        data = {"norm": value} if isinstance(value, str) else value
        data = record(data, [], ["norm", "scale", "weights", *_MATRICES, "fixed"])
        parts: dict[str, Any] = {key: _rows(data[key], key) for key in _MATRICES if key in data}
        if "matrix" in parts:
            parts["matrix"] = _symmetric(parts["matrix"])
        if "weights" in data:
            (parts["weights"],) = _rows([data["weights"]], "weights")
        fixed = frozenset(wholes(data.get("fixed", []), "fixed"))
        seminorm = Seminorm(str(data.get("norm", "l2")), fixed=fixed, **parts)
        return Cost(seminorm, rational(data.get("scale", 1)))


def cost_to_json(cost: Cost) -> dict[str, Any]:
    base = cost.seminorm
    data: dict[str, Any] = {"norm": base.norm}
    if cost.scale != 1:
        data["scale"] = written(cost.scale)
    if base.weights is not None:
        data["weights"] = [written(a) for a in base.weights]
    for key in _MATRICES:
        rows = getattr(base, key)
        if rows or (rows is not None and key != "kernel"):
            data[key] = [[written(x) for x in row] for row in rows]
    if base.fixed:
        data["fixed"] = sorted(base.fixed)
    return data
