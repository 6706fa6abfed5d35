"""The checker of SAT proofs, against the definition of DRAT and against brute force."""

import base64
import json
import random
import subprocess
import sys
import zlib
from itertools import combinations, product

import pytest
from helpers import decided

from exact.budget import Budget
from exact.check import drat as checker
from exact.engines import sat
from exact.errors import InputError, Rejected
from exact.model.constraints import Constraints
from exact.proofs import drat
from exact.proofs.cnf import Cnf
from reductions import check, solve
from reductions.problems import Sat


@pytest.fixture(params=["interpreted", "compiled"])
def either_way(request, monkeypatch):
    monkeypatch.setattr(checker, "SMALL_WORK", 0 if request.param == "compiled" else 10**12)


def random_clause(rng, n, width):
    return [rng.choice([-1, 1]) * rng.randint(1, n) for _ in range(width)]


def random_formula(seed, n):
    rng = random.Random(seed)
    triples = (rng.sample(range(1, n + 1), 3) for _ in range(5 * n))
    return Sat(n, [[rng.choice([-v, v]) for v in triple] for triple in triples])


def satisfiable(n, clauses):
    points = product(*([-v, v] for v in range(1, n + 1)))
    return any(all(set(clause) & set(point) for clause in clauses) for point in points)


def propagated(clauses, true):
    """The true literals once no clause is unit, or None at a conflict."""
    true = set(true)
    while not any(-v in true for v in true):
        left = [{v for v in c if -v not in true} for c in clauses if not true & set(c)]
        if not all(left):
            return None
        if not (units := {v for c in left if len(c) == 1 for v in c}):
            return true
        true |= units
    return None


class Definition:
    """DRAT as it is defined, where the literals that propagation has set stay as units."""

    def __init__(self, clauses):
        self.clauses = [set(clause) for clause in clauses]
        self.units = propagated(self.clauses, ())

    def is_rup(self, clause):
        return propagated(self.clauses, self.units | {-v for v in clause}) is None

    def is_rat(self, clause):
        every = [*self.clauses, *({v} for v in self.units)]
        return bool(clause) and all(
            self.is_rup([*clause, *(other - {-clause[0]})])
            for other in every
            if -clause[0] in other
        )

    def take(self, deletes, clause):
        if not deletes:
            self.clauses.append(set(clause))
            self.units = propagated(self.clauses, self.units)
        elif set(clause) in self.clauses:
            self.clauses.remove(set(clause))


def as_text(steps):
    return [f"{'d' * deletes} {' '.join(map(str, clause))} 0".encode() for deletes, clause in steps]


def accepts(n, clauses, pieces, extended=True):
    try:
        checker.check_steps(Cnf(Constraints(n, clauses)), drat.of_text(pieces), extended)
    except Rejected:
        return False
    return True


def test_random_proofs_are_judged_as_the_definition_does(either_way):
    rng, seen = random.Random(0), set()
    for _ in range(500):
        n = rng.randint(3, 6)
        clauses = [random_clause(rng, n, rng.choice([2, 3, 3, 3])) for _ in range(4 * n)]
        formula, steps, sound, rats = Definition(clauses), [], True, False
        for _ in range(60):
            if formula.units is None:
                break
            deletes, clause = rng.random() < 0.08, random_clause(rng, n + 1, rng.randint(1, 3))
            if deletes:
                clause = list(rng.choice([*formula.clauses, clause]))
            elif not formula.is_rup(clause):
                if not formula.is_rat(clause) and rng.random() < 0.97:
                    continue
                sound, rats = sound and formula.is_rat(clause), True
            steps.append((deletes, clause))
            formula.take(deletes, clause)
        lines, size = as_text(steps), rng.choice([2, 10, 100])
        pieces = [b"\n".join(lines[i : i + size]) for i in range(0, len(lines), size)]
        valid = sound and formula.units is None
        assert accepts(n, clauses, pieces) == valid, (clauses, steps)
        assert accepts(n + 1, clauses, pieces, extended=False) == (valid and not rats)
        assert not (valid and satisfiable(n, clauses))
        seen.add((valid, rats, formula.units is None))
    assert {(True, True, True), (True, False, True), (False, True, True)} <= seen


@pytest.mark.parametrize(
    ("clauses", "proof"),
    [
        ([[1], [-1, 2]], "d -1 2 0 -2 0"),  # a RAT against a unit whose reason is gone
        ([[1]], "d 1 0 -1 0"),
        ([[1, 2]], "9 0 10 -9 0 d 10 -9 0 -10 0"),
        ([[1, 2], [1, 2], [1, -2], [1, -2]], "d 1 2 0 d 1 -2 0 -1 0"),  # a copy of each remains
        ([[1, 2], [1, -2]], "3 -1 0 -3 -1 0"),
        ([[1, 2]], "1 -1 0 0"),
        ([[1, 2]], "d 0"),
    ],
)
def test_forgeries(clauses, proof, either_way):
    assert not accepts(2, clauses, [proof.encode()])
    assert not accepts(2, clauses, proof.encode().split())


