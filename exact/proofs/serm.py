"""Proofs that no classifier gives every agent its label. docs/certificates.md gives the rules."""

from typing import Literal, NamedTuple, TypeAlias

from exact.numbers.field import Num
from exact.proofs import zero_one
from exact.proofs.notation import array, array_with_tail

Pairs: TypeAlias = tuple[tuple[int, Num], ...]  # a sparse vector, as (index, entry)

# Rows: each names an inequality, which the checker works out for itself.


@array
class Point(NamedTuple):
    agent: int
    kind: Literal["point"] = "point"


@array
class Known(NamedTuple):
    position: int
    kind: Literal["known"] = "known"


@array
class Kernel(NamedTuple):
    vector: int
    side: int
    kind: Literal["kernel"] = "kernel"


@array
class OwnKernel(NamedTuple):
    agent: int
    vector: int
    side: int
    kind: Literal["kernel"] = "kernel"


@array
class Ball(NamedTuple):
    move: Pairs
    kind: Literal["ball"] = "ball"


@array
class Box(NamedTuple):
    form: int
    side: int
    kind: Literal["box"] = "box"


@array
class Chord(NamedTuple):
    kind: Literal["chord"] = "chord"


@array
class Reach(NamedTuple):
    agent: int
    move: Pairs
    kind: Literal["reach"] = "reach"


RowName: TypeAlias = Point | Known | Kernel | OwnKernel | Ball | Box | Chord | Reach


@array_with_tail
class Term(NamedTuple):
    multiplier: Num
    row: RowName


Sum: TypeAlias = tuple[Term, ...]

# Steps: each replaces one open case by any number of others.


@array
class Close(NamedTuple):
    terms: Sum
    kind: Literal["close"] = "close"


@array
class Lemma(NamedTuple):
    terms: Sum
    kind: Literal["lemma"] = "lemma"


@array
class Bound(NamedTuple):
    form: int
    side: int
    value: Num
    terms: Sum
    kind: Literal["bound"] = "bound"


@array
class Split(NamedTuple):
    form: int
    value: Num
    kind: Literal["split"] = "split"


@array
class Peak(NamedTuple):
    kind: Literal["peak"] = "peak"


@array
class Frame(NamedTuple):
    forms: tuple[Pairs, ...]
    weights: tuple[Num, ...]
    kind: Literal["frame"] = "frame"


@array
class Touch(NamedTuple):
    move: Pairs
    terms: Sum
    kind: Literal["touch"] = "touch"


@array
class Corners(NamedTuple):
    sums: tuple[Sum, ...]
    proof: zero_one.Refutation | None  # none is needed where the gap is negative
    kind: Literal["corners"] = "corners"


@array
class Sign(NamedTuple):
    axis: int
    kind: Literal["sign"] = "sign"


@array
class Move(NamedTuple):
    agent: int
    kind: Literal["move"] = "move"


@array
class Faces(NamedTuple):
    kind: Literal["faces"] = "faces"


@array
class Narrow(NamedTuple):
    axis: int
    value: Num
    kind: Literal["narrow"] = "narrow"


@array
class Beyond(NamedTuple):
    agent: int
    theta: Num
    kind: Literal["beyond"] = "beyond"


UnitStep: TypeAlias = Bound | Split | Peak | Frame | Touch | Corners
ConeStep: TypeAlias = Sign | Move | Faces | Narrow | Beyond
Step: TypeAlias = Close | Lemma | UnitStep | ConeStep
Tree: TypeAlias = tuple[Step, ...]  # depth first


class ByRegime(NamedTuple):
    """For one shared seminorm: l*(w) is 1, 0 or ∞. System (9) needs only the first."""

    unit: Tree
    still: Tree | None = None
    free: tuple[Tree, ...] | None = None


class ByCone(NamedTuple):
    """For any costs."""

    cone: Tree


class ByPart(NamedTuple):
    """These agents conflict on their own."""

    points: tuple[int, ...]
    proof: "Refutation"


Refutation: TypeAlias = ByRegime | ByCone | ByPart
