"""Proofs that 0/1 constraints have no solution. docs/certificates.md gives the rules."""

from collections.abc import Iterable
from typing import Literal, NamedTuple, TypeAlias

from exact.proofs.branching import Branching
from exact.proofs.cliques import Colourings
from exact.proofs.decision import Decision
from exact.proofs.notation import Whole


class Drat(NamedTuple):
    lines: tuple[str, ...]
    packed: Iterable[str] = ()  # further steps, as `drat.pack` writes them
    rule: Literal["drat"] = "drat"


class Residues(NamedTuple):
    modulus: Whole
    rule: Literal["residues"] = "residues"


class Bitset(NamedTuple):
    rule: Literal["bitset"] = "bitset"


class Halves(NamedTuple):
    rule: Literal["halves"] = "halves"


class Knapsack(NamedTuple):
    weights: int  # which of the two rows
    signs: tuple[int, int]  # for the weights, then the values
    rule: Literal["knapsack"] = "knapsack"


Refutation: TypeAlias = Drat | Residues | Bitset | Halves | Knapsack | Branching | Colourings
# The witness is the set of true variables.
ZeroOneDecision: TypeAlias = Decision[set[int], Refutation]