def flat(batches):
    return [
        (deletes, steps.clauses.cells[start:end].tolist())
        for steps in batches
        for deletes, start, end in zip(
            steps.deletes, steps.clauses.starts, steps.clauses.starts[1:]
        )
    ]


def test_binary_drat_byte_by_byte():
    """−63 is 127, in one byte; −8193 is 16387 = 3 + 0·128 + 1·128²; 129 is 258 = 2 + 2·128."""
    data = bytes.fromhex("64 7f 83 80 01 00 61 82 02 ff 7f 00")
    (steps,) = drat.of_text([b"d -63 -8193 0\n129 -8191 0"])
    assert drat.to_binary(steps) == data
    assert flat(drat.of_binary(data[i : i + 1] for i in range(len(data)))) == flat([steps])


@pytest.mark.parametrize(
    "data", [b"x\x02\0", b"a\x01\0", b"a\x82\0", b"a\x02", b"a\xff\xff\xff\xff\x7f\0", b"\0"]
)
def test_malformed_binary(data):
    with pytest.raises(InputError):
        list(drat.of_binary([data]))


@pytest.mark.parametrize("text", ["1 d 2 0", "1 x 0", "1 2", "4294967297 0", "9" * 30 + " 0"])
def test_malformed_text(text):
    with pytest.raises(InputError):
        list(drat.of_text([text.encode()]))


def refuting(problem, packed):
    proof = {"rule": "drat", "lines": [], "packed": list(packed)}
    return check(problem, {"format": 1, "problem": "sat", "answer": "no", "proof": proof})


def pigeons(holes):
    rows = [[i * holes + j + 1 for j in range(holes)] for i in range(holes + 1)]
    apart = [[-u, -v] for column in zip(*rows) for u, v in combinations(column, 2)]
    return Sat(holes * (holes + 1), rows + apart)


def test_trimmed_proofs_are_shorter_and_hold(monkeypatch):
    def lemmas(problem):
        packed = decided(problem).certificate["proof"]["packed"]
        return sum((~steps.deletes).sum() for steps in drat.of_binary(drat.unpack(packed)))

    monkeypatch.setattr(sat, "PACKED_FROM", 0)
    monkeypatch.setattr(checker, "SMALL_WORK", 0)
    formulas = [pigeons(6), *(random_formula(seed, 40 + 4 * seed) for seed in range(25))]
    formulas = [each for each in formulas if solve(each).answer == "no"]
    whole = list(map(lemmas, formulas))
    monkeypatch.setattr(sat, "TRIMMED_FROM", 0)
    trimmed = list(map(lemmas, formulas))
    assert len(formulas) > 20 and all(after < before for before, after in zip(whole, trimmed))


def test_with_no_time_to_trim_the_whole_proof_is_written(monkeypatch):
    monkeypatch.setattr(sat, "PACKED_FROM", 0)
    whole = decided(pigeons(5)).certificate
    monkeypatch.setattr(sat, "TRIMMED_FROM", 0)
    result = solve(pigeons(5))
    with Budget(0):
        assert result.certificate == whole


def test_a_packed_proof_fits_no_satisfiable_formula(either_way, monkeypatch):
    monkeypatch.setattr(sat, "PACKED_FROM", 0)
    formula = pigeons(4)
    packed = decided(formula).certificate["proof"]["packed"]
    for i in range(len(formula.clauses)):  # without any one clause, the pigeons fit
        assert not refuting(Sat(20, formula.clauses[:i] + formula.clauses[i + 1 :]), packed)


def test_damaged_blocks():
    formula = Sat(2, [[1, 2], [1, -2], [-1, 2], [-1, -2]])
    (block,) = drat.pack([b"a\x02\0"])
    assert refuting(formula, [block]) and refuting(formula, drat.pack([b"a", b"\x02\0"]))
    bomb = base64.b64encode(zlib.compress(b"a\x02\0" * drat.BLOCK)).decode()
    for bad in (block[:-4], block[1:], "é", bomb):
        assert "malformed" in refuting(formula, [bad]).reason
    assert "variable of its own" in refuting(formula, drat.pack([b"a\x06\0a\x02\0"])).reason


def test_running_out_of_time_is_no_rejection():
    formula = pigeons(4)
    certificate = solve(formula).certificate
    late = check(formula, certificate, timeout=0)
    assert not late and late.timed_out and check(formula, certificate, timeout=60)
    assert not refuting(formula, []).timed_out


def test_a_small_proof_does_not_load_numba():
    code = (
        "import sys; from reductions import check, solve; from reductions.problems import Sat\n"
        f"p = Sat(42, {json.dumps(pigeons(6).clauses)})\n"
        "assert check(p, solve(p).certificate) and 'numba' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
