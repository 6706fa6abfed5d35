"""The recorded parts of a local reduction, and the construction that stamps out their copies."""

import inspect
import math
from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from exact.check.local import Affine, Kind
from exact.errors import InputError, quoted
from exact.model.terms import Integer, Number, Term, as_term, exact_number
from reductions.core.blame import Defining
from reductions.core.problem import Problem, model_of
from reductions.gadgets.ends import End, SourceEnd, Stamped
from reductions.gadgets.parts import Node, Part, Recorder

PartFunction = Callable[..., object]
Threshold = Number | Callable[..., Number] | None
RECORDED_WIDTH = 4  # of a clause, up to which every kind is recorded at once


class Copy(NamedTuple):
    """One copy of a part, on these variables of the source."""

    part: Part
    prefix: tuple[Hashable, ...]
    variables: Sequence[int]

    def name(self, node: Node) -> Hashable:
        """The variable v's ports are v and −v, and the j-th constraint's own nodes start with j."""
        if node.role == "port":
            v = self.variables[node.index[0]] * (-1 if node.negated else 1)
            return (v, node.name) if node.name else v
        name = node.name if node.role == "shared" else (*self.prefix, *node.index)
        return ("not", name) if node.negated else name


class Construction:
    def __init__(
        self,
        source: SourceEnd,
        target: End,
        functions: dict[str, PartFunction],
        threshold: Threshold,
        source_k: int | None,
    ) -> None:
        self.source, self.target, self.functions = source, target, functions
        self.declared, self.source_k = threshold, source_k
        self._constraints: dict[Kind, Part] = {}

    # Recording

    def _record(self, role: str, negated: Sequence[bool]) -> Part:
        recorder = Recorder(self.target)
        with Defining(self.target.kind, f"the {role} part of a reduction to"):
            return recorder.record(self.functions.get(role), negated)

    @cached_property
    def once(self) -> Part:
        return self._record("once", ())

    @cached_property
    def variable(self) -> Part:
        return self._record("variable", (False,))

    def constraint(self, kind: Kind) -> Part:
        if kind not in self._constraints:
            self._constraints[kind] = self._record("constraint", kind)
        return self._constraints[kind]

    @cached_property
    def widths(self) -> range:
        """Those that the source has and the constraint's parameters take."""
        widths = self.source.widths()
        if "constraint" not in self.functions:
            return widths
        parameters = list(inspect.signature(self.functions["constraint"]).parameters.values())
        named = [p for p in parameters if p.kind in (p.POSITIONAL_ONLY, p.POSITIONAL_OR_KEYWORD)]
        fewest = sum(p.default is p.empty for p in named) - 1
        stop = widths.stop if any(p.kind is p.VAR_POSITIONAL for p in parameters) else len(named)
        return range(max(fewest, widths.start), min(stop, widths.stop))

    @cached_property
    def kinds(self) -> list[Kind]:
        """All of them, unless clauses may be wider than any proof could list."""
        listed = self.widths if self.is_bounded() else self.widths[: RECORDED_WIDTH + 1]
        return [kind for width in listed for kind in self.source.kinds(width)]

    def is_bounded(self) -> bool:
        return self.widths.stop <= 2 * RECORDED_WIDTH

    def _mentioned(self, role: str) -> Iterator[Node]:
        parts = [self.once, self.variable, *map(self.constraint, self.kinds)]
        return (node for part in parts for node in part.nodes if node.role == role)

    @cached_property
    def shared(self) -> list[Node]:
        return list(dict.fromkeys(self._mentioned("shared")))

    @cached_property
    def ports(self) -> list[Node]:
        """Of one variable. Each variable has them all, even if it is in no constraint."""
        own = [Node("port", (0,))] if self.target.negates else []
        own += (Node("port", (0,), node.name, node.negated) for node in self._mentioned("port"))
        return list(dict.fromkeys(own))

    # The bound

    @cached_property
    def threshold(self) -> Affine | None:
        """None unless it is linear in n, m and k. If it is, the construction uses this form."""
        symbols = {name: Integer(name, 0, 1) for name in "nmk"}
        try:
            linear = as_term(self._declared_at(symbols)).linear()
        except Exception:  # on numbers it may work, and if not, that call reports it
            return None
        weights = linear.weights()
        form = Affine(linear.constant, *(weights.pop(symbol, 0) for symbol in symbols.values()))
        return None if weights else form

    def _declared_at(self, measures: dict[str, Integer] | dict[str, Number]) -> Number | Term:
        if not callable(self.declared):
            return self.declared or 0
        given = {**measures} if self.source_k is None else {**measures, "k": self.source_k}
        return self.declared(
            **{name: given[name] for name in inspect.signature(self.declared).parameters}
        )

    def bound_for(self, n: int, m: int, k: Number) -> Number:
        form = self.threshold
        if form is None:
            return exact_number(self._declared_at({"n": n, "m": m, "k": k}))
        return exact_number(form.constant + form.n * n + form.m * m + form.k * k)

    @cached_property
    def sign(self) -> int:
        """1 if the target's objective is maximised, −1 if it is minimised, and else 0."""
        if self.target.bound is None:
            return 0
        objective = model_of(self.target.instance(Stamped([], []), 1)[0]).objective
        return 0 if objective is None else objective.sign

    # Stamping

    def copies(self, source: Problem) -> list[Copy]:
        n = len(self.source.variables(source))
        copies = [Copy(self.once, ("once",), ())]
        copies += (Copy(self.variable, ("variable", v), (v,)) for v in range(1, n + 1))
        for j, literals in enumerate(self.source.constraints(source)):
            part = self.constraint(tuple(v < 0 for v in literals))
            copies.append(Copy(part, (j,), [abs(v) for v in literals]))
        return copies

    def borrowed(self, n: int) -> list[Hashable]:
        """The names of the shared nodes, and then of the ports of n variables."""
        empty = Part([], [])
        names = [Copy(empty, (), ()).name(node) for node in self.shared]
        return names + [Copy(empty, (), (v,)).name(p) for v in range(1, n + 1) for p in self.ports]

    def stamped(self, n: int, copies: list[Copy]) -> Stamped:
        # In a formula, the source's variables keep their numbers.
        first = range(1, n + 1) if self.target.negates else []
        names, items = dict.fromkeys([*first, *self.borrowed(n)]), []
        for copy in copies:
            own = {node: copy.name(node) for node in copy.part.nodes}
            names.update(dict.fromkeys(own.values()))
            for members, weight in copy.part.items:
                if not self.target.negates:
                    items.append(([(own[node], False) for node in members], weight))
                else:
                    items.append(([(own[node.plain()], node.negated) for node in members], weight))
        return Stamped(list(names), items)

    def source_bound(self, source: Problem) -> Number | None:
        bound: Number | None = (
            0 if self.source.bound is None else vars(source)[self.source.bound.field]
        )
        return bound

    def refusal(self, source: Problem) -> str | None:
        """Why the construction does not take this instance, if it does not."""
        k = self.source_bound(source)
        if k is None or k.denominator != 1 or self.source_k not in (None, k):
            return (
                f"its bound must be {'a whole number' if self.source_k is None else self.source_k}"
            )
        if self.source.weighted:
            edges = vars(source)[self.source.field].edges(data="weight", default=1)
            if any(weight != 1 for _, _, weight in edges):
                return "it has weights"
        for literals in self.source.constraints(source):
            if len(literals) not in self.widths:
                return f"the clause {quoted(literals)} has {len(literals)} literals"
            if len(set(map(abs, literals))) < len(literals) and self._makes_loop(literals):
                return f"the clause {quoted(literals)} would {self._loop()}"
        return None

    def _loop(self) -> str:
        if self.target.builds == "edge":
            return "turn an edge into a loop"
        return "put an element into one set twice"

    def _makes_loop(self, literals: Sequence[int]) -> bool:
        if not self.target.needs_distinct:
            return False
        part = self.constraint(tuple(v < 0 for v in literals))
        copy = Copy(part, (), [abs(v) for v in literals])
        return any(len(set(map(copy.name, own))) < len(set(own)) for own, _ in part.items)

    def restrictions(self) -> list[str]:
        """What the theorem assumes of a source."""
        found = [] if self.source_k is None else [f"k = {self.source_k}"]
        if self.source.weighted:
            found.append("no weights and a whole bound")
        if self.widths != self.source.widths():
            found.append(f"{' or '.join(map(str, self.widths[:9]))} literals in each clause")
        if self._may_loop():
            found.append(f"no clause whose repeated variable would {self._loop()}")
        return found

    def _may_loop(self) -> bool:
        alike = ([-1 if negated else 1 for negated in kind] for kind in self.kinds)
        return self.source.negates and any(map(self._makes_loop, alike))

    def takes_all_from(self, earlier: "Construction") -> bool:
        """Whether nothing that the earlier construction makes can be refused here."""
        parts = [earlier.once, earlier.variable, *map(earlier.constraint, earlier.kinds)]
        items = [item for part in parts for item in part.items]
        if self.source.weighted or self._may_loop() or not earlier.is_bounded():
            return False
        same_k = self.source_k is None or earlier.threshold == Affine(self.source_k)
        return same_k and all(len(item.members) in self.widths for item in items)

    def _bound_of_target(self, source: Problem) -> Number:
        n, m = len(self.source.variables(source)), len(self.source.constraints(source))
        return self.target.rounded(self.bound_for(n, m, self.source_bound(source) or 0), self.sign)

    def falls_below_0(self, source: Problem) -> bool:
        """Whether the parts add up to a bound that the target cannot hold, and 0 stands in."""
        bound = self.target.bound
        return bound is not None and bound.least == 0 and self._bound_of_target(source) < 0

    def build(self, source: Problem) -> Problem:
        if (why := self.refusal(source)) is not None:
            raise InputError(f"this reduction does not take the instance: {why}")
        stamped = self.stamped(len(self.source.variables(source)), self.copies(source))
        if self.target.bound is None:
            return self.target.instance(stamped, None)[0]
        bound, least = self._bound_of_target(source), self.target.bound.least
        if least is not None and bound < least:
            # Every instance reaches a lower bound below 0, and none meets such an upper bound.
            if self.sign <= 0:
                stamped = Stamped([1, 2], [([(1, False), (2, False)], 1)])
            bound = least
        return self.target.instance(stamped, bound)[0]

    def size(self, n: int, m: int) -> dict[str, int]:
        """Bounds on the target's measures."""
        if not self.is_bounded():
            return {}
        parts = [
            ([self.once], 1),
            ([self.variable], n),
            (list(map(self.constraint, self.kinds)), m),
        ]

        def total(measure: Callable[[Part], Number]) -> int:
            return math.ceil(sum(max(map(measure, own), default=0) * times for own, times in parts))

        fresh = total(lambda part: sum(node.role == "fresh" for node in part.nodes))
        names = max(len(self.shared) + n * len(self.ports) + fresh, 2)
        sizes = self.target.measures(names, max(total(lambda part: len(part.items)), 1))
        if self.target.builds == "clause":
            sizes["excess"] = total(lambda part: sum(max(len(c) - 3, 0) for c, _ in part.items))
        if self.target.weighted:
            weights = [w for own, _ in parts for part in own for _, w in part.items]
            scale = 4 * math.lcm(*(w.denominator for w in weights))
            weight = total(lambda part: sum(max(w, -w) for _, w in part.items) * scale)
            sizes["bits"] = weight.bit_length()
        if "colours" in self.target.instance(Stamped([], []), 1)[0].sizes():
            constant = self.threshold is not None and not any(self.threshold[1:])
            sizes["colours"] = (
                max(math.floor(self.bound_for(0, 0, 0)), 0) if constant else sizes["n"]
            )
        return sizes
