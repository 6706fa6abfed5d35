"""Better solutions of a model that only has bits and an objective, such as Max Cut or Max-SAT.

The engines see an encoding, in which flipping one of the model's bits takes many flips. This tabu
search works on the model's own terms.
"""

import random
from collections.abc import Iterator

from exact.budget import spend
from exact.model.model import Model, Objective
from exact.model.terms import Bit, Connective, Not, Number, Term, Values

_FEW_BITS = 12  # up to here, the exact search is as quick
_PATIENCE = 10  # flips for each bit, after the last improvement
_WIDEST = 16  # bits in one term


def improvements(model: Model, objective: Objective, start: Values) -> Iterator[Values]:
    """Ever better solutions. None unless every choice of the bits is a solution."""
    bits = model.variables
    if model.requirements or model.networks or model.goal is not None or len(bits) <= _FEW_BITS:
        return
    weights = objective.term.linear().weights()
    scopes = {term: _bits_in(term) for term in weights}
    if any(type(v) is not Bit for v in bits) or not all(scopes.values()):
        return
    position: dict[Term, int] = {v: j for j, v in enumerate(bits)}
    state = _State([start[v] for v in bits])
    for term, scope in scopes.items():
        spend(len(scope) / 4)
        state.add(term, objective.sign * weights[term], {v: position[v] for v in scope})

    rng, n = random.Random(0), len(bits)
    resting_until = [0] * n
    step = last_improvement = 0
    behind: Number = 0  # the best so far
    best = None
    while step - last_improvement < _PATIENCE * n:
        spend(2 + n / 300)
        step += 1
        allowed = [j for j in range(n) if resting_until[j] < step or state.gains[j] > behind]
        turn = rng.randrange(len(allowed))  # ties must not always go the same way
        j = max(allowed[turn:] + allowed[:turn], key=state.gains.__getitem__)
        if best is not None and state.gains[j] <= 0:
            yield Values(zip(bits, best, strict=True))
            best = None
        behind -= state.gains[j]
        state.flip(j)
        resting_until[j] = step + 1 + rng.randrange(n // 6 + 3)
        if behind < 0:
            best, behind, last_improvement = list(state.values), 0, step


def _bits_in(term: Term) -> list[Term]:
    """Empty unless the term is made of a few bits by connectives alone."""
    bits: dict[Term, None] = {}
    waiting = [term]
    for part in waiting:
        if isinstance(part, Connective):
            waiting += part.parts
        elif isinstance(part, Not):
            waiting.append(part.inner)
        elif isinstance(part, Bit):
            bits[part] = None
        else:
            return []
        if len(waiting) > 4 * _WIDEST:
            return []
    return list(bits) if len(bits) <= _WIDEST else []


class _Summand:
    """A weighted term, as a function of a number that holds its bits' values."""

    def __init__(self, term: Term, weight: Number, positions: dict[Term, int]) -> None:
        self.term, self.weight, self.positions = term, weight, positions
        self.pattern = 0
        self._worth: dict[int, Number] = {}

    def worth(self, pattern: int) -> Number:
        if pattern not in self._worth:
            values = Values((v, pattern >> k & 1) for k, v in enumerate(self.positions))
            self._worth[pattern] = self.weight * values[self.term]
        return self._worth[pattern]

    def credit(self, gains: list[Number], sign: int) -> None:
        now = self.worth(self.pattern)
        for k, j in enumerate(self.positions.values()):
            gains[j] += sign * (self.worth(self.pattern ^ 1 << k) - now)


class _State:
    """The bits' values, and what flipping each would add to the objective."""

    def __init__(self, values: list[Number]) -> None:
        self.values = values
        self.gains: list[Number] = [0] * len(values)
        self._uses: list[list[tuple[_Summand, int]]] = [[] for _ in values]

    def add(self, term: Term, weight: Number, positions: dict[Term, int]) -> None:
        summand = _Summand(term, weight, positions)
        for k, j in enumerate(positions.values()):
            summand.pattern |= int(self.values[j]) << k
            self._uses[j].append((summand, k))
        summand.credit(self.gains, 1)

    def flip(self, j: int) -> None:
        self.values[j] = 1 - self.values[j]
        for summand, k in self._uses[j]:
            summand.credit(self.gains, -1)
            summand.pattern ^= 1 << k
            summand.credit(self.gains, 1)
