"""Small changes to the source of the built-in constructions."""

import ast
import inspect
from collections.abc import Iterator
from copy import deepcopy
from typing import NamedTuple

from reductions import reduction
from reductions.builtin import all_reductions

_SWAPS = {
    ast.Add: ast.Sub,
    ast.Sub: ast.Add,
    ast.Mult: ast.Add,
    ast.LShift: ast.Mult,
    ast.Mod: ast.FloorDiv,
    ast.Lt: ast.LtE,
    ast.Gt: ast.GtE,
    ast.Eq: ast.NotEq,
}
_CALLS = {"min": "max", "max": "min", "sum": "max", "combinations": "permutations"}


class Mutant(NamedTuple):
    of: str
    change: str
    source: str

    def reduction(self):
        """Without maps or a size bound, so that only the answers can expose it."""
        original = all_reductions()[self.of]
        scope = dict(original.build.__globals__)
        exec("from itertools import permutations", scope)
        exec(compile(self.source, "mutant.py", "exec"), scope)
        declare = reduction(original.source, original.target, precondition=original.precondition)
        return declare(scope[original.build.__name__])


def _replacements(node: ast.AST, locals_: list[str]) -> Iterator[ast.AST]:
    def changed(**fields):
        return type(node)(**{**dict(ast.iter_fields(node)), **fields})

    match node:
        case ast.Constant(value=int(x)):
            yield from (ast.Constant(x + 1), ast.Constant(x - 1))
        case ast.BinOp(left=left, op=op, right=right):
            yield from (left, right)
            if type(op) in _SWAPS:
                yield changed(op=_SWAPS[type(op)]())
        case ast.AugAssign(target=target, value=value):
            yield ast.Pass()
            yield ast.Assign([deepcopy(target)], value, lineno=0)
        case ast.Compare(ops=[op]) if type(op) in _SWAPS:
            yield changed(ops=[_SWAPS[type(op)]()])
        case ast.UnaryOp(operand=operand):
            yield operand
        case ast.List(elts=parts, ctx=ast.Load()) if parts:
            yield from (changed(elts=parts[:i] + parts[i + 1 :]) for i in range(len(parts)))
        case ast.If() | ast.Expr(value=ast.Call()):
            yield ast.Pass()
        case ast.Call(func=ast.Name(id=name), args=arguments):
            if name in _CALLS:
                yield changed(func=ast.Name(_CALLS[name]))
            if name in ("abs", "set", "min", "max"):
                yield arguments[0]
            if name in ("len", "sum", "bound"):
                yield from (ast.BinOp(node, op(), ast.Constant(1)) for op in (ast.Add, ast.Sub))
        case ast.Name(id=name, ctx=ast.Load()) if name in locals_ and len(name) == 1:
            others = [other for other in locals_ if len(other) == 1 and other != name]
            yield from map(ast.Name, others[:1])


class _Replacing(ast.NodeTransformer):
    def __init__(self, old: ast.AST, new: ast.AST) -> None:
        self.old, self.new = old, new

    def visit(self, node: ast.AST) -> ast.AST:
        return self.new if node is self.old else self.generic_visit(node)


def mutants(name: str) -> Iterator[Mutant]:
    """The first is the construction as it is."""
    build = all_reductions()[name].build
    if build.__closure__ or build.__name__.startswith("_"):  # it is made by shared code
        return
    tree = ast.parse(inspect.getsource(build)).body[0]
    tree.decorator_list = []
    stored = (
        n.id for n in ast.walk(tree) if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)
    )
    locals_, seen = list(dict.fromkeys(stored)), {ast.unparse(tree)}
    yield Mutant(name, "", ast.unparse(tree))
    for position, node in enumerate(ast.walk(tree)):
        for new in _replacements(node, locals_):
            twin = deepcopy(tree)
            source = ast.unparse(_Replacing(list(ast.walk(twin))[position], new).visit(twin))
            if source not in seen:
                seen.add(source)
                before, after = (ast.unparse(each).splitlines()[0][:60] for each in (node, new))
                yield Mutant(name, f"{node.lineno}:{node.col_offset} {before} → {after}", source)
