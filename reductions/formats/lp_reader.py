"""The linear part of CPLEX's LP format, with each number exactly as it is written."""

import math
import re
from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

from exact.errors import InputError, at, quoted
from exact.model.terms import Number
from reductions.formats.lines import UNSIGNED, decimal
from reductions.formats.program_draft import Draft, End, end_of
from reductions.shapes.programs import Coefficients
from reductions.shapes.shape import Fields

_HEADINGS = {
    "min": "minimi[sz]e|minimum|min",
    "max": "maximi[sz]e|maximum|max",
    "rows": r"subject\s+to|such\s+that|s\.t\.|st\.?|lazy\s+constraints",
    "bounds": "bounds?",
    "unread": r"semi-continuous|semis?|sos|pwlobj|user\s+cuts|general\s+constraints|gencons",
    "integers": "generals?|gen|integers?",
    "binaries": "binary|binaries|bin",
    "end": "end",
}
_ANY_HEADING = "|".join(f"(?P<{section}>{words})" for section, words in _HEADINGS.items())
# Before a colon or a relation, the same word is a name.
_HEADING = re.compile(rf"\s*(?:{_ANY_HEADING})(?!\S)(?!\s*[:<>=])", re.IGNORECASE)
_NAME = r"[^\s\d.:<>=+\-*^\[\],;][^\s:<>=+\-*^]*"  # Gurobi writes names such as x[1,2]
_TOKEN = re.compile(
    rf"(?P<label>[^\s:<>=]{{1,255}}+\s*:)|(?P<number>{UNSIGNED})|(?P<other>->)|(?P<sign>[+-])"
    rf"|(?P<relation>[<>]=?|=[<>]?)|(?P<name>{_NAME})|\S"
)
_REFUSED = {"[": "quadratic terms", "^": "powers", "*": "products", "->": "indicator constraints"}


class _Token(NamedTuple):
    kind: str
    text: str
    line: int


class _Section:
    def __init__(self, kind: str, heading: str, line: int) -> None:
        self.kind, self.heading, self.line = kind, heading, line  # the line that has been reached
        self.tokens: deque[_Token] = deque()

    def at(self, kind: str, ahead: int = 0) -> bool:
        return len(self.tokens) > ahead and self.tokens[ahead].kind == kind

    def take(self, kind: str) -> str:
        if not self.tokens:
            raise InputError(f"expected a {kind}, but the section ends")
        found, text, self.line = self.tokens.popleft()
        if text in _REFUSED:
            raise InputError(f"{_REFUSED[text]} are not read; only linear rows are")
        if found != kind:
            raise InputError(f"expected a {kind}, not {quoted(text)}")
        return text

    def sign(self) -> int:
        sign = 1
        while self.at("sign"):
            sign *= -1 if self.take("sign") == "-" else 1
        return sign

    def at_infinity(self) -> bool:
        return self.at("name") and self.tokens[0].text.lower() in ("inf", "infinity")

    def value(self, of_bound: bool = False) -> End:
        sign = self.sign()
        if self.at_infinity():
            return sign * end_of(self.take("name"))
        return sign * (end_of if of_bound else decimal)(self.take("number"))

    def total(self, draft: Draft) -> tuple[Coefficients, Number]:
        """A sum's coefficients and its constant. It ends at a relation, or with the section."""
        a: Coefficients = {}
        constant: Number = 0
        first = True
        while self.tokens and not self.at("relation"):
            if not first and not self.at("sign"):
                self.take("sign")
            first = False
            factor: Number = self.sign()
            if self.at("number"):
                factor *= decimal(self.take("number"))
                if not self.at("name"):
                    constant += factor
                    continue
            name = self.take("name")
            draft.column(name)
            a[name] = a.get(name, 0) + factor
        return a, constant


def _sections(text: str) -> Iterator[_Section]:
    section = None
    text = re.sub(r"\\\*(?s:.*?)\*\\|\\.*", lambda comment: "\n" * comment[0].count("\n"), text)
    for line, content in enumerate(text.split("\n"), 1):
        if heading := _HEADING.match(content):
            if section is not None:
                yield section
            if heading.lastgroup == "end":
                return
            section = _Section(heading.lastgroup or "", heading[0].strip(), line)
            content = content[heading.end() :]
        if section is not None:
            found = _TOKEN.finditer(content)
            section.tokens += (_Token(each.lastgroup or "other", each[0], line) for each in found)
        elif content.strip():
            raise InputError(f"line {line}: expected Minimize or Maximize, as in CPLEX's LP format")
    raise InputError("the file must end with End; it may be cut short")


def parse_lp(text: str) -> Fields:
    draft, binaries = Draft(), []
    for i, section in enumerate(_sections(text)):
        try:
            if section.kind in ("min", "max"):
                if i:
                    raise InputError("there is one objective, and it comes first")
                _objective(section, draft)
            while section.tokens:
                if section.kind == "rows":
                    _row(section, draft)
                elif section.kind == "bounds":
                    _bound(section, draft)
                elif section.kind == "unread":
                    raise InputError(f"the section {quoted(section.heading)} is not read")
                else:
                    column = draft.column(section.take("name"))
                    column.integer = True
                    if section.kind == "binaries":
                        binaries.append(column)
        except InputError:
            with at(f"line {section.line}"):
                raise
    for column in binaries:
        column.low, column.high = max(column.low, 0), min(column.high, 1)
    return draft.fields()


def _objective(section: _Section, draft: Draft) -> None:
    draft.sense = "min" if section.kind == "min" else "max"
    if section.at("label"):
        section.take("label")
    draft.objective, draft.constant = section.total(draft)
    if section.tokens:
        raise InputError("expected Subject To before the first row")


def _row(section: _Section, draft: Draft) -> None:
    """`sum ≤ value`, or a range `value ≤ sum ≤ value`."""
    if section.at("label"):
        section.take("label")
    a, constant = section.total(draft)
    relation = section.take("relation")
    signs = int(section.at("sign"))
    to_a_sum = section.at("name", signs) or section.at("name", signs + 1)
    if not a and to_a_sum and section.tokens[signs].line == section.line:
        left, (a, constant) = constant, section.total(draft)
        draft.compare(a, _mirrored(relation), left - constant)
        relation = section.take("relation")
    side = section.value()
    if section.tokens and section.tokens[0].line == section.line and not section.at("label"):
        section.take("new line after the right-hand side")
    draft.compare(a, relation, side if isinstance(side, float) else side - constant)


def _mirrored(relation: str) -> str:
    return relation.translate(str.maketrans("<>", "><"))


def _bound(section: _Section, draft: Draft) -> None:
    """`x free`, `x ≤ value`, `value ≤ x` or `value ≤ x ≤ value`, with any relations."""
    ends = []
    if not section.at("name") or section.at_infinity():
        end = section.value(of_bound=True)
        ends.append((_mirrored(section.take("relation")), end))
    column = draft.column(section.take("name"))
    if not ends and section.at("name") and section.tokens[0].text.lower() == "free":
        section.take("name")
        column.low, column.high = -math.inf, math.inf
    elif not ends or section.at("relation"):
        ends.append((section.take("relation"), section.value(of_bound=True)))
    for relation, end in ends:
        if "<" not in relation:
            column.low = end
        if ">" not in relation:
            column.high = end
