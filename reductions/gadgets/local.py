"""`local_reduction`: the user gives the parts, and the rest is derived."""

import inspect
from collections.abc import Callable, Sequence
from functools import cached_property
from random import Random
from typing import TYPE_CHECKING, Any, TypeVar

from exact.budget import Undecided
from exact.check.base import require
from exact.check.local import Affine, Inequalities, Tables, check_local
from exact.errors import InputError, quoted
from exact.model.solutions import Solution
from exact.model.terms import exact_number
from exact.proofs import notation
from exact.proofs.gadgets import LocalProof
from reductions.core.documents import FORMAT
from reductions.core.problem import Problem
from reductions.core.reduction import AnyReduction, Proof, Reduction, SolutionMap, must_be_a_problem
from reductions.gadgets.construction import Construction, PartFunction, Threshold
from reductions.gadgets.ends import End, SourceEnd, end_of
from reductions.gadgets.part_tables import PartTables
from reductions.gadgets.ports import Ports
from reductions.shapes.shape import Fields
from reductions.shapes.validation import whole

if TYPE_CHECKING:
    from reductions.gadgets.maps import Maps

S = TypeVar("S", bound=Problem)
T = TypeVar("T", bound=Problem)
Function = TypeVar("Function", bound=PartFunction)


class LocalReduction(Reduction[S, T]):
    """An ordinary reduction, whose construction is stamped out of its parts."""

    def __init__(
        self,
        source: type[S],
        target: type[T],
        ends: tuple[SourceEnd, End],
        k: Threshold,
        source_k: int | None,
        name: str | None,
        precondition: Callable[[S], object] | None,
        **declared: Any,
    ) -> None:
        self._ends = ends
        self._k, self._source_k, self._precondition = k, source_k, precondition
        self._functions: dict[str, PartFunction] = {}
        title = name or f"{source.name}-to-{target.name}"
        super().__init__(source, target, self._build, title, self._takes, **declared)
        self.size = lambda n, m: self.construction.size(n, m)
        self.__doc__, self.named_by_variable = "", name is None

    def _part(self, role: str, function: Function) -> Function:
        if role in self._functions:
            raise InputError(f"the {role} part is given twice")
        self._functions[role] = function
        self.__doc__ = " ".join(filter(None, [self.__doc__, inspect.getdoc(function)]))
        for derived in ("construction", "_found", "_maps"):
            vars(self).pop(derived, None)
        return function

    def once(self, function: Function) -> Function:
        """Decorate (g), which builds the shared part."""
        return self._part("once", function)

    def variable(self, function: Function) -> Function:
        """Decorate (g, x), which builds the part for each variable or node."""
        return self._part("variable", function)

    def constraint(self, function: Function) -> Function:
        """Decorate (g, a, b, …), which builds the part for each clause or edge."""
        self._part("constraint", function)
        if not self.construction.widths:
            raise InputError(f"no constraint of {self.source.name} fits this part's parameters")
        return function

    @cached_property
    def construction(self) -> Construction:
        return Construction(*self._ends, self._functions, self._k, self._source_k)

    def _build(self, source: S) -> Any:
        return self.construction.build(source)

    def _takes(self, source: S) -> bool:
        if self._precondition is not None and not self._precondition(source):
            return False
        return self.construction.refusal(source) is None

    def construction_code(self) -> list[object]:
        return []

    def leads_into(self, following: AnyReduction) -> bool:
        if not isinstance(following, LocalReduction):
            return following.precondition is None
        return following._precondition is None and following.construction.takes_all_from(
            self.construction
        )

    # The proof, and what follows from it

    @cached_property
    def _found(self) -> tuple[LocalProof, Tables] | str:
        from reductions.gadgets.proving import prove

        try:
            return prove(self.construction)
        except Undecided as error:
            return str(error)

    def prove(self) -> Proof:
        from reductions.gadgets.proving import formula

        if isinstance(self._found, str):
            raise Undecided(self._found)
        proof, tables = self._found
        certificate = {"format": FORMAT, "problem": "reduction", "answer": "yes"}
        certificate["proof"] = notation.write(proof)
        text = f"for every {self.source.name} instance"
        if restrictions := self.construction.restrictions():
            text += f" with {', and '.join(restrictions)}"
        steps = [f"Every row of the parts' tables meets its inequality, in the {proof.form} form."]
        if any(tables.threshold):
            total = Affine(
                *(-self.construction.sign * x for x in Inequalities(tables, proof).total())
            )
            best = formula(total, "·OPT" if total.k not in (1, -1) else "OPT")
            when = " exactly for YES instances" if proof.form == "tight" else ""
            steps.append(f"So the target's optimum is {best}{when}.")
        names = f"{self.source.name} and {self.target.name}"
        trusted = [f"the models of {names} are sums of one term for each variable and constraint"]
        return Proof(text, steps, trusted, certificate)

    def check_proof(self, certificate: Fields) -> Fields:
        proof = notation.parse(LocalProof, certificate["proof"])
        orders = iter(proof.orders)

        def ordering(_: Ports) -> Sequence[int]:
            order = next(orders, None)
            require(order is not None, "a table has no order")
            return order or ()

        check_local(PartTables(self.construction, ordering).tables(), proof)
        return {"holds_for": self.construction.restrictions() or ["every instance"]}

    @cached_property
    def _maps(self) -> "Maps | None":
        from reductions.gadgets.maps import Maps

        return None if isinstance(self._found, str) else Maps(self.construction, *self._found)

    def derived_map(self, direction: str) -> SolutionMap | None:
        return None if self._maps is None else getattr(self._maps, direction)


def local_reduction(
    source: type[S],
    target: type[T],
    *,
    k: Threshold = None,
    source_k: int | None = None,
    name: str | None = None,
    precondition: Callable[[S], object] | None = None,
    optimum: Callable[..., Solution] | None = None,
    parsimonious: bool = False,
    cases: Callable[[Random, int], S | None] | None = None,
) -> LocalReduction[S, T]:
    """`k` is the target's bound or number of colours: a number, or a function of n, m and k.

    `source_k` fixes the source's number of colours. docs/gadgets.md has the rest.
    """
    for kind in (source, target):
        must_be_a_problem(kind)
    first, second = end_of(source), end_of(target)
    if not isinstance(first, SourceEnd) or first.directed:
        raise InputError("a local reduction starts from a formula or an undirected graph")
    if (k is None) != (second.bound is None):
        raise InputError(
            f"{target.name} {'needs k=, its bound' if k is None else 'has no bound k'}"
        )
    if source_k is not None and first.bound is None:
        raise InputError(f"{source.name} has no bound for source_k= to fix")
    source_k = None if source_k is None else whole(source_k, "source_k")
    known = "nm" if first.bound is None else "nmk"
    for parameter in inspect.signature(k).parameters if callable(k) else ():
        if parameter not in list(known):
            raise InputError(f"k= takes any of {', '.join(known)}, not {quoted(parameter)}")
    threshold = k if k is None or callable(k) else exact_number(k)
    declared = {"optimum": optimum, "parsimonious": parsimonious, "cases": cases}
    return LocalReduction(
        source, target, (first, second), threshold, source_k, name, precondition, **declared
    )
