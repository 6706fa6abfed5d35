"""The diagrams of a gadget, and of the parts of a local reduction."""

import inspect
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import replace

from exact.model.terms import Number
from reductions.core.problem import shapes
from reductions.drawing.diagram import Diagram, Edge, Node, Table
from reductions.drawing.instances import add_box, bounded, label_of, structure, written
from reductions.gadgets import parts
from reductions.gadgets.construction import Construction
from reductions.gadgets.ends import End
from reductions.gadgets.gadget import Gadget, PortValues
from reductions.gadgets.planarity import underlying
from reductions.shapes.graphs import GraphShape

MOST_ROWS = 32


def short_table(gadget: Gadget, table: Mapping[PortValues, Number]) -> Table:
    """The rows that have a solution, with the best ones first."""
    objective = gadget.ports.model.objective
    sign = 0 if objective is None else objective.sign
    first = sorted(table, key=lambda row: -sign * table[row])[:MOST_ROWS]
    head = [*map(label_of, gadget.ports.names), *["best value"] * bool(sign)]
    rows = [[*map(label_of, row), *[written(table[row])] * bool(sign)] for row in first]
    return Table(head, rows, len(table) - len(first))


def gadget_diagram(gadget: Gadget, values: Sequence[Hashable] = (), title: str = "") -> Diagram:
    """It shows the graph that `planar=` speaks of. `values` are written at the ports."""
    instance, ports = gadget.instance, gadget.ports.names
    diagram, keys = structure(instance, gadget.ports.model.solution)
    has_graph = any(isinstance(shape, GraphShape) for shape in shapes(type(instance)))
    natural = has_graph or vars(type(instance)).get("local")
    if not (natural and set(ports) <= set(keys)):
        keys, edges = underlying(instance, gadget.ports)
        nodes = [Node("", "box") if key is None else Node(label_of(key)) for key in keys]
        diagram = Diagram(nodes=nodes, edges=[Edge(u, v) for u, v in edges])
        diagram.caption.append("A box is a constraint, joined to its variables.")
    diagram.title = title or f"A gadget for {instance.name}"
    diagram.rim = [keys.index(name) for name in ports]
    for v in diagram.rim:
        diagram.nodes[v].kind = "port"
    for v, value in zip(diagram.rim, values, strict=False):
        diagram.nodes[v].note = f"= {label_of(value)}"
    diagram.caption.insert(0, f"ports (ringed): {', '.join(map(label_of, ports)) or 'none'}")
    return bounded(diagram)


def _parameters(construction: Construction, role: str, count: int) -> list[str]:
    """What the user's function calls its ports."""
    given = list(inspect.signature(construction.functions[role]).parameters.values())[1:]
    names = [p.name for p in given if p.kind in (p.POSITIONAL_ONLY, p.POSITIONAL_OR_KEYWORD)]
    return names[:count] + [f"ℓ{i + 1}" for i in range(len(names), count)]


def _part_diagram(part: parts.Part, target: End, title: str, names: Sequence[str]) -> Diagram:
    diagram, fresh, builds = Diagram(title), 0, target.builds
    for node in part.nodes:
        if node.role == "fresh":
            fresh += 1
            diagram.nodes.append(Node(str(fresh)))
        else:
            name = node.name
            if node.role == "port":
                name = names[node.index[0]] + f"[{name}]" * bool(name)
            diagram.nodes.append(Node("¬" * node.negated + name, node.role))
    at = {node: v for v, node in enumerate(part.nodes)}
    for members, weight in part.items:
        text = "" if weight == 1 and builds != "term" else written(weight)
        if builds == "edge":
            diagram.edges.append(Edge(at[members[0]], at[members[1]], text))
        elif target.negates:
            add_box(diagram, text, ((at[x.plain()], "", x.negated) for x in members))
        else:
            add_box(diagram, text, ((at[x], "", False) for x in members))
    ports = sorted((x for x in at if x.role == "port"), key=lambda x: (x.index, x.name, x.negated))
    diagram.rim = [at[node] for node in ports]
    if ports:
        diagram.caption.append("Ports are ringed.")
    if any(node.role == "shared" for node in at):
        diagram.caption.append("Grey nodes are shared.")
    if target.negates:
        diagram.caption.append(f"A box is a {builds}, and a dashed edge negates.")
    elif builds != "edge":
        diagram.caption.append(f"Each box is one {builds}.")
    return bounded(diagram)


def _on_literals(part: parts.Part, signs: Sequence[bool], negates: bool) -> parts.Part:
    """The part in terms of its parameters, and not of the variables behind them."""

    def turned(nodes: Iterable[parts.Node]) -> list[parts.Node]:
        return [
            replace(x, negated=x.negated != signs[x.index[0]]) if x.role == "port" else x
            for x in nodes
        ]

    items = [item._replace(members=tuple(turned(item.members))) for item in part.items]
    return parts.Part(part.nodes if negates else turned(part.nodes), items)


def part_diagrams(construction: Construction) -> list[Diagram]:
    """A constraint's part is drawn once for each width, unless the signs change it."""
    target = construction.target
    found = [("once", "Once", 0, construction.once)]
    each = "variable" if construction.source.negates else "node"
    found.append(("variable", f"For each {each}", 1, construction.variable))
    for kind in construction.kinds:
        part = _on_literals(construction.constraint(kind), kind, target.negates)
        if all(("constraint", len(kind), part) != (a, c, d) for a, _, c, d in found):
            title = "For each edge" if each == "node" else f"For each clause of width {len(kind)}"
            if any(kind):
                title += f" with the signs {' '.join('+−'[negated] for negated in kind)}"
            found.append(("constraint", title, len(kind), part))
    diagrams = [
        _part_diagram(part, target, title, _parameters(construction, role, width))
        for role, title, width, part in found
        if part.nodes or part.items
    ]
    for diagram in diagrams:
        diagram.directed = target.directed
    return diagrams
