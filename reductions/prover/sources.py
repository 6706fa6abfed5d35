"""The syntax tree of a function, if its source still compiles to the very code that runs."""

import ast
import linecache
from collections.abc import Iterator
from functools import cache
from types import CodeType, FunctionType

from reductions.prover.smt import NoProof


def _blocks(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _blocks(constant)


@cache
def _parsed(text: str, filename: str) -> tuple[ast.Module, list[CodeType]]:
    return ast.parse(text), list(_blocks(compile(text, filename, "exec", dont_inherit=True)))


def tree_of(function: FunctionType) -> ast.FunctionDef | ast.Lambda:
    code = function.__code__
    try:
        module, blocks = _parsed("".join(linecache.getlines(code.co_filename)), code.co_filename)
    except SyntaxError:
        module, blocks = ast.Module([], []), []
    found: list[ast.FunctionDef | ast.Lambda] = []
    for node in ast.walk(module):
        if isinstance(node, ast.FunctionDef | ast.Lambda):
            first = min(each.lineno for each in [node, *getattr(node, "decorator_list", ())])
            if (first, getattr(node, "name", "<lambda>")) == (code.co_firstlineno, code.co_name):
                found.append(node)
    if len(found) != 1 or code not in blocks:
        raise NoProof(f"the source of {code.co_name} is not at hand")
    return found[0]
