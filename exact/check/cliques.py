"""The first row needs many true literals, but clauses forbid pairs of them.

Each literal is a node, and two nodes *clash* if a clause forbids the pair. A set of nodes is an
integer with one bit for each.
"""

from collections.abc import Iterator

from exact import limits
from exact.budget import spend
from exact.check.base import index, require
from exact.model.constraints import Constraints
from exact.proofs.cliques import Colourings, Reduce, Take


def check_colourings(constraints: Constraints, proof: Colourings) -> None:
    n = len(proof.order)
    require(n <= limits.CLIQUE_NODES, "there are too many nodes")
    # The row bounds how many of its literals are true, and so how many of their negations are.
    sides = [constraints.rows[0].times(side).positive() for side in (1, -1)]
    rows = [row for row in sides if sorted(row.terms) == sorted(proof.order)]
    require(rows, "the order does not list the row's literals")
    require(set(rows[0].terms.values()) == {1}, "the row has weights")
    node_of = {-literal: node for node, literal in enumerate(proof.order)}
    clashes = [0] * n
    for clause in constraints.clauses:
        if len(clause) == len(node_of.keys() & clause) == 2:
            u, v = node_of[clause[0]], node_of[clause[1]]
            clashes[u] |= 1 << v
            clashes[v] |= 1 << u

    cases = [(clashes, (1 << n) - 1, rows[0].low)]  # `needed` of the nodes `left`, with no clash
    for step in proof.tree:
        spend(0.2)
        require(cases, "a step follows the last case")
        clashes, left, needed = cases.pop()
        if not isinstance(step, Take | Reduce):
            require(_colours(clashes, left) < needed, "the colouring has too many colours")
            continue
        v = index(step.node, n)
        require(left >> v & 1, "the node is gone")
        left, near = left ^ 1 << v, clashes[v] & left
        if isinstance(step, Take):
            cases += [(clashes, left, needed), (clashes, left & ~near, needed - 1)]
        elif all(near & ~clashes[u] == 1 << u for u in _members(near)):
            # At most one of its neighbours is chosen, and v can take that one's place.
            cases.append((clashes, left & ~near, needed - 1))
        else:
            require(near.bit_count() == 2, "the node cannot be reduced")
            cases.append((_folded(clashes, v, near, left), left & ~near | 1 << v, needed - 1))
    require(not cases, "a case is left open")


def _members(nodes: int) -> Iterator[int]:
    while nodes:
        yield (last := nodes.bit_length() - 1)
        nodes ^= 1 << last


def _colours(clashes: list[int], left: int) -> int:
    """The nodes of one colour all clash, so at most one of each colour is chosen."""
    colours = 0
    while left:
        colours, fitting = colours + 1, left
        while fitting:
            last = fitting.bit_length() - 1
            left ^= 1 << last
            fitting &= clashes[last]
    return colours


def _folded(clashes: list[int], v: int, pair: int, left: int) -> list[int]:
    """Some best choice has v or both of its two neighbours. From now on v stands for both."""
    a, b = _members(pair)
    folded = list(clashes)
    folded[v] = (clashes[a] | clashes[b]) & left
    for u in _members(folded[v]):
        folded[u] |= 1 << v
    return folded
