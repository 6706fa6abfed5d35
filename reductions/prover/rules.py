"""The rules by which lemmas join into a proof. A Fact can come only from one of them.

A formula with a symbol for the i-th entry of a list holds for every i.
"""

from dataclasses import dataclass

import sympy

from reductions.prover.smt import Expr, Formula, NoProof
from reductions.prover.symbols import Context, Index


@dataclass(frozen=True, eq=False)
class Fact:
    formula: Formula


class Derivation:
    """What follows from some hypotheses, on the context's present path."""

    def __init__(self, context: Context, hypotheses: list[Formula], steps: list[str]) -> None:
        self._context, self._steps = context, steps
        self._facts: set[Fact] = set()
        self.hypotheses = [self._fact(formula) for formula in hypotheses]

    def _fact(self, formula: Formula) -> Fact:
        self._facts.add(fact := Fact(formula))
        return fact

    def _formulas(self, facts: tuple[Fact, ...]) -> list[Formula]:
        if not all(isinstance(fact, Fact) and fact in self._facts for fact in facts):
            raise NoProof("a lemma cites something that this proof has not established")
        return [fact.formula for fact in facts]

    def _known(self, expr: object) -> Expr:
        """SymPy would run a string as code, and a float is not exact."""
        checked = sympy.sympify(expr, strict=True)
        if checked.has(sympy.Float) or not checked.free_symbols <= self._context.definitions.keys():
            raise NoProof(f"{checked} has a float, or a symbol that this proof did not give")
        self._context.real(checked)
        for power in checked.atoms(sympy.Pow):  # SymPy cancels x/x without asking
            if power.exp < 0 and not self._context.follows(sympy.Ne(power.base, 0)):
                raise NoProof(f"the divisor {power.base} may be 0")
        return checked

    def _index(self, expr: Expr) -> Index:
        if len(indices := self._context.indices(expr)) != 1:
            raise NoProof(f"{expr} does not speak of the entries of one list")
        return indices.pop()

    def attempt(self, formula: Formula, *using: Fact) -> Fact | None:
        formula = self._known(formula)
        return (
            self._fact(formula) if self._context.follows(formula, self._formulas(using)) else None
        )

    def have(self, statement: str, formula: Formula, *using: Fact) -> Fact:
        """A lemma. Z3 must derive it from the cited facts, and from what defines its symbols."""
        if (fact := self.attempt(formula, *using)) is None:
            raise NoProof(f"this lemma does not follow: {statement}")
        self._steps.append(statement)
        return fact

    def define(self, name: str, expr: Expr) -> Expr:
        """A new symbol that equals the expression."""
        expr = self._known(expr)
        index = self._index(expr) if self._context.indices(expr) else None
        symbol = self._context.symbol(name, bool(expr.is_integer), index)
        self._context.definitions[symbol] = [sympy.Eq(symbol, expr)]
        return symbol

    def total(self, expr: Expr) -> Expr:
        """Σᵢ expr. It is known to be whole if each term is."""
        expr = self._known(expr)
        return self._context.total(self._index(expr), expr)

    def summed(self, fact: Fact) -> Fact:
        """Equations and inequalities that hold for each i may be summed. < becomes ≤."""
        (formula,) = self._formulas((fact,))
        index, sums = self._index(formula), []
        for part in sympy.And.make_args(formula):
            if not isinstance(part, sympy.Eq | sympy.Le | sympy.Lt | sympy.Ge | sympy.Gt):
                raise NoProof(f"{part} is no equation or inequality, and cannot be summed")
            relation = {"==": sympy.Eq, "<": sympy.Le, ">": sympy.Ge}.get(part.rel_op, type(part))
            sums.append(relation(*(self._context.total(index, side) for side in part.args)))
        return self._fact(sympy.And(*sums))
