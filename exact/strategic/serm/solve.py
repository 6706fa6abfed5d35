"""Decide SERM or System (9): choose a route, and let exact arithmetic have the last word."""

from collections import Counter
from contextlib import suppress

import numpy as np

from exact import limits
from exact.budget import Budget, Undecided
from exact.errors import InputError, quoted
from exact.model.sample import Classifier, Sample
from exact.numbers.field import ONE
from exact.proofs.decision import Decision
from exact.proofs.serm import ByCone, ByPart
from exact.strategic.serm import shared_cost
from exact.strategic.serm.any_cost import search_cone
from exact.strategic.serm.descent import descend
from exact.strategic.serm.float_search import Guess, Guide
from exact.strategic.serm.steps import SermDecision, points_named
from exact.strategic.serm.witness import along, with_offset

ROUTES = ("auto", "thm14.1", "thm14.2", "general", "branch")
# Below this, exact pivots cost less than loading and running the floating-point guide.
_GUIDED_CELLS = 100
_GROUPS, _GROUP_WORK = 16, 100_000


def solve(sample: Sample, route: str = "auto", guess: Guess | None = None) -> SermDecision:
    """`general` avoids Theorem 14's programs, and `branch` also avoids the tight-box path."""
    decision = _decide(sample, _chosen(sample, route), guess)
    if decision.proof is not None:
        decision.facts["conflict"] = points_named(decision.proof)
    return decision


def _chosen(sample: Sample, route: str) -> str:
    if route not in ROUTES:
        raise InputError(f"the route {quoted(route)} is not one of {', '.join(ROUTES)}")
    covered = sample.slack is None and sample.ties == "move"
    one_norm = sample.shared is not None or not sample.wish.any()
    applies = {
        "thm14.1": covered and one_norm and sample.essentially_adversarial(sample.reach),
        "thm14.2": covered and sample.adversarial,
    }
    if route == "auto":
        return next((name for name, possible in applies.items() if possible), "general")
    if not applies.get(route, True):
        need = "one seminorm and min⁻ ≥ max⁺" if route == "thm14.1" else "min⁻ ≥ 0 ≥ max⁺"
        raise InputError(f"the route {route} needs SERM under the tie rule `move`, with {need}")
    return route


def _decide(sample: Sample, route: str, guess: Guess | None) -> SermDecision:
    if sample.slack is None and (sample.y == sample.y[0]).all():
        return Decision("yes", "one class", Classifier({}, ONE if sample.y[0] > 0 else -ONE))
    dual = sample.shared
    tight = route == "general" and guess is None and dual and shared_cost.by_corners(sample, dual)
    if tight:
        return tight
    if guess is None:
        guessed = _guided(sample)
        if isinstance(guessed, Classifier):
            return Decision("yes", route if "thm14" in route else "local search", guessed)
        guess = guessed
    if dual is None:
        return (None if guess.sure else _by_one_cost(sample)) or _by_cone(sample, route, guess)
    if route == "thm14.2":
        with suppress(Undecided):  # on the boundary, one shared norm still has an exact method
            return _by_cone(sample, route, guess)
    return shared_cost.by_search(sample, dual, guess, convex="thm14" in route)


def _guided(sample: Sample) -> Classifier | Guess:
    # Exact tangents stay outside a round cone for ever, so mixed costs always need the guide.
    round_cone = sample.shared is None and any(dual.shape == "squares" for dual in sample.duals)
    if len(sample) * sample.d <= _GUIDED_CELLS and not (round_cone and sample.wish.any()):
        return Guess()
    limits.at_most(limits.DENSE_DIMENSION, sample.d, "the dimension of this search")
    with np.errstate(all="ignore"):
        guide = Guide(sample)
        guess = guide.guess()
        if guess.w is None and not guess.sure and sample.shared is None:
            # Where agents move depends on w, so a better start gives better guesses.
            for start in descend(guide):
                if (guess := guide.guess(w=start)).w is not None or guess.sure:
                    break
        if guess.w is None or not np.isfinite(guess.w).all():
            return guess
        candidates = [guide.exact(guess.w, digits) for digits in (6, 17)]
    for w in candidates:
        if h := with_offset(sample, w) if sample.slack is None else along(sample, w):
            return h
    return Guess()


def _by_one_cost(sample: Sample) -> SermDecision | None:
    """The agents of one round cost may conflict on their own, where the method is complete."""
    helped = Counter(sample.dual_of[sample.y * sample.wish > 0].tolist())
    for kind, _ in helped.most_common(_GROUPS):
        if sample.duals[kind].shape == "squares":
            group = np.flatnonzero((sample.dual_of == kind) | (sample.wish == 0)).tolist()
            with suppress(Undecided), Budget(work=_GROUP_WORK):
                if (found := solve(sample.take(group))).proof is not None:
                    proof = ByPart(tuple(group), found.proof)
                    return Decision("no", f"one cost, then {found.route}", proof=proof)
    return None


def _by_cone(sample: Sample, route: str, guess: Guess) -> SermDecision:
    found = search_cone(sample, guess.suspects)
    route = route if "thm14" in route else "branch on moves"
    if isinstance(found, Classifier):
        return Decision("yes", route, found)
    return Decision("no", route, proof=ByCone(tuple(found)))
