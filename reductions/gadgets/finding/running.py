"""`find` and `classify`. Every fact that they report is one that the checker returned."""

import sys
from collections.abc import Iterable
from numbers import Real

from exact import limits
from exact.budget import Budget, Undecided, carry_on
from exact.errors import InputError, quoted
from exact.proofs import notation
from exact.proofs.decision import Answer
from exact.proofs.synthesis import NoSiggers, siggers_clauses
from exact.synthesis.operations import find_operation
from reductions.core.checking import check
from reductions.core.documents import FORMAT
from reductions.core.problem import Problem
from reductions.gadgets.finding.found import Found
from reductions.gadgets.finding.question import TARGETS, Question
from reductions.gadgets.finding.relations import Given, read_relations
from reductions.gadgets.finding.searches import SEARCHES
from reductions.shapes.shape import Fields

SECONDS = 60.0
_MOST_PORTS = {
    "max-cut": 5,
    "max-dicut": 5,
    "max-2-sat": 5,
    "coloring": 6,
    "independent-set": 6,
    "qubo": 6,
}


def _progress(text: str) -> None:
    if sys.stderr is not None and sys.stderr.isatty():
        print(f"\r\033[K{text}", end="", file=sys.stderr, flush=True)


def _budget(timeout: float) -> Budget:
    if not (isinstance(timeout, Real) and timeout >= 0):
        raise InputError("the timeout must be a number of seconds, at least 0")
    return Budget(timeout)


def _checked(subject: Problem, answer: Answer, proof: object, reason: str = "") -> Found:
    certificate: Fields = {
        "format": FORMAT,
        "problem": subject.name,
        "answer": answer,
        "proof": proof,
    }
    checked = check(subject, certificate)
    if not checked:
        return Found(
            "unknown", subject, {}, reason=f"the certificate was rejected: {checked.reason}"
        )
    facts = {
        key: value
        for key, value in checked.facts.items()
        if key not in ("answer", "rows", "best_rows")
    }
    if answer == "unknown":
        facts["optimal"] = False
    return Found(answer, subject, facts, certificate, reason)


def find(
    relation: Given,
    to: str,
    *,
    k: int | None = None,
    planar: bool = False,
    language: Iterable[Given] = (),
    domain: int | None = None,
    timeout: float = SECONDS,
) -> Found:
    """A gadget for the relation, as text, rows or a predicate. docs/finding.md has the targets.

    >>> find(lambda a, b, c: c == (a and b), "qubo").facts["auxiliaries"]
    0
    """
    question = _question(
        relation, to, k, planar, [language] if isinstance(language, str) else list(language), domain
    )
    search, reason = SEARCHES[to](question, _progress), ""
    try:
        with _budget(timeout):
            search.run()
    except Undecided as error:
        reason = str(error)
    carry_on()
    _progress("")
    if search.gadget is not None:
        try:
            return _checked(
                search.gadget, "yes", search.gadget.proof() | {"best": search.proof}, reason
            )
        except Undecided as error:
            reason = str(error)
    if search.impossible:
        return _checked(question, "no", search.proof)
    if to == "csp":
        return Found("unknown", question, {}, reason=reason)
    return _checked(question, "unknown", search.proof, reason or "no gadget was found")


def _question(
    given: Given, to: str, k: int | None, planar: bool, language: list[Given], domain: int | None
) -> Question:
    if to not in TARGETS:
        raise InputError(f"the target {quoted(to)} is not one of {', '.join(TARGETS)}")
    for option, used, targets in (
        ("--k", k is not None, ["coloring"]),
        ("--planar", planar, ["coloring", "independent-set"]),
        ("--with", language, ["csp"]),
        ("--domain", domain is not None, ["csp"]),
    ):
        if used and to not in targets:
            raise InputError(f"{option} goes only with --to {' or '.join(targets)}")
    if (to == "coloring" and k is None) or (to == "csp" and not language):
        raise InputError(
            f"--to {to} needs {'--k, the number of colours' if to == 'coloring' else '--with ROWS'}"
        )
    relation, *others = read_relations(
        [given, *language], domain if to == "csp" else 2 if k is None else k
    )
    limits.at_most(_MOST_PORTS.get(to, limits.PORTS), relation.width, "the number of ports")
    return Question(relation, to, others, planar)


def classify(*relations: Given, domain: int | None = None, timeout: float = SECONDS) -> Found:
    """Is the problem of satisfying such constraints polynomial, or NP-complete?

    >>> classify("001,010,100").facts["complexity"]
    'np-complete'
    """
    if not relations:
        raise InputError("give at least one relation")
    language = read_relations(relations, domain)
    question, longest = Question(None, "csp", language), max(len(each.rows) for each in language)
    limits.at_most(round(limits.OPERATION_USES**0.25), longest, "the number of rows in a relation")
    try:
        with _budget(timeout):
            _progress("asking for a Siggers operation")
            found = find_operation(language, 4, siggers_clauses(language[0].domain), prove=True)
    except Undecided as error:
        return Found("unknown", question, {}, reason=str(error))
    finally:
        _progress("")
    if found.values is not None:
        return _checked(question, "yes", {"siggers": found.values})
    assert found.refutation is not None
    return _checked(question, "no", notation.write(NoSiggers(tuple(found.uses), found.refutation)))
