"""The families of discrete instances, by name."""

import sys
from collections.abc import Callable
from contextlib import redirect_stdout
from functools import partial
from random import Random
from typing import NamedTuple, TypeAlias

from exact.budget import Undecided
from exact.errors import InputError, quoted
from reductions import problems
from reductions.core.problem import Problem
from reductions.core.user_files import run_file
from reductions.families import catalogue, formulas, rows
from reductions.families.drawn import Drawn
from reductions.families.hard_numbers import closest_numbers
from reductions.problems.numbers.partition import Partition
from reductions.problems.numbers.subset_sum import SubsetSum

# From a source of randomness, the size, the bits, and whether YES is wanted.
Generator: TypeAlias = Callable[[Random, int, int, bool], Drawn]


def _partition(rng: Random, size: int, bits: int, yes: bool) -> Drawn:
    return Drawn(Partition(closest_numbers(rng, size, bits, "yes" if yes else "no")))


def _subset_sum(rng: Random, size: int, bits: int, yes: bool) -> Drawn:
    *numbers, last = closest_numbers(rng, size + 1, bits, "yes" if yes else "no")
    return Drawn(SubsetSum(numbers, (sum(numbers) + last) // 2))


WITH_BITS: dict[str, Generator] = {
    "partition": _partition,
    "subset-sum": _subset_sum,
    "market-split": rows.market_split,
    "scaled-rows": rows.scaled_rows,
    "knapsack-optimum": rows.knapsack_optimum,
    "mixed-program": rows.mixed_program,
}
FORMULAS = {
    "3-sat": formulas.three_sat,
    "ragged": formulas.ragged,
    "pigeonhole": formulas.pigeonhole,
    "parity": formulas.parity,
}


class Share(NamedTuple):
    family: str
    scale: float  # its own size, for each unit of the mixture's


MIXTURES = {
    "mixed-clauses": (
        Share("ragged", 1),
        Share("3-sat", 3),
        Share("pigeonhole", 0.35),
        Share("ragged", 2),
        Share("parity", 0.5),
        Share("partition", 0.5),
        Share("3-sat", 1),
    ),
    "mixed-rows": (
        Share("partition", 1),
        Share("scaled-rows", 1),
        Share("knapsack-optimum", 0.35),
        Share("market-split", 0.6),
        Share("pigeonhole", 0.25),
        Share("parity", 0.25),
        Share("ragged", 1),
    ),
}


def is_users(family: str) -> bool:
    return ".py::" in family


def generator(family: str, code: str) -> Generator:
    """`code` is the text of the user's file, for FILE.py::NAME."""
    if family in WITH_BITS:
        return WITH_BITS[family]
    if family in FORMULAS:
        return lambda rng, size, bits, yes: FORMULAS[family](rng, size, yes)
    if is_users(family):
        return lambda rng, size, bits, yes: _from_user(family, code, rng, size)
    return partial(catalogue.random_instance, problems.named(family))


def takes_bits(family: str) -> bool:
    if family in WITH_BITS or family in MIXTURES:
        return True
    if family in FORMULAS or is_users(family):
        return False
    return catalogue.takes_bits(problems.named(family))


def _from_user(family: str, code: str, rng: Random, size: int) -> Drawn:
    path, _, name = family.rpartition("::")
    function = getattr(run_file(path, code), name, None)
    if not callable(function):
        raise InputError(f"there is no function {quoted(name)}")
    for _ in range(100):  # as for a reduction's `cases`, None means "draw again"
        try:
            with redirect_stdout(sys.stderr):
                made = function(rng, size)
        except Undecided:
            raise
        except (Exception, SystemExit) as error:
            raise InputError(f"{type(error).__name__}: {error}") from None
        if made is not None:
            break
    problem, solution = made if isinstance(made, tuple) and len(made) == 2 else (made, None)
    if not isinstance(problem, Problem):
        raise InputError(f"it must return an instance or (instance, solution), not {quoted(made)}")
    return Drawn(problem, solution)
