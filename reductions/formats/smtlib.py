"""SMT-LIB 2, which holds every instance exactly: roots, strict rows and all."""

from collections.abc import Iterable, Mapping

from exact.model.costs import Dual
from exact.model.sample import Sample
from exact.numbers.field import Num, Q, Surd
from exact.numbers.notation import written
from exact.numbers.vectors import Vector
from exact.strategic.serm.polyhedron import loses_ties
from reductions.formats.program import Program


def _apply(operator: str, arguments: Iterable[str], empty: str = "0") -> str:
    parts = list(arguments)
    return f"({operator} {' '.join(parts)})" if len(parts) > 1 else parts[0] if parts else empty


def _rational(x: Q | int) -> str:
    size = _apply("/", str(written(-x if x < 0 else x)).split("/"))
    return f"(- {size})" if x < 0 else size


def script(logic: str, sorts: Mapping[str, str], facts: Iterable[str]) -> str:
    lines = [f"(set-logic {logic})", *(f"(declare-const {v} {sort})" for v, sort in sorts.items())]
    return "\n".join([*lines, *(f"(assert {each})" for each in facts), "(check-sat)", ""])


def either(facts: Iterable[str]) -> str:
    return _apply("or", facts)


def fact(terms: Mapping[str, Q | int], sense: str, side: Q | int) -> str:
    """A name that starts with x is a bit. Any other is a real."""
    parts = (
        f"(ite {v} {_rational(a)} 0)" if v[0] == "x" else f"(* {_rational(a)} {v})"
        for v, a in terms.items()
    )
    return f"({sense} {_apply('+', parts)} {_rational(side)})"


def of_program(program: Program) -> str:
    facts = [fact(row.linear, row.sense, row.side) for row in program.rows]
    return script("QF_LIA", dict.fromkeys(program.binaries, "Bool"), facts)


def of_sample(sample: Sample) -> str:
    return _Writer(sample).text()


class _Writer:
    def __init__(self, sample: Sample) -> None:
        self.sample = sample

    def number(self, x: Num) -> str:
        if not isinstance(x, Surd):
            return _rational(x)
        root = f"(* {_rational(x.coefficient(self.sample.radical))} root)"
        return f"(+ {_rational(x.a)} {root})" if x.a else root

    def form(self, v: Vector, *more: str) -> str:
        terms = (
            f"w{j + 1}" if x == 1 else f"(* {self.number(x)} w{j + 1})"
            for j, x in sorted(v.items())
        )
        return _apply("+", [*terms, *more])

    def defines(self, t: str, dual: Dual) -> list[str]:
        u = [self.form(f) for f in dual.forms]
        sizes = [f"(ite (< {x} 0) (- {x}) {x})" for x in u]
        if dual.shape == "squares":
            squares = (f"(* {self.number(g)} {x} {x})" for g, x in zip(dual.g, u, strict=True))
            return [f"(>= {t} 0)", f"(= (* {t} {t}) {_apply('+', squares)})"]
        if dual.shape == "sum" or not u:
            return [f"(= {t} {_apply('+', sizes)})"]
        return [*(f"(>= {t} {x})" for x in sizes), _apply("or", (f"(= {t} {x})" for x in sizes))]

    def finite(self, dual: Dual) -> str:
        return _apply("and", (f"(= {self.form(v)} 0)" for v in dual.kernel), "true")

    def agent(self, i: int) -> str:
        s, y, wish = self.sample, self.sample.label(i), self.sample.wish[i]
        unmoved = f"({'>=' if y > 0 else '<'} {self.form(s.x[i], 'b')} 0)"
        if not wish and s.slack is None:
            return unmoved
        score = self.form(s.x[i], "b", f"(* {self.number(s.reach.entry(i))} t{s.dual_of[i] + 1})")
        if s.slack is not None:
            return f"(>= {score} 0)" if y > 0 else f"(<= {score} {self.number(-s.slack)})"
        ways = [f"({'>' if y > 0 else '<'}{'' if loses_ties(s, i) else '='} {score} 0)"]
        ways += [unmoved] * (s.ties != "move")
        if s.dual(i).kernel:
            ways.append(f"(not {self.finite(s.dual(i))})" if wish == y else self.finite(s.dual(i)))
        return _apply("or" if wish == y else "and", ways)

    def text(self) -> str:
        s = self.sample
        used = sorted(set((s.dual_of[s.wish != 0] if s.slack is None else s.dual_of).tolist()))
        duals = {f"t{j + 1}": s.duals[j] for j in used}
        facts = [each for t, dual in duals.items() for each in self.defines(t, dual)]
        for t, dual in list(duals.items())[:1]:  # scaling keeps every outcome
            facts += (
                [f"(or (= {t} 0) (= {t} 1))"]
                if s.slack is None
                else [f"(= {t} 1)", self.finite(dual)]
            )
        root = ["root"] * (s.radical != 1)
        facts += [f"(and (> root 0) (= (* root root) {_rational(s.radical)}))"] * len(root)
        linear = not root and all(dual.shape != "squares" for dual in duals.values())
        constants = [*(f"w{j + 1}" for j in range(s.d)), "b", *duals, *root]
        facts += map(self.agent, range(len(s)))
        return script("QF_LRA" if linear else "QF_NRA", dict.fromkeys(constants, "Real"), facts)
