"""A lower bound on errors: every solution errs in each core, and few errors cannot meet all."""

from collections import Counter
from collections.abc import Callable, Sequence

from exact.check.base import index, reading, require
from exact.proofs.lower_bound import Branch, LowerBound, P


def check_lower_bound(
    weights: Sequence[int],
    check_core: Callable[[list[int], P], None],
    bound: int,
    proof: LowerBound[P],
) -> None:
    cores = []
    for count, core in enumerate(proof.cores):
        with reading(f"core {count}"):
            points = [index(i, len(weights)) for i in core.points]
            check_core(points, core.proof)
            cores.append(set(points))
    still_open: list[tuple[set[int], set[int]]] = [(set(), set())]
    for step in proof.tree:
        require(still_open, "no case is left for a step")
        wrong, right = still_open.pop()
        if isinstance(step, Branch):
            i = index(step.point, len(weights))
            require(i not in wrong | right, "a point is decided twice")
            still_open += [(wrong, right | {i}), (wrong | {i}, right)]
            continue
        unit, total, load = step.unit, 0, Counter[int]()
        require(unit >= 1, "the unit must be at least 1")
        for c, share in step.shares:
            members = cores[index(c, len(cores))]
            require(share >= 1, "a share must be at least 1")
            require(not members & wrong, "a packed core already has its error")
            load.update(dict.fromkeys(members - right, share))
            total += share
        require(all(x <= unit * weights[i] for i, x in load.items()), "a point is overloaded")
        spent = sum(weights[i] for i in wrong)
        require(total > (bound - 1 - spent) * unit, "a case allows fewer errors")
    require(not still_open, "a case is left open")
