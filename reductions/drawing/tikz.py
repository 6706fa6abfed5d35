"""Diagrams as TikZ pictures, with their tables."""

from reductions.drawing.canvas import BLUE, ORANGE
from reductions.drawing.diagram import Diagram, Table, shortened
from reductions.drawing.latex import escaped
from reductions.drawing.placing import RING, Placed, place

# Shrinks its argument to the line's width, if it is wider.
_FITTED = r"\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}"


def _at(z: complex) -> str:
    return f"({z.real:.3f},{z.imag:.3f})"


def _colour(code: str) -> str:
    red, green, blue = bytes.fromhex(code[1:])
    return f"{{rgb,255:red,{red};green,{green};blue,{blue}}}"


def _picture(placed: Placed) -> str:
    lines = [r"\begin{tikzpicture}[font=\fontsize{8}{9}\selectfont, >=latex, align=center,"]
    lines.append(f"  port/.style={{draw={_colour(BLUE)}, semithick}},")
    lines.append(f"  marked/.style={{draw={_colour(ORANGE)}, ultra thick}}]")
    for stroke in placed.strokes:
        edge, route, heads, _ = stroke
        style = ["<" * heads[0] + "->"] * heads[1] + ["dashed"] * edge.dashed
        style += ["marked"] * edge.marked
        if colour := stroke.colour():
            style.append(f"color={_colour(colour)}")
        lines.append(rf"\draw[{', '.join(style)}] {' -- '.join(map(_at, route))};")
    for edge, _, _, at in placed.strokes:
        if edge.label:
            lines.append(
                rf"\node[fill=white, inner sep=1pt] at {_at(at)} {{{escaped(edge.label)}}};"
            )
    for spot in placed.spots:
        node, centre, half, text = spot
        fill = "fill=white" if spot.fill() == "#FFFFFF" else f"fill={_colour(spot.fill())}"
        if node.kind == "box":
            lines.append(rf"\draw[{fill}] {_at(centre - half)} rectangle {_at(centre + half)};")
        elif node.kind == "port":
            circles = (f"{_at(centre)} circle ({max(half.real - x, 0):.3f})" for x in (0, RING))
            lines.append(rf"\draw[port, {fill}] {' '.join(circles)};")
        else:
            lines.append(rf"\draw[{fill}] {_at(centre)} circle ({half.real:.3f});")
        if text:
            label = r"\\".join(f"{{{escaped(line)}}}" for line in text)
            lines.append(rf"\node[inner sep=0] at {_at(centre)} {{{label}}};")
    return "\n".join([*lines, r"\end{tikzpicture}"])


def _tabular(table: Table) -> str:
    head, *rows = (
        " & ".join(escaped(shortened(cell, 24)) for cell in row) + r" \\"
        for row in (table.head, *table.rows)
    )
    lines = [rf"\begin{{tabular}}{{{'c' * len(table.head)}}}", head, r"\hline", *rows]
    return "\n".join([*lines, r"\end{tabular}"])


def tikz_text(diagram: Diagram) -> str:
    blocks = [rf"\textbf{{{escaped(diagram.title)}}}\par\nopagebreak"] * bool(diagram.title)
    if diagram.nodes:
        blocks.append(f"{_FITTED}{{%\n{_picture(place(diagram))}}}\\par\\nopagebreak")
    blocks += (rf"{{\small {escaped(line)}\par}}" for line in diagram.caption)
    if diagram.table is not None and diagram.table.head:
        blocks.append(f"\\medskip\n{_FITTED}{{%\n{_tabular(diagram.table)}}}\\par")
        blocks.append(rf"{{\small {diagram.table.remark()}\par}}")
    return "\n".join([r"\begin{center}", *blocks, r"\end{center}"])
