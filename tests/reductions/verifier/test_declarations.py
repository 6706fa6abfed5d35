"""Optima, counts, gaps and parameters, on textbook reductions."""

from itertools import combinations

import networkx as nx
import pytest
from sympy import symbols

from reductions import assert_reduction, check, problem, reduction, verify
from reductions.builtin import all_reductions
from reductions.formats.instances import from_json
from reductions.problems import Clique, IndependentSet, Max2Sat, Sat, Serm, ThreeSat, VertexCover

SEVEN_OF_TEN = all_reductions()["3-sat-to-max-2-sat"].build


def refuted(rule, failure):
    (verdict,) = verify(rule)
    assert (verdict.verdict, verdict.failure) == ("refuted", failure), verdict.notes
    return verdict


def test_seven_of_ten_keeps_the_optimum(shorter_search):
    right = reduction(ThreeSat, Max2Sat, optimum=lambda s, opt: 6 * len(s.clauses) + opt)
    assert_reduction(right(SEVEN_OF_TEN))
    wrong = reduction(ThreeSat, Max2Sat, optimum=lambda s, opt: 7 * opt)
    verdict = refuted(wrong(SEVEN_OF_TEN), "optimum")
    target = from_json(verdict.certificate["target_instance"])
    assert check(target, verdict.certificate["target"]).facts["optimum"] == 6


def test_a_gap():
    def declared(less):
        gap = reduction(
            ThreeSat, Max2Sat, gap=lambda s: (7 * len(s.clauses), 7 * len(s.clauses) - less)
        )
        return gap(lambda s: Max2Sat((t := SEVEN_OF_TEN(s)).variables, t.clauses))

    assert_reduction(declared(1))
    refuted(declared(2), "gap")


def test_splitting_long_clauses_is_not_parsimonious():
    splitting = all_reductions()["sat-to-3-sat"].build
    verdict = refuted(reduction(Sat, ThreeSat, parsimonious=True)(splitting), "count")
    assert [len(clause) for clause in verdict.counterexample["clauses"]] == [4]


def test_tseitins_encoding_is():
    @reduction(Sat, ThreeSat, parsimonious=True)
    def tseitin(source):
        z, clauses = source.variables, []
        for clause in source.clauses:
            while len(clause) > 3:
                z, (a, b, *rest) = z + 1, clause
                clauses += [[-z, a, b], [z, -a], [z, -b]]
                clause = [z, *rest]
            clauses.append(clause)
        return ThreeSat(z, clauses)

    assert_reduction(tseitin)


def test_k_is_a_measure():
    k = symbols("k")
    complement = reduction(IndependentSet, Clique, size={"k": k})
    assert_reduction(complement(lambda s: Clique(nx.complement(s.graph), s.k)))
    others = reduction(VertexCover, IndependentSet, size={"k": k**2})
    refuted(others(lambda s: IndependentSet(s.graph, max(len(s.graph) - s.k, 0))), "size")


def test_serm_with_errors_is_a_target(shorter_search):
    @reduction(
        VertexCover, Serm, optimum=lambda s, opt: opt, precondition=lambda s: 0 < len(s.graph) < 4
    )
    def least_error_halfspace(source):
        """Each edge, many times over, is a negative point between its two positive ends."""
        n = len(source.graph)
        axis = {v: [2 * (u == v) for u in source.graph] for v in source.graph}
        points = [(x, 1, 0) for x in axis.values()]
        for u, v in source.graph.edges:
            points += [([(a + b) // 2 for a, b in zip(axis[u], axis[v])], -1, 0)] * n
        return Serm(points, errors=source.k)

    assert_reduction(least_error_halfspace)


@problem
class SetSplitting:
    n: int
    sets: list[set[int]]

    def model(self, m):
        red = m.bools(self.n)
        for members in self.sets:
            m.require(m.between(1, sum(red[e] for e in members), len(members) - 1))
        return red


@problem
class ThreeNodeNetwork:
    """The AND of two linear threshold units."""

    d: int
    examples: list

    def model(self, m):
        units = [(m.reals(self.d), m.reals(1)[0]) for _ in range(2)]
        for x, label in self.examples:
            fires = m.all(m.dot(x, w) + b > 0 for w, b in units)
            m.require(fires if label else ~fires)
        return units


def blum_rivest(source, origin=True):
    def point(members):
        return [int(e in members) for e in range(source.n)]

    examples = [(point({e}), 0) for e in range(source.n)] + [(point(s), 1) for s in source.sets]
    return ThreeNodeNetwork(source.n, examples + [(point(()), 1)] * origin)


@pytest.mark.parametrize("origin", [True, False])
def test_set_splitting_to_a_network_with_real_weights(origin):
    rule = reduction(SetSplitting, ThreeNodeNetwork, precondition=lambda s: all(s.sets))
    (verdict,) = verify(rule(lambda source: blum_rivest(source, origin)))
    assert verdict.verdict == ("holds" if origin else "refuted")
    if not origin:
        assert sorted(map(tuple, verdict.counterexample["sets"])) == list(combinations(range(3), 2))
