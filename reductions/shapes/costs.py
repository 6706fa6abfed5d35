"""Costs as users write them: a norm's name, or an object (docs/formats.md)."""

from typing import Any

from exact.errors import at
from exact.model.costs import Cost, Rows, Seminorm
from exact.numbers.notation import rational, written
from reductions.shapes.validation import listed, record, wholes

_MATRICES = ("matrix", "vertices", "kernel")


def _rows(value: Any, what: str) -> Rows:
    with at(what):
        return tuple(tuple(map(rational, listed(row, "a row"))) for row in listed(value, "this"))


def read_cost(value: Any) -> Cost:
    if isinstance(value, Cost):
        return value
    with at("cost"):
        data = {"norm": value} if isinstance(value, str) else value
        data = record(data, [], ["norm", "scale", "weights", *_MATRICES, "fixed"])
        parts: dict[str, Any] = {key: _rows(data[key], key) for key in _MATRICES if key in data}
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
