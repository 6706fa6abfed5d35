"""LP, MPS, OPB and WCNF: other programs write what we read, and read what we write."""

import random
import re
from fractions import Fraction
from pathlib import Path

import highspy
import pyscipopt
import pytest
from helpers import decided, discrete_problems, random_instance, random_program
from pysat.examples.rc2 import RC2
from pysat.formula import WCNF

from reductions import InputError, export, generate, load, solve
from reductions.core.problem import model_of, without_bound
from reductions.problems import IntegerProgram, Knapsack, MaxSat, MixedProgram


def read(name, text, **options):
    Path(name).write_text(text)
    return load(name, **options)


def optimum(problem):
    result = decided(problem)
    return None if result.answer == "no" else getattr(result, "optimum", 0)


def scip_reading(path):
    model = pyscipopt.Model()
    model.hideOutput()
    model.readProblem(path)
    return model


def scip_optimum(path):
    model = scip_reading(path)
    model.optimize()
    return model.getObjVal() if model.getStatus() == "optimal" else None


def highs_reading(path):
    highs = highspy.Highs()
    highs.silent()
    assert highs.readModel(path) != highspy.HighsStatus.kError
    return highs


def highs_optimum(path):
    highs = highs_reading(path)
    highs.run()
    solved = highs.getModelStatus() == highspy.HighsModelStatus.kOptimal
    return highs.getObjectiveValue() if solved else None


def rc2_optimum(path):
    with RC2(WCNF(from_file=path)) as solver:
        return None if solver.compute() is None else solver.cost


def close(ours, theirs):
    return ours == theirs if None in (ours, theirs) else abs(ours - theirs) < 1e-4


def in_scip(program):
    model, x = pyscipopt.Model(), {}
    model.hideOutput()
    for name, (kind, low, high) in program.variables.items():
        x[name] = model.addVar(name, "I" if kind == "integer" else "C", low, high)

    def total(a):
        return pyscipopt.quicksum(float(c) * x[name] for name, c in a.items())

    for a, *ends in program.rows:
        low, high = (None if end is None else float(end) for end in ends)
        model.addCons(pyscipopt.ExprCons(total(a), low, high))
    sense, a, constant = program.objective
    model.setObjective(total(a) + float(constant), f"{sense}imize")
    return model


@pytest.mark.parametrize("name", ["a.lp", "a.mps"])
def test_what_scip_and_highs_write_has_their_optimum(name):
    rng, feasible = random.Random(1), set()
    for _ in range(50):
        program = without_bound(random_program(rng, 4, ("integer", "real")))
        in_scip(program).writeProblem(name, verbose=False)
        truth = scip_optimum(name)
        feasible.add(truth is not None)
        assert optimum(load(name)) == optimum(program) and close(optimum(program), truth), program
        highs_reading(name).writeModel(f"highs-{name}")
        assert close(optimum(load(f"highs-{name}")), truth), program
    assert feasible == {True, False}


def restored(value, path):
    """The instance's optimum, by the comment in the file."""
    note = re.search(
        r"instance's is \(?(-?)v(?: ([+-]) (\d+))?(?:\)/(\d+))?", Path(path).read_text()
    )
    if value is None or note is None:
        return value
    minus, sign, shift, scale = note.groups("")
    return Fraction((-value if minus else value) + int(sign + shift or 0)) / int(scale or 1)


@pytest.mark.parametrize(
    ("name", "peer"),
    [
        ("a.lp", highs_optimum),
        ("a.mps", scip_optimum),
        ("a.opb", scip_optimum),
        ("a.wcnf", rc2_optimum),
    ],
)
def test_an_export_keeps_the_optimum_for_a_peer_and_for_us(name, peer):
    rng, compared = random.Random(2), 0
    for kind in discrete_problems().values():
        problem = without_bound(random_instance(kind, rng, 3))
        if problem.sizes().get("bits", 0) > 12:
            continue
        export(problem, name)
        if model_of(problem).objective is None:
            assert decided(load(name)).answer == decided(problem).answer, problem
            continue
        compared += 1
        assert restored(optimum(load(name)), name) == optimum(problem), problem
        assert close(restored(peer(name), name), optimum(problem)), problem
    assert compared > 12


