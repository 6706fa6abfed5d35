"""The solver's reasoning as certificate steps (docs/certificates.md)."""

import math
from collections.abc import Iterator
from typing import Any

from exact.engines.simplex import Combination
from exact.numbers.field import Q
from exact.numbers.notation import written
from exact.numbers.vectors import Vector

Steps = list[list[Any]]


def pairs(v: Vector) -> list[list[Any]]:
    return [[j, written(x)] for j, x in v.items()]


def terms(combination: Combination) -> list[list[Any]]:
    return [[written(factor), *row.name] for factor, row in combination]


def close(farkas: Combination) -> list[Any]:
    """Whole multipliers are shorter, and quicker to check."""
    scale = math.lcm(*(int(factor.q) for factor, _ in farkas if isinstance(factor, Q)))
    return ["close", terms([(factor * scale, row) for factor, row in farkas])]


def points_named(proof: dict[str, Any]) -> list[int]:
    """The agents that a refutation uses. They cannot all be right, whatever the others do."""
    if "points" in proof:
        return [proof["points"][i] for i in points_named(proof["proof"])]
    return sorted(set(_named(proof)))


def _named(proof: dict[str, Any]) -> Iterator[int]:
    about_agents = ("point", "reach", "kernel") if "cone" in proof else ("point",)
    trees = [proof.get(case, []) for case in ("cone", "unit", "still")] + proof.get("free", [])
    for kind, *arguments in (step for tree in trees for step in tree):
        if kind in ("move", "beyond"):
            yield arguments[0]
        elif kind in ("close", "lemma", "bound", "touch", "corners"):
            for combination in arguments[0] if kind == "corners" else arguments[-1:]:
                yield from (term[2] for term in combination if term[1] in about_agents)
