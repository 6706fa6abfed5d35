"""A lower bound on errors: every solution errs in each core, and few errors cannot meet all."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

from exact.check.base import index, reading, require
from exact.numbers.notation import integer


def check_lower_bound(
    weights: Sequence[int], check_core: Callable[[list[int], Any], None], bound: int, proof: Any
) -> None:
    cores = []
    for count, core in enumerate(proof["cores"]):
        with reading(f"core {count}"):
            points = [index(i, len(weights)) for i in core["points"]]
            check_core(points, core["proof"])
            cores.append(set(points))
    still_open: list[tuple[set[int], set[int]]] = [(set(), set())]
    for kind, *arguments in proof["tree"]:
        require(still_open, "no case is left for a step")
        wrong, right = still_open.pop()
        if kind == "branch":
            i = index(arguments[0], len(weights))
            require(i not in wrong | right, "a point is decided twice")
            still_open += [(wrong, right | {i}), (wrong | {i}, right)]
            continue
        require(kind == "pack", "unknown step")
        unit, total, load = integer(arguments[0], least=1), 0, Counter[int]()
        for c, value in arguments[1]:
            members, share = cores[index(c, len(cores))], integer(value, least=1)
            require(not members & wrong, "a packed core already has its error")
            load.update(dict.fromkeys(members - right, share))
            total += share
        require(all(x <= unit * weights[i] for i, x in load.items()), "a point is overloaded")
        spent = sum(weights[i] for i in wrong)
        require(total > (bound - 1 - spent) * unit, "a case allows fewer errors")
    require(not still_open, "a case is left open")
