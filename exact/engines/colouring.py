"""A few integers that only have to differ, by backtracking. This gives no proof.

It is for the verifier, where encoding each small model would cost more than the search.
"""

from exact.budget import spend
from exact.model.model import Model
from exact.model.terms import Integer, Term, Values
from exact.proofs.encoding import unequal_pair

_INTEGERS = 12


def colourings(model: Model) -> list[Values] | None:
    """One solution or none; or None if the model is not of this kind."""
    integers = [v for v in model.variables if type(v) is Integer]
    if not 0 < len(integers) == len(model.variables) <= _INTEGERS or model.networks:
        return None
    low, high = integers[0].low, integers[0].high
    if any((v.low, v.high) != (low, high) for v in integers):
        return None
    apart: dict[Term, list[Term]] = {v: [] for v in integers}
    for condition in model.requirements:
        pair = unequal_pair(condition)
        if pair is None or pair[0] not in apart or pair[1] not in apart:
            return None
        apart[pair[0]].append(pair[1])
        apart[pair[1]].append(pair[0])
    order, values = sorted(integers, key=lambda v: -len(apart[v])), Values()

    def extend(done: int, unused: int) -> bool:
        """The values from `unused` up are all alike so far, so only the first is tried."""
        if done == len(order):
            return True
        spend(0.1)
        v = order[done]
        taken = {values.get(u) for u in apart[v]}
        for value in range(low, min(unused, high) + 1):
            if value not in taken:
                values[v] = value
                if extend(done + 1, max(unused, value + 1)):
                    return True
        values.pop(v, None)
        return False

    if not extend(0, low):
        return []
    return [values] if model.goal is None or values[model.goal] else None
