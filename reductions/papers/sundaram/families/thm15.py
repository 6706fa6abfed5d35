"""Theorem 15's instances, from given or seeded numbers."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from random import Random
from typing import Any

from exact import limits
from exact.budget import Budget, Undecided
from exact.engines.models import decide
from exact.errors import InputError, at
from exact.numbers.field import Q
from exact.numbers.notation import rational as read_rational
from reductions.builtin import partition_to_serm as construction
from reductions.core.problem import model_of
from reductions.families.disguise import disguised
from reductions.families.hard_numbers import hard_numbers
from reductions.problems.learning.serm import Serm
from reductions.problems.numbers.partition import Partition
from reductions.shapes.json_values import names
from reductions.shapes.validation import wholes


def _answer_of(numbers: list[int], claimed: str | None) -> str | None:
    """Partition's answer, where that is quick to find."""
    found = None
    with suppress(Undecided), Budget(work=20_000):
        found = (
            decide(model_of(Partition(numbers)), prove=False).answer
            if len(numbers) <= 1000
            else None
        )
    if claimed is not None and claimed != found:
        raise InputError(
            f"--answer is {claimed}, but for these numbers it is {found or 'not known'}"
        )
    return found


def refuse_unused(options: Mapping[str, Any]) -> None:
    if options.get("seed") and "numbers" in options and not options.get("disguise"):
        raise InputError("--seed has no effect with --numbers, unless you add --disguise")
    if options.get("rational") and options.get("cost") == "linf":
        raise InputError("--rational has no effect with --cost linf, which needs no root")


def thm15(
    numbers: Sequence[int] | None = None,
    size: int | None = None,
    bits: int | None = None,
    answer: str | None = None,
    near_miss: bool = False,
    epsilon: Any = None,
    situation: int = 1,
    cost: str = "l2",
    rational: bool = False,
    system9: bool = False,
    disguise: bool = False,
    seed: int = 0,
) -> Serm:
    """Theorem 15's Partition → SERM gadget."""
    rng = Random(seed)
    if (numbers is None) == (size is None) or (size is None and (bits is not None or near_miss)):
        raise InputError("give either --numbers, or --size with any --bits and --near-miss")
    if size is not None:
        answer = answer or ("no" if near_miss else "yes")
        given = hard_numbers(rng, size, min(size, 64) if bits is None else bits, answer, near_miss)
    else:
        given = wholes(numbers, "numbers", least=1)
        limits.at_most(limits.DIMENSION, len(given), "the count of numbers")
        if not given:
            raise InputError("there are no numbers")
        answer = _answer_of(given, answer)
    c = construction.padded(given) if rational and cost == "l2" else given
    safe = construction.safe_epsilon(Q(len(c)), max(c))
    with at("epsilon"):
        chosen = safe if epsilon is None else read_rational(epsilon)
    problem = construction.gadget(c, chosen, situation, cost, system9)
    if disguise:
        # Its own generator, so that the recipe is the same whichever way the numbers came.
        problem = disguised(problem, Random(f"disguise {seed}"))
    if chosen != safe:
        recipe = {
            "numbers": names(given),
            **dict.fromkeys(["size", "bits", "answer", "near_miss"]),
            "seed": seed if disguise else 0,
        }
        problem.origin["options"] = recipe
    elif answer is not None:
        problem.origin["answer"] = answer
    return problem
