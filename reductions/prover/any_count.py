"""A proof for every count of numbers, where both sides depend only on a few sums.

The goal is computed: the construction and both definitions run on a list of any length. Each
direction is then proved by the user's own lemmas, or else by trying the obvious witnesses.
"""

from collections.abc import Callable
from itertools import product
from typing import Any, TypeAlias

import sympy

from exact.budget import Undecided
from reductions.core.blame import Defining
from reductions.core.problem import Problem, stored_shapes
from reductions.core.reduction import AnyReduction, Proof
from reductions.problems.learning.serm import Serm
from reductions.prover import lists
from reductions.prover.goals import Modelled, Side, Supposed
from reductions.prover.interpreter import AnyPositive, Instance, Interpreter
from reductions.prover.lists import Many, Run
from reductions.prover.rules import Derivation, Fact
from reductions.prover.samples import Sample
from reductions.prover.smt import Expr, Formula, NoProof
from reductions.prover.symbols import Context, Index, Sym
from reductions.shapes.numbers import Numbers, Scalar

# Problems with no model bring their own statement of what a solution is.
SIDES: dict[type[Problem], type[Side]] = {Serm: Sample}
Claims: TypeAlias = dict[str, Callable[[Side], Formula]]
_WITNESSES = 256
TRUSTED = [
    "Z3's answer on each lemma, and SymPy's algebra",
    "the rules in reductions/prover, which read the construction and join the lemmas",
]


class Direction(Derivation):
    """From a solution of one side to a solution of the other. docs/proofs.md shows its use."""

    def __init__(self, theorem: "_Theorem", way: Supposed, other: Side) -> None:
        super().__init__(theorem.context, way.hypotheses, theorem.steps)
        self.solution, self.count = way.solution, theorem.index.count
        self.source = theorem.symbols
        self._other, self._concluded = other, False

    def greatest(self, *entries: Expr) -> Expr:
        """The symbol for `max(*numbers, 1)` and its like in the construction."""
        context = self._context
        known = [self._known(entry) for entry in entries]
        runs = [
            Run(next(iter(context.indices(x)), None), Sym(context, x, bool(x.is_integer)))
            for x in known
        ]
        return lists.extreme(context, 1, Many(context, runs)).expr

    def root(self, value: Expr) -> Expr:
        return lists.root(self._context, Sym(self._context, self._known(value), False)).expr

    def constant(self, constant: AnyPositive) -> Expr:
        return Interpreter(self._context).outer(constant).expr

    def conclude(self, statement: str, witnesses: list[Any], *using: Fact) -> None:
        """One expression for each run of the other side's solution, or a list of such witnesses
        of which at least one works."""
        options = witnesses if witnesses and isinstance(witnesses[0], list | tuple) else [witnesses]
        goals = [self._other.solved_by([self._known(x) for x in each]) for each in options]
        if len(goals) > 1:
            # What must hold for each i cannot stand inside an "or", so it is shown apart.
            each_i = [f for goal in goals for f in goal if self._context.indices(f)]
            rest = (sympy.And(*(f for f in goal if f not in each_i)) for goal in goals)
            goals = [[*dict.fromkeys(each_i), sympy.Or(*rest)]]
        for formula in goals[0]:
            if self.attempt(formula, *using) is None:
                raise NoProof(f"this does not follow: {statement}")
        self._steps.append(statement)
        self._concluded = True


def _sum_bounds(step: Direction, context: Context, bits: list[Expr]) -> list[Fact]:
    """A sum of terms that are not negative lies between 0 and its value with every bit set."""
    terms = context.summands()
    bounds = [
        each for term in terms for each in (term >= 0, term <= term.subs(dict.fromkeys(bits, 1)))
    ]
    facts = (step.attempt(bound) for bound in bounds if context.indices(bound))
    return [step.summed(fact) for fact in facts if fact is not None]


def _obvious(step: Direction, context: Context, other: Side) -> None:
    """Each run of bits is all 0, all 1, or the given bits of its list, perhaps negated."""
    choices = []
    for index in other.slots():
        given = [s for s in step.solution if index is not None and context.index_of.get(s) is index]
        choices.append([0, 1, *given, *(1 - s for s in given)])
    witnesses = [list(each) for each, _ in zip(product(*choices), range(_WITNESSES), strict=False)]
    for witness in witnesses:  # so that every sum in the goal gets its bounds
        other.solved_by(list(map(sympy.sympify, witness)))
    statement = f"The other side's bits, or their negations, solve {other.instance.kind.name}."
    step.conclude(
        statement, witnesses, *step.hypotheses, *_sum_bounds(step, context, step.solution)
    )


