"""Formulas at the edge between YES and NO."""

from bisect import bisect_left
from collections.abc import Callable
from itertools import combinations, product
from random import Random

from exact import limits
from exact.engines import zero_one
from exact.errors import InputError
from exact.model.constraints import Constraints
from reductions.core.solving import certified
from reductions.families.drawn import Drawn
from reductions.problems.logic.sat import Sat
from reductions.problems.logic.three_sat import ThreeSat

Clause = list[int]
_CORE = 50  # variables, up to which random 3-SAT is refuted at once


def _signed(rng: Random, variables: list[int] | range) -> Clause:
    return [rng.choice([v, -v]) for v in variables]


def _near_miss(size: int, draw: Callable[[], Clause], yes: bool) -> list[Clause]:
    """Random clauses, up to the first that leaves no solution. For YES, without that one."""

    def refuted(count: int) -> bool:
        return zero_one.solve(Constraints(size, clauses[:count]), False).answer == "no"

    clauses: list[Clause] = []
    while not refuted(len(clauses)):
        clauses += [draw() for _ in range(5 * size)]
    least = bisect_left(range(len(clauses)), True, key=refuted)
    return clauses[: least - 1 if yes else least]


def three_sat(rng: Random, size: int, yes: bool) -> Drawn:
    """A large formula has a planted solution, and for NO also a small part that has none."""
    limits.at_most(100_000, size, "the size")
    if size < 3:
        raise InputError("the size must be at least 3")
    variables = range(1, size + 1)
    if size <= _CORE:
        clauses = _near_miss(size, lambda: _signed(rng, rng.sample(variables, 3)), yes)
        return Drawn(ThreeSat(size, clauses))
    hidden, clauses = _signed(rng, variables), []
    if not yes:
        core = three_sat(rng, _CORE, False).problem
        assert isinstance(core, ThreeSat)
        if certified(core).answer != "no":
            raise RuntimeError("the core of a NO formula has a solution")
        names = _signed(rng, rng.sample(variables, _CORE))
        clauses = [[names[v - 1] if v > 0 else -names[-v - 1] for v in c] for c in core.clauses]
    while len(clauses) < 4.26 * size:
        clause = _signed(rng, rng.sample(variables, 3))
        if any(hidden[abs(v) - 1] == v for v in clause):
            clauses.append(clause)
    rng.shuffle(clauses)
    problem = ThreeSat(size, clauses)
    return Drawn(problem, hidden) if yes else Drawn(problem, argument="certificate of a part")


def ragged(rng: Random, size: int, yes: bool) -> Drawn:
    """Units, long clauses, repeated literals, tautologies and variables that no clause has."""
    limits.at_most(_CORE, size, "the size")
    widths = rng.choice([(1, 2, 2, 3, 3, 4), (2, 3, 3, 4), (2, 2, 3, 5, 9, 12), (2,)])
    variables = range(1, size + 1)
    clauses = _near_miss(
        size, lambda: _signed(rng, rng.choices(variables, k=rng.choice(widths))), yes
    )
    return Drawn(Sat(size + rng.randint(0, 2), clauses))


def pigeonhole(rng: Random, size: int, yes: bool) -> Drawn:
    """One pigeon more than the `size` holes. For YES, one pair may share one hole."""
    limits.at_most(100, size, "the size")
    count = size * (size + 1)
    names = _signed(rng, rng.sample(range(1, count + 1), count))
    sits = [names[pigeon * size : (pigeon + 1) * size] for pigeon in range(size + 1)]
    clauses = [list(row) for row in sits]
    for hole, (a, b) in product(range(size), combinations(range(size + 1), 2)):
        if not yes or (hole, a, b) != (0, 0, size):
            clauses.append([-sits[a][hole], -sits[b][hole]])
    rng.shuffle(clauses)
    if not yes:
        return Drawn(Sat(count, clauses), argument="pigeonhole principle")
    seated = {row[pigeon % size] for pigeon, row in enumerate(sits)}
    return Drawn(Sat(count, clauses), sorted((v if v in seated else -v for v in names), key=abs))


def parity(rng: Random, size: int, yes: bool) -> Drawn:
    """Tseitin's formula on a random cubic graph with 2·size nodes: a cycle and a matching.

    Each node fixes the parity of its edges. An edge has two ends, so the parities' sum is even.
    """
    limits.at_most(10_000, size, "the size")
    n = 2 * size
    order = rng.sample(range(n), n)
    edges = [(u, (u + 1) % n) for u in range(n)] + list(zip(order[::2], order[1::2], strict=True))
    rng.shuffle(edges)
    hidden = _signed(rng, range(1, len(edges) + 1))
    stars: list[list[int]] = [[] for _ in range(n)]
    for literal, ends in zip(hidden, edges, strict=True):
        for node in ends:
            stars[node].append(literal)
    clauses = []
    for node, star in enumerate(stars):
        # Forbid each odd number of changes to the hidden values; for NO, each even one at node 0.
        forbidden = 1 if yes or node else 0
        clauses += [
            [v if changed else -v for v, changed in zip(star, changes, strict=True)]
            for changes in product((0, 1), repeat=len(star))
            if sum(changes) % 2 == forbidden
        ]
    rng.shuffle(clauses)
    problem = ThreeSat(len(edges), clauses)
    return Drawn(problem, hidden) if yes else Drawn(problem, argument="parity argument")
