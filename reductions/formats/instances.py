"""Instances from any supported file, and back to JSON."""

import inspect
import json
import os
from collections.abc import Callable
from dataclasses import fields
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from exact.errors import InputError, at
from reductions import problems
from reductions.core import documents
from reductions.core.files import PathLike, read_text, write
from reductions.core.problem import Problem, bound_of, is_built_in, shapes
from reductions.formats import dimacs
from reductions.formats.number_list import parse_numbers
from reductions.shapes.formulas import Formula
from reductions.shapes.graphs import GraphShape
from reductions.shapes.numbers import Numbers, Scalar
from reductions.shapes.shape import Fields, Shape

S = TypeVar("S", bound=Shape)
Extra = dict[str, type[Problem]] | None
_NOT_JSON = (".cnf", ".wcnf", ".opb", ".lp", ".mps", ".smt2", ".csv", ".tsv")


def to_json(problem: Problem) -> dict[str, Any]:
    origin = {"origin": problem.origin} if problem.origin else {}
    return {"format": documents.FORMAT, "problem": problem.name, **origin, **problem.to_json()}


def _kind(name: object, extra: Extra) -> type[Problem]:
    try:
        return problems.named(name, extra)
    except InputError as error:
        raise InputError(f"{error}; for a problem of your own, give --using FILE.py") from None


def from_json(data: Any, extra: Extra = None) -> Problem:
    documents.check_version(data, "instance")
    if "answer" in data and "problem" in data:
        raise InputError("this is a certificate or an answer, not an instance")
    body = {key: value for key, value in data.items() if key not in ("format", "problem", "origin")}
    try:
        if data.get("problem") == "gadget" and "gadget" not in (extra or ()):
            from reductions.gadgets.gadget import Gadget

            problem: Problem = Gadget.from_json(body, extra)
        elif data.get("problem") == "relations" and "relations" not in (extra or ()):
            from reductions.gadgets.finding.question import Question

            problem = Question.from_json(body)
        else:
            problem = _kind(data.get("problem"), extra).from_json(body)
        json.dumps(data.get("origin"))  # it is written and shown again
    except RecursionError:
        raise InputError("the JSON is nested too deeply") from None
    if isinstance(data.get("origin"), dict):
        problem.origin.update(data["origin"])
    return problem


def save(problem: Problem, path: PathLike) -> None:
    """Write the instance as JSON."""
    with at(path):
        if (ending := Path(path).suffix.lower()) in _NOT_JSON:
            raise InputError(f"this would be JSON, not {ending}; `export` writes solvers' formats")
        text = documents.text_of(to_json(problem))
        if not is_built_in(type(problem)):  # what is saved must open again
            from_json(documents.parse(text), {problem.name: type(problem)})
    write(path, text)


def load(
    path: PathLike,
    problem: str | type[Problem] | None = None,
    using: PathLike | None = None,
    **options: Any,
) -> Problem:
    """Read JSON, DIMACS CNF, a DIMACS or PACE graph, a list of numbers, or a table.

    The options are those of `reductions solve`: k, target, label, reward, cost and so on.
    For a problem of your own, give its class as `problem`, or its Python file as `using`.
    """
    extra: Extra = None
    if using is not None:
        from reductions.core.user_files import problems_in, run_file

        extra = problems_in(run_file(os.fspath(using), read_text(using)))
    if problem is not None and not isinstance(problem, str):
        extra = {problem.name: problem}
        problem = problem.name
    text = read_text(path)
    with at(path):
        kind = None if problem is None else _kind(problem, extra)
        options = {key: value for key, value in options.items() if value is not None}
        reader = _reader(text, Path(path).suffix.lower(), kind, extra, "label" in options)
        for key in sorted(options.keys() - inspect.signature(reader).parameters.keys()):
            raise InputError(f"--{key} does not apply to this kind of file")
        instance = reader(text, **options)
        if kind is not None and type(instance) is not kind:
            raise InputError(f"this file holds {instance.name}, not {kind.name}")
        return instance


def _reader(
    text: str, ending: str, kind: type[Problem] | None, extra: Extra, labelled: bool
) -> Callable[..., Problem]:
    if not text.strip():
        raise InputError("the file is empty")
    start = text.lstrip()[:200]
    of_numbers = _main_shape(kind, Numbers) is not None
    if (start[0] == "{" and '"' in start) or (ending == ".json" and not of_numbers):
        return lambda text: from_json(documents.parse(text), extra)
    if kind is not None and (shape := _main_shape(kind, Numbers)):
        return _with_number(kind, lambda text: {shape.field: parse_numbers(text)})
    if labelled or ending in (".csv", ".tsv") or (kind is not None and not fields(kind)):
        from reductions.formats import tables

        return tables.reader_for(kind)
    header = dimacs.kind_of(text)
    if header == "cnf" or ending == ".cnf":
        if kind is None or _main_shape(kind, Formula) is None:
            kind = problems.named("sat")
        formula = _main_shape(kind, Formula)
        assert formula is not None
        return _with_number(kind, partial(_formula, formula))
    if kind is not None and (graph := _main_shape(kind, GraphShape)):
        return _with_number(kind, lambda text: {graph.field: dimacs.parse_graph(text)})
    if header:
        every = problems.all_problems().items()
        names = [name for name, each in every if _main_shape(each, GraphShape)]
        raise InputError(f"a graph needs --problem: one of {', '.join(names)}")
    raise InputError(
        "cannot tell what this file holds; a list of numbers needs --problem partition or "
        "subset-sum, and a table needs --label"
    )


def _formula(shape: Formula, text: str) -> Fields:
    variables, clauses = dimacs.parse_cnf(text)
    return {shape.field: clauses} | ({shape.count: variables} if shape.count else {})


def _single_numbers(kind: type[Problem]) -> list[Scalar]:
    counts = {shape.count for shape in shapes(kind) if isinstance(shape, Formula)}
    return [s for s in shapes(kind) if isinstance(s, Scalar) and s.field not in counts]


def _main_shape(kind: type[Problem] | None, wanted: type[S]) -> S | None:
    """The problem's one field of this shape, if it has nothing else but perhaps one number."""
    if kind is None or len(_single_numbers(kind)) > 1:
        return None
    others = [shape for shape in shapes(kind) if not isinstance(shape, Scalar)]
    return others[0] if len(others) == 1 and isinstance(others[0], wanted) else None


def _with_number(kind: type[Problem], parse: Callable[[str], Fields]) -> Callable[..., Problem]:
    """The number comes from --target if its field has that name, and otherwise from --k."""
    if not _single_numbers(kind):
        return lambda text: kind(**parse(text))
    (number,) = _single_numbers(kind)

    def made(text: str, option: str, value: object) -> Problem:
        if value is None and number != bound_of(kind):
            raise InputError(f"{kind.name} needs --{option}")
        return kind(**parse(text), **{number.field: value})

    if number.field == "target":
        return lambda text, target=None: made(text, "target", target)
    return lambda text, k=None: made(text, "k", k)
