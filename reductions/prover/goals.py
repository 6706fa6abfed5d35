"""What it means for a symbolic instance to have a solution, computed from its definition."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

import sympy

from reductions.core.problem import defines, is_built_in, statement, stored_shapes
from reductions.prover.interpreter import Bits, Instance, Interpreter, Open
from reductions.prover.lists import Length, Many, Position, Run, as_many, total, zipped
from reductions.prover.models import SymbolicBuilder, bit
from reductions.prover.smt import Expr, Formula
from reductions.prover.symbols import Context, Index, lifted
from reductions.shapes.numbers import Numbers, Scalar


class Supposed(NamedTuple):
    """One way to have a solution: its symbols, and what they satisfy."""

    solution: list[Expr]
    hypotheses: list[Formula]
    impossible: str = ""  # the lemma to try first, where this way should lead nowhere


class Side:
    """The source or the target."""

    def __init__(self, context: Context, instance: Instance) -> None:
        self.context, self.instance = context, instance

    def well_formed(self) -> list[Formula]:
        """What the constructor asks of the fields."""
        raise NotImplementedError

    def from_zero(self) -> list[Formula]:
        """That no number is negative, which a proof about this side as a source assumes."""
        self.context.give_up(f"no proof starts from {self.instance.kind.name}")

    def supposed(self) -> list[Supposed]:
        """If there is a solution, there is one in one of these ways."""
        raise NotImplementedError

    def solved_by(self, witness: Sequence[Expr]) -> list[Formula]:
        raise NotImplementedError

    def slots(self) -> list[Index | None]:
        """The runs of a solution's bits, where a witness can be guessed."""
        self.context.give_up(f"a solution of {self.instance.kind.name} needs a proof of your own")

    def _for_run(self, index: Index | None, expr: Expr) -> Expr:
        if not self.context.indices(expr) <= {index}:
            self.context.give_up(f"{expr} belongs to another list")
        return expr


class _Builder(SymbolicBuilder, Open):
    def bools(self, keys: Any) -> Bits:
        if (
            isinstance(keys, Many)
            and len(keys.runs) == 1
            and isinstance(keys.runs[0].value, Position)
        ):
            indices = keys.indices()
        elif isinstance(keys, Length) or type(keys) is int:
            indices = keys.indices if isinstance(keys, Length) else [None] * keys
        else:
            self.context.give_up("the bits must be one for each entry of a list")
        return Bits(
            Many(self.context, [Run(i, bit(self.context, self.next_bit(i))) for i in indices])
        )

    def dot(self, weights: Any, terms: Any) -> Any:
        entries = terms.entries if isinstance(terms, Bits) else as_many(self.context, terms)
        pairs = zipped(self.context, as_many(self.context, weights), entries)
        return total(Many(self.context, [Run(i, a * x) for i, (a, x) in pairs.runs]))


class Modelled(Side):
    """A problem of numbers, whose model is run on the symbolic fields."""

    def __init__(self, context: Context, instance: Instance) -> None:
        super().__init__(context, instance)
        kind = instance.kind
        own = [m for m in ("__post_init__", "is_solution") if defines(kind, m)]
        own += ["validate"] if defines(kind, "validate") and not is_built_in(kind) else []
        own += [] if kind.__init__.__code__.co_filename == "<string>" else ["__init__"]
        numbers = all(
            isinstance(s, Scalar) or (isinstance(s, Numbers) and not s.width)
            for s in stored_shapes(kind)
        )
        if statement(kind) != "model" or own or not numbers:
            context.give_up(f"{kind.name} is not a model over lists of numbers alone")
        if instance.fields.keys() != {shape.field for shape in stored_shapes(kind)}:
            context.give_up(f"a field of {kind.name} is left out")

    def _fields(self) -> Iterator[tuple[Scalar | Numbers, list[Run]]]:
        for shape in stored_shapes(self.instance.kind):
            value = self.instance.fields[shape.field]
            if isinstance(shape, Scalar):
                yield shape, [Run(None, value)]
            elif isinstance(shape, Numbers):
                yield shape, as_many(self.context, value).runs

    def from_zero(self) -> list[Formula]:
        return [lifted(self.context, x).expr >= 0 for _, runs in self._fields() for _, x in runs]

    def well_formed(self) -> list[Formula]:
        conditions, lists = [], []
        for shape, runs in self._fields():
            lists += [[run.over for run in runs]] if isinstance(shape, Numbers) else []
            for x in (lifted(self.context, run.value).expr for run in runs):
                conditions += [] if shape.least is None else [x >= shape.least]
                conditions += [sympy.Eq(x, sympy.floor(x))] if getattr(shape, "whole", True) else []
        if any(each != lists[0] for each in lists):
            self.context.give_up("two lists do not have the same runs")
        return conditions

    def _requirements(self, next_bit: Callable[[Index | None], Expr]) -> list[Formula]:
        m = _Builder(self.context, next_bit)
        self.context.modelling = True
        try:
            Interpreter(self.context).call(
                self.instance.kind.model,
                [self.instance.stored(self.context), m],
                {},
            )
        except Exception as error:
            self.context.give_up(
                f"the model of {self.instance.kind.name} raised {type(error).__name__}"
            )
        self.context.modelling = False
        if any(map(self.context.indices, m.requirements)):
            self.context.give_up("a requirement speaks of each entry")
        return m.requirements

    def supposed(self) -> list[Supposed]:
        bits: list[Expr] = []

        def next_bit(index: Index | None) -> Expr:
            bits.append(s := self.context.symbol("s", True, index))
            self.context.definitions[s] = [sympy.Eq(s, 0) | sympy.Eq(s, 1)]
            return s

        hypotheses = self._requirements(next_bit)
        return [Supposed(bits, hypotheses)]

    def slots(self) -> list[Index | None]:
        found: list[Index | None] = []
        self._requirements(lambda index: found.append(index) or sympy.Integer(0))  # type: ignore[func-returns-value]
        return found

    def solved_by(self, witness: Sequence[Expr]) -> list[Formula]:
        if len(witness) != len(self.slots()):
            self.context.give_up(
                f"the witness needs {len(self.slots())} entries, one for each run of bits"
            )
        values: Iterator[Expr] = iter(witness)
        binary = [sympy.Eq(x, 0) | sympy.Eq(x, 1) for x in witness]
        return binary + self._requirements(lambda index: self._for_run(index, next(values)))
