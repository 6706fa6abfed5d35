"""A problem's one statement. `Model.satisfied_by` is its definition; all else is derived."""

from __future__ import annotations

import math
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import product
from typing import NamedTuple

from exact.model.solutions import Form, variables_in
from exact.model.terms import Condition, Linear, Number, Or, Range, Term, Values, Variable


class Objective(NamedTuple):
    term: Term
    sign: int  # 1 to maximise, −1 to minimise

    def reaches(self, value: Number) -> Range:
        return self.term >= value if self.sign > 0 else self.term <= value

    def beats(self, value: Number) -> Range:
        return self.term > value if self.sign > 0 else self.term < value


class Network(NamedTuple):
    """The edges whose conditions hold must connect all the nodes, whatever their directions."""

    nodes: list[Hashable]
    edges: list[tuple[int, int, Condition]]  # by the positions of their ends

    def components(self, values: Values) -> list[list[int]]:
        neighbours: list[list[int]] = [[] for _ in self.nodes]
        for u, v, present in self.edges:
            if values[present]:
                neighbours[u].append(v)
                neighbours[v].append(u)
        seen, components = set(), []
        for start in range(len(self.nodes)):
            if start in seen:
                continue
            seen.add(start)
            components.append(component := [start])
            for u in component:
                fresh = set(neighbours[u]) - seen
                seen |= fresh
                component += sorted(fresh)
        return components


@dataclass(eq=False)
class Model:
    variables: list[Variable] = field(default_factory=list)
    requirements: list[Condition] = field(default_factory=list)
    networks: list[Network] = field(default_factory=list)
    objective: Objective | None = None
    bound: Number | None = None
    goal: Range | None = None  # what the objective must reach
    solution: Form = ()

    def satisfied_by(self, values: Values) -> bool:
        return (
            all(v.allows(values[v]) for v in self.variables)
            and all(map(values.__getitem__, self.requirements))
            and all(len(network.components(values)) <= 1 for network in self.networks)
            and (self.goal is None or bool(values[self.goal]))
        )

    def shown(self) -> list[Variable]:
        return list(dict.fromkeys(variables_in(self.solution)))

    def auxiliaries(self) -> list[Variable]:
        """The variables that are no part of the solution. Any values that work will do."""
        shown = set(self.shown())
        return [v for v in self.variables if v not in shown]

    def is_determined(self) -> bool:
        """Whether each solution is one assignment to the bits of a determined encoding."""
        return not (self.networks or self.auxiliaries() or any(v.is_real() for v in self.variables))

    def assignment_count(self) -> float:
        spans = [v.span() for v in self.variables]
        if any(v.is_real() for v in self.variables):
            return math.inf
        return math.prod(max(int(high - low) + 1, 0) for low, high in spans)

    def assignments(self, variables: list[Variable]) -> Iterator[Values]:
        """Every choice of values for these bits and integers."""
        ranges = [range(int(v.span()[0]), int(v.span()[1]) + 1) for v in variables]
        return (Values(zip(variables, row, strict=True)) for row in product(*ranges))

    def count_by_trying_all(self) -> int:
        shown = self.shown()
        solved = filter(self.satisfied_by, self.assignments(self.variables))
        return len({tuple(values[v] for v in shown) for values in solved})

    def excluding(self, solutions: Iterable[Values]) -> Model:
        shown = self.shown()
        return self.requiring(
            Or(tuple(~v.equals(values[v]) for v in shown)) for values in solutions
        )

    def requiring(self, conditions: Iterable[Condition]) -> Model:
        return replace(self, requirements=[*self.requirements, *conditions])

    def aiming_at(self, goal: Range | None) -> Model:
        return replace(self, goal=goal)

    def to_optimise(self) -> tuple[Model, Objective]:
        """With no objective, the aim is to meet as many of the requirements as possible."""
        if self.objective is not None:
            return self.aiming_at(None), self.objective
        met = Objective(Linear([(each, 1) for each in self.requirements], 0), 1)
        return replace(self, requirements=[], objective=met, bound=len(self.requirements)), met
