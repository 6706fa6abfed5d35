"""MPS, free or fixed, with each number exactly as it is written. Names have no spaces."""

import math

from exact.errors import InputError, at, quoted
from exact.model.terms import Number
from reductions.formats.lines import decimal
from reductions.formats.program_draft import Draft, end_of
from reductions.shapes.programs import Coefficients
from reductions.shapes.shape import Fields

_SECTIONS = ("NAME", "OBJSENSE", "OBJNAME", "ROWS", "COLUMNS", "RHS", "RANGES", "BOUNDS", "ENDATA")
_UNREAD = ("QUADOBJ", "QMATRIX", "QCMATRIX", "QSECTION", "CSECTION", "SOS", "INDICATORS")
_RELATIONS = {"L": "<=", "G": ">=", "E": "="}


class _Reader:
    def __init__(self) -> None:
        self.draft = Draft()
        self.kinds: dict[str, str] = {}  # of the rows
        self.rows: dict[str, Coefficients] = {}
        self.vectors: dict[str, dict[str, Number]] = {"RHS": {}, "RANGES": {}}
        self.vector_names: dict[str, str] = {}
        self.objective: str | None = None
        self.marking = False  # between INTORG and INTEND
        self.bounded: set[str] = set()
        self.bounded_below: set[str] = set()

    def read(self, section: str, words: list[str]) -> None:
        if section == "OBJSENSE" and words[0].upper() in ("MIN", "MINIMIZE", "MAX", "MAXIMIZE"):
            self.draft.sense = "min" if words[0].upper().startswith("MIN") else "max"
        elif section == "OBJNAME":
            self.objective = words[0]
        elif section == "ROWS":
            self._row(words)
        elif section == "COLUMNS":
            self._column(words)
        elif section in self.vectors:
            if len(words) % 2:  # the vector's name may be left blank
                self._one_vector(section, words.pop(0))
            for row, value in self._pairs(words):
                _set_once(self.vectors[section], row, value)
        elif section == "BOUNDS":
            self._bound(words[0].upper(), words[1:])
        else:
            raise InputError(f"{quoted(words[0])} is no section of an MPS file that is read")

    def _one_vector(self, section: str, name: str) -> None:
        if self.vector_names.setdefault(section, name) != name:
            raise InputError(f"{quoted(name)} is a second set of {section}; keep one")

    def _pairs(self, words: list[str]) -> list[tuple[str, Number]]:
        if len(words) not in (2, 4):
            raise InputError("expected a name, and one or two pairs of a row and a number")
        for row in words[::2]:
            if row not in self.rows:
                raise InputError(f"{quoted(row)} is not one of the ROWS")
        return list(zip(words[::2], map(decimal, words[1::2]), strict=True))

    def _row(self, words: list[str]) -> None:
        if len(words) != 2 or words[0].upper() not in ("N", *_RELATIONS) or words[1] in self.rows:
            raise InputError("expected N, L, G or E, and a new name with no spaces")
        kind, name = words[0].upper(), words[1]
        self.kinds[name], self.rows[name] = kind, {}
        if kind == "N" and self.objective is None:
            self.objective = name

    def _column(self, words: list[str]) -> None:
        if len(words) == 3 and words[1].upper() == "'MARKER'":
            if words[2].upper() not in ("'INTORG'", "'INTEND'"):
                raise InputError(f"the marker {words[2]} is not read")
            self.marking = words[2].upper() == "'INTORG'"
            return
        self.draft.column(words[0]).integer |= self.marking
        for row, value in self._pairs(words[1:]):
            _set_once(self.rows[row], words[0], value)

    def _bound(self, kind: str, words: list[str]) -> None:
        valued = kind in ("LO", "UP", "FX", "LI", "UI")
        if not valued and kind not in ("FR", "MI", "PL", "BV"):
            raise InputError(f"the kind of bound {quoted(kind)} is not read")
        if len(words) > 1 + valued:
            self._one_vector("BOUNDS", words.pop(0))
        if not 1 + valued <= len(words) <= 2 or words[0] not in self.draft.columns:
            raise InputError(f"expected one of the COLUMNS{' and a number' if valued else ''}")
        name, column = words[0], self.draft.columns[words[0]]
        self.bounded.add(name)
        column.integer |= kind in ("LI", "UI", "BV")
        if kind in ("LO", "LI", "FX", "FR", "MI", "BV"):
            column.low = end_of(words[1]) if valued else 0 if kind == "BV" else -math.inf
            self.bounded_below.add(name)
        if kind in ("UP", "UI", "FX", "FR", "PL", "BV"):
            column.high = end_of(words[1]) if valued else 1 if kind == "BV" else math.inf

    def fields(self) -> Fields:
        draft, sides, ranges = self.draft, self.vectors["RHS"], self.vectors["RANGES"]
        for name, column in draft.columns.items():
            if column.integer and name not in self.bounded:
                column.high = 1  # as CPLEX, Gurobi, SCIP and HiGHS read a marked column
            if column.high < 0 and name not in self.bounded_below:
                cause = "solvers differ on a negative upper bound with no lower one"
                raise InputError(f"the column {quoted(name)}: {cause}; add an LO or MI bound")
        if self.objective is not None:
            if self.objective not in self.rows:
                raise InputError(f"the objective {quoted(self.objective)} is not one of the ROWS")
            draft.objective = self.rows[self.objective]
            draft.constant = -sides.get(self.objective, 0)
        for name, kind in self.kinds.items():
            side = sides.get(name, 0)
            if kind != "N" and name in ranges:
                both = (ranges[name], -ranges[name])
                width = {"L": min(both), "G": max(both), "E": ranges[name]}[kind]
                draft.add_row(self.rows[name], *sorted([side, side + width]))
            elif kind != "N":
                draft.compare(self.rows[name], _RELATIONS[kind], side)
        return draft.fields()


def _set_once(entries: dict[str, Number], name: str, value: Number) -> None:
    if name in entries:
        raise InputError(f"{quoted(name)} has this entry already")
    entries[name] = value


def parse_mps(text: str) -> Fields:
    reader, section = _Reader(), ""
    for line, content in enumerate(text.split("\n"), 1):
        if not (words := content.split()) or content[0] == "*":
            continue
        with at(f"line {line}"):
            first = "" if content[0].isspace() else words[0].upper()
            if first in _UNREAD:
                raise InputError(f"the section {first} is not read; only linear rows are")
            # In free format, data too may start in the first column, under a name such as RHS.
            if first in _SECTIONS and (
                len(words) == 1 or (first in _SECTIONS[:3] and not reader.rows)
            ):
                section, words = first, [] if first == "NAME" else words[1:]
            if words:
                reader.read(section, words)
        if section == "ENDATA":
            return reader.fields()
    raise InputError("the file must end with ENDATA; it may be cut short")