class _Theorem:
    def __init__(self, reduction: AnyReduction, then: AnyReduction | None) -> None:
        self.reduction, self.then, self.context = reduction, then, Context()
        self.steps: list[str] = []
        self.index = Index(self._natural("d", 0, None))
        self.symbols: dict[str, Expr] = {}
        kind: type = reduction.source
        for shape in stored_shapes(kind):
            if not isinstance(shape, Scalar | Numbers) or not getattr(shape, "whole", True):
                self.context.give_up(f"{reduction.source.name} is not made of whole numbers")
            index = self.index if isinstance(shape, Numbers) else None
            self.symbols[shape.field] = self._natural(shape.field, max(shape.least or 0, 0), index)

    def _natural(self, name: str, least: int, index: Index | None) -> Expr:
        symbol = self.context.symbol(name, True, index)
        self.context.definitions[symbol] = [symbol >= least]
        return symbol

    def _source(self) -> Instance:
        fields: dict[str, Any] = {}
        for name, symbol in self.symbols.items():
            x = Sym(self.context, symbol, True)
            fields[name] = (
                Many(self.context, [Run(self.index, x)]) if symbol in self.context.index_of else x
            )
        return Instance(self.reduction.source, fields).stored(self.context)

    def _target(self) -> Instance | None:
        call, reduction = Interpreter(self.context).call, self.reduction
        if reduction.precondition is not None and not call(
            reduction.precondition, [self._source()], {}
        ):
            return None
        target = call(reduction.build, [self._source()], {})
        if not isinstance(target, Instance) or target.kind is not reduction.target:
            raise TypeError("the output is not an instance of the target")
        takes = None if self.then is None else self.then.precondition
        if takes is not None and not call(takes, [target.stored(self.context)], {}):
            raise ValueError("the next reduction does not take the output")
        return target

    def prove(self, also: Claims) -> None:
        context, paths = self.context, 0
        source = Modelled(context, self._source())
        # So that the construction's own comparisons know that a sum of its numbers is not negative.
        for symbol in filter(context.index_of.__contains__, self.symbols.values()):
            context.definitions[context.total(self.index, symbol)] = [
                context.total(self.index, symbol) >= 0
            ]
        for output in context.explore(self._target):
            if isinstance(output, Exception):
                raise NoProof(f"on some instances it may fail: {type(output).__name__}: {output}")
            if output is None:
                continue
            paths += 1
            target = SIDES.get(output.kind, Modelled)(context, output)
            self._show(target.well_formed(), "the output may be no instance")
            if self.then is not None:
                self._show(target.from_zero(), "the next step's proof may not cover the output")
            for statement, claim in also.items():
                Derivation(context, [], self.steps).have(statement, claim(target))
            self._direction(source, target, self.reduction.completeness_proof)
            self._direction(target, source, self.reduction.soundness_proof)
        if not paths or context.given_up:
            raise NoProof(context.given_up or "the precondition excludes everything")

    def _show(self, conditions: list[Formula], doubt: str) -> None:
        for condition in conditions:
            if not self.context.follows(condition):
                raise NoProof(f"{doubt}, since {condition} is not shown")

    def _direction(
        self, given: Side, other: Side, script: Callable[[Direction], object] | None
    ) -> None:
        for way in given.supposed():
            step = Direction(self, way, other)
            if way.impossible and step.attempt(sympy.false, *step.hypotheses):
                self.steps.append(way.impossible)
                continue
            if script is None:
                _obvious(step, self.context, other)
            else:
                with Defining(self.reduction.source, "the proof of a reduction from"):
                    script(step)
            if not step._concluded:
                raise NoProof("the lemmas end without a conclusion")


def prove(
    reduction: AnyReduction, then: AnyReduction | None = None, also: Claims | None = None
) -> Proof:
    """With `then`, every output is also shown to be in that step's scope. `also` has further
    claims about the output, by their statements. Raises Undecided."""
    try:
        theorem = _Theorem(reduction, then)
        theorem.prove(also or {})
    except NoProof as gap:
        raise Undecided(str(gap)) from None
    text = "for every count of numbers, of any magnitude"
    if sum(symbol in theorem.context.index_of for symbol in theorem.symbols.values()) > 1:
        text += ", in lists of one length"
    leasts = (getattr(shape, "least", 0) for shape in stored_shapes(reduction.source))  # type: ignore[arg-type]
    if any(least is None or least < 0 for least in leasts):
        text += ", from 0 up"
    if reduction.precondition is not None:
        text += ", within the precondition"
    return Proof(text, list(dict.fromkeys(theorem.steps)), TRUSTED)
