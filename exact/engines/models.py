"""Decide a model: solve its encoding, and add a hint against each solution that is a false one."""

from typing import TypeAlias

from exact.budget import spend
from exact.engines import zero_one
from exact.model.model import Model
from exact.model.solutions import Solution, write
from exact.model.terms import Number, Term, Values
from exact.proofs.decision import Decision
from exact.proofs.models import ModelRefutation, Multipliers, Relaxation

ModelDecision: TypeAlias = Decision[Values, ModelRefutation]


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
    while True:
        found = zero_one.solve(relaxation.constraints, prove)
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
        for cut in missing:
            relaxation.cut(cut)
        cuts += missing


def completed(model: Model, solution: Solution) -> Values | None:
    """The solution with values for the auxiliary variables, or None if it is no solution."""
    values = write(model.solution, solution)
    if values is None or not model.auxiliaries():
        return values if values is not None and model.satisfied_by(values) else None
    pins = [v.equals(values[v]) for v in model.shown()]
    return decide(model.requiring(pins), prove=False).witness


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
