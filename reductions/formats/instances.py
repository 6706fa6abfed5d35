"""Instances from any supported file, and back to JSON."""

import inspect
import json
import os
from dataclasses import fields
from functools import partial
from pathlib import Path
from typing import Any

from exact.errors import InputError, at
from reductions import problems
from reductions.core import documents
from reductions.core.files import PathLike, as_text, read_blocks, read_text, write
from reductions.core.problem import Problem, is_built_in
from reductions.formats import dimacs, readers
from reductions.formats.benchmark_sets import PISINGER_HEADER, list_columns
from reductions.formats.readers import Reader
from reductions.formats.recognition import ending_of
from reductions.shapes.numbers import Numbers

Extra = dict[str, type[Problem]] | None
_GRAPH_ENDINGS = (".col", ".clq", ".g6", ".hcp", ".rudy")
_NOT_JSON = (".cnf", ".wcnf", ".opb", ".lp", ".mps", ".smt2", ".csv", ".tsv", *_GRAPH_ENDINGS)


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
    """Read JSON, a table, or any other file that docs/formats.md describes.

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
    with at(path):
        data = b"".join(read_blocks(path))
        kind = None if problem is None else _kind(problem, extra)
        options = {key: value for key, value in options.items() if value is not None}
        reader = _reader(data, ending_of(path), kind, extra, "label" in options)
        for key in sorted(options.keys() - inspect.signature(reader).parameters.keys()):
            raise InputError(f"--{key} does not apply to this kind of file")
        instance = reader(**options)
        if kind is not None and type(instance) is not kind:
            raise InputError(f"this file holds {instance.name}, not {kind.name}")
        return instance


def _reader(
    data: bytes, ending: str, kind: type[Problem] | None, extra: Extra, labelled: bool
) -> Reader:
    if ending == ".b" or dimacs.is_binary(data):
        return readers.of_graph(kind, partial(dimacs.parse_binary_graph, data))
    text = as_text(data)
    if not text.strip():
        raise InputError("the file is empty")
    start = text.lstrip()[:200]
    of_numbers = readers.main_shape(kind, Numbers) is not None
    if (start[:1] == "{" and '"' in start) or (ending == ".json" and not of_numbers):
        return lambda: from_json(documents.parse(text), extra)
    if of_numbers or (kind is None and not labelled and list_columns(text)):
        return readers.of_numbers(kind, text)
    tabular = ending in (".csv", ".tsv") and not PISINGER_HEADER.search(start)
    if labelled or tabular or (kind is not None and not fields(kind)):
        from reductions.formats import tables

        return partial(tables.reader_for(kind), text)
    return readers.of_text(kind, text, ending)
