"""What a gadget's ports are, and the instance that each row of its table stands for."""

import math
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import product

from exact import limits
from exact.errors import InputError, quoted
from exact.model.builder import Builder
from exact.model.model import Model
from exact.model.solutions import Cycle, Form
from exact.model.terms import Number
from exact.proofs.factors import domain, opened
from exact.proofs.gadgets import State
from reductions.core.problem import Problem, model_of, problem, statement
from reductions.shapes.graphs import build


class Ports:
    """Variables of the model, named by their keys. A state has the position of each one's value."""

    def __init__(self, model: Model, names: Sequence[Hashable]) -> None:
        self.model, self.names = model, list(names)

    @cached_property
    def positions(self) -> list[int]:
        """Where two variables have a key, the one in the solution is meant."""
        index = {id(v): i for i, v in enumerate(self.model.variables)}
        found: dict[Hashable, list[int]] = {}
        for variables in (self.model.auxiliaries(), self.model.shown()):
            own: dict[Hashable, list[int]] = {}
            for v in variables:
                own.setdefault(v.key, []).append(index[id(v)])
            found |= own
        for name in self.names:
            if len(found.get(name, ())) != 1:
                cause = "names several variables" if name in found else "is not in the instance"
                raise InputError(f"the port {quoted(name)} {cause}")
            if self.model.variables[found[name][0]].is_real():
                raise InputError(f"the port {quoted(name)} is a real, and has no table")
        return [found[name][0] for name in self.names]

    @cached_property
    def values(self) -> list[Sequence[Hashable]]:
        return [domain(self.model.variables[i]) for i in self.positions]

    @property
    def shape(self) -> list[int]:
        return [len(each) for each in self.values]

    def states(self) -> Iterator[State]:
        return product(*map(range, self.shape))

    def is_like(self, other: "Ports") -> bool:
        """Whether a state means the same in both, and so does a cost."""
        ours, theirs = (each.model.objective for each in (self, other))
        return self.values == other.values and (ours and ours.sign) == (theirs and theirs.sign)

    def row(self, state: State) -> tuple[Hashable, ...]:
        return tuple(values[i] for values, i in zip(self.values, state, strict=True))

    def pinned(self, state: State) -> Model:
        variables = [self.model.variables[i] for i in self.positions]
        pins = (v.equals(domain(v)[i]) for v, i in zip(variables, state, strict=True))
        return self.model.requiring(pins)


class PathEnds(Ports):
    """For a Hamiltonian problem. Paths between ports cover the gadget, and a port's value is the
    port at the other end of its path, or None if a path runs through it."""

    @cached_property
    def values(self) -> list[Sequence[Hashable]]:
        assert isinstance(self.model.solution, Cycle)
        if self.model.solution.directed:
            raise InputError("ports of a directed cycle are not supported")
        for name in self.names:
            if name not in self.model.solution.nodes:
                raise InputError(f"the port {quoted(name)} is not in the instance")
        return [[*self.names, None]] * len(self.names)

    def is_like(self, other: Ports) -> bool:
        return self.shape == other.shape

    def states(self) -> Iterator[State]:
        p = len(self.names)
        for state in super().states():
            paired = all(j == p or (j != i and state[j] == i) for i, j in enumerate(state))
            if paired and min(state, default=p) < p:
                yield state

    def pinned(self, state: State) -> Model:
        """New nodes join the paths into one cycle. Each node carries the number of its path."""
        cycle = self.model.solution
        assert isinstance(cycle, Cycle)
        at = {node: v for v, node in enumerate(cycle.nodes)}
        pairs = [
            (at[self.names[i]], at[self.names[j]])
            for i, j in enumerate(state)
            if i < j < len(state)
        ]
        edges = [(at[u], at[v]) for u, v in cycle]
        links = [
            (-1 - i, end) for i, pair in enumerate(pairs) for end in (pairs[i - 1][1], pair[0])
        ]
        m = Builder()
        used = m.cycle(build(at.values(), [*edges, *links]))
        path = m.ints(len(at), 0, len(pairs) - 1)
        for (u, v), bit in used.items():
            if min(u, v) >= 0:
                m.require(m.implies(bit, path[u] == path[v]))
        for i, pair in enumerate(pairs):
            m.require((path[pair[0]] == i) & (path[pair[1]] == i))
        return replace(m.model, solution=used)


def ports_of(instance: Problem, names: Sequence[Hashable]) -> Ports:
    if statement(type(instance)) != "model":
        raise InputError(f"a gadget needs a problem with a model, and {instance.name} has none")
    if len(set(names)) < len(names):
        raise InputError("a port is listed twice")
    limits.at_most(limits.PORTS, len(names), "the number of ports")
    model = opened(model_of(instance))
    ports = Ports(model, names)
    if isinstance(model.solution, Cycle):
        plain = Builder()
        plain.cycle(build(model.solution.nodes, model.solution, model.solution.directed))
        if model.objective is not None or len(model.requirements) > len(plain.model.requirements):
            raise InputError("a gadget for a cycle can have no objective or further requirements")
        ports = PathEnds(model, names)
    limits.at_most(limits.TABLE_ROWS, math.prod(ports.shape), "the number of rows in the table")
    return ports


@problem
class Row(Problem):
    """A gadget with its ports fixed. With `cost`, only the solutions that cost no more count."""

    ports: Ports
    state: State
    cost: object = None

    def model(self, m: Builder) -> Form:
        m.model = self.ports.pinned(self.state)
        objective = m.model.objective
        if objective is not None and isinstance(self.cost, Number):
            bound = -objective.sign * self.cost
            m.model = replace(m.model, bound=bound, goal=objective.reaches(bound))
        return m.model.solution
