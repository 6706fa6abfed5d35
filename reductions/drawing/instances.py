"""The diagram of an instance and its solution. It follows from the shapes of the fields."""

from __future__ import annotations

from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import islice, pairwise
from typing import Any, NamedTuple

from exact.errors import InputError, quoted
from exact.model.ordering import in_order
from exact.model.solutions import Cycle, Form, Literals, Solution, Subset
from exact.model.terms import exact_number
from reductions.core.problem import Problem, is_built_in, model_of, shapes, statement
from reductions.drawing.diagram import MOST_EDGES, MOST_NODES, Diagram, Edge, Node, shortened
from reductions.formats import instances
from reductions.problems.learning.finite_game import FiniteGame
from reductions.problems.learning.serm import Serm
from reductions.shapes.formulas import Formula
from reductions.shapes.graphs import GraphShape
from reductions.shapes.numbers import LinearRows, Numbers, QuadraticTerms, Scalar, number_to_json
from reductions.shapes.set_systems import SetSystem
from reductions.shapes.shape import Fields, Shape

_LINE = 240


class Keyed(NamedTuple):
    """`keys` are what a solution calls the diagram's first nodes."""

    diagram: Diagram
    keys: list[Hashable]


def written(value: object, comma: str = ", ") -> str:
    """As in mathematics, and the same in every run. What is long is cut short."""
    if isinstance(value, Mapping):
        parts = (f"{written(a, comma)}: {written(b, comma)}" for a, b in value.items())
    elif isinstance(value, set | frozenset | list | tuple):
        members = value if isinstance(value, list | tuple) else in_order(value)
        parts = (written(each, comma) for each in members)
    elif type(value) in (int, Fraction):  # str refuses thousands of digits
        return shortened(str(number_to_json(exact_number(value))), _LINE)
    else:
        return shortened(value if isinstance(value, str) else quoted(value), _LINE)
    listed = list(islice(parts, 61))
    left, right = "()" if isinstance(value, tuple) else "[]" if isinstance(value, list) else "{}"
    return left + comma.join(listed[:60] + ["…"] * len(listed[60:])) + right


def label_of(name: Hashable) -> str:
    return written(name, ",")[1:-1] if isinstance(name, tuple) and name else written(name)


def _graph(graph: Any) -> Keyed:
    at = {name: v for v, name in enumerate(graph)}
    diagram = Diagram(nodes=[Node(label_of(name)) for name in graph], directed=graph.is_directed())
    for u, v, weight in graph.edges(data="weight", default=""):
        diagram.edges.append(Edge(at[u], at[v], written(weight)))
    return Keyed(diagram, list(graph))


def add_box(diagram: Diagram, label: str, members: Iterable[tuple[int, str, bool]]) -> None:
    """A constraint, joined to each of its members (node, label, dashed)."""
    box = len(diagram.nodes)
    diagram.nodes.append(Node(label, "box"))
    diagram.edges += (Edge(v, box, text, dashed) for v, text, dashed in dict.fromkeys(members))


def _formula(variables: int, clauses: Sequence[Collection[int]]) -> Keyed:
    keys = range(1, min(variables, MOST_NODES + 1) + 1)
    diagram = Diagram(nodes=[Node(f"x{v}") for v in keys])
    for j, clause in enumerate(clauses[: MOST_NODES + 1], 1):
        add_box(diagram, f"C{j}", ((abs(v) - 1, "", v < 0) for v in clause))
    # Commas, since what a clause asks of its literals depends on the problem.
    texts = [tuple("¬" * (v < 0) + f"x{abs(v)}" for v in clause) for clause in clauses[:61]]
    diagram.caption.append(f"clauses: {written(texts)[1:-1] or 'none'}")
    if any(edge.dashed for edge in diagram.edges):
        diagram.caption.append("A dashed edge is a negated literal.")
    return Keyed(diagram, list(keys))


