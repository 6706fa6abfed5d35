"""One search for each kind of target. Each keeps its best gadget and bound at a time-out."""

import math
from collections.abc import Hashable
from itertools import count

from exact import limits
from exact.budget import Undecided
from exact.model.relations import Row
from exact.proofs import notation
from exact.proofs.gadgets import Kuratowski
from exact.proofs.synthesis import Progress
from exact.synthesis.penalty import Penalty, PenaltySearch, by_rows
from exact.synthesis.ratio import RatioSearch, Weighted
from reductions.core.problem import Problem
from reductions.core.solving import solve
from reductions.gadgets.finding import languages, optimality
from reductions.gadgets.finding.graphs import GraphSearch, breaking_renaming
from reductions.gadgets.finding.question import Question
from reductions.gadgets.gadget import Gadget
from reductions.gadgets.planarity import prove_planarity
from reductions.problems.graphs.coloring import Coloring
from reductions.problems.graphs.independent_set import IndependentSet
from reductions.problems.graphs.max_cut import MaxCut
from reductions.problems.graphs.max_dicut import MaxDicut
from reductions.problems.logic.max_2_sat import Max2Sat
from reductions.problems.numbers.qubo import Qubo
from reductions.shapes.graphs import build
from reductions.shapes.shape import Fields

ZERO = "zero"  # the shared node of a cut gadget


class Search:
    """`gadget` and `proof` are valid at any moment. With `impossible`, the proof is of a no."""

    def __init__(self, question: Question, progress: Progress) -> None:
        assert question.relation is not None
        self.question, self.relation, self.progress = question, question.relation, progress
        self.gadget: Gadget | None = None
        self.proof: Fields = {}
        self.impossible = False

    def run(self) -> None:
        raise NotImplementedError

    def _implementing(self, instance: Problem, first: int = 0) -> Gadget:
        ports = range(first, first + self.relation.width)
        return Gadget(instance, ports, implements=self.relation.rows, planar=self.question.planar)

    def _escapes(self, rows: list[Row], values: list[int] | Row) -> None:
        self.impossible, self.proof = True, {"rows": list(map(list, rows)), "values": list(values)}


def _written(proof: object) -> Fields:
    data = notation.write(proof)
    assert isinstance(data, dict)
    return data


class BestRatio(Search):
    def run(self) -> None:
        if next(self.relation.others(), None) is None:
            self.gadget = self._gadget(Weighted(0, []))
            return
        search = RatioSearch(self.relation, self.question.to, self.progress)
        try:
            search.run()
        finally:
            self.gadget = search.best and self._gadget(search.best)
            self.proof = {} if search.dual is None else _written(search.dual)
            self.impossible = search.gap < 1e-7

    def _gadget(self, found: Weighted) -> Gadget:
        """The ports are 1 … n, and the auxiliaries that are used follow."""
        name: dict[int, int] = {v: v for v in range(self.relation.width + 1)}
        for u, v, _, _ in found.constraints:
            for node in (u, v):
                name.setdefault(node, len(name))
        own = [(name[u], name[v], table, weight) for u, v, table, weight in found.constraints]
        if self.question.to == "max-2-sat":
            scale, clauses = math.lcm(*(weight.denominator for *_, weight in own)), []
            limits.at_most(limits.VARIABLES, scale, "the common denominator of the weights")
            for u, v, table, weight in own:
                a, b = divmod(table.index(0), 2)  # where the clause is false
                clauses += [list(dict.fromkeys([-u if a else u, -v if b else v]))] * int(
                    weight * scale
                )
            return self._implementing(Max2Sat(len(name) - 1, clauses, None), first=1)
        nodes: list[Hashable] = list(range(1, len(name)))
        if self.question.to == "max-dicut":
            arcs = [(*((u, v) if table[2] else (v, u)), {"weight": w}) for u, v, table, w in own]
            return self._implementing(MaxDicut(build(nodes, arcs, directed=True), None), first=1)
        edges = [(u or ZERO, v, {"weight": w}) for u, v, _, w in own]
        rows = [(*(x ^ side for x in row), side) for row in self.relation.rows for side in (0, 1)]
        ports = [*nodes[: self.relation.width], ZERO]
        return Gadget(MaxCut(build([*nodes, ZERO], edges), None), ports, implements=rows)


