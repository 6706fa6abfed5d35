"""SERM as a closed program, for formats with no strict rows.

Separating classifiers form a cone, so "negatives < 0" can become "negatives ≤ −1". That form is
exact but unbounded, and branching solvers need bounds. So unless the program is convex, w is
normalised and the 1 becomes a margin that an exact witness is shown to meet. A margin only removes
solutions, so a no stays a no.
"""

from contextlib import suppress

from exact.budget import Budget, Undecided
from exact.errors import InputError
from exact.model.costs import Dual
from exact.model.sample import Sample
from exact.numbers.field import ONE, ZERO, Num, Q, floor, rational_near, root_below, size
from exact.numbers.vectors import Vector, dot, largest, scaled
from reductions.formats.program import LARGEST, Program, Sense, whole_row
from reductions.problems.learning.serm import Serm

_WORK = 300_000


def _weights(v: Vector) -> dict[str, Num]:
    return {f"w{j + 1}": x for j, x in v.items()}


def _gap(sample: Sample, w: Vector, by_dual: bool) -> Num:
    """A lower bound on the room between the two labels' scores, once w is normalised."""
    bits = 64
    while True:
        spans = []
        for dual in sample.duals:
            level = rational_near(dual.level(w), 0)
            low = root_below(level, bits) if dual.shape == "squares" else level
            spans.append((low, level / low if low and dual.shape == "squares" else low))
        worst: dict[int, list[Num]] = {1: [], -1: []}
        for i in range(len(sample)):
            y, score = sample.label(i), dot(sample.x[i], w)
            worst[y] += [y * (score + sample.reach.entry(i) * t) for t in spans[sample.dual_of[i]]]
        if (gap := min(worst[1]) + min(worst[-1])) > 0:
            length = (
                spans[sample.duals.index(sample.shared)][1] if by_dual and sample.shared else None
            )
            return gap / (length or largest(w))
        bits *= 2


def _margin(problem: Serm, by_dual: bool) -> Q | None:
    """None if the instance is too hard to decide here."""
    sample = problem.sample
    # The default follows the rewards' precision, so a YES and a NO of one family look alike.
    finest = max(rational_near(sample.reach.entry(i), 0).q for i in range(len(sample)))
    limit: Num = Q(1, max(2 * int(finest), 1000))
    with suppress(Undecided), Budget(work=_WORK):
        found = problem.decide().witness
        if found is not None and len(set(sample.y.tolist())) == 2:
            limit = min(limit, _gap(sample, problem.classifier(found).w, by_dual))
        return Q(1, 2 ** floor(1 / limit).bit_length())
    return None


def serm_program(problem: Serm) -> Program:
    sample = problem.sample
    if sample.ties != "move" or sample.radical != 1:
        cause = "a square root" if sample.radical != 1 else f"the tie rule `{sample.ties}`"
        hint = ", or generate --rational" * (sample.radical != 1)
        raise InputError(f"this format has no exact form for {cause}; use .smt2{hint}")
    builder = _Builder(sample)
    margin = sample.slack
    if margin is None and sample.adversarial:
        margin, builder.convex = ONE, True
    elif margin is None:
        shared = sample.shared
        builder.unit = bool(shared and not shared.unreached and len(set(sample.y.tolist())) == 2)
        builder.check_kernels()
        margin = _margin(problem, builder.unit)
        builder.boxed = margin is not None and not builder.unit
        if margin is None and any(dual.shape != "squares" for dual in sample.duals):
            raise InputError("no margin for the strict rows could be certified; use .smt2")
        if margin is None:
            margin, builder.unit = ONE, False
    return builder.build(margin)


