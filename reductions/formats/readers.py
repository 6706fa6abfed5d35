"""From a file's format and the problem that was asked for, to an instance."""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, TypeAlias, TypeVar

from exact.errors import InputError
from exact.proofs.encoding import whole_bounds
from reductions import problems
from reductions.core.problem import Problem, bound_of, shapes
from reductions.formats import benchmark_sets, dimacs, graph_files, recognition
from reductions.formats.number_list import parse_numbers
from reductions.shapes.formulas import Formula
from reductions.shapes.graphs import GraphShape
from reductions.shapes.numbers import Numbers, Scalar
from reductions.shapes.shape import Fields, Shape

if TYPE_CHECKING:
    from reductions.shapes.graphs import Graph

S = TypeVar("S", bound=Shape)
Reader: TypeAlias = Callable[..., Problem]  # its parameters are the options that apply
Asked: TypeAlias = type[Problem] | None

# Each with the problem that it implies.
_GRAPH_FORMATS: dict[str, tuple[Callable[[str], Graph], str | None]] = {
    "dimacs graph": (dimacs.parse_graph, None),
    "graph6": (graph_files.parse_graph6, None),
    "edges": (graph_files.parse_edge_list, None),
    "rudy": (graph_files.parse_rudy, "max-cut"),
    "hcp": (graph_files.parse_hcp, "hamiltonian-cycle"),
}
_FORMAT_OF = {"knapsack": "knapsack", "set-cover": "set cover", "max-sat": "wcnf"}


def of_text(kind: Asked, text: str, ending: str) -> Reader:
    name = recognition.stated_format(text, ending) or _unstated_format(kind, text)
    if name in _GRAPH_FORMATS:
        parse, implied = _GRAPH_FORMATS[name]
        if name == "edges" and (shape := main_shape(kind, GraphShape)):
            parse = partial(graph_files.parse_edge_list, directed=shape.directed)
        if kind is None and implied:
            kind = problems.named(implied)
        return of_graph(kind, partial(parse, text))
    if name == "cnf":
        return _of_formula(kind, text)
    if name == "wcnf":
        return _with_bound(lambda: ("max-sat", dimacs.parse_wcnf(text)))
    if name == "knapsack":
        return _with_bound(lambda: ("knapsack", benchmark_sets.parse_knapsack(text)))
    if name == "set cover":
        return _with_bound(partial(_cover, text))
    if kind is not None and kind.name == "integer-program":
        return lambda: kind(**_on_bits(_program(name, text)[1]))
    return _with_bound(partial(_program, name, text))


def _unstated_format(kind: Asked, text: str) -> str:
    if main_shape(kind, GraphShape):
        return recognition.graph_format(text)
    if kind is not None and kind.name in _FORMAT_OF:
        return _FORMAT_OF[kind.name]
    fitting = recognition.formats_that_fit(text)
    if len(fitting) == 1:
        return fitting[0]
    if fitting:
        raise InputError(f"this could be a {' or a '.join(fitting)} file; give --problem")
    raise InputError(
        "cannot tell what this file holds; a list of numbers needs --problem partition or "
        "subset-sum, a graph needs --problem too, and a table needs --label"
    )


def of_graph(kind: Asked, parse: Callable[[], Graph]) -> Reader:
    if kind is None or (shape := main_shape(kind, GraphShape)) is None:
        every = problems.all_problems().items()
        names = [name for name, each in every if main_shape(each, GraphShape)]
        raise InputError(f"a graph needs --problem: one of {', '.join(names)}")
    return _with_number(kind, lambda: {shape.field: parse()})


def of_numbers(kind: Asked, text: str) -> Reader:
    columns = benchmark_sets.list_columns(text)
    chosen = kind or problems.named("subset-sum" if "target" in columns else "partition")
    shape = main_shape(chosen, Numbers)
    assert shape is not None
    if not columns:
        return _with_number(chosen, lambda: {shape.field: parse_numbers(text)})

    def read(row: int | None = None) -> Problem:
        cells = benchmark_sets.parse_list_row(text, row)
        return chosen.from_json({shape.field: cells.pop("numbers"), **cells})

    return read


