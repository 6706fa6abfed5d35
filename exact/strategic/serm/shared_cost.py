"""SERM when every moving agent pays a multiple of one seminorm. Complete for any rewards."""

from collections.abc import Iterator

import numpy as np

from exact.engines.simplex import Infeasible, conflict
from exact.model.costs import Dual
from exact.model.sample import Classifier, Sample
from exact.numbers.field import ZERO, rational_near
from exact.numbers.notation import number
from exact.numbers.vectors import Floats, Vector, sparse
from exact.proofs.decision import Decision
from exact.proofs.serm import ByRegime
from exact.strategic.serm import witness
from exact.strategic.serm.float_search import Guess
from exact.strategic.serm.frame import Basis, difference_frame, frame_step, on_axes, own_basis
from exact.strategic.serm.inside import find_inside, tangent
from exact.strategic.serm.near_lines import near_star
from exact.strategic.serm.outside import find_outside
from exact.strategic.serm.polyhedron import Polyhedron, as_classifier, leaks, unit_row
from exact.strategic.serm.propagation import Star, exact_star
from exact.strategic.serm.steps import SermDecision, Steps, close, points_named
from exact.strategic.serm.tight_box import search_corners


def _small(sample: Sample) -> bool:
    """Few enough points that every one can help to shape a frame."""
    return 2 * sample.d < len(sample) <= 8 * sample.d + 16


def _thin_after_a_shift(sample: Sample) -> bool:
    """Whether most cells share their column's median. With few features the test says little."""
    x = sample.x.image
    return sample.d < 10 or bool((x == np.median(x, axis=0)).mean() > 0.5)


def _stars(sample: Sample, own: Basis) -> Iterator[tuple[Basis, Star]]:
    """Frames in which the agents may lie on a few lines: exactly, and failing that, nearly."""
    axes = on_axes(own.dual)
    thin = axes and 2 * sample.x.nonzeros() <= len(sample) * sample.d
    if thin:
        yield own, exact_star(sample, own)
    found = difference_frame(sample, own)
    if found is not None and found.exact:
        yield found, exact_star(sample, found)
    if axes and not thin and _thin_after_a_shift(sample):
        yield own, exact_star(sample, own)
    for basis in (own if axes else None, found):
        if basis is not None and (star := near_star(sample, basis, own)) is not None:
            yield basis, star


def by_corners(sample: Sample, dual: Dual) -> SermDecision | None:
    """None unless the rows are sparse, or nearly so, in some frame, and their box is tight."""
    if not _small(sample) or (own := own_basis(dual, sample.d)) is None:
        return None
    for basis, star in _stars(sample, own):
        found = search_corners(star, basis, lambda w: witness.along(sample, w, _digits(sample)))
        if found is not None:
            result, route = found[0], f"box, then {found[1]}"
            if isinstance(result, Classifier):
                return Decision("yes", route, result)
            steps = result if basis is own else [frame_step(basis.dual), *result]
            return _other_regimes(sample, dual, steps, route)
    return None


def _digits(sample: Sample) -> int:
    """A precision that the sample's own numbers suggest."""
    entries = (rational_near(x, 2) for x in sample.reach.exact_entries())
    return 8 + max((x.height_bits() for x in entries), default=0) // 2


def by_search(sample: Sample, dual: Dual, guess: Guess, convex: bool) -> SermDecision:
    """With `convex`, the sample is essentially adversarial, so l*(w) ≤ 1 is enough."""
    route = "thm14.1" if convex else "branch"
    tangents = [tangent(dual, _shortened(dual, move)) for move in guess.moves]
    rows = [*(unit_row(sample, i) for i in guess.suspects), *tangents]
    inside: Vector | Steps
    if guess.sure and (refuted := conflict(rows, sample.d + 1)):
        inside = [close(refuted.farkas)]
    else:
        given = tangents if dual.shape != "squares" else []
        inside = find_inside(Polyhedron(sample, dual, "unit", guess.suspects, given))
    if isinstance(inside, list):
        return _other_regimes(sample, dual, inside, route if convex else "convex relaxation")
    if convex:
        return Decision("yes", route, witness.along(sample, as_classifier(inside, sample.d).w))
    own = own_basis(dual, sample.d) if _small(sample) and sample.d > 2 else None
    found = own and difference_frame(sample, own)
    frame = found.dual if found and found.exact else None
    outside = find_outside(Polyhedron(sample, dual, "unit", guess.suspects), frame or dual)
    if isinstance(outside, dict):
        return Decision("yes", route, witness.between(sample, dual, inside, outside))
    steps = [frame_step(frame), *outside] if frame else outside
    return _other_regimes(sample, dual, steps, route)


def _shortened(dual: Dual, move: Floats) -> Vector:
    """A point of the ball near `move`. A polyhedral ball's corners are exact even as doubles."""
    if dual.shape != "squares":
        return sparse(map(number, move.tolist()))
    short = sparse(number(f"{x * (1 - 1e-6):.7g}") for x in np.nan_to_num(move).tolist())
    return short if sum((x * x / dual.g[k] for k, x in short.items()), ZERO) <= 1 else {}


def _other_regimes(sample: Sample, dual: Dual, unit: Steps, route: str) -> SermDecision:
    """l*(w) = 1 is refuted. What is left is linear: l*(w) = 0 and l*(w) = ∞."""
    proof = ByRegime(tuple(unit))
    if sample.slack is not None:
        return Decision("no", route, proof=proof)
    suspects = points_named(proof)
    if not dual.unreached:  # then w = 0, which any two labels refute
        suspects = list({sample.label(i): i for i in suspects}.values())
    regimes = [Polyhedron(sample, dual, "still", suspects)]
    regimes += (Polyhedron(sample, dual, "free", suspects, [leak]) for leak in leaks(dual))
    trees = []
    for polyhedron in regimes:
        found = polyhedron.maximise(None)
        if not isinstance(found, Infeasible):
            return Decision("yes", "linear program", as_classifier(found.point, sample.d))
        trees.append((close(found.farkas),))
    return Decision("no", route, proof=ByRegime(proof.unit, trees[0], tuple(trees[1:])))
