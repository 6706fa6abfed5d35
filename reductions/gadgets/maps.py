"""The solution maps that a local reduction's proof gives."""

from collections.abc import Hashable, Mapping
from functools import cache

from exact.check.local import Kind, Tables
from exact.engines.models import decide
from exact.engines.optimum import Optimiser
from exact.errors import InputError
from exact.model import solutions
from exact.model.solutions import Solution
from exact.model.terms import Number, Values
from exact.proofs.gadgets import LocalProof, State
from reductions.core.problem import Problem, model_of
from reductions.gadgets.construction import Construction, Copy
from reductions.gadgets.part_tables import ports_in
from reductions.gadgets.parts import Node


class Maps:
    """Every value counts from 0, so a state's entries are the values themselves."""

    def __init__(self, construction: Construction, proof: LocalProof, tables: Tables) -> None:
        self.construction, self.proof, self.tables = construction, proof, tables
        self.decoding = {each.shared: dict(each.values) for each in proof.decodings}
        self._completion = cache(self._best_completion)

    def forward(self, source: Problem, solution: Solution) -> Solution:
        c, given = self.construction, _by_key(source, solution)
        states = [self.proof.encoding[int(given[key])] for key in c.source.variables(source)]
        flat = [*self.proof.shared, *(x for state in states for x in state)]
        values: dict[Hashable, Number] = dict(zip(c.borrowed(len(states)), flat, strict=True))
        copies = c.copies(source)
        kinds: list[Kind | str] = ["once", *["variable"] * len(states)]
        kinds += [tuple(v < 0 for v in literals) for literals in c.source.constraints(source)]
        for kind, copy in zip(kinds, copies, strict=True):
            own = (*self.proof.shared, *(x for v in copy.variables for x in states[v - 1]))
            for node, value in self._completion(kind, own).items():
                values[copy.name(node)] = value
        names = c.stamped(len(states), copies).names
        if c.falls_below_0(
            source
        ):  # with negative weights this cut may miss 0; the empty one won't
            values = dict.fromkeys(names, 0)
        by_key = {key: values[name] for key, name in zip(c.target.keys(names), names, strict=True)}
        return _solution(c.build(source), by_key)

    def _best_completion(self, kind: Kind | str, state: State) -> dict[Node, Number]:
        """Values for a part's own nodes, which reach its table's entry."""
        c = self.construction
        if isinstance(kind, str):
            copy = Copy(c.once, (), ()) if kind == "once" else Copy(c.variable, (), (1,))
        else:
            copy = Copy(c.constraint(kind), (), range(1, len(kind) + 1))
        stamped = c.stamped(len(copy.variables), [copy])
        bound = (
            None
            if c.target.bound is None
            else max(c.target.rounded(c.bound_for(0, 0, 0), c.sign), 0)
        )
        ports, _ = ports_in(c.target, stamped, c.borrowed(len(copy.variables)), bound)
        model = ports.pinned(state)
        if model.objective is None:
            best = decide(model, prove=False).witness
        else:
            search = Optimiser(model, model.objective, prove=False)
            search.run()
            best = search.best
        if best is None:
            raise InputError("this is not a solution of the source")
        found = {v.key: best[v] for v in model.variables}
        key = dict(zip(stamped.names, c.target.keys(stamped.names), strict=True))
        return {
            node: found[key[copy.name(node)]] for node in copy.part.nodes if node.role == "fresh"
        }

    def backward(self, source: Problem, solution: Solution) -> Solution:
        c = self.construction
        keys = c.source.variables(source)
        borrowed = c.borrowed(len(keys))
        names = c.stamped(len(keys), []).names
        key = dict(zip(names, c.target.keys(names), strict=True))
        if isinstance(solution, Mapping):
            flat = [int(solution[key[name]]) for name in borrowed]
        else:
            true = set(solution)
            flat = [int(key[name] in true) for name in borrowed]
        shared, width = len(c.shared), len(c.ports)
        decode = self.decoding[tuple(flat[:shared])]
        xs = [decode[tuple(flat[shared + i * width :][:width])] for i in range(len(keys))]
        if self.proof.form == "repair":
            self._repair(source, xs)
        return _solution(source, dict(zip(keys, xs, strict=True)))

    def _repair(self, source: Problem, xs: list[int]) -> None:
        """In each broken constraint, the variable for which that is cheapest turns harmless."""
        u, z = self.tables.values, self.proof.harmless
        for literals in self.construction.source.constraints(source):
            relation = self.tables.relations[tuple(v < 0 for v in literals)]
            own = [abs(v) - 1 for v in literals]
            if relation[tuple(xs[i] for i in own)] is None:
                xs[max((i for i in own if u[xs[i]] <= u[z]), key=lambda i: u[xs[i]])] = z


def _by_key(problem: Problem, solution: Solution) -> dict[Hashable, Number]:
    values = solutions.write(model_of(problem).solution, solution)
    if values is None:
        raise InputError("this is not a solution of the source")
    return {v.key: x for v, x in values.items()}  # type: ignore[attr-defined]


def _solution(problem: Problem, by_key: Mapping[Hashable, Number]) -> Solution:
    model = model_of(problem)
    return solutions.read(model.solution, Values({v: by_key[v.key] for v in model.variables}))