def _terms(terms: Mapping[tuple[Hashable, Hashable], object]) -> Keyed:
    at = {name: v for v, name in enumerate(dict.fromkeys(v for pair in terms for v in pair))}
    diagram = Diagram(nodes=[Node(label_of(name)) for name in at])
    for (u, v), weight in terms.items():
        if u == v:
            diagram.nodes[at[u]].note = written(weight)
        else:
            diagram.edges.append(Edge(at[u], at[v], written(weight)))
    diagram.caption.append("The number under a name is its linear term.")
    return Keyed(diagram, list(at))


def _sets(shape: SetSystem, values: Fields, form: Form | None, built_in: bool) -> Keyed:
    sets, universe = values[shape.field], list(islice(shape.universe(values), MOST_NODES + 1))
    boxes, points = [Node(f"S{i}", "box") for i in range(len(sets))], list(map(label_of, universe))
    chooses = set(form) if isinstance(form, Mapping) else None
    by_element, by_set = chooses == set(universe), chooses == set(range(len(sets)))
    # A user's solution might mean either, and then only the caption has it.
    elements_first = by_element and not by_set
    keys = universe if elements_first else []
    if by_set and (built_in or not by_element):
        keys = list(range(len(sets)))
    first_box, first_point = (len(points), 0) if elements_first else (0, len(boxes))
    at = {e: v for v, e in enumerate(universe, first_point)}
    nodes = [*map(Node, points), *boxes] if elements_first else [*boxes, *map(Node, points)]
    edges = [Edge(i, at[e]) for i, own in enumerate(sets, first_box) for e in own if e in at]
    return Keyed(Diagram(nodes=nodes, edges=sorted(edges, key=lambda e: (e.u, e.v))), keys)


def _rows(count: int, rows: Sequence[tuple[Mapping[int, object], object, object]]) -> Keyed:
    keys = range(min(count, MOST_NODES + 1))
    diagram = Diagram(nodes=[Node(f"x{j}") for j in keys])
    for a, low, high in rows[: MOST_NODES + 1]:
        bounds = "..".join("" if x is None else written(x) for x in (low, high))
        add_box(diagram, bounds, ((j, written(x), False) for j, x in a.items()))
    return Keyed(diagram, list(keys))


def _numbers(lists: Mapping[str, Sequence[object]], form: Form | None) -> Keyed:
    """A second list of the same length, such as a knapsack's values, goes under the first."""
    (name, first), *others = lists.items()
    nodes = [Node(label_of(a), "box") for a in first[: MOST_NODES + 1]]
    diagram = Diagram(nodes=nodes, arrangement="list")
    if others and len(others[0][1]) == len(first):
        second, below = others.pop(0)
        for node, a in zip(nodes, below, strict=False):
            node.note = label_of(a)
        diagram.caption.append(f"{name} above {second}")
    diagram.caption += (f"{field} = {written(each)}" for field, each in others)
    indexed = isinstance(form, Mapping) and set(form) == set(range(len(first)))
    return Keyed(diagram, list(range(len(nodes))) if indexed else [])


def _fitting(problem: Problem) -> tuple[Fields, list[Shape]]:
    """The fields in their usual types, and their shapes. Without a model, an annotation is only
    a hint, which the field may belie."""
    values, found = dict(vars(problem)), []
    if statement(type(problem)) == "model":
        return values, shapes(type(problem))
    for shape in shapes(type(problem)):
        with suppress(InputError, TypeError, ValueError):
            values |= shape.validated(values)
            found.append(shape)
    return values, found