class FewestBits(Search):
    def run(self) -> None:
        best = by_rows(self.relation)
        try:
            if next(self.relation.others(), None) is None:
                best = Penalty(self.relation.width, {})
                return
            for auxiliaries in count():
                if self.relation.width + auxiliaries > limits.PENALTY_BITS:
                    raise Undecided(f"the search goes up to {limits.PENALTY_BITS} bits")
                self.progress(f"trying {auxiliaries} auxiliary bits")
                search = PenaltySearch(self.relation, auxiliaries)
                try:
                    search.run()
                finally:
                    best = search.best or best
                tree = list(map(notation.write, search.tree))
                if search.best is not None:
                    self.proof["smaller"] = tree
                    return
                self.proof = {"auxiliaries": auxiliaries, "fewer": tree}
        finally:
            idle = {(v, v): 0 for v in range(best.bits)}
            self.gadget = self._implementing(Qubo(idle | best.terms, None))


class SmallestGraph(Search):
    def run(self) -> None:
        relation, target = self.relation, self.question.to
        if target == "coloring" and (breaking := breaking_renaming(relation)):
            self._escapes([breaking[0]], breaking[1])
            return
        for nodes in range(relation.width, limits.GADGET_NODES + 1):
            self.progress(f"trying {nodes} nodes")
            if (edges := self._with_nodes(nodes)) is not None:
                graph = build(range(nodes), edges)
                instance = (
                    Coloring(graph, relation.domain)
                    if target == "coloring"
                    else IndependentSet(graph, None)
                )
                self.gadget = self._implementing(instance)
                return
        raise Undecided(f"the search goes up to {limits.GADGET_NODES} nodes")

    def _with_nodes(self, nodes: int) -> list[tuple[int, int]] | None:
        obstacles: list[Kuratowski] = []
        while True:
            forbidden = [optimality.own_edges(nodes, each) for each in obstacles]
            result = solve(GraphSearch(self.relation, self.question.to, nodes, forbidden))
            if result.answer == "unknown":
                raise Undecided(result.reason)
            if result.answer == "no":
                self.proof = {
                    "nodes": nodes,
                    "obstacles": list(map(notation.write, obstacles)),
                    "none": result.certificate,
                }
                return None
            edges = self._sparse(nodes, sorted(result.witness))
            drawing = (
                prove_planarity(optimality.framed(nodes, self.relation.width, edges))
                if self.question.planar
                else None
            )
            if not isinstance(drawing, Kuratowski):
                return edges
            obstacles.append(drawing)

    def _sparse(self, nodes: int, edges: list[tuple[int, int]]) -> list[tuple[int, int]]:
        """Without the edges that the gadget does not need."""
        for edge in list(edges):
            graph = build(range(nodes), (each for each in edges if each != edge))
            instance = (
                Coloring(graph, self.relation.domain)
                if self.question.to == "coloring"
                else IndependentSet(graph, None)
            )
            if (
                Gadget(instance, range(self.relation.width), implements=self.relation.rows)
                .decide()
                .answer
                == "yes"
            ):
                edges = [each for each in edges if each != edge]
        return edges


class OverLanguage(Search):
    def run(self) -> None:
        relation, language = self.relation, languages.with_equality(self.question.language)
        own = self.question.language
        uses = languages.small_gadget(relation, own, self.progress)
        if uses is None:
            self.progress("asking for a polymorphism")
            found = languages.by_indicator(relation, language)
            if isinstance(found, tuple):
                self._escapes(*found)
                return
            uses = found
        self.gadget = self._implementing(languages.trimmed(relation, language, uses))


SEARCHES: dict[str, type[Search]] = {
    "max-cut": BestRatio,
    "max-dicut": BestRatio,
    "max-2-sat": BestRatio,
    "qubo": FewestBits,
    "coloring": SmallestGraph,
    "independent-set": SmallestGraph,
    "csp": OverLanguage,
}
