"""Decide a model: solve its encoding, and add a hint against each solution that is a false one."""

from typing import TypeAlias

from exact.budget import spend
from exact.engines import zero_one
from exact.model.model import Model
from exact.model.solutions import Solution, write
from exact.model.terms import Integer, Number, Term, Values
from exact.proofs.branching import NO_REALS, Tally
from exact.proofs.decision import Decision
from exact.proofs.models import ModelRefutation, Multipliers, Relaxation

ModelDecision: TypeAlias = Decision[Values, ModelRefutation]
_FEW_BITS, _FEW_ROUNDS = 5, 8
_DOUBLE_BITS = 50


def decide(model: Model, prove: bool = True) -> ModelDecision:
    """Without `prove`, a no may lack its proof. The goal's reals are pushed as far as they go."""
    relaxation = Relaxation(model)
    constraints = relaxation.constraints
    spend(
        3 + len(constraints.clauses) / 8 + sum(2 + len(row.terms) for row in constraints.rows) / 8
    )
    clique = _greedy_clique(relaxation) if relaxation.one_hot else ()
    if clique:
        relaxation.fix_clique(clique)
    cuts: list[tuple[int, ...]] = []
    sums: list[Multipliers] = []
    integers = _binary_integers(relaxation) if prove else []
    while True:
        constraints = relaxation.constraints
        # With few bits, a few rounds with the exact simplex cost less than loading HiGHS.
        guided = prove and (constraints.variables > _FEW_BITS or len(sums) > _FEW_ROUNDS)
        found = zero_one.solve(
            constraints, prove, relaxation.reals if guided else NO_REALS, integers
        )
        route = f"{found.route} and simplex" if relaxation.real_rows else found.route
        if found.witness is None:
            if found.proof is None:
                return Decision("no", route)
            proof = ModelRefutation(found.proof, clique, tuple(cuts), tuple(sums))
            return Decision("no", route, proof=proof)
        reals: dict[int, Number] | Multipliers = {}
        if relaxation.real_rows:
            from exact.engines.real_rows import fit_reals

            reals = fit_reals(relaxation, found.witness)
        if not isinstance(reals, dict):
            relaxation.add_up(reals)
            sums.append(reals)
            continue
        values = relaxation.values(found.witness, reals)
        missing = _missing_cuts(model, values)
        if not missing:
            return Decision("yes", route, values)
        cuts += missing
        if prove and sums:  # the checker will add every cut before the first sum
            relaxation = Relaxation(model)
            relaxation.add_hints(clique, cuts, sums)
        else:
            relaxation.add_hints((), missing, ())


def completed(model: Model, solution: Solution) -> Values | None:
    """The solution with values for the auxiliary variables, or None if it is no solution."""
    values = write(model.solution, solution)
    if values is None or not model.auxiliaries():
        return values if values is not None and model.satisfied_by(values) else None
    pins = [v.equals(values[v]) for v in model.shown()]
    return decide(model.requiring(pins), prove=False).witness


def _binary_integers(relaxation: Relaxation) -> list[Tally]:
    """The digits of each integer that is encoded in binary, if a double can hold it."""
    integers = []
    for v in relaxation.model.variables:
        if isinstance(v, Integer) and v not in relaxation.one_hot:
            digits = relaxation.total({v: 1}).bits
            if len(digits) <= _DOUBLE_BITS:
                integers.append(tuple((bit, int(a)) for bit, a in digits.items()))
    return integers


def _missing_cuts(model: Model, values: Values) -> list[tuple[int, ...]]:
    cuts, first = [], 0
    for network in model.networks:
        components = network.components(values)
        if len(components) > 1:
            cuts += [tuple(sorted(first + u for u in part)) for part in components]
        first += len(network.nodes)
    return cuts


def _greedy_clique(relaxation: Relaxation) -> tuple[int, ...]:
    """The positions of integers that must all differ, where fixing them removes a symmetry."""
    apart = relaxation.conflicts()
    if apart is None:
        return ()
    position = {x: i for i, x in enumerate(apart)}
    best: list[Term] = []
    for start in sorted(apart, key=lambda x: -len(apart[x]))[:50]:
        clique, common = [start], apart[start]
        if len(common) < len(best):
            break
        while common:
            clique.append(max(common, key=lambda x: (len(common & apart[x]), position[x])))
            common = common & apart[clique[-1]]
        best = max(best, clique, key=len)
    return tuple(position[x] for x in best)