def structure(problem: Problem, form: Form | None = None) -> Keyed:
    """Of the first field that can be drawn. The caption has the others."""
    values, own = _fitting(problem)
    keyed, drawn = Keyed(Diagram(), []), list[str | None]()
    lists = {s.field: list(values[s.field]) for s in own if isinstance(s, Numbers)}
    for shape in own:
        value = values[shape.field]
        if isinstance(shape, GraphShape):
            keyed, drawn = _graph(value), [shape.field]
        elif isinstance(shape, Formula):
            keyed, drawn = (
                _formula(shape.variables(values), list(value)),
                [shape.field, shape.count],
            )
        elif isinstance(shape, QuadraticTerms):
            keyed, drawn = _terms(value), [shape.field]
        elif isinstance(shape, SetSystem):
            keyed = _sets(shape, values, form, is_built_in(type(problem)))
            drawn = [shape.field, shape.ground]
        elif isinstance(shape, LinearRows):
            keyed, drawn = _rows(values[shape.count], value), [shape.field, shape.count]
        if drawn:
            break
    if lists and not drawn:
        keyed, drawn = _numbers(lists, form), list(lists)
    if drawn and not keyed.diagram.nodes:
        keyed.diagram.caption = [f"{drawn[0]}: empty"]
    for shape in shapes(type(problem)):
        value = values[shape.field]
        if shape.field not in drawn and not (isinstance(shape, Scalar) and value is None):
            shown = list(value.edges) if isinstance(shape, GraphShape) and shape in own else value
            keyed.diagram.caption.append(f"{shape.field} = {written(shown)}")
    return keyed


def _mark(keyed: Keyed, solution: Solution, form: Form | None) -> None:
    diagram, keys = keyed
    if isinstance(form, Literals):
        solution = {v for v in solution if v > 0}
    elif isinstance(form, Cycle):
        solution = set(pairwise([*solution, *solution[:1]]))
    elif isinstance(solution, Mapping) and isinstance(form, Subset):
        solution = {key for key, bit in solution.items() if bit}
    if isinstance(solution, Mapping) and solution.keys() <= set(keys):
        tones = sorted(set(map(written, solution.values())), key=lambda text: (len(text), text))
        for node, key in zip(diagram.nodes, keys, strict=False):
            if key in solution:
                node.tone = tones.index(written(solution[key]))
                node.note = node.note or f"= {written(solution[key])}"
    elif isinstance(solution, set | frozenset) and solution <= set(keys):
        for node, key in zip(diagram.nodes, keys, strict=False):
            node.tone = 0 if key in solution else None
    elif isinstance(solution, set | frozenset):
        for edge in (e for e in diagram.edges if max(e.u, e.v) < len(keys)):
            u, v = keys[edge.u], keys[edge.v]
            either = not diagram.directed and ((v, u) in solution or frozenset((u, v)) in solution)
            edge.marked = (u, v) in solution or either


def bounded(diagram: Diagram) -> Diagram:
    """Past the limits, only the caption is left."""
    if diagram.is_too_large():
        diagram.nodes, diagram.edges, diagram.rim = [], [], []
        diagram.caption.append(f"Not drawn: over {MOST_NODES} nodes or {MOST_EDGES:,} edges.")
    diagram.caption = [shortened(line, _LINE) for line in diagram.caption]
    return diagram


def instance_diagram(
    problem: Problem, role: str = "", certificate: Fields | None = None
) -> Diagram:
    """`certificate` is an accepted one. Its answer goes in the title, and its witness is marked."""
    stated, form, solution = certificate or {}, None, None
    if isinstance(problem, Serm | FiniteGame):
        keyed = Keyed(
            Diagram(plotted=instances.to_json(problem), witness=stated.get("witness")), []
        )
        keyed.diagram.caption.append(f"sizes: {written(problem.sizes())[1:-1]}")
    else:
        if "witness" in stated:
            form = model_of(problem).solution if statement(type(problem)) == "model" else None
            solution = problem.solution_from_json(stated["witness"])
        keyed = structure(problem, form)
    diagram = keyed.diagram
    if solution is not None:
        _mark(keyed, solution, form)
    if "witness" in stated:
        shown = stated["witness"] if solution is None else solution
        diagram.caption.append(f"solution: {written(shown)}")
    facts = [f"{key} {written(stated[key])}" for key in ("optimum", "count") if key in stated]
    facts = facts or [stated[key].upper() for key in ("answer",) if key in stated]
    diagram.title = f"{role}: " * bool(role) + ", ".join([problem.name, *facts])
    return bounded(diagram)
