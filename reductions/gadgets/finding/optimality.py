"""Check what a found gadget's certificate says of it: its measure, and that none is better."""

from fractions import Fraction
from itertools import combinations

from exact import limits
from exact.check import synthesis
from exact.check.base import require
from exact.check.planarity import is_planar
from exact.check.tables import Table
from exact.model.relations import Relation
from exact.model.terms import Number
from exact.proofs.gadgets import Kuratowski
from exact.proofs.notation import parse
from exact.proofs.synthesis import CONSTRAINTS, PenaltyTree, RatioDual
from reductions.core.checking import check
from reductions.gadgets import planarity
from reductions.gadgets.finding.graphs import Edge, GraphSearch, breaking_renaming
from reductions.gadgets.gadget import Gadget
from reductions.gadgets.ports import ports_of
from reductions.problems.graphs.vertex_cover import VertexCover
from reductions.shapes.graphs import build
from reductions.shapes.numbers import number_to_json
from reductions.shapes.shape import Fields


def framed(nodes: int, width: int, edges: list[Edge]) -> list[set[int]]:
    instance = VertexCover(build(range(nodes), edges), None)
    return planarity.framed(instance, ports_of(instance, range(width)))


def own_edges(nodes: int, proof: Kuratowski) -> list[Edge]:
    """Without those of the frame."""
    return sorted((min(edge), max(edge)) for edge in proof.edges if max(edge) < nodes)


def lower_bound(relation: Relation, target: str, planar: bool, proof: Fields) -> Fields:
    """On α, on the auxiliary bits, or on the nodes, of any gadget for the relation."""
    if target in CONSTRAINTS:
        least = synthesis.least_ratio(relation, target, parse(RatioDual, proof)) if proof else 0
        require(least is not None, "the dual shows that there is no gadget")
        return {"lower_bound": number_to_json(least or 0)}
    if target == "qubo":
        if "fewer" not in proof:
            return {"lower_bound": 0}
        count, tree = parse(int, proof["auxiliaries"]), parse(PenaltyTree, proof["fewer"])
        require(synthesis.least_coefficient(relation, count, tree) is None, "fewer bits may do")
        return {"lower_bound": count + 1}
    require(target in ("coloring", "independent-set"), "there is no bound for such a gadget")
    if not proof:
        return {"lower_bound": relation.width}
    # A gadget stays one with a further node that has no edge, so one size rules out all below it.
    nodes, obstacles = parse(int, proof["nodes"]), parse(tuple[Kuratowski, ...], proof["obstacles"])
    require(target != "coloring" or not breaking_renaming(relation), "no graph has this relation")
    require(
        relation.width <= nodes <= limits.GADGET_NODES and (planar or not obstacles),
        "it is no search",
    )
    complete = framed(nodes, relation.width, list(combinations(range(nodes), 2)))
    require(not any(is_planar(complete, each) for each in obstacles), "an obstacle is planar")
    search = GraphSearch(relation, target, nodes, [own_edges(nodes, each) for each in obstacles])
    checked = check(search, proof["none"])
    require(checked and checked.facts == {"answer": "no"}, "a smaller gadget is not ruled out")
    return {"lower_bound": nodes + 1}


def _relation_of(gadget: Gadget) -> Relation:
    """A cut gadget's last port stands for 0."""
    rows = [state for state in gadget.ports.states() if gadget.wanted(state)]
    if gadget.instance.name == "max-cut":
        rows = [row[:-1] for row in rows if not row[-1]]
    require(rows and rows[0] and len(set(gadget.ports.shape)) == 1, "it implements no relation")
    return Relation(tuple(rows), gadget.ports.shape[0])


def _best_and_gap(gadget: Gadget, table: Table) -> tuple[Number, Number | None]:
    costs = sorted(
        {cost for state in gadget.ports.states() if (cost := table.cost(state)) is not None}
    )
    return -costs[0], costs[1] - costs[0] if costs[1:] else None


def measured(gadget: Gadget, table: Table, proof: Fields) -> Fields:
    """For a gadget whose own claims hold."""
    relation, target, fields = _relation_of(gadget), gadget.instance.name, vars(gadget.instance)
    if target == "csp":
        return {"variables": fields["variables"], "constraints": len(fields["uses"])}
    facts = lower_bound(relation, target, gadget.planar, proof)
    best, gap = _best_and_gap(gadget, table)
    if target in CONSTRAINTS:
        edges = fields["graph"].edges(data="weight", default=1) if "graph" in fields else ()
        require(all(weight >= 0 for _, _, weight in edges), "a weight is negative")
        alpha = number_to_json(0 if gap is None else Fraction(best) / gap)
        return {"alpha": alpha, "optimal": alpha == facts["lower_bound"], **facts}
    if target != "qubo":
        nodes = len(fields["graph"])
        return {"nodes": nodes, "optimal": nodes == facts["lower_bound"], **facts}
    require(gap is None or gap >= 1, "the penalty is below 1 off the relation")
    count = gadget.instance.sizes()["n"] - relation.width
    largest = max(max(x, -x) for x in fields["terms"].values())
    least: Number | None = 0
    if "smaller" in proof:
        least = synthesis.least_coefficient(relation, count, parse(PenaltyTree, proof["smaller"]))
    return {
        "auxiliaries": count,
        "optimal": count == facts["lower_bound"],
        **facts,
        "largest_coefficient": number_to_json(largest),
        "smallest_coefficients": largest == least,
    }
