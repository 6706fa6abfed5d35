"""Theorem 15: SERM is NP-hard."""

from collections.abc import Iterator
from itertools import combinations_with_replacement
from random import Random
from typing import Any

from exact.numbers.field import Q, root_below
from reductions.builtin import partition_to_serm as thm15
from reductions.cases.magnitudes import imbalance, near, random_magnitude
from reductions.core.reduction import reduction
from reductions.papers.claim import Case, Evidence, claim, separable
from reductions.papers.sundaram.claims import thm15_proofs as proofs
from reductions.problems.learning.serm import Serm
from reductions.problems.numbers.partition import Partition
from reductions.verifier.trial import passes


def _multisets(run: Evidence) -> tuple[str, list[list[int]]]:
    length, top = run.bound((4, 5), (6, 8))
    every = (combinations_with_replacement(range(1, top + 1), d) for d in range(1, length + 1))
    text = f"every multiset with d ≤ {length} and numbers ≤ {top}"
    return text, [list(numbers) for each in every for numbers in each]


def _cases(lists: Any, **options: Any) -> Iterator[Case]:
    shown = {"ε": options["epsilon"]} if "epsilon" in options else {}
    return ({"numbers": c, **shown, "_gadget": thm15.gadget(c, **options)} for c in lists)


def _faithful(numbers: list[int], _gadget: Serm, **_: Any) -> bool:
    """The certified answer is the one that brute force gives Partition, and both maps work."""
    rule = reduction(Partition, Serm)(lambda _: _gadget)
    norm = _gadget.sample.costs[0].seminorm.norm
    rule.forward(lambda source, side: thm15.classifier(len(numbers), side, norm))
    rule.backward(thm15.side_of)
    return passes(rule, Partition(numbers))


def _near_miss(rng: Random, size: int) -> list[int]:
    magnitude = random_magnitude(rng, ())
    numbers = [max(magnitude.draw(rng), 1) for _ in range(size - 1)]
    return rng.sample([*numbers, max(near(rng, imbalance(numbers)), 1)], size)


def _reduction_holds(run: Evidence, situation: int, norm: str) -> None:
    run.proved(lambda: proofs.reduction_proof(situation, norm))
    text, lists = _multisets(run)
    run.exhaustive(text, _cases(lists, situation=situation, norm=norm), _faithful)
    drawn = (_near_miss(run.rng, 2 + i % 6) for i in range(run.bound(60, 600)))
    cases = _cases(drawn, situation=situation, norm=norm)
    run.sampled("near misses with numbers of up to 80 bits", cases, _faithful)
    unsafe = _cases(lists, epsilon=Q(1, 2), situation=situation, norm=norm)
    run.without("the safe ε", unsafe, _faithful)


@claim("thm15.1")
def situation_1(run: Evidence) -> None:
    """With ε = 1/(8·d·max c), the numbers c have a partition iff the 2d + 3 points of situation 1
    are separable under the ℓ₂ cost."""
    _reduction_holds(run, 1, "l2")


@claim("thm15.2")
def situation_2(run: Evidence) -> None:
    """The same holds in situation 2, where each point has its own multiple of the ℓ₂ cost and the
    sample is essentially adversarial: min⁻ ≥ max⁺."""

    def ordered(_gadget: Serm, **_: Any) -> bool:
        return _gadget.sample.essentially_adversarial(_gadget.sample.r)

    _reduction_holds(run, 2, "l2")
    text, lists = _multisets(run)
    run.exhaustive(f"min⁻ ≥ max⁺ for {text}", _cases(lists, situation=2), ordered)
    wide = (case for k in range(1, 9) for case in _cases([[1]], epsilon=Q(k, 8), situation=2))
    run.without("ε ≤ 1/2, for min⁻ ≥ max⁺", wide, ordered)


@claim("thm15.system9")
def system_9(run: Evidence) -> None:
    """For any ε > 0, c has a partition iff System (9) is feasible."""
    run.proved(proofs.system9_proof)
    run.verdict.notes.append(
        "OP 12 maximises ‖w‖² over these rows, capped at 1. That is a closed and bounded set, so "
        "it reaches 1 exactly where System (9) is feasible. This remark is not checked by machine."
    )
    text, lists = _multisets(run)
    cases = (c for e in (Q(1, 100), Q(3)) for c in _cases(lists, epsilon=e, system9=True))
    run.exhaustive(f"{text}, at ε = 1/100 and ε = 3", cases, _faithful)


@claim(
    "thm15.fixed-epsilon",
    repair="Let ε shrink with the numbers: 1/(8·d·max c) is enough (thm15.1), and has polynomial "
    "size, so the theorem stands. For System (9) the paper's argument is right at any ε.",
)
def fixed_epsilon(run: Evidence) -> None:
    """Some constant ε makes the reduction from Partition to SERM right."""
    if run.lemmas("no constant works", proofs.near_miss_lemmas(), ["such a unit vector exists"]):
        run.search(_cases(([k, k + 1] for k in range(1, 51)), epsilon=Q(1, 100)), _faithful)


def relaxed_squares(numbers: list[int]) -> Serm:
    """Under the squared norm a reach is √r. Rounding in each agent's favour only adds solutions."""

    def reach(y: int, r: Any) -> Q:
        below = root_below(r, 30)
        return Q(r / below) if y > 0 else below

    gadget = thm15.gadget(numbers)
    return gadget.with_agents(a._replace(r=reach(a.y, a.r)) for a in gadget.agents())


@claim(
    "thm15.squared",
    repair="Read the cost as the norm itself, as the theorem's statement has it (thm15.1).",
)
def squared(run: Evidence) -> None:
    """The gadget works with the squared norm ‖x − z‖₂², which the text of the proof writes."""
    split = (c for c in _multisets(run)[1] if separable(Partition(c)))
    cases = ({"numbers": c, "_relaxed": relaxed_squares(c)} for c in split)
    run.search(cases, lambda numbers, _relaxed: separable(_relaxed))


@claim("thm15.linf")
def under_linf(run: Evidence) -> None:
    """Not in the paper: with d in place of √d the gadget is rational, and shows that SERM is
    NP-hard for the ℓ∞ cost."""
    _reduction_holds(run, 1, "linf")