@pytest.mark.parametrize("name", ["a.lp", "a.mps"])
def test_exports_with_reals_are_read_back(name):
    rng = random.Random(3)
    for _ in range(15):
        program = without_bound(random_program(rng, 4, ("integer", "real")))
        export(program, name)
        assert restored(optimum(load(name)), name) == optimum(program), program
    for numbers, answer in (([1, 2, 3], "yes"), ([1, 2, 4], "no")):
        export(generate("thm15", numbers=numbers, cost="linf"), name)
        assert decided(load(name)).answer == answer
    export(generate("thm15", numbers=[1, 2, 3, 6]), name)
    with pytest.raises(InputError, match="only linear rows"):
        load(name)


def test_the_headers_that_we_write():
    export(Knapsack([1, 2, 3], [6, 10, 12], 5), "a.opb")
    header = "* #variable= 3 #constraint= 1 #equal= 0 intsize= 5\n"  # 6 + 10 + 12 has 5 bits
    assert Path("a.opb").read_text().startswith(header)
    export(MaxSat(2, [[1, 2], [-1]], [9, 3], 9), "a.wcnf")
    assert Path("a.wcnf").read_text().splitlines()[1:] == ["h 1 2 0", "3 -1 0"]
    with pytest.raises(InputError, match="no objective"):
        export(Knapsack([1], [1], 1), "a.cnf")


LP = r"""\* a comment *\
MAXIMIZE profit: 3x + 2 y[1,2]
   - 0.1 z + 4   \ another
such that
 c1: x + y[1,2] + x =< 4.5
 -1e1 <= z - x <= 10000000000000000001
 bounds: z > -3
BOUNDS
 -inf <= z <= 1e30
 2 >= y[1,2]
 w free
 u = 3
Generals
 x
Binary b
END
"""
MPS = """* a comment
NAME          a test
OBJSENSE
    MAX
ROWS
 N  profit
 N  unused
 L  less
 G  more
 E  up
 E  down
COLUMNS
    M1  'MARKER'  'INTORG'
    b   profit 1   less 1
    i   more 0.1   unused 5
    M2  'MARKER'  'INTEND'
    r   up 1       down 1
    s   profit -1
RHS
        less 4     profit 7
        up 1       down 2
RANGES
    R   less -3    more -1
    R   up 2       down -1
BOUNDS
 LO B i -2
 MI B r
 UP B r 5
 FX B s 1.5
ENDATA
"""
OPB = """* #variable= 4 #constraint= 2 #equal= 1 intsize= 3
min: -3 x1 ~x2 +1 x3;
* a comment
+1 x1 +2 ~x3
  >= 2 ;
1 x1 +1 x2 +1 x3 = +1;
"""


def test_the_syntax_of_lp():
    real = ("real", None, None)
    assert read("a.lp", LP) == MixedProgram(
        {"x": ("integer", 0, 2), "y[1,2]": ("real", 0, 2), "z": ("real", -10, 10**19 + 3)}
        | {"w": real, "u": ("real", 3, 3), "b": ("integer", 0, 1)},
        [
            ({"x": 2, "y[1,2]": 1}, None, "9/2"),
            ({"z": 1, "x": -1}, -10, None),
            ({"z": 1, "x": -1}, None, 10**19 + 1),
            ({"z": 1}, -3, None),
        ],
        ("max", {"x": 3, "y[1,2]": 2, "z": "-1/10"}, 4),
    )


def test_the_syntax_of_mps():
    program = read("a.mps", MPS)
    assert program.rows == [
        ({"b": 1}, 1, 4),
        ({"i": Fraction(1, 10)}, 0, 1),
        ({"r": 1}, 1, 3),
        ({"r": 1}, 1, 2),
    ]
    assert program.variables["b"] == ("integer", 0, 1)
    assert program.variables["i"] == ("integer", -2, 10)
    assert optimum(program) == highs_optimum("a.mps") == Fraction(-15, 2)


def test_the_syntax_of_opb():
    assert optimum(read("a.opb", OPB)) == scip_optimum("a.opb") == -3
    assert solve(load("a.opb"), count=True).count == 4  # x1 or x2, and any x4
    assert decided(load("a.opb", k=-4)).answer == "no"


def test_a_program_on_bits_can_be_an_integer_program():
    text = "+0.5 x1 +2 x2 >= 0.7 ;\n+1 x2 +1 x1 <= 1 ;"
    expected = IntegerProgram(2, [([1, 4], 2, None), ([1, 1], None, 1)])
    assert read("a.opb", text, problem="integer-program") == expected
    with pytest.raises(InputError, match="no objective"):
        read("a.opb", OPB, problem="integer-program")


