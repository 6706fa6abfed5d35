"""Choose the chain that `reduce` follows, from the steps' size bounds alone."""

import heapq
import math
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from itertools import count

from exact import limits
from exact.errors import InputError
from reductions import problems
from reductions.builtin import all_reductions
from reductions.chains import through_model
from reductions.core.blame import DefinitionError
from reductions.core.problem import Problem, shapes
from reductions.core.reduction import AnyReduction
from reductions.shapes.numbers import Numbers

Chain = list[AnyReduction]
Sizes = dict[str, int]
_CHAINS_KEPT = 8  # to each problem
LARGEST_ESTIMATE = 100_000_000  # about the bytes of the instance's file
# A chain from the catalogue gives way to one through the model only if its estimate is above
# the first of these, and the second times as large.
_SMALL_ESTIMATE, _SAVING = 1_000_000, 10


def _after(step: AnyReduction, sizes: Sizes) -> tuple[int, Sizes]:
    """About the bytes of the step's output, and bounds on its measures."""
    sizes = {key: math.ceil(bound) for key, bound in step.bounds(sizes).items()}
    target: type = step.target
    lists = any(isinstance(shape, Numbers) for shape in shapes(target))
    entries = sum(size for key, size in sizes.items() if key != "k")
    return 20 * entries + (sizes["n"] * sizes["bits"] if lists else 0), sizes


def _estimate(source: Problem, chain: Chain) -> tuple[int, Sizes]:
    """About the bytes of the largest instance on the way, and bounds on the last one's sizes."""
    sizes, largest = source.sizes(), 0
    for step in chain:
        size, sizes = _after(step, sizes)
        largest = max(largest, size)
    return largest, sizes


def _is_affordable(size: int, sizes: Sizes) -> bool:
    return size <= LARGEST_ESTIMATE and sizes.get("d", 0) <= limits.DIMENSION


def must_be_affordable(source: Problem, chain: Chain) -> None:
    size, sizes = _estimate(source, chain)
    if not _is_affordable(size, sizes):
        measures = ", ".join(f"{key} ≤ {value:,}" for key, value in sizes.items())
        raise InputError(
            f"the result would be too large: an estimated {size:,} bytes ({measures}) by way of "
            f"{', '.join(step.name for step in chain)}; the limit is {LARGEST_ESTIMATE:,} bytes"
        )


def smallest_chain(
    source: Problem, goal: type[Problem], steps: Iterable[AnyReduction]
) -> Chain | None:
    """Best first, by the largest instance on the way and then by length.

    A chain is dropped where an earlier one reached the same problem with no measure larger.
    """
    # By class, since a user's problem may have a built-in one's name.
    leaving: dict[type, list[AnyReduction]] = defaultdict(list)
    for step in steps:
        leaving[step.source].append(step)
    order = count()
    reached: dict[type, list[Sizes]] = defaultdict(list)
    waiting: list[tuple[int, int, int, Chain, Sizes]] = [(0, 0, next(order), [], source.sizes())]
    while waiting:
        largest, _, _, chain, sizes = heapq.heappop(waiting)
        here = chain[-1].target if chain else type(source)
        if here is goal:
            return chain
        if len(reached[here]) >= _CHAINS_KEPT or any(_within(old, sizes) for old in reached[here]):
            continue
        reached[here].append(sizes)
        visited = {type(source), *(step.target for step in chain)}
        for step in leaving[here]:
            if step.target not in visited:
                size, after = _after(step, sizes)
                entry = max(largest, size), len(chain) + 1, next(order), [*chain, step], after
                heapq.heappush(waiting, entry)
    return None


def _within(small: Sizes, large: Sizes) -> bool:
    return all(key in small and small[key] <= size for key, size in large.items())


def _chain_through_model(source: Problem, goal: type[Problem]) -> Chain:
    onward = [step for step in all_reductions().values() if step.source is not type(source)]
    chain = smallest_chain(source, goal, [*through_model.first_steps(source, goal), *onward])
    if chain is None:
        raise InputError("none leads there from its model")
    return chain


def best_chain(source: Problem, to: str) -> Chain:
    """The catalogue's smallest chain, unless it has none or the source's model does far better."""
    goal = problems.named(to)
    listed = smallest_chain(source, goal, all_reductions().values())
    if listed is None:
        try:
            return _chain_through_model(source, goal)
        except DefinitionError:
            raise
        except InputError as error:
            missing = f"no chain of reductions leads from {source.name} to {to}"
            raise InputError(f"{missing}, and {error}") from None
    size, sizes = _estimate(source, listed)
    if size > _SMALL_ESTIMATE:
        with suppress(InputError):  # the model may have reals, or be past a limit
            encoded = _chain_through_model(source, goal)
            saving = _SAVING if _is_affordable(size, sizes) else 1
            if saving * _estimate(source, encoded)[0] < size:
                return encoded
    return listed
