"""Run plain Python on lists of any length. Whatever is not understood ends the attempt.

Python cannot loop over a list whose length is a symbol, so this reads the function's syntax tree.
A comprehension over such a list is evaluated once, for its i-th entry.
"""

import ast
import builtins
import inspect
import operator
from collections import ChainMap
from collections.abc import Callable, MutableMapping
from fractions import Fraction
from types import FunctionType, ModuleType
from typing import Any, NamedTuple, NoReturn, TypeAlias, cast

from exact.numbers.field import Q
from reductions.core.problem import Problem, stored_shapes
from reductions.core.reduction import Reduction
from reductions.prover.lists import KNOWN, SPREAD, Many, Position, Run, as_many, zipped
from reductions.prover.sources import tree_of
from reductions.prover.symbols import Context, Index, Sym, as_int
from reductions.shapes.numbers import Numbers, Scalar

Scope: TypeAlias = MutableMapping[str, Any]
_OPERATORS: dict[type, Callable[..., Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Pow: operator.pow,
    ast.Div: operator.truediv,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
    ast.LShift: operator.lshift,
    ast.RShift: operator.rshift,
    ast.BitAnd: operator.and_,
    ast.BitOr: operator.or_,
    ast.Invert: operator.invert,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
    ast.Not: operator.not_,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.In: lambda a, b: a in b,
    ast.NotIn: lambda a, b: a not in b,
}
_PLAIN = (int, bool, str, Fraction, type(None))
_DEPTH = 30


class Instance:
    """A problem's fields, as its constructor was given them."""

    def __init__(self, kind: type[Problem], fields: dict[str, Any]) -> None:
        self.kind, self.readable = kind, False
        # A constructor copies its lists.
        self.fields: dict[str, Any] = {
            k: Many(v.context, list(v.runs)) if isinstance(v, Many) else v
            for k, v in fields.items()
        }

    def stored(self, context: Context) -> "Instance":
        """As validation leaves it, if it is well formed. Only then may its fields be read."""
        twin, kind = Instance(self.kind, self.fields), cast(type, self.kind)
        twin.readable = True
        for shape in (each for each in stored_shapes(kind) if each.field in self.fields):
            value = self.fields[shape.field]
            if isinstance(shape, Numbers):
                runs = [Run(index, as_int(x)) for index, x in as_many(context, value).runs]
                twin.fields[shape.field] = Many(context, runs, shape.container is list)
            elif isinstance(shape, Scalar) and shape.whole:
                twin.fields[shape.field] = as_int(value)
        return twin


class AnyPositive(NamedTuple):
    """A constant that stands for every positive number, in a theorem about all of them."""

    name: str


class Open:
    """An object of the prover's own, whose methods the code may call."""


class _Returned(NamedTuple):
    value: Any


class Interpreter:
    def __init__(self, context: Context) -> None:
        self.context = context
        self._depth = 0
        self._inside: list[Index | None] = []  # the comprehensions that are under way
        self._constructed = False

    def _refuse(self, node: ast.AST) -> NoReturn:
        self.context.give_up(f"`{ast.unparse(node).splitlines()[0][:60]}` is beyond the rules")

    # Functions

    def call(self, function: Any, arguments: list[Any], named: dict[str, Any]) -> Any:
        function = function.build if type(function) is Reduction else function
        if isinstance(function, FunctionType | type) or inspect.isbuiltin(function):
            if function in KNOWN and not named:
                if len(arguments) > 1 and function not in (range, Fraction, Q):
                    self.context.give_up(f"{function.__name__} is given too many arguments")
                return KNOWN[function](self.context, *arguments)
            if isinstance(function, FunctionType):
                return self._run(function, arguments, named)
        if isinstance(function, type) and issubclass(function, Problem):
            if self._constructed:  # only the output is shown to be a valid instance
                self.context.give_up("it constructs more than one instance")
            self._constructed = True
            bound = inspect.signature(function.__init__).bind(None, *arguments, **named)
            return Instance(function, dict(list(bound.arguments.items())[1:]))
        owner = getattr(function, "__self__", None)
        is_record = (
            isinstance(function, type)
            and function.__bases__ == (tuple,)
            and hasattr(function, "_fields")
        )
        if (
            is_record
            or isinstance(owner, Open)
            or (isinstance(owner, tuple) and function.__name__ == "_replace")
        ):
            if isinstance(owner, Open) and self._inside:
                self.context.give_up("the model is built inside a comprehension")
            return function(*arguments, **named)
        self.context.give_up(f"{getattr(function, '__name__', 'a call')} is beyond the rules")

    def _run(self, function: FunctionType, arguments: list[Any], named: dict[str, Any]) -> Any:
        tree = tree_of(function)
        if (
            self._depth > _DEPTH
            or tree.args.vararg
            or tree.args.kwarg
            or inspect.isgeneratorfunction(function)
        ):
            self._refuse(tree)
        signature = inspect.signature(function, follow_wrapped=False)
        given = signature.bind(*arguments, **named).arguments
        own = {
            name: given[name] if name in given else self.outer(p.default)
            for name, p in signature.parameters.items()
        }
        scope = ChainMap(own, {"": function})
        self._depth += 1
        try:
            if isinstance(tree, ast.Lambda):
                return self.value(tree.body, scope)
            returned = self._block(tree.body, scope)
            return None if returned is None else returned.value
        finally:
            self._depth -= 1

    def _lookup(self, name: str, scope: Scope) -> Any:
        if name in scope:
            return scope[name]
        function, code = scope[""], scope[""].__code__
        if name in code.co_varnames or name in code.co_cellvars:
            self.context.give_up(f"{name} is used before it is set")
        if name in code.co_freevars:
            return self.outer(function.__closure__[code.co_freevars.index(name)].cell_contents)
        return self.outer(ChainMap(function.__globals__, vars(builtins))[name])

    def outer(self, value: Any) -> Any:
        """A value from outside the function. One that could change between runs is refused."""
        if isinstance(value, AnyPositive):
            return Sym(
                self.context, self.context.named(value, value.name, False, lambda s: [s > 0]), False
            )
        if type(value) is Q:
            return Fraction(int(value.p), int(value.q))
        if type(value) is tuple:
            return tuple(map(self.outer, value))
        if (
            type(value) in _PLAIN
            or isinstance(value, type | FunctionType | ModuleType | Reduction)
            or inspect.isbuiltin(value)
        ):
            return value
        self.context.give_up(f"it uses a {type(value).__name__} from outside the function")

    # Statements

    def _block(self, statements: list[ast.stmt], scope: Scope) -> _Returned | None:
        for statement in statements:
            if (returned := self._statement(statement, scope)) is not None:
                return returned
        return None

    def _statement(self, node: ast.stmt, scope: Scope) -> _Returned | None:
        match node:
            case ast.Return(value=value):
                return _Returned(None if value is None else self.value(value, scope))
            case (
                ast.Assign(targets=[target], value=value)
                | ast.AnnAssign(target=target, value=ast.expr() as value)
            ):
                self._assign(target, self.value(value, scope), scope)
            case ast.AugAssign(target=ast.Name(id=name), op=op, value=value):
                old, new = self._lookup(name, scope), self.value(value, scope)
                if not isinstance(old, Many):
                    scope[name] = self._operated(node, op, old, new)
                elif isinstance(op, ast.Add):
                    self._extend(old, as_many(self.context, new).runs)
                else:
                    self._refuse(node)
            case ast.If(test=test, body=body, orelse=otherwise):
                return self._block(body if self.value(test, scope) else otherwise, scope)
            case ast.For(target=target, iter=over, body=body, orelse=[]):
                if any(isinstance(each, ast.GeneratorExp) for each in ast.walk(over)):
                    self._refuse(node)  # it would see what the body changes
                if isinstance(over, ast.Call) and self.value(over.func, scope) is zip:
                    self._refuse(node)  # and so would this
                entries = self._iterable(over, scope)
                before = list(entries.runs)
                for entry in entries:
                    self._assign(target, entry, scope)
                    if (returned := self._block(body, scope)) is not None:
                        return returned
                    if len(entries.runs) != len(before):
                        self._refuse(node)
            case ast.Raise():
                raise RuntimeError("it raises")
            case ast.Expr(value=value):
                self.value(value, scope)
            case ast.Pass():
                pass
            case _:
                self._refuse(node)
        return None

    def _assign(self, target: ast.expr, value: Any, scope: Scope) -> None:
        if isinstance(target, ast.Name):
            scope[target.id] = value
        elif isinstance(target, ast.Tuple):
            for part, each in zip(target.elts, as_many(self.context, value), strict=True):
                self._assign(part, each, scope)
        else:
            self._refuse(target)

    def _extend(self, values: Many, runs: list[Run]) -> None:
        if self._inside or not values.is_list:
            self.context.give_up("a list is changed inside a comprehension, or is no list")
        values.extend(runs)

    # Expressions

    def value(self, node: ast.expr, scope: Scope) -> Any:
        match node:
            case ast.Constant(value=constant) if type(constant) in _PLAIN:
                return constant
            case ast.Name(id=name):
                return self._lookup(name, scope)
            case ast.BinOp(left=left, op=op, right=right):
                return self._operated(node, op, self.value(left, scope), self.value(right, scope))
            case ast.UnaryOp(op=op, operand=operand):
                return self._operated(node, op, self.value(operand, scope))
            case ast.Compare(
                left=left,
                ops=[ast.Is() | ast.IsNot() as op],
                comparators=[ast.Constant(value=None)],
            ):
                return (self.value(left, scope) is None) == isinstance(op, ast.Is)
            case ast.Compare(left=left, ops=ops, comparators=others):
                a, result = self.value(left, scope), True
                for relation, other in zip(ops, others, strict=True):
                    if not result:
                        break
                    result = self._operated(node, relation, a, a := self.value(other, scope))
                return result
            case ast.BoolOp(op=op, values=[*firsts, last]):
                for first in firsts:
                    if bool(result := self.value(first, scope)) == isinstance(op, ast.Or):
                        return result
                return self.value(last, scope)
            case ast.IfExp(test=test, body=body, orelse=otherwise):
                return self.value(body if self.value(test, scope) else otherwise, scope)
            case ast.List(elts=entries):
                return self._spread(entries, scope)
            case ast.Tuple(elts=entries):
                return tuple(self._spread(entries, scope))
            case ast.Dict(keys=keys, values=values) if None not in keys:
                return {
                    self.value(k, scope): self.value(v, scope)
                    for k, v in zip(keys, values, strict=True)
                    if k
                }
            case ast.ListComp():
                return self._comprehension(node, scope)
            case ast.Attribute(value=owner, attr=name):
                return self._attribute(node, self.value(owner, scope), name)
            case ast.Subscript(value=owner, slice=key):
                return self._entry(node, self.value(owner, scope), self.value(key, scope))
            case ast.Call():
                return self._called(node, scope)
        self._refuse(node)

    def _operated(self, node: ast.AST, op: ast.AST, *operands: Any) -> Any:
        numbers = all(isinstance(x, Sym) or type(x) in _PLAIN for x in operands)
        among = isinstance(op, ast.In | ast.NotIn) and type(operands[1]) is tuple
        among = among and all(type(x) in _PLAIN for x in (operands[0], *operands[1]))
        lists = (
            isinstance(operands[0], Many)
            and operands[0].is_list
            and isinstance(op, ast.Add | ast.Mult | ast.Not)
        )
        if type(op) not in _OPERATORS or not (numbers or among or lists):
            self._refuse(node)
        result = _OPERATORS[type(op)](*operands)
        if type(result) in (float, complex):
            self._refuse(node)
        return result

    def _spread(self, entries: list[ast.expr], scope: Scope) -> Many:
        runs = []
        for entry in entries:
            if isinstance(entry, ast.Starred):
                runs += self._iterable(entry.value, scope).runs
            else:
                runs.append(Run(None, self.value(entry, scope)))
        return Many(self.context, runs)

    def _iterable(self, node: ast.expr, scope: Scope) -> Many:
        """A generator or a zip can be read only once, so it may stand only where it is read."""
        if isinstance(node, ast.GeneratorExp):
            return self._comprehension(node, scope)
        if (
            isinstance(node, ast.Call)
            and isinstance(node.func, ast.Name)
            and self._lookup(node.func.id, scope) is zip
        ):
            return zipped(self.context, *(self._iterable(each, scope) for each in node.args))
        return as_many(self.context, self.value(node, scope))

    def _comprehension(self, node: ast.ListComp | ast.GeneratorExp, scope: Scope) -> Many:
        if len(node.generators) != 1:
            self._refuse(node)
        clause, runs = node.generators[0], []
        for index, entry in self._iterable(clause.iter, scope).runs:
            if index is not None and index in self._inside:
                self.context.give_up("a comprehension over a list stands inside another over it")
            inner = ChainMap({}, scope)
            self._assign(clause.target, entry, inner)
            self._inside.append(index)
            try:
                if all(self.value(test, inner) for test in clause.ifs):
                    runs.append(Run(index, self.value(node.elt, inner)))
            finally:
                self._inside.pop()
        return Many(self.context, runs)

    def _attribute(self, node: ast.AST, owner: Any, name: str) -> Any:
        if isinstance(owner, Instance) and name in owner.fields and owner.readable:
            return owner.fields[name]
        if isinstance(owner, ModuleType):
            return self.outer(getattr(owner, name))
        is_field = isinstance(owner, tuple) and name in (*getattr(owner, "_fields", ()), "_replace")
        if is_field or (isinstance(owner, Open) and name[0] != "_"):
            return getattr(owner, name)
        self._refuse(node)

    def _entry(self, node: ast.AST, owner: Any, key: Any) -> Any:
        entries = owner.entries if isinstance(owner, Bits) else as_many(self.context, owner)
        if isinstance(key, Position) and entries.indices() == [key.of]:
            return entries.runs[0].value
        if type(key) is int:
            return list(entries)[key]
        self._refuse(node)

    def _called(self, node: ast.Call, scope: Scope) -> Any:
        if any(keyword.arg is None for keyword in node.keywords):
            self._refuse(node)
        if isinstance(node.func, ast.Attribute) and node.func.attr in ("append", "extend"):
            owner = self.value(node.func.value, scope)
            if not isinstance(owner, Many) or len(node.args) != 1 or node.keywords:
                self._refuse(node)
            if node.func.attr == "append":
                return self._extend(owner, self._spread(node.args, scope).runs)
            owner.is_growing = isinstance(node.args[0], ast.GeneratorExp)
            new = self._iterable(node.args[0], scope)
            owner.is_growing = False
            return self._extend(owner, new.runs)
        function = self.value(node.func, scope)
        reads_once = function in (sum, list, max, min) and len(node.args) == 1
        if reads_once and not isinstance(node.args[0], ast.Starred):
            arguments = Many(self.context, [Run(None, self._iterable(node.args[0], scope))])
        else:
            arguments = self._spread(node.args, scope)
        named = {keyword.arg or "": self.value(keyword.value, scope) for keyword in node.keywords}
        if function in (max, min) and not named:
            return SPREAD[function](self.context, arguments)
        return self.call(function, list(arguments), named)


class Bits(Open):
    """What `m.bools` gives: a dict from each position to its bit."""

    def __init__(self, entries: Many) -> None:
        self.entries = entries

    def __bool__(self) -> bool:
        return bool(self.entries)

    def values(self) -> Many:
        return Many(self.entries.context, list(self.entries.runs), is_list=False)
