"""Diagrams for Graphviz. `dot` lays them out anew, and `neato -n` keeps our places."""

from collections.abc import Sequence

from reductions.drawing.diagram import Diagram, shortened
from reductions.drawing.placing import place

_SHAPES = {"plain": "circle", "shared": "circle", "port": "doublecircle", "box": "box"}
_POINTS_PER_CM = 72 / 2.54


def _quoted(*lines: str) -> str:
    """Graphviz reads both backslashes and HTML's entities in a label."""
    escapes = str.maketrans({"\\": "\\\\", '"': '\\"', "&": "&amp;"})
    return '"' + "\\n".join(shortened(x, 240).translate(escapes) for x in lines if x) + '"'


def dot_text(diagrams: Sequence[Diagram]) -> str:
    directed = any(diagram.directed for diagram in diagrams)
    lines = ["digraph {" if directed else "graph {", "  splines=true;"]
    lines.append("  node [style=filled, fontsize=8, margin=0.02, width=0.2, height=0.2];")
    lines.append("  edge [fontsize=8];")
    left = 0.0
    for i, diagram in enumerate(diagrams):
        placed = place(diagram)
        low, size = placed.bounds()
        lines.append(f"  subgraph cluster_{i} {{")
        lines.append(f"    label={_quoted(diagram.title, *diagram.caption)};")
        if not diagram.nodes:  # an empty cluster is dropped with its label
            lines.append(f'    n{i} [style=invis, pos="{left * _POINTS_PER_CM:.1f},0"];')
        for v, (node, spot) in enumerate(zip(diagram.nodes, placed.spots, strict=True)):
            z = (spot.centre - low + left) * _POINTS_PER_CM
            lines.append(
                f"    n{i}_{v} [label={_quoted(node.label, node.note)}, shape={_SHAPES[node.kind]},"
                f' fillcolor="{spot.fill()}", pos="{z.real:.1f},{z.imag:.1f}"];'
            )
        for edge in diagram.edges:
            style = [f"label={_quoted(edge.label)}"] * bool(edge.label)
            style += ["style=dashed"] * edge.dashed + ["penwidth=3"] * edge.marked
            style += ["dir=none"] * (directed and not diagram.directed)
            ends = f"n{i}_{edge.u} {'->' if directed else '--'} n{i}_{edge.v}"
            lines.append(f"    {ends} [{', '.join(style)}];" if style else f"    {ends};")
        lines.append("  }")
        left += size.real + 2
    return "\n".join([*lines, "}\n"])
