"""Choose many literals of which no two clash: Clique, Independent Set, Vertex Cover and the like.

Each literal is a node, and a set of nodes is an integer with one bit for each. Nodes that all
clash share a colour, so a colouring with too few colours closes a case.
"""

import random
from collections.abc import Iterator
from itertools import count
from typing import NamedTuple, TypeAlias

from exact import limits
from exact.budget import spend
from exact.engines.alternation import Search, interleaved
from exact.model.constraints import Constraints
from exact.proofs.cliques import Colour, Colourings, Reduce, Step, Take
from exact.proofs.decision import Decision
from exact.proofs.zero_one import ZeroOneDecision

_SPARSE = 7  # clashes of the average node, up to which reductions pay for their time
_SWAPPING_SHARE = 0.25
_TABU = 7
_PLATEAU = 40
_COLOUR = Colour()


class Graph(NamedTuple):
    literals: list[int]
    clashes: list[int]
    needed: int
    # Whether the literals come in `needed` runs that clash within. Then one of each run is to be
    # chosen, which is a matter of logic and not of counting.
    grouped: bool

    def yes(self, chosen: int) -> ZeroOneDecision:
        true = {abs(x) for v, x in enumerate(self.literals) if (chosen >> v & 1) == (x > 0)}
        return Decision("yes", "cliques", true)

    def no(self, tree: list[Step]) -> ZeroOneDecision:
        return Decision("no", "cliques", proof=Colourings(tuple(self.literals), tuple(tree)))


def graph_of(constraints: Constraints) -> Graph | None:
    """None unless one row counts literals from below, and each clause forbids a pair of them."""
    if len(constraints.rows) != 1 or not constraints.clauses:
        return None
    row = constraints.rows[0].positive()
    if row.low == 0:
        row = constraints.rows[0].times(-1).positive()
    if set(row.terms.values()) != {1} or not row.high == len(row.terms) <= limits.CLIQUE_NODES:
        return None
    near: dict[int, set[int]] = {x: set() for x in row.terms}
    for clause in constraints.clauses:
        if len(clause) != 2:
            return None
        x, y = -clause[0], -clause[1]
        if x == y or x not in near or y not in near:
            return None
        near[x].add(y)
        near[y].add(x)
    literals = _most_clashing_first(near)
    bit = {x: 1 << v for v, x in enumerate(literals)}
    clashes = [sum(map(bit.__getitem__, near[x])) for x in literals]
    return Graph(literals, clashes, row.low, _runs(near) == row.low)


def _runs(near: dict[int, set[int]]) -> int:
    """Into how many runs the literals fall, in their given order, if all in a run must clash."""
    runs, fitting = 0, set[int]()
    for x, others in near.items():
        runs, fitting = (runs, fitting & others) if x in fitting else (runs + 1, others)
    return runs


def _most_clashing_first(near: dict[int, set[int]]) -> list[int]:
    """Each has the most clashes among those that follow. Colourings start from the other end."""
    degree = {x: len(others) for x, others in near.items()}
    order = []
    while degree:
        spend(len(degree) / 500)
        order.append(x := max(degree, key=degree.__getitem__))
        del degree[x]
        for y in near[x] & degree.keys():
            degree[y] -= 1
    return order


def search(graph: Graph) -> Search:
    sparse = sum(map(int.bit_count, graph.clashes)) <= _SPARSE * len(graph.clashes)
    complete = by_reducing(graph) if sparse else by_colouring(graph)
    return interleaved(complete, by_swapping(graph), _SWAPPING_SHARE)


def _members(nodes: int) -> Iterator[int]:
    while nodes:
        yield (last := nodes.bit_length() - 1)
        nodes ^= 1 << last


def _uncoloured(clashes: list[int], left: int, colours: int) -> int:
    """The nodes that a greedy colouring with so many colours leaves over."""
    for _ in range(colours):
        fitting = left
        while fitting:
            last = fitting.bit_length() - 1
            left ^= 1 << last
            fitting &= clashes[last]
        if not left:
            break
    return left


