"""Certificates for SERM, System (9) and a number of errors."""

from collections.abc import Iterable

from exact.check.any_cost import Cone
from exact.check.base import index, reading, require
from exact.check.inequalities import leaks
from exact.check.shared_cost import Free, Still, Unit
from exact.errors import Rejected
from exact.model.outcome import misclassified
from exact.model.sample import Classifier, Sample, Segment
from exact.numbers.field import Num, sign
from exact.numbers.vectors import dot
from exact.proofs.serm import ByCone, ByPart, Refutation


def check_separable(sample: Sample, witness: Classifier | Segment) -> None:
    if isinstance(witness, Segment):
        # The rows are convex and l* is continuous, so some point between has l* = 1.
        inside, outside = _level(sample, witness.inside), _level(sample, witness.outside)
        require(inside <= 1 <= outside, "the segment does not cross l*(w) = 1")
    elif sample.slack is not None:
        require(_level(sample, witness) == 1, "l*(w) is not 1")
    else:
        wrong = misclassified(sample, witness)
        require(not wrong, f"the points {wrong[:5]} are misclassified")


def _level(sample: Sample, h: Classifier) -> Num:
    """The level of l*(w), once h is seen to satisfy the rows for l*(w) = 1."""
    if sample.shared is None:
        raise Rejected("the agents do not share a seminorm")
    require(not sample.shared.infinite(h.w), "l*(w) is infinite")
    unit, v = Unit(sample, sample.shared), {**h.w, sample.d: h.b}
    for i in range(len(sample)):
        a, c, strict = unit.agent(i)
        require(sign(dot(a, v) - c) >= strict, f"the row of point {i} fails")
    return sample.shared.level(h.w)


def check_inseparable(sample: Sample, proof: Refutation) -> None:
    if isinstance(proof, ByPart):
        require(sample.slack is None, "System (9) is refuted as a whole")
        check_inseparable(sample.take([index(i, len(sample)) for i in proof.points]), proof.proof)
        return
    if isinstance(proof, ByCone):
        require(sample.slack is None, "System (9) needs a proof for l*(w) = 1")
        Cone(sample).refute(proof.cone)
        return
    if sample.shared is None:
        raise Rejected("the agents do not share a seminorm")
    with reading("unit"):
        Unit(sample, sample.shared).refute(proof.unit)
    if sample.slack is not None:
        return
    if proof.still is None or proof.free is None:
        raise Rejected("l*(w) = 0 or l*(w) = ∞ is left open")
    with reading("still"):
        Still(sample, sample.shared).refute(proof.still)
    with reading("free"):
        for leak, steps in zip(leaks(sample.shared), proof.free, strict=True):
            Free(sample, leak).refute(steps)


def check_errors(sample: Sample, witness: Classifier | Segment, wrong: Iterable[int]) -> int:
    """The number of errors, once every agent outside `wrong` is seen to be right."""
    require(sample.slack is None, "System (9) has no errors to count")
    excused = {index(i, len(sample)) for i in wrong}
    check_separable(sample.take([i for i in range(len(sample)) if i not in excused]), witness)
    return len(excused)
