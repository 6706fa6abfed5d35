"""Proofs about models, and the hints by which a refutation may add to a model's encoding."""

from collections.abc import Sequence
from itertools import combinations
from typing import Literal, NamedTuple, TypeAlias

from exact.errors import Rejected
from exact.model.model import Model
from exact.model.terms import And, Range, Term, exact_number
from exact.numbers.field import Q
from exact.proofs import notation
from exact.proofs.branching import Reals
from exact.proofs.encoding import Encoding, Sum, unequal_pair
from exact.proofs.zero_one import Refutation

Multipliers: TypeAlias = tuple[tuple[int, Q], ...]  # of the encoding's rows over reals


class ModelRefutation(NamedTuple):
    """`core` refutes the model's encoding, once the hints are added to it."""

    core: Refutation
    clique: tuple[int, ...] = ()
    cuts: tuple[tuple[int, ...], ...] = ()
    sums: tuple[Multipliers, ...] = ()

    def to_json(self) -> notation.Json:
        data = notation.write(self.core)
        assert isinstance(data, dict)
        for key, hints in (("hints", self.clique or self.cuts), ("sums", self.sums)):
            if hints:
                data[key] = notation.write(hints)
        return data

    @classmethod
    def from_json(cls, data: object) -> "ModelRefutation":
        if not isinstance(data, dict):
            raise Rejected("the proof is not an object")
        rest = dict(data)
        hints, sums = rest.pop("hints", []), rest.pop("sums", [])
        proof = cls(notation.parse(Refutation, rest))
        proof = proof._replace(sums=notation.parse(tuple[Multipliers, ...], sums))
        if hints and isinstance(hints, list) and isinstance(hints[0], list):
            return proof._replace(cuts=notation.parse(tuple[tuple[int, ...], ...], hints))
        return proof._replace(clique=notation.parse(tuple[int, ...], hints))


class Enumeration(NamedTuple):
    """For a problem with no model: try every candidate."""

    rule: Literal["enumeration"] = "enumeration"


class Tabulation(NamedTuple):
    """Count the encoding's solutions, setting its variables in this order."""

    order: tuple[int, ...]
    rule: Literal["tabulation"] = "tabulation"


class Relaxation(Encoding):
    """An encoding that takes hints. It trusts none: each keeps a solution if there was one."""

    def __init__(self, model: Model) -> None:
        super().__init__(model)
        # The nodes of all networks are numbered together, one network after another.
        self._network_of: list[range] = []
        self._edges_at: list[list[tuple[int, int]]] = []  # the other end, and the edge's literal
        for network in model.networks:
            first, n = len(self._edges_at), len(network.nodes)
            self._network_of += [range(first, first + n)] * n
            self._edges_at += [[] for _ in range(n)]
            for u, v, present in network.edges:
                literal = self.literal(present, True)
                self._edges_at[first + u].append((first + v, literal))
                self._edges_at[first + v].append((first + u, literal))

    def add_hints(
        self, clique: Sequence[int], cuts: Sequence[Sequence[int]], sums: Sequence[Multipliers]
    ) -> None:
        """In this order, since a proof may name rows by their positions."""
        if clique:
            self.fix_clique(clique)
        for nodes in cuts:
            self.cut(nodes)
        for multipliers in sums:
            self.add_up(multipliers)

    @property
    def reals(self) -> Reals:
        return Reals(self.real_rows, self.real_spans)

    def conflicts(self) -> dict[Term, set[Term]] | None:
        """Which integers must differ, if that is all the model says, so that colours can swap."""
        model = self.model
        if self.goal is not None and self.goal.weights:
            return None
        if model.networks or len(self.one_hot) < len(model.variables):
            return None
        if len({(min(own, default=0), len(own)) for own in self.one_hot.values()}) > 1:
            return None
        apart: dict[Term, set[Term]] = {v: set() for v in model.variables}
        for condition in model.requirements:
            for part in condition.parts if isinstance(condition, And) else [condition]:
                if pair := unequal_pair(part):
                    apart[pair[0]].add(pair[1])
                    apart[pair[1]].add(pair[0])
                elif not isinstance(part, Range) or part.weights:
                    return None
        return apart

    def fix_clique(self, positions: Sequence[int]) -> None:
        """Integers that all differ may as well take the first colours, in order."""
        apart, variables = self.conflicts(), self.model.variables
        if apart is None or not all(0 <= i < len(variables) for i in positions):
            raise Rejected("the hint is no clique of integers whose values can be swapped")
        clique = [variables[i] for i in positions]
        if not all(x in apart[y] for x, y in combinations(clique, 2)):
            raise Rejected("no clique")
        for colour, x in enumerate(clique):
            self.constraints.clauses.append(list(self.one_hot[x].values())[colour : colour + 1])

    def cut(self, nodes: Sequence[int]) -> None:
        """Some edge leaves these nodes."""
        inside = set(nodes)
        if not inside or not 0 <= min(inside) < len(self._network_of):
            raise Rejected("a cut must name nodes of a network")
        network = self._network_of[min(inside)]
        if max(inside) not in network or len(inside) == len(network):
            raise Rejected("a cut must leave nodes on both sides")
        edges = (edge for u in sorted(inside) for edge in self._edges_at[u])
        self.constraints.clauses.append([literal for v, literal in edges if v not in inside])

    def add_up(self, multipliers: Multipliers) -> None:
        """A positive sum of rows in which the reals cancel is a row on the bits alone."""
        total, strict, unless = Sum(), False, list[int]()
        for i, factor in multipliers:
            if not 0 <= i < len(self.real_rows) or factor <= 0:
                raise Rejected("a sum needs rows that exist, and positive multipliers")
            row = self.real_rows[i]
            total.add(row.total, exact_number(factor))
            strict, unless = strict or row.strict, [*unless, *row.unless]
        if any(total.reals.values()):
            raise Rejected("the reals do not cancel")
        self.bound(total, 0, None, strict, list(dict.fromkeys(unless)))
