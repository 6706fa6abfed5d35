"""Check a file of evidence: our certificate, or a SAT solver's DRAT proof or `s` and `v` lines."""

import codecs
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from exact import limits
from exact.budget import Budget, Undecided, spend
from exact.check.base import require
from exact.check.drat import check_steps
from exact.errors import InputError, Rejected, at, quoted
from exact.proofs import drat
from exact.proofs.cnf import Cnf
from exact.proofs.complete_encoding import complete_encoding
from exact.proofs.decision import Answer
from exact.proofs.encoding import Encoding
from reductions.core import documents
from reductions.core.checking import Checked, check
from reductions.core.files import PathLike, as_text, read_blocks
from reductions.core.problem import Problem, defines, model_of, statement

_FROM_A_SOLVER = re.compile(rb"\s*([acdsv0-9-]|SAT|UNSAT|INDET)")
_RESULT = re.compile(rb"^[ \t]*(?:s[ \t]+(.*)|v(.*)|(SAT|UNSAT|INDET)[ \t]*$)", re.MULTILINE)
_MINISAT = {b"SAT": b"SATISFIABLE", b"UNSAT": b"UNSATISFIABLE", b"INDET": b"UNKNOWN"}


def check_file(problem: Problem, path: PathLike, timeout: float | None = None) -> Checked:
    with at(path), Budget(timeout):
        blocks = read_blocks(path, limits.CERTIFICATE_BYTES)
        first = next(blocks, b"").removeprefix(codecs.BOM_UTF8)
        blocks = chain([first], blocks)
        if not _FROM_A_SOLVER.match(first):
            return check(problem, documents.parse(as_text(b"".join(blocks))))
        try:
            encoding = _exported(problem)
            if b"\0" in first:  # it ends each binary step, and is in no text
                check_steps(Cnf(encoding.constraints), drat.of_binary(blocks), extended=True)
                return Checked(True, facts={"answer": "no"})
            return Checked(True, facts={"answer": _by_text(encoding, _Output(blocks))})
        except (Rejected, Undecided) as error:
            return Checked.failing(error)


def _exported(problem: Problem) -> Encoding:
    """What `export` writes as .cnf. For a formula, that is the formula itself."""
    if statement(type(problem)) != "model" or defines(type(problem), "is_solution"):
        raise InputError(f"this is not JSON, and {problem.name} takes only our own certificates")
    model = model_of(problem)
    if model.objective is not None and model.bound is None:
        raise InputError(f"to check a SAT solver's output, {problem.name} needs its bound")
    encoding = complete_encoding(model)
    if encoding.real_count:
        raise InputError("a SAT solver's output cannot settle an instance with real variables")
    return encoding


class _Output:
    """A solver's text. Reading `proof` takes the result lines out of it, and keeps them here."""

    def __init__(self, blocks: Iterable[bytes]) -> None:
        self.statuses: set[bytes] = set()
        self.values: list[bytes] = []
        self._bare = False  # after MiniSat's line SAT, values have no v
        self.proof = map(self._without_results, _whole_lines(blocks))

    def _without_results(self, lines: bytes) -> bytes:
        for status, values, word in _RESULT.findall(lines):
            self.values += values.split()
            self._bare |= word == b"SAT"
            if status or word:
                self.statuses.add(_MINISAT[word] if word else status.strip())
        rest = _RESULT.sub(b"", lines)
        if self._bare:
            self.values += rest.split()
            return b""
        return rest


def _whole_lines(blocks: Iterable[bytes]) -> Iterator[bytes]:
    rest = b""
    for block in blocks:
        spend(0)
        lines, _, rest = (rest + block.replace(b"\r", b"\n")).rpartition(b"\n")
        limits.at_most(limits.FILE_BYTES, len(rest), "the length of a line")
        yield lines
    yield rest


def _by_text(encoding: Encoding, output: _Output) -> Answer:
    """The `s` line may come after a proof, or be missing."""
    steps, failure = drat.of_text(output.proof), None
    first = list(islice(steps, 1))
    if first or not output.values:
        try:
            check_steps(Cnf(encoding.constraints), chain(first, steps), extended=True)
        except Rejected as error:
            failure = (
                error if first else Rejected("there is no DRAT proof, and there are no v lines")
            )
    for _ in output.proof:
        pass
    answer: Answer = "yes" if output.values else "no"
    for status in output.statuses - {b"SATISFIABLE" if output.values else b"UNSATISFIABLE"}:
        found = "v lines" if output.values else "no v lines"
        raise Rejected(f"the status is {quoted(status.decode('latin-1'))}, and there are {found}")
    if output.values:
        _check_values(encoding, output.values)
    elif failure is not None:
        raise failure
    return answer


def _check_values(encoding: Encoding, words: list[bytes]) -> None:
    """A variable that is not listed is false."""
    for word in words:
        if not re.fullmatch(rb"-?[0-9]{1,18}", word):
            raise InputError(f"{quoted(word.decode('latin-1'))} in a v line is not a literal")
    literals = set(map(int, words)) - {0}
    require(not any(-v in literals for v in literals), "a variable is both true and false")
    values = encoding.values({v for v in literals if v > 0}, {})
    require(encoding.model.satisfied_by(values), "the v lines are not a solution")
