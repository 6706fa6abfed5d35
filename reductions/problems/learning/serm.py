"""SERM: is there a linear classifier that gives every strategic agent its label?

Sundaram, Vullikanti, Xu and Yao (2021).
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from itertools import combinations, product
from random import Random
from typing import Any, NamedTuple, Self

import numpy as np

from exact import limits
from exact.check import serm as checker
from exact.check.base import require
from exact.check.lower_bound import check_lower_bound
from exact.errors import InputError, Rejected, at, quoted
from exact.model.costs import Cost
from exact.model.outcome import misclassified
from exact.model.sample import Classifier, Sample, Segment
from exact.numbers.field import Num
from exact.numbers.notation import integer, native, number, written
from exact.numbers.vectors import Table, Vector, dense, sparse
from exact.proofs.decision import Decision, from_bounds
from exact.proofs.lower_bound import LowerBound
from exact.proofs.notation import parse
from exact.proofs.serm import Refutation
from reductions.core.specialised import Specialised
from reductions.shapes import arrays
from reductions.shapes.costs import cost_to_json, read_cost
from reductions.shapes.validation import indices, listed, record, whole


class Hyperplane(NamedTuple):
    """Positive where w·x + b ≥ 0. The numbers are ints, Fractions, or a + b·√k."""

    w: tuple[Any, ...]
    b: Any


class Agent(NamedTuple):
    x: Vector
    y: int
    r: Num
    cost: Cost


class Serm(Specialised):
    """`points` are (x, y, r) or (x, y, r, cost). With `slack` the instance is System (9).

    With `dimension`, an x may be sparse: {index: value}. With `errors`, that many agents may end
    with the wrong label.
    """

    def __init__(
        self,
        points: Iterable[Any] | Sample,
        *,
        cost: Any = "l2",
        ties: str = "move",
        slack: Any = None,
        dimension: int | None = None,
        errors: int = 0,
    ) -> None:
        self.errors = whole(errors, "errors")
        if self.errors and slack is not None:
            raise InputError(
                "System (9) is a feasibility problem; remove the slack to allow errors"
            )
        if isinstance(points, Sample):
            self.sample = points
            return
        given = [listed(point, f"points[{i}]") for i, point in enumerate(listed(points, "points"))]
        if not given:
            raise InputError("a sample needs at least one point")
        y = []
        for i, point in enumerate(given):
            with at(f"points[{i}]"):
                if len(point) not in (3, 4):
                    raise InputError("a point is (x, y, r) or (x, y, r, cost)")
                y.append(whole(point[1], "y", None))
                if y[-1] not in (1, -1):
                    raise InputError(f"the label y must be 1 or -1, not {quoted(point[1])}")
        costs, cost_of = _costs(cost, [point[3] if len(point) == 4 else None for point in given])
        x = _features([point[0] for point in given], dimension)
        r = arrays.table([point[2:3] for point in given], lambda i, _: f"points[{i}].r", number)
        with at("slack"):
            slack = None if slack is None else number(slack)
        self.sample = Sample(x, np.array(y), r, costs, np.array(cost_of), ties, slack)

    @classmethod
    def from_arrays(
        cls,
        x: Any,
        y: Any,
        reward: Any = 0,
        *,
        cost: Any = "l2",
        ties: str = "move",
        positive: Any = None,
    ) -> Self:
        """From an array or data frame, and any two labels.

        `reward` is a number, one number per row, or "adversarial:R" for r = −y·R.
        """
        cells = arrays.matrix(x)
        if (shape := np.asarray(y).shape) != cells.shape[:1]:
            raise InputError(f"there are {len(cells)} rows, but the labels' shape is {shape}")
        signs, _ = arrays.signs(arrays.entries(y, "the labels"), positive)
        r = arrays.rewards(reward, signs)
        return cls(Sample(arrays.table(cells), signs, r, [read_cost(cost)], 0 * signs, ties))

    def agents(self) -> list[Agent]:
        s = self.sample
        return [
            Agent(s.x[i], s.label(i), s.r.entry(i), s.costs[c]) for i, c in enumerate(s.cost_of)
        ]

    def with_agents(self, agents: Iterable[Agent]) -> Self:
        s = self.sample
        return type(self)(agents, ties=s.ties, slack=s.slack, dimension=s.d, errors=self.errors)

    @property
    def points(self) -> list[tuple[tuple[Any, ...], int, Any]]:
        d = self.sample.d
        return [(tuple(map(native, dense(a.x, d))), a.y, native(a.r)) for a in self.agents()]

    def __repr__(self) -> str:
        return f"<Serm: {len(self.sample)} points in dimension {self.sample.d}>"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Serm) and self.to_json() == other.to_json()

    def copy(self) -> Self:
        return type(self)(self.sample, errors=self.errors)

    def sizes(self) -> dict[str, int]:
        return {"n": len(self.sample), "d": self.sample.d}

    # Solutions

    def public(self, h: Classifier | Segment) -> Hyperplane | dict[str, Any]:
        if isinstance(h, Segment):
            return {"inside": self.public(h.inside), "outside": self.public(h.outside)}
        return Hyperplane(tuple(map(native, dense(h.w, self.sample.d))), native(h.b))

    def classifier(self, solution: Any) -> Classifier:
        """From (w, b) or {"w": …, "b": …}."""
        if isinstance(solution, Mapping):
            solution = record(solution, ["w", "b"])["w"], solution["b"]
        parts = listed(solution, "a classifier")
        if len(parts) != 2 or len(w := arrays.entries(parts[0], "w")) != self.sample.d:
            raise InputError(f"a classifier is (w, b), with {self.sample.d} weights")
        return Classifier(sparse(map(number, w)), number(parts[1]))

    def _witness(self, solution: Any) -> Classifier | Segment:
        if isinstance(solution, Mapping) and "inside" in solution:
            ends = record(solution, ["inside", "outside"])
            return Segment(self.classifier(ends["inside"]), self.classifier(ends["outside"]))
        return self.classifier(solution)

    def is_solution(self, solution: Any) -> bool:
        try:
            witness = self._witness(solution)
            if self.errors:
                return len(self._wrong(witness)) <= self.errors
            checker.check_separable(self.sample, witness)
        except (Rejected, InputError):
            return False
        return True

    def _wrong(self, witness: Classifier | Segment) -> list[int]:
        if isinstance(witness, Classifier):
            return misclassified(self.sample, witness)
        wrong = []
        for i in range(len(self.sample)):
            try:
                checker.check_separable(self.sample.take([i]), witness)
            except Rejected:
                wrong.append(i)
        return wrong

    def allowed_errors(self) -> int:
        return self.errors

    def equivalents(self, solution: Any) -> list[Any]:
        """A classifier is still a solution at any scale, which a backward map must allow."""
        if not isinstance(solution, Hyperplane) or self.sample.slack is not None:
            return []
        return [Hyperplane(tuple(7 * x for x in solution.w), 7 * solution.b)]

    def solution_to_json(self, solution: Any) -> Any:
        if isinstance(self._witness(solution), Segment):
            return {end: self.solution_to_json(h) for end, h in solution.items()}
        h = self.classifier(solution)
        return {"w": [written(x) for x in dense(h.w, self.sample.d)], "b": written(h.b)}

    def solution_from_json(self, data: Any) -> Any:
        return self.public(self._witness(data))

    def decide(
        self, prove: bool = True, route: str = "auto", min_errors: bool = False
    ) -> Decision[Any, Any]:
        decision: Decision[Classifier | Segment, Any]
        if min_errors or self.errors:
            from exact.strategic.serm.least_error import least_error

            if route != "auto":
                raise InputError("the search for the least error chooses its own routes")
            decision = least_error(self.sample, None if min_errors else self.errors)
            if min_errors:
                facts = decision.facts
                decision.answer = from_bounds(facts["lower_bound"], facts["errors"], self.errors)
        else:
            from exact.strategic.serm.solve import solve

            decision = solve(self.sample, route)
        return decision.with_witness(decision.witness and self.public(decision.witness))

    def check_refutation(self, proof: Any) -> None:
        require(not self.errors, "where errors are allowed, a no needs a lower bound on them")
        checker.check_inseparable(self.sample, parse(Refutation, proof))

    def check_errors(self, certificate: dict[str, Any]) -> int:
        sample, witness = self.sample, self._witness(certificate["witness"])

        def check_core(points: list[int], proof: Refutation) -> None:
            checker.check_inseparable(sample.take(points), proof)

        bound = integer(certificate["lower_bound"], least=0)
        proof = parse(LowerBound[Refutation], certificate["proof"])
        check_lower_bound([1] * len(sample), check_core, bound, proof)
        return checker.check_errors(sample, witness, certificate["wrong"])

    # Cases for the verifier

    @classmethod
    def small_cases(cls, size: int) -> Iterator[Self]:
        """`size` distinct agents on the line, with x and r in {−1, 0, 1}."""
        kinds = [((x,), y, r) for x, y, r in product((-1, 0, 1), (1, -1), (-1, 0, 1))]
        return map(cls, combinations(kinds, size) if size else ())

    @classmethod
    def random_case(cls, rng: Random, size: int) -> Self:
        d = rng.randint(1, 3)
        places = [[rng.randint(-4, 4) for _ in range(d)] for _ in range(size)]
        return cls((x, rng.choice([1, -1]), rng.randint(-3, 3)) for x in places)

    def simpler(self) -> Iterator[Self]:
        agents, s = self.agents(), self.sample
        for i in range(len(agents)) if len(agents) > 1 else ():
            yield self.with_agents(agents[:i] + agents[i + 1 :])
        plain = all(cost.seminorm == type(cost.seminorm)(cost.seminorm.norm) for cost in s.costs)
        for gone in range(s.d) if plain and s.d > 1 else ():
            flat = [
                a._replace(x={j - (j > gone): x for j, x in a.x.items() if j != gone})
                for a in agents
            ]
            yield type(self)(
                flat, ties=s.ties, slack=s.slack, dimension=s.d - 1, errors=self.errors
            )

    # JSON

    def to_json(self) -> dict[str, Any]:
        s, agents = self.sample, self.agents()
        usual = s.costs[int(np.bincount(s.cost_of).argmax())]
        data: dict[str, Any] = {"cost": cost_to_json(usual)}
        if s.ties != "move":
            data["ties"] = s.ties
        if s.slack is not None:
            data["slack"] = written(s.slack)
        if self.errors:
            data["errors"] = self.errors
        thin = s.d > 64 and 4 * sum(len(a.x) for a in agents) < s.d * len(s)
        if thin:
            data["dimension"] = s.d
        points = []
        for x, y, r, cost in agents:
            place: Any = {str(j): written(x[j]) for j in sorted(x)} if thin else None
            point = {
                "x": place if thin else list(map(written, dense(x, s.d))),
                "y": y,
                "r": written(r),
            }
            points.append(
                point if cost is usual or cost == usual else {**point, "cost": cost_to_json(cost)}
            )
        return {**data, "points": points}

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        data = record(data, ["points"], ["cost", "ties", "slack", "dimension", "errors"])
        points = []
        for i, point in enumerate(listed(data.pop("points"), "points")):
            with at(f"points[{i}]"):
                point = record(point, ["x", "y", "r"], ["cost"])
            points.append((point["x"], point["y"], point["r"], point.get("cost")))
        return cls(points, **data)


def _costs(usual: Any, own: list[Any]) -> tuple[list[Cost], list[int]]:
    """The usual cost and the distinct others, and which of them each point pays."""
    others: dict[Cost, int] = {}
    position = {id(None): 0}  # an object that many points share is read once
    for i, given in enumerate(own):
        if id(given) not in position:
            with at(f"points[{i}]"):
                position[id(given)] = others.setdefault(read_cost(given), len(others) + 1)
    return [read_cost(usual), *others], [position[id(given)] for given in own]


def _features(places: list[Any], dimension: Any) -> Table:
    if dimension is None:
        if any(isinstance(x, Mapping) for x in places):
            raise InputError('a sparse x needs "dimension"')
        dimension = len(listed(places[0], "points[0].x"))
    d = whole(dimension, "the dimension", least=1)
    limits.at_most(limits.DIMENSION, d, "the dimension")
    rows: list[Any] = []
    for i, x in enumerate(places):
        with at(f"points[{i}].x"):
            if isinstance(x, Mapping):
                axes = indices(list(x), "index", d)
                if len(set(axes)) < len(axes):
                    raise InputError("an index appears twice")
                rows.append({j: v for j, v in zip(axes, map(number, x.values()), strict=True) if v})
                continue
            rows.append(arrays.entries(x, "x"))
            if len(rows[-1]) != d:
                raise InputError(f"has {len(rows[-1])} coordinates where {d} are expected")
    if not any(isinstance(row, dict) for row in rows):
        return arrays.table(rows, lambda i, j: f"points[{i}].x[{j}]", number)
    return Table([row if isinstance(row, dict) else sparse(map(number, row)) for row in rows], d)
