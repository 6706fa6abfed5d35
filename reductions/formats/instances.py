"""Instances from any supported file, and back to JSON."""

import inspect
import os
from collections.abc import Callable
from dataclasses import fields
from pathlib import Path
from typing import Any

from exact.errors import InputError, at
from reductions import problems
from reductions.formats import dimacs, documents, tables
from reductions.formats.files import PathLike, read_text, write
from reductions.formats.number_list import parse_numbers
from reductions.problems import Partition, Problem, Representation, Sat, Serm, SubsetSum
from reductions.shapes.graphs import GraphProblem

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
        problem = _kind(data.get("problem"), extra).from_json(body)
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
        if type(problem) not in problems.PROBLEMS.values():  # what is saved must open again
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
    of_numbers = kind in (Partition, SubsetSum)
    if (start[0] == "{" and '"' in start) or (ending == ".json" and not of_numbers):
        return lambda text: from_json(documents.parse(text), extra)
    if of_numbers:
        return _subset_sum if kind is SubsetSum else lambda text: Partition(parse_numbers(text))
    if kind is Representation:
        return tables.read_items
    if labelled or kind is Serm or ending in (".csv", ".tsv"):
        return tables.read_sample
    header = dimacs.kind_of(text)
    if header == "cnf" or ending == ".cnf":
        formula = kind if kind and issubclass(kind, Sat) else Sat
        return lambda text: formula(*dimacs.parse_cnf(text))
    if kind is not None and issubclass(kind, GraphProblem):
        return _graph_reader(kind)
    if header:
        names = [name for name, each in problems.PROBLEMS.items() if issubclass(each, GraphProblem)]
        raise InputError(f"a graph needs --problem: one of {', '.join(names)}")
    raise InputError(
        "cannot tell what this file holds; a list of numbers needs --problem partition or "
        "subset-sum, and a table needs --label"
    )


def _subset_sum(text: str, target: Any = None) -> Problem:
    if target is None:
        raise InputError("subset-sum needs --target")
    return SubsetSum(parse_numbers(text), target)


def _graph_reader(kind: type[GraphProblem]) -> Callable[..., Problem]:
    def with_bound(text: str, k: int | None = None) -> Problem:
        if k is None:
            raise InputError(f"{kind.name} needs --k")
        return kind(dimacs.parse_graph(text), *[k])

    return with_bound if len(fields(kind)) > 1 else lambda text: kind(dimacs.parse_graph(text))