def test_bounds_that_the_rows_imply_lose_no_solution():
    rng, closed = random.Random(4), 0
    for _ in range(80):
        rows = [
            " ".join(f"{rng.randint(-2, 5):+} {v}" for v in "xyz") + f" <= {rng.randint(-3, 12)}"
            for _ in range(3)
        ]
        rows = "\n".join(rows)
        text = f"Maximize\n x + 2 y + 3 z\nSubject To\n{rows}\nGenerals\n x y\nEnd\n"
        try:
            program = read("a.lp", text.replace("Generals", "Bounds\n z <= 4\nGenerals"))
        except InputError as error:
            assert "unbounded integer" in str(error)
            continue
        closed += 1
        assert close(optimum(program), highs_optimum("a.lp")), text
    assert closed > 40


@pytest.mark.parametrize(
    "text",
    ["p wcnf 2 3 9\n9 1 2 0\n3 -1 0\n4 -2 0\n", "c new\nh 1 2 0\n3 -1 0\n4 -2 0\n"],
)
@pytest.mark.parametrize("name", ["a.wcnf", "a.txt"])
def test_both_wcnfs(name, text):
    assert optimum(read(name, text)) == 3 and decided(load(name, k=2)).answer == "no"


def test_a_wcnf_with_no_top_has_no_hard_clause():
    assert optimum(read("a.wcnf", "p wcnf 1 2\n5 1 0\n7 -1 0\n")) == 5


@pytest.mark.parametrize(
    ("name", "text", "words"),
    [
        ("a.lp", LP.replace("Generals", "Generals w"), ["'w'", "unbounded integer"]),
        ("a.lp", LP.replace("+ x =<", "+ [ x^2 ] =<"), ["line 5", "quadratic"]),
        ("a.lp", LP.replace("c1:", "c1: b = 1 ->"), ["line 5", "indicator"]),
        ("a.lp", LP.replace("4.5", "4,5"), ["line 5", "','"]),
        ("a.lp", LP.replace("4.5", "4.5 + z"), ["line 5", "right-hand side"]),
        ("a.lp", LP.replace("Generals", "Semi-continuous"), ["line 13", "Semi-continuous"]),
        ("a.lp", LP.replace("END", ""), ["cut short"]),
        ("a.lp", "max: 3x + 2y;\nc1: x + y <= 4;\n", ["line 1", "CPLEX"]),
        ("a.mps", MPS.replace("ENDATA", ""), ["cut short"]),
        ("a.mps", MPS.replace("more 0.1", "mroe 0.1"), ["line 15", "mroe"]),
        ("a.mps", MPS.replace("0.1", "1/3"), ["line 15", "1/3"]),
        ("a.mps", MPS.replace("down 1", "up 1"), ["line 17", "already"]),
        ("a.mps", MPS.replace("FX B s 1.5", "UP B s -1"), ["'s'", "negative upper bound"]),
        ("a.mps", MPS.replace("FX", "SC"), ["line 29", "SC"]),
        ("a.mps", MPS.replace("R   up", "S   up"), ["line 24", "second set"]),
        ("a.opb", OPB.replace("+1;", "+1"), ["line 6", ";"]),
        ("a.opb", OPB.replace(">= 2", "> 2"), ["line 4"]),
        ("a.opb", OPB.replace("#constraint= 2", "#constraint= 3"), ["3 constraints"]),
        ("a.opb", "soft: 3;\n[2] +1 x1 >= 1;", ["WBO"]),
        ("a.wcnf", "h 1 2 0\n3 -1\n", ["line 2"]),
        ("a.wcnf", "p wcnf 1 1 3\n1 2 0\n", ["line 2", "1 variables"]),
    ],
)
def test_what_is_not_read_is_named(cli, name, text, words):
    Path(name).write_text(text)
    cli("solve", name).refused(name, *words)


@pytest.mark.parametrize(("name", "text"), [("a.lp", LP), ("a.mps", MPS), ("a.opb", OPB)])
def test_a_mangled_program_is_read_or_refused(name, text):
    rng, refused = random.Random(5), 0
    for _ in range(400):
        start = rng.randrange(len(text))
        piece = rng.choice([*"09-+.;:<=*e[~ \n", "", "inf", "\nRHS\n", "1e99999"])
        try:
            model_of(read(name, text[:start] + piece + text[start + rng.randrange(9) :]))
        except InputError:
            refused += 1
    assert 0 < refused < 400
