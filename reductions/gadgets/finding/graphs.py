"""Is there a graph gadget with so many nodes? That is one model, so a no has its certificate."""

from collections.abc import Iterator
from itertools import combinations, permutations, product

from exact.model.builder import Builder
from exact.model.relations import Relation, Row
from exact.model.solutions import Form, Subset
from reductions.core.problem import Problem, problem

Edge = tuple[int, int]


def colourings(nodes: int, colours: int, first: Row = ()) -> Iterator[Row]:
    """Up to renaming the colours: each is first used after those below it."""
    if len(first) == nodes:
        yield first
        return
    for colour in range(min(max(first, default=-1) + 2, colours)):
        yield from colourings(nodes, colours, (*first, colour))


def breaking_renaming(relation: Relation) -> tuple[Row, Row] | None:
    """A row and a renaming of the colours that takes it out of the relation."""
    rows = set(relation.rows)
    pairs = product(relation.rows, permutations(range(relation.domain)))
    return next(((row, new) for row, new in pairs if tuple(new[x] for x in row) not in rows), None)


@problem
class GraphSearch(Problem):
    """The ports are the first nodes, and a solution is the set of edges. No `obstacle` is whole."""

    relation: Relation
    target: str
    nodes: object
    obstacles: object

    def model(self, m: Builder) -> Form:
        assert isinstance(self.nodes, int) and isinstance(self.obstacles, list)
        n, width = self.nodes, self.relation.width
        edge = m.bools(combinations(range(n), 2))
        for obstacle in self.obstacles:
            m.require(m.any(~edge[pair] for pair in obstacle))
        # The other nodes can be renamed, so they may as well be in order of the ports they meet.
        meets = [sum(2**p * edge[p, v] for p in range(width)) for v in range(width, n)]
        for i in range(1, len(meets)):
            m.require(meets[i - 1] >= meets[i])
        (self._colouring if self.target == "coloring" else self._independence)(m, edge, n)
        return edge

    def _colouring(self, m: Builder, edge: Subset, n: int) -> None:
        rows, k, width = set(self.relation.rows), self.relation.domain, self.relation.width
        for row in filter(rows.__contains__, colourings(width, k)):
            has = m.bools(product(range(n), range(k)))
            for v in range(n):
                m.require(has[v, row[v]] if v < width else m.any(has[v, c] for c in range(k)))
            for (u, v), c in product(edge, range(k)):
                m.require(~edge[u, v] | ~has[u, c] | ~has[v, c])
        for colours in colourings(n, k):
            if colours[:width] not in rows:
                m.require(m.any(bit for (u, v), bit in edge.items() if colours[u] == colours[v]))

    def _independence(self, m: Builder, edge: Subset, n: int) -> None:
        rows, width = self.relation.rows, self.relation.width
        reaches = m.bools(n + 2)  # reaches[s]: the rows' sets have at least s nodes
        m.require(reaches[0] & ~reaches[n + 1])
        for row in rows:
            chosen = m.bools(n)
            for p, x in enumerate(row):
                m.require(chosen[p].equals(x))
            for (u, v), bit in edge.items():
                m.require(~bit | ~chosen[u] | ~chosen[v])
            for size in range(1, n + 1):
                m.require(m.implies(reaches[size], sum(chosen.values()) >= size))
        for values in product((0, 1), repeat=n):
            inside = (bit for (u, v), bit in edge.items() if values[u] and values[v])
            m.require(m.any(inside) | reaches[sum(values) + (values[:width] not in rows)])
