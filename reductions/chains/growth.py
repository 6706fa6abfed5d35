"""Which measures of a reduction's output its size bound keeps polynomial."""

from typing import Any

from reductions.core.chain import Chain
from reductions.core.problem import Problem, shapes
from reductions.core.reduction import AnyReduction
from reductions.gadgets.local import LocalReduction
from reductions.shapes.formulas import Formula
from reductions.shapes.graphs import GraphShape
from reductions.shapes.numbers import LinearRows
from reductions.shapes.set_systems import SetSystem

_WITH_ITEMS = Formula | SetSystem | LinearRows  # whose m is not bounded by their n


class _Symbols(dict[str, Any]):
    def __missing__(self, measure: str) -> Any:
        import sympy

        return sympy.Symbol(measure)


def _is_polynomial(bound: Any, measures: set[str]) -> bool:
    """Whether this SymPy expression is at most a polynomial in these measures."""
    import sympy

    if not getattr(bound, "free_symbols", None):
        return bool(abs(bound) < sympy.oo)
    if bound.is_Symbol:
        return bound.name in measures
    if isinstance(bound, sympy.Pow | sympy.binomial):
        base, exponent = bound.args
        return bool(exponent.is_number and exponent >= 0) and _is_polynomial(base, measures)
    tame = (sympy.Add, sympy.Mul, sympy.Max, sympy.Min, sympy.floor, sympy.ceiling, sympy.log)
    return isinstance(bound, tame) and all(_is_polynomial(part, measures) for part in bound.args)


def polynomial_measures(step: AnyReduction, given: set[str]) -> set[str]:
    """Those of the target that are polynomial in the `given` measures of the source."""
    if isinstance(step, Chain) and step.size is None:
        for part in step.steps:
            given = polynomial_measures(part, given)
        return given
    if isinstance(step, LocalReduction):  # n and m copies of fixed parts
        found = set(step.construction.size(0, 0)) if {"n", "m"} <= given else set()
        threshold = step.construction.threshold
        if found and threshold is not None and (not threshold.k or "k" in given):
            found.add("k")
    else:
        try:
            bounds = step.bounds(_Symbols())
        except (TypeError, AttributeError):  # a function that works only on numbers
            bounds = {}
        found = {key for key, bound in bounds.items() if _is_polynomial(bound, given)}
    return found | _implied(step.target, found)


def _implied(kind: type, measures: set[str]) -> set[str]:
    """A graph has at most n² edges, and needs at most n colours. A clause has 2n literals."""
    implied = {"excess"} if {"n", "m"} <= measures else set()
    own = shapes(kind)
    has_other_m = any(isinstance(s, _WITH_ITEMS) or s.field == "m" for s in own)
    if "n" in measures and own and isinstance(own[0], GraphShape) and not has_other_m:
        implied |= {"m", "colours"}
    return implied


def length_measures(instance: Problem) -> set[str]:
    """Those that set its length. The bound k does not, since it is written in binary."""
    return set(instance.sizes()) - {"k"}
