"""Decide a lone row, which is subset sum, with the method that suits its numbers."""

from exact import limits
from exact.engines import subset_sum
from exact.engines.differencing import by_differencing
from exact.engines.halves import by_halves
from exact.engines.lattice import by_lattice
from exact.model.constraints import Linear
from exact.proofs.decision import Decision
from exact.proofs.zero_one import Bitset, Halves, Residues, ZeroOneDecision

_QUICK_ITEMS = 36  # meeting in the middle takes milliseconds up to here
_WINDOW = 16
_LATTICE_ITEMS = 200
# Efforts count the sums that meeting in the middle could list in the same time.
_MOST_EFFORT = 2**33
_MERGE_EFFORT = 15  # of one sum in a merged list
_LATTICE_EFFORT = 5  # of one reduction, over n³


def solve(row: Linear) -> ZeroOneDecision | None:
    """None where SAT is the better engine."""
    numbers, n = list(row.terms.values()), len(row.terms)
    if row.high - row.low >= _WINDOW:
        return None
    targets = range(row.low, row.high + 1)
    if len(targets) == 1 and (modulus := subset_sum.obstruction(numbers, row.low)):
        return Decision("no", "residues", proof=Residues(modulus))
    # Numbers that are mostly zero bits come from digit gadgets, whose adders propagate well.
    ones = sum(a.bit_count() for a in numbers)
    sparse = 4 * ones < sum(a.bit_length() for a in numbers)
    bitset = row.high < limits.BITSET and n * row.high < 1000 * 2 ** min(n // 2, 40)
    if n > _QUICK_ITEMS and (not bitset or n * row.high > 2**28):
        if sparse and not bitset:
            return None
        exhaustive = n * row.high / 500 if bitset else 2.0 ** min(n / 2 + 1, 100)
        if (guessed := _guess(row, exhaustive)) is not None:
            return guessed
        if n > limits.HALVED_ITEMS and not bitset:
            return None
    engine = subset_sum.by_bitset if bitset else by_halves
    route = "bitset" if bitset else "meet in the middle"
    for target in targets:
        if (found := engine(numbers, target)) is not None:
            return _yes(row, found, route)
    return Decision("no", route, proof=Bitset() if bitset else Halves())


def _guess(row: Linear, exhaustive: float) -> ZeroOneDecision | None:
    """Look for a yes with a small share of the effort that a full search would take."""
    numbers, n = list(row.terms.values()), len(row.terms)
    effort = min(exhaustive / 8, _MOST_EFFORT)
    # Many numbers of few bits nearly always have a solution.
    if (found := by_differencing(numbers, row.low, effort / _MERGE_EFFORT)) is not None:
        return _yes(row, found, "differencing")
    targets = range(row.low, row.high + 1)
    steps = min(int(effort / (_LATTICE_EFFORT * n**3 * len(targets))), n)
    if steps and n <= min(_LATTICE_ITEMS, max(numbers).bit_length()):
        for target in targets:
            if (found := by_lattice(numbers, target, steps)) is not None:
                return _yes(row, found, "lattice")
    return None


def _yes(row: Linear, chosen: list[int], route: str) -> ZeroOneDecision:
    taken = set(chosen)
    true = {abs(v) for i, v in enumerate(row.terms) if (i in taken) == (v > 0)}
    return Decision("yes", route, true)
