"""An independent reading of SERM for Z3, written from the definition of a best response."""

import itertools
from fractions import Fraction

import z3


def _real(x):
    return z3.RealVal(str(Fraction(str(x))))


def _dual(cost, w, solver):
    """l*(w) where it is finite, and the condition for that. `cost` is the JSON form."""
    d, norm = len(w), cost.get("norm", "l2")
    weights = [Fraction(str(a)) for a in cost.get("weights", [1] * d)]
    movable = [j for j in range(d) if j not in cost.get("fixed", [])]
    finite = [w[j] == 0 for j in movable if not weights[j]]
    finite += [z3.Sum([_real(a) * x for a, x in zip(v, w)]) == 0 for v in cost.get("kernel", [])]
    parts = [w[j] / _real(weights[j]) for j in movable if weights[j]]
    if norm == "polytope":
        parts = [z3.Sum([_real(a) * x for a, x in zip(v, w)]) for v in cost["vertices"]]
    t = z3.FreshReal()
    solver.add(t >= 0)
    if norm == "quadratic":
        # Where w = Q·z on the movable axes, l*(w)² = z·w.
        import sympy

        q = sympy.Matrix(
            [[sympy.Rational(str(cost["matrix"][i][j])) for j in movable] for i in movable]
        )
        if movable:
            finite += [
                z3.Sum([_real(a) * w[j] for a, j in zip(v, movable)]) == 0 for v in q.nullspace()
            ]
        inverse, pairs = q.pinv(), itertools.product(enumerate(movable), repeat=2)
        solver.add(
            t * t == z3.Sum([0] + [_real(inverse[a, b]) * w[i] * w[j] for (a, i), (b, j) in pairs])
        )
    elif norm == "l2":
        solver.add(t * t == z3.Sum([0] + [u * u for u in parts]))
    elif norm == "linf":
        solver.add(t == z3.Sum([0] + [z3.Abs(u) for u in parts]))
    else:
        solver.add(
            *[t >= z3.Abs(u) for u in parts], z3.Or(t == 0, *[t == z3.Abs(u) for u in parts])
        )
    return t, z3.And(finite)


def z3_answer(data, steps=500_000):
    """yes, no or unknown for an instance in its JSON form, with rational dense points."""
    solver, d = z3.Solver(), len(data["points"][0]["x"])
    solver.set("rlimit", steps)
    w, b, duals, ties = z3.RealVector("w", d), z3.Real("b"), {}, data.get("ties", "move")
    for point in data["points"]:
        cost = dict(point.get("cost", data.get("cost", {})))
        r, y = Fraction(str(point["r"])) / Fraction(str(cost.pop("scale", 1))), point["y"]
        if str(cost) not in duals:
            duals[str(cost)] = _dual(cost, w, solver)
        t, finite = duals[str(cost)]
        score = z3.Sum([_real(x) * v for x, v in zip(point["x"], w)]) + b
        if "slack" in data:
            row = score >= _real(-r) if y > 0 else score <= _real(-r) - _real(data["slack"])
            solver.add(t == 1, finite, row)
            continue
        best = score + _real(r) * t
        if r > 0:
            takes_tie = ties == "move" or (ties == "worst" and y < 0)
            positive = z3.Or(z3.Not(finite), score >= 0, best >= 0 if takes_tie else best > 0)
        else:
            positive = z3.And(finite, best >= 0) if r else score >= 0
        solver.add(positive == (y > 0))
    return {"sat": "yes", "unsat": "no"}.get(str(solver.check()), "unknown")
