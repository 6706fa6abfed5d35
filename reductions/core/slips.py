"""Slips in a user's model that Python accepts, and that would silently state another problem."""

import ast
import inspect
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path

from reductions.core.blame import DefinitionError, is_users

_CONDITIONS = {"all", "all_different", "allowed", "any", "between", "implies", "odd"}
_DICTS = {"bools", "ints", "literals", "permutation", "reals"}


@cache
def refuse_slips(model: Callable[..., object]) -> None:
    """A model whose source cannot be read, as at a bare prompt, is taken as it is."""
    code = model.__code__
    if not is_users(code.co_filename) or code.co_argcount != 2:
        return
    try:
        lines, first = inspect.getsourcelines(model)
        # A method is indented, and dedenting fails on a string of several lines.
        tree = ast.parse("if True:\n" + "".join(lines) if lines[0][0].isspace() else "".join(lines))
    except (OSError, SyntaxError):
        return
    above = first - 1 - lines[0][0].isspace()
    for line, slip in _slips(tree, code.co_varnames[1]):
        raise DefinitionError(f"{Path(code.co_filename).name}, line {above + line}: {slip}")


def _slips(tree: ast.AST, m: str) -> Iterator[tuple[int, str]]:
    dicts = _dicts_of_variables(tree, m)
    for node in ast.walk(tree):
        match node:
            case ast.Expr(value=value) if _is_condition(value, m):
                yield node.lineno, f"this condition is not used; give it to {m}.require"
            case ast.Call(func=ast.Name(id="sum"), args=[ast.Name(id=name)]) if name in dicts:
                yield node.lineno, f"sum({name}) adds up keys; say {name}.values() or {name}.keys()"


def _is_condition(node: ast.expr, m: str) -> bool:
    if isinstance(node, ast.ListComp):
        return _is_condition(node.elt, m)
    return isinstance(node, ast.Compare | ast.BinOp) or _method(node, m) in _CONDITIONS


def _dicts_of_variables(tree: ast.AST, m: str) -> set[str]:
    """The names that are given such a dict, and never anything else."""
    given = [
        node.targets[0]
        for node in ast.walk(tree)
        if isinstance(node, ast.Assign) and _method(node.value, m) in _DICTS
    ]
    names, others = set[str](), set[str]()
    for node in ast.walk(tree):
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            (names if node in given else others).add(node.id)
        elif isinstance(node, ast.arg):
            others.add(node.arg)
    return names - others


def _method(node: ast.expr, m: str) -> str | None:
    match node:
        case ast.Call(func=ast.Attribute(value=ast.Name(id=owner), attr=name)) if owner == m:
            return name
    return None