def by_colouring(graph: Graph) -> Search:
    """Any solution has a node that `needed` − 1 colours leave over, so try each of those."""
    clashes, n = graph.clashes, len(graph.clashes)
    takes = [Take(v) for v in range(n)]
    tree: list[Step] = []
    everything = (1 << n) - 1
    cases = [(0, everything, graph.needed, _uncoloured(clashes, everything, graph.needed - 1))]
    while cases:
        chosen, left, needed, untried = cases.pop()
        work = 0.0
        while untried:
            bit = untried & -untried
            v = bit.bit_length() - 1
            tree.append(takes[v])
            cases.append((chosen, left ^ bit, needed, untried ^ bit))
            chosen, left, needed = chosen | bit, (left ^ bit) & ~clashes[v], needed - 1
            if not needed:
                yield graph.yes(chosen)
                return
            untried = _uncoloured(clashes, left, needed - 1)
            work += 0.1 + left.bit_count() / 150
        tree.append(_COLOUR)
        if work:
            yield work
    yield graph.no(tree)


# The folds so far, the latest first: a node, its two neighbours, and the earlier folds.
_Folds: TypeAlias = "tuple[int, int, _Folds] | None"


class _Case(NamedTuple):
    clashes: list[int]
    left: int
    needed: int
    chosen: int
    folds: _Folds


def by_reducing(graph: Graph) -> Search:
    """Get rid of the nodes with at most two clashes, and branch on the one with the most."""
    tree: list[Step] = []
    cases = [_Case(graph.clashes, (1 << len(graph.clashes)) - 1, graph.needed, 0, None)]
    while cases:
        yield 0.3 + cases[-1].left.bit_count() / 30
        (clashes, left, needed, chosen, folds), busiest = _reduced(cases.pop(), tree)
        if needed <= 0:
            while folds is not None:
                v, pair, folds = folds
                chosen ^= 1 << v | (pair if chosen >> v & 1 else 0)
            yield graph.yes(chosen)
            return
        if not _uncoloured(clashes, left, needed - 1):
            tree.append(_COLOUR)
            continue
        tree.append(Take(busiest))
        bit = 1 << busiest
        cases.append(_Case(clashes, left ^ bit, needed, chosen, folds))
        left = (left ^ bit) & ~clashes[busiest]
        cases.append(_Case(clashes, left, needed - 1, chosen | bit, folds))
    yield graph.no(tree)


def _reduced(case: _Case, tree: list[Step]) -> tuple[_Case, int]:
    """The case once every node has three clashes or more, and the node that has the most."""
    clashes, left, needed, chosen, folds = case
    clashes = list(clashes)
    before = busiest = -1
    while left != before:
        before = unseen = left
        most = 2
        while unseen:
            v = unseen.bit_length() - 1
            unseen ^= 1 << v
            near = clashes[v] & left
            degree = near.bit_count()
            if degree > 2:
                if degree >= most:
                    most, busiest = degree, v
                continue
            tree.append(Reduce(v))
            left, needed = left & ~near ^ 1 << v, needed - 1
            unseen &= left
            last = near.bit_length() - 1
            if degree < 2 or clashes[last] & near:
                chosen |= 1 << v
                continue
            # Some best choice has v or both of its neighbours. From now on v stands for both.
            clashes[v] = (clashes[last] | clashes[(near ^ 1 << last).bit_length() - 1]) & left
            for u in _members(clashes[v]):
                clashes[u] |= 1 << v
            left, folds = left | 1 << v, (v, near, folds)
    return _Case(clashes, left, needed, chosen, folds), busiest


def by_swapping(graph: Graph) -> Search:
    """A tabu search. It adds a node if it can, and else swaps one in. It never says no."""
    clashes, n = graph.clashes, len(graph.clashes)
    rng, everything = random.Random(0), (1 << n) - 1
    members: list[int] = []
    chosen, removed = 0, [0] * _TABU
    for step in count(1):
        once = twice = tabu = 0
        for v in members:
            twice |= once & clashes[v]
            once |= clashes[v]
        for nodes in removed:
            tabu |= nodes
        outside = everything & ~chosen
        options = outside & ~once or outside & ~twice & ~tabu
        if not options or (step % _PLATEAU == 0 and options & once):
            options = outside
        if not options:
            return
        v = (options & (2 << rng.randrange(n)) - 1 or options).bit_length() - 1
        removed[step % _TABU] = leaving = chosen & clashes[v]
        for u in _members(leaving):
            members.remove(u)
        members.append(v)
        chosen ^= leaving | 1 << v
        if len(members) >= graph.needed:
            yield graph.yes(chosen)
            return
        yield 0.15 + len(members) / 150
