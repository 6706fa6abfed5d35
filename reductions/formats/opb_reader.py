"""OPB, the format of the pseudo-Boolean competitions, with negations and products."""

import re
from collections.abc import Iterator

from exact import limits
from exact.errors import InputError, at, quoted
from exact.model.terms import Number
from reductions.formats.lines import UNSIGNED, decimal, same_count
from reductions.formats.program_draft import Column, Draft
from reductions.shapes.programs import Coefficients
from reductions.shapes.shape import Fields

HEADER = re.compile(r"\s*\*\s*#variable=\s*([0-9]{1,30})\s+#constraint=\s*([0-9]{1,30})")
_LITERAL = r"~?[A-Za-z_][\w\[\],.()]*"
_TERM = re.compile(rf"\s*([+-]?)\s*({UNSIGNED})((?:\s+{_LITERAL})+)")
_ROW = re.compile(r"([^<>=]*)([<>]?=)\s*(\S+)")


def _statements(text: str) -> Iterator[tuple[int, str]]:
    """Each ends with a semicolon, and comes with the line on which it starts."""
    *statements, rest = re.sub(r"(?m)^[ \t]*\*.*", "", text).split(";")
    line = 1
    for statement in statements:
        yield line + statement.count("\n") - statement.lstrip().count("\n"), statement.strip()
        line += statement.count("\n")
    if rest.strip():
        line += rest.count("\n") - rest.lstrip().count("\n")
        raise InputError(f"line {line}: expected a ; at the end")


def _bit(draft: Draft, name: str) -> str:
    draft.columns.setdefault(name, Column(True, 0, 1))
    return name


def _sum(draft: Draft, terms: list[tuple[Number, str]]) -> tuple[Coefficients, Number]:
    """The coefficients and the constant of Σ weight·literal, where ~x is 1 − x."""
    a: Coefficients = {}
    constant: Number = 0
    for weight, literal in terms:
        name = _bit(draft, literal.removeprefix("~"))
        if name != literal:
            constant, weight = constant + weight, -weight
        a[name] = a.get(name, 0) + weight
    return a, constant


def _product(draft: Draft, literals: list[str]) -> str:
    """A literal for the product. A new bit is 1 exactly when all n factors are."""
    factors = sorted(set(literals))
    if len(factors) == 1:
        return factors[0]
    name = f"({'*'.join(factors)})"
    if name not in draft.columns:
        n = len(factors)
        a, constant = _sum(draft, [*((1, factor) for factor in factors), (-n, name)])
        draft.add_row(a, -constant, n - 1 - constant)  # 0 ≤ Σ factors − n·product ≤ n − 1
    return name


def _total(draft: Draft, text: str) -> tuple[Coefficients, Number]:
    terms, position = [], 0
    while term := _TERM.match(text, position):
        terms.append((decimal(term[1] + term[2]), _product(draft, term[3].split())))
        position = term.end()
    if rest := text[position:].strip():
        raise InputError(f"expected a term such as `+2 x1`, not {quoted(rest)}")
    return _sum(draft, terms)


def parse_opb(text: str) -> Fields:
    draft, count = Draft(), 0
    header = HEADER.match(text)
    for i, (line, statement) in enumerate(_statements(text)):
        with at(f"line {line}"):
            if statement.startswith(("soft:", "[")):
                raise InputError("WBO's soft constraints are not read")
            if statement.startswith(("min:", "max:")) and i == 0:
                draft.sense = "min" if statement.startswith("min") else "max"
                draft.objective, draft.constant = _total(draft, statement[4:])
            elif row := _ROW.fullmatch(statement):
                a, constant = _total(draft, row[1])
                draft.compare(a, row[2], decimal(row[3]) - constant)
                count += 1
            else:
                raise InputError("expected a constraint such as `+2 x1 -1 x2 >= 1 ;`")
    if header:
        same_count(int(header[2]), count, "constraints")
        limits.at_most(limits.VARIABLES, int(header[1]), "the number of variables")
        declared = {f"x{v}": Column(True, 0, 1) for v in range(1, int(header[1]) + 1)}
        # Where the names are the standard ones, a variable that no row uses still counts.
        if all(name in declared or name[0] == "(" for name in draft.columns):
            draft.columns = declared | draft.columns
    return draft.fields()
