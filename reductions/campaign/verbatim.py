"""A user's program as an LP or MPS file, with its integers, bounds and decimals as they stand.

`export` scales the rows and turns integers into bits, and few numerical faults survive that.
"""

from dataclasses import dataclass, field
from decimal import Context, Inexact
from fractions import Fraction

from exact.model.terms import Number
from reductions.formats.exports import Exported
from reductions.formats.program import LARGEST
from reductions.problems.numbers.mixed_program import MixedProgram
from reductions.shapes.programs import Aim, Coefficients, Domain, NamedRow

_NO_AIM = Aim("min", {}, 0)
_SENSES = {"E": "=", "G": ">=", "L": "<="}


@dataclass
class Verbatim(Exported):
    """The j-th variable is named xj if it is an integer, and else yj."""

    variables: dict[str, Domain] = field(default_factory=dict)
    rows: list[NamedRow] = field(default_factory=list)
    aim: Aim = _NO_AIM

    @property
    def has_reals(self) -> bool:
        return any(domain.kind == "real" for domain in self.variables.values())


def verbatim(program: MixedProgram, kind: str) -> Verbatim | None:
    """None if only `export` can write it, as for a number such as 1/3."""
    if kind not in ("lp", "mps") or program.bound is not None or not program.variables:
        return None
    names = {
        name: f"{'x' if domain.kind == 'integer' else 'y'}{j}"
        for j, (name, domain) in enumerate(program.variables.items(), 1)
    }

    def renamed(a: Coefficients) -> Coefficients:
        return {names[name]: x for name, x in a.items()}

    aim = program.objective or _NO_AIM
    written = Verbatim(
        "",
        variables={names[name]: domain for name, domain in program.variables.items()},
        rows=[row._replace(a=renamed(row.a)) for row in program.rows],
        aim=aim._replace(a=dict.fromkeys(names.values(), 0) | renamed(aim.a)),
    )
    try:
        written.text = "\n".join(_lp(written) if kind == "lp" else _mps(written)) + "\n"
    except Inexact:
        return None
    return written


def _decimal(x: Number) -> str:
    """Raises Inexact if a double would not tell it from its neighbours."""
    if not -LARGEST <= x <= LARGEST:
        raise Inexact
    top, bottom = Fraction(x).as_integer_ratio()
    return str(Context(prec=17, traps=[Inexact]).divide(top, bottom))


def _one_sided(written: Verbatim) -> list[tuple[Coefficients, str, str]]:
    """A range becomes two rows. Readers want at least one row, and none that is empty."""
    nothing: Coefficients = {next(iter(written.variables)): 0}
    rows = []
    for a, low, high in written.rows:
        sides = {"E": low} if low == high else {"G": low, "L": high}
        rows += [(a or nothing, sense, _decimal(x)) for sense, x in sides.items() if x is not None]
    return rows or [(nothing, "G", "0")]


def _term(x: Number, name: str) -> str:
    return f"{'-' if x < 0 else '+'} {_decimal(max(x, -x))} {name}".rstrip()


def _sum(a: Coefficients) -> str:
    """A term on each line, since readers limit a line's length."""
    return "\n   ".join(_term(x, name) for name, x in a.items())


def _lp(written: Verbatim) -> list[str]:
    sense, costs, constant = written.aim
    lines = ["Maximize" if sense == "max" else "Minimize"]
    lines += [f" obj: {_sum(costs)} {_term(constant, '') if constant else ''}".rstrip()]
    lines.append("Subject To")
    for i, (a, relation, side) in enumerate(_one_sided(written), 1):
        lines.append(f" c{i}: {_sum(a)} {_SENSES[relation]} {side}")
    lines.append("Bounds")
    for name, (_, low, high) in written.variables.items():
        least = "-inf" if low is None else _decimal(low)
        lines.append(f" {least} <= {name} <= {'+inf' if high is None else _decimal(high)}")
    if integers := [f" {name}" for name in written.variables if name[0] == "x"]:
        lines += ["Generals", *integers]
    return [*lines, "End"]


def _mps(written: Verbatim) -> list[str]:
    sense, costs, constant = written.aim
    lines, sides = ["NAME reductions"], []
    if sense == "max":
        lines += ["OBJSENSE", "    MAX"]
    if constant:
        sides.append(f" rhs obj {_decimal(-constant)}")
    lines += ["ROWS", " N obj"]
    columns = {name: [f" {name} obj {_decimal(x)}"] for name, x in costs.items()}
    for i, (a, relation, side) in enumerate(_one_sided(written), 1):
        lines.append(f" {relation} c{i}")
        sides.append(f" rhs c{i} {side}")
        for name, x in a.items():
            columns[name].append(f" {name} c{i} {_decimal(x)}")
    lines.append("COLUMNS")
    for name, column in columns.items():
        if name[0] == "x":
            lines += [" M 'MARKER' 'INTORG'", *column, " M 'MARKER' 'INTEND'"]
        else:
            lines += column
    lines += ["RHS", *sides, "BOUNDS"]
    for name, (_, low, high) in written.variables.items():
        if low is None:
            lines.append(f" {'FR' if high is None else 'MI'} bnd {name}")
        else:
            lines.append(f" LO bnd {name} {_decimal(low)}")
        if high is not None:
            lines.append(f" UP bnd {name} {_decimal(high)}")
    return [*lines, "ENDATA"]
