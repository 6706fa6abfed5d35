"""The text of LP, MPS, OPB, CNF and WCNF files. All names in them are ours, never a user's."""

from collections.abc import Iterable, Mapping
from textwrap import fill

from exact.numbers.notation import written
from exact.proofs.cnf import Cnf
from reductions.formats.program import Objective, Program

_NO_OBJECTIVE = Objective({}, 0, 1, maximise=False)


def _lines(lines: Iterable[str]) -> str:
    return "\n".join(lines) + "\n"


def _sum(terms: Mapping[str, int], power: str = "") -> str:
    """A few terms on each line, since LP readers limit a line's length."""
    parts = [f"{'-' if a < 0 else '+'} {abs(a)} {v}{power}" for v, a in terms.items()]
    return "\n   ".join(" ".join(parts[i : i + 6]) for i in range(0, len(parts), 6))


def _notes(program: Program) -> list[str]:
    scaled = [program.objective.note()] if program.objective and program.objective.scale > 1 else []
    return [program.note, *scaled] if program.note else scaled


def lp(program: Program) -> str:
    program.fit_doubles()
    everyone = dict.fromkeys([*program.reals, *program.binaries], 0)
    objective = program.objective or _NO_OBJECTIVE
    constant = f" {_sum({'': objective.constant})}".rstrip() if objective.constant else ""
    lines = [f"\\ {note}" for note in _notes(program)]
    lines.append("Maximize" if objective.maximise else "Minimize")
    lines += [f" obj: {_sum(everyone | objective.linear)}{constant}", "Subject To"]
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
    objective = program.objective or _NO_OBJECTIVE
    columns = {
        v: [f"    {v:9} {'obj':9} {objective.linear.get(v, 0)}"]
        for v in (*program.reals, *program.binaries)
    }
    for name, row in rows.items():
        for v, a in row.linear.items():
            columns[v].append(f"    {v:9} {name:9} {a}")
    lines = [*(f"* {note}" for note in _notes(program)), "NAME          reductions"]
    if objective.maximise:
        lines += ["OBJSENSE", "    MAX"]
    lines += ["ROWS", " N  obj"]
    lines += [
        f" { {'>=': 'G', '<=': 'L', '=': 'E'}[row.sense] }  {name}" for name, row in rows.items()
    ]
    lines += ["COLUMNS", *(line for column in columns.values() for line in column), "RHS"]
    if objective.constant:
        lines.append(f"    {'rhs':9} {'obj':9} {-objective.constant}")
    lines += [f"    {'rhs':9} {name:9} {row.side}" for name, row in rows.items()] + ["BOUNDS"]
    for v, (low, high) in program.reals.items():
        if low is None:
            lines.append(f" {'FR' if high is None else 'MI'} {'bnd':9} {v}")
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


def _opb_sum(terms: Mapping[str, int], sign: int = 1) -> str:
    return " ".join(f"{'+' * (sign * a > 0)}{written(sign * a)} {v}" for v, a in terms.items())


def opb(program: Program) -> str:
    """`intsize` is the bits of the greatest sum of a row's numbers, taken without their signs."""
    rows, objective = program.rows, program.objective
    costs = objective.costs() if objective else {}
    sums = [sum(map(abs, [*row.linear.values(), row.side])) for row in rows]
    intsize = max(1, sum(map(abs, costs.values())), *sums).bit_length()
    equations = sum(row.sense == "=" for row in rows)
    lines = [
        f"* #variable= {len(program.binaries)} #constraint= {len(rows)} "
        f"#equal= {equations} intsize= {intsize}"
    ]
    if objective:
        lines.append(f"* {objective.note(-1 if objective.maximise else 1, objective.constant)}")
    if costs:
        lines.append(f"min: {_opb_sum(costs)} ;")
    for row in rows:
        sign = -1 if row.sense == "<=" else 1  # the format has only >= and =
        relation = "=" if row.sense == "=" else ">="
        lines.append(f"{_opb_sum(row.linear, sign)} {relation} {written(sign * row.side)} ;")
    return _lines(lines)


def _clauses(formula: Cnf) -> list[str]:
    """Some readers skip an empty clause, so it becomes x ∧ ¬x."""
    clauses = [each for clause in formula.clauses for each in ([clause] if clause else [[1], [-1]])]
    return [" ".join(map(str, [*clause, 0])) for clause in clauses]


def cnf(formula: Cnf) -> str:
    clauses = _clauses(formula)
    return _lines([f"p cnf {max(formula.variables, 1)} {len(clauses)}", *clauses])


def wcnf(formula: Cnf, objective: Objective | None) -> str:
    """The format of 2022. The formula is hard, and each term of the objective is a soft unit."""
    lines = [f"h {clause}" for clause in _clauses(formula)]
    if objective is None:
        return _lines(["c Every clause is hard", *lines])
    costs = {int(name[1:]): a for name, a in objective.costs().items()}
    # Weights must be positive, and a·x is a + |a|·(1 − x) for a negative a.
    lines += [f"{written(abs(a))} {-v if a > 0 else v} 0" for v, a in costs.items()]
    sign, least = -1 if objective.maximise else 1, sum(min(a, 0) for a in costs.values())
    return _lines([f"c {objective.note(sign, objective.constant + sign * least)}", *lines])