def _of_formula(kind: Asked, text: str) -> Reader:
    if kind is None or main_shape(kind, Formula) is None:
        kind = problems.named("sat")
    shape = main_shape(kind, Formula)
    assert shape is not None

    def parse() -> Fields:
        variables, clauses = dimacs.parse_cnf(text)
        return {shape.field: clauses} | ({shape.count: variables} if shape.count else {})

    return _with_number(kind, parse)


def _program(name: str, text: str) -> tuple[str, Fields]:
    from reductions.formats import lp_reader, mps_reader, opb_reader

    parse = {"lp": lp_reader.parse_lp, "mps": mps_reader.parse_mps, "opb": opb_reader.parse_opb}
    return "mixed-program", parse[name](text)


def _on_bits(program: Fields) -> Fields:
    """An IntegerProgram numbers its variables, and has only whole numbers."""
    if program["objective"] or set(program["variables"].values()) - {("integer", 0, 1)}:
        raise InputError("integer-program has only 0/1 variables and no objective; this has more")
    index, rows = {name: j for j, name in enumerate(program["variables"])}, []
    for a, low, high in program["rows"]:
        scale = math.lcm(*(x.denominator for x in a.values()))
        whole = {index[name]: int(x * scale) for name, x in a.items()}
        rows.append((whole, *whole_bounds(scale, low, high, strict=False)))
    return {"variables": len(index), "rows": rows}


def _cover(text: str) -> tuple[str, Fields]:
    """Set Cover counts its sets, so with other costs than 1 this is a program."""
    costs, holders = benchmark_sets.parse_set_cover(text)
    if set(costs) <= {1}:
        sets: list[list[int]] = [[] for _ in costs]
        for element, columns in enumerate(holders, 1):
            for j in set(columns):
                sets[j - 1].append(element)
        return "set-cover", {"universe": list(range(1, len(holders) + 1)), "sets": sets}
    cost_of = {f"x{j}": cost for j, cost in enumerate(costs, 1)}
    return "mixed-program", {
        "variables": dict.fromkeys(cost_of, ("integer", 0, 1)),
        "rows": [({f"x{j}": 1 for j in columns}, 1, None) for columns in holders],
        "objective": ("min", cost_of, 0),
    }


def _with_bound(parse: Callable[[], tuple[str, Fields]]) -> Reader:
    """For a file that gives its problem's name, and every field but the bound."""

    def read(k: object = None) -> Problem:
        name, values = parse()
        kind = problems.named(name)
        bound = bound_of(kind)
        assert bound is not None
        return kind(**values, **{bound.field: k})

    return read


def _single_numbers(kind: type[Problem]) -> list[Scalar]:
    counts = {shape.count for shape in shapes(kind) if isinstance(shape, Formula)}
    return [s for s in shapes(kind) if isinstance(s, Scalar) and s.field not in counts]


def main_shape(kind: Asked, wanted: type[S]) -> S | None:
    """The problem's one field of this shape, if it has nothing else but perhaps one number."""
    if kind is None or len(_single_numbers(kind)) > 1:
        return None
    others = [shape for shape in shapes(kind) if not isinstance(shape, Scalar)]
    return others[0] if len(others) == 1 and isinstance(others[0], wanted) else None


def _with_number(kind: type[Problem], parse: Callable[[], Fields]) -> Reader:
    """The number comes from --target if its field has that name, and otherwise from --k."""
    if not _single_numbers(kind):
        return lambda: kind(**parse())
    (number,) = _single_numbers(kind)

    def made(option: str, value: object) -> Problem:
        if value is None and number != bound_of(kind):
            raise InputError(f"{kind.name} needs --{option}")
        return kind(**parse(), **{number.field: value})

    if number.field == "target":
        return lambda target=None: made("target", target)
    return lambda k=None: made("k", k)
