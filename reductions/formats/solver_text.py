"""The text of LP, MPS, OPB, CNF and WCNF files. All names in them are ours, never a user's."""

from collections.abc import Iterable, Mapping
from textwrap import fill

from exact.numbers.notation import written
from exact.proofs.cnf import Cnf
from reductions.formats.program import Program


def _lines(lines: Iterable[str]) -> str:
    return "\n".join(lines) + "\n"


def _sum(terms: Mapping[str, int], power: str = "") -> str:
    """A few terms on each line, since LP readers limit a line's length."""
    parts = [f"{'-' if a < 0 else '+'} {abs(a)} {v}{power}" for v, a in terms.items()]
    return "\n   ".join(" ".join(parts[i : i + 6]) for i in range(0, len(parts), 6))


def lp(program: Program) -> str:
    program.fit_doubles()
    everyone = dict.fromkeys([*program.reals, *program.binaries], 0)
    lines = [f"\\ {program.note}"] * bool(program.note)
    lines += ["Minimize", f" obj: {_sum(everyone)}", "Subject To"]
    for i, row in enumerate(program.rows, 1):
        squares = f" [ {_sum(row.squares, '^2').removeprefix('+ ')} ]" if row.squares else ""
        lines.append(f" c{i}: {_sum(row.linear)}{squares} {row.sense} {row.side}")
    lines += ["Bounds"] * bool(program.reals)
    for v, (low, high) in program.reals.items():
        lines.append(
            f" {'-inf' if low is None else low} <= {v} <= {'+inf' if high is None else high}"
        )
    if program.binaries:
        lines += [
            "Binaries",
            fill(" ".join(program.binaries), initial_indent=" ", subsequent_indent=" "),
        ]
    return _lines([*lines, "End"])


def mps(program: Program) -> str:
    """Free format."""
    program.fit_doubles()
    rows = {f"c{i}": row for i, row in enumerate(program.rows, 1)}
    columns = {v: [f"    {v:9} {'obj':9} 0"] for v in (*program.reals, *program.binaries)}
    for name, row in rows.items():
        for v, a in row.linear.items():
            columns[v].append(f"    {v:9} {name:9} {a}")
    lines = [f"* {program.note}"] * bool(program.note) + [
        "NAME          reductions",
        "ROWS",
        " N  obj",
    ]
    lines += [
        f" { {'>=': 'G', '<=': 'L', '=': 'E'}[row.sense] }  {name}" for name, row in rows.items()
    ]
    lines += ["COLUMNS", *(line for column in columns.values() for line in column), "RHS"]
    lines += [f"    {'rhs':9} {name:9} {row.side}" for name, row in rows.items()] + ["BOUNDS"]
    for v, (low, high) in program.reals.items():
        if low is None and high is None:
            lines.append(f" FR {'bnd':9} {v}")
        lines += [
            f" {kind} {'bnd':9} {v:9} {x}"
            for kind, x in (("LO", low), ("UP", high))
            if x is not None
        ]
    lines += [f" BV {'bnd':9} {v}" for v in program.binaries]
    for name, row in rows.items():
        lines += [f"QCMATRIX      {name}"] * bool(row.squares)
        lines += [f"    {v:9} {v:9} {a}" for v, a in row.squares.items()]
    return _lines([*lines, "ENDATA"])


def opb(program: Program) -> str:
    lines = [f"* #variable= {len(program.binaries)} #constraint= {len(program.rows)}"]
    for row in program.rows:
        sign = -1 if row.sense == "<=" else 1  # the format has only >= and =
        terms = " ".join(
            f"{'+' * (sign * a > 0)}{written(sign * a)} {v}" for v, a in row.linear.items()
        )
        lines.append(f"{terms} {'=' if row.sense == '=' else '>='} {written(sign * row.side)} ;")
    return _lines(lines)


def _clauses(formula: Cnf) -> list[str]:
    """Some readers skip an empty clause, so it becomes x ∧ ¬x."""
    clauses = [each for clause in formula.clauses for each in ([clause] if clause else [[1], [-1]])]
    return [" ".join(map(str, [*clause, 0])) for clause in clauses]


def cnf(formula: Cnf) -> str:
    clauses = _clauses(formula)
    return _lines([f"p cnf {max(formula.variables, 1)} {len(clauses)}", *clauses])


def wcnf(formula: Cnf, penalties: Mapping[int, int]) -> str:
    """The formula is hard, and each variable in `penalties` costs its weight when true."""
    top = sum(penalties.values()) + 2
    clauses = [f"{top} {clause}" for clause in _clauses(formula)]
    clauses += [f"{weight} {-v} 0" for v, weight in penalties.items()]
    return _lines([f"p wcnf {max(formula.variables, 1)} {len(clauses)} {top}", *clauses])