class _Builder:
    def __init__(self, sample: Sample) -> None:
        self.sample, self.program = sample, Program()
        self.unit = sample.slack is not None  # l*(w) = 1
        self.boxed = False  # |wⱼ| ≤ 1
        self.convex = False  # t ≥ l*(w) is enough

    def add(self, linear: dict[str, Num], sense: Sense, side: Num = ZERO) -> None:
        self.program.rows.append(whole_row(linear, sense, side))

    def real(self, name: str, low: int | None = None, high: int | None = None) -> str:
        self.program.reals[name] = low, high
        return name

    def check_kernels(self) -> None:
        s = self.sample
        for j, dual in enumerate(s.duals):
            stances = (s.y * s.wish)[s.dual_of == j]
            if dual.kernel and stances.any() and stances.min() >= 0:
                raise InputError("l*(w) may be infinite here, which needs a strict row; use .smt2")

    def build(self, margin: Num) -> Program:
        s = self.sample
        for j in range(s.d):
            self.real(f"w{j + 1}", *((-1, 1) if self.boxed else ()))
        self.real("b")
        used = s.dual_of if s.slack is not None else s.dual_of[s.wish != 0]
        for j in sorted(set(used.tolist())):
            self.define(f"t{j + 1}", s.duals[j])
        for i in range(len(s)):
            y, reach = s.label(i), s.reach.entry(i)
            linear: dict[str, Num] = {**_weights(scaled(s.x[i], y)), "b": ONE * y}
            side = margin if y < 0 else ZERO
            if self.unit:
                side -= y * reach
            else:
                linear[f"t{s.dual_of[i] + 1}"] = y * reach
            if isinstance(side, Q) and whole_row(linear, ">=", side).largest() > LARGEST:
                # A fine right-hand side would blow up the whole row, so it gets a variable.
                fraction = side - side.floor()
                self.add({self.real(f"e{i + 1}", 0, 1): ONE}, "=", fraction)
                linear[f"e{i + 1}"], side = -ONE, side - fraction
            self.add(linear, ">=", side)
        self.program.note = f"SERM in w1 .. w{s.d} and b. Negatives keep a margin of {margin}."
        return self.program

    def define(self, t: str, dual: Dual) -> None:
        """t = l*(w)."""
        for v in dual.kernel:
            self.add(_weights(v), "=")
        self.real(t, *((1, 1) if self.unit else (0,)))
        sizes = [sum((size(x) for x in f.values()), ZERO) for f in dual.forms]
        if self.unit:
            sizes = [max(ONE, 1 / g) for g in dual.g]
        top = floor(max(sizes, default=ONE)) + (not self.unit or any(g != 1 for g in dual.g))
        names = []
        for k, f in enumerate(dual.forms):
            axis = self.unit and list(f.values()) == [1]
            names.append(next(iter(_weights(f))) if axis else f"{t}u{k + 1}")
            self.real(names[-1], *((-top, top) if self.unit or self.boxed else ()))
            if not axis:
                self.add({**_weights(f), names[-1]: -ONE}, "=")
        if not names:
            self.add({t: ONE}, "=")
        elif dual.shape == "squares":
            squares: dict[str, Num] = dict(zip(names, dual.g, strict=True))
            squares |= {} if self.unit else {t: -ONE}
            sense: Sense = "<=" if self.convex else "="
            self.program.rows.append(whole_row({}, sense, ONE * self.unit, squares))
        elif dual.shape == "max":
            self.maximum(t, names, top)
        else:
            parts = [
                self.maximum(self.real(f"{t}s{k + 1}", 0), [u], top) for k, u in enumerate(names)
            ]
            self.add({**dict.fromkeys(parts, ONE), t: -ONE}, "=")

    def maximum(self, result: str, names: list[str], top: int) -> str:
        """result = max |u|, where each |u| ≤ top. A binary picks the one that is attained."""
        choices = {}
        for u in dict.fromkeys(names):
            for side, letter in ((1, "p"), (-1, "n")):
                self.add({result: ONE, u: -ONE * side}, ">=")
                if not self.convex:
                    choices[pick := f"{result}{letter}{u}"] = ONE
                    self.add({result: ONE, u: -ONE * side, pick: Q(2 * top)}, "<=", Q(2 * top))
        if choices:
            self.program.binaries += choices
            self.add(dict(choices), "=", ONE)
        return result
