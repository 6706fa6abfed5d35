"""Each format goes to a solver that is not ours."""

import random
from pathlib import Path

import pytest
from helpers import decided, discrete_problems, random_instance, small_instances
from pysat.examples.rc2 import RC2
from pysat.formula import WCNF
from samples import random_sample

from reductions import InputError, export, generate
from reductions.campaign.adapters import Reply, all_adapters
from reductions.problems import Partition, Representation, Serm

ASK = {name: adapter.ask for name, adapter in all_adapters().items()}
DISCRETE = discrete_problems().values()


def maxsat(path):
    with RC2(WCNF(from_file=path)) as solver:
        return Reply("no" if solver.compute() is None else "yes")


READERS = [
    ("smt2", ASK["z3"]),
    ("smt2", ASK["cvc5"]),
    ("lp", ASK["highs"]),
    ("lp", ASK["scip"]),
    ("mps", ASK["highs"]),
    ("mps", ASK["scip"]),
    ("opb", ASK["scip"]),
    ("opb", ASK["cpsat"]),
    ("cnf", ASK["pysat"]),
    ("wcnf", maxsat),
]


def fits_doubles(problem):
    return problem.sizes().get("bits", 0) < 12 and abs(getattr(problem, "k", 0) or 0) < 2**24


def answer_of(reader, problem, kind):
    export(problem, f"instance.{kind}")
    return reader(f"instance.{kind}").answer


@pytest.mark.parametrize(("kind", "reader"), READERS)
def test_discrete_problems_keep_their_answers(kind, reader):
    rng, answers = random.Random(0), set()
    for problem_kind in DISCRETE:
        larger = [random_instance(problem_kind, rng, 4) for _ in range(12)]
        fitting = list(filter(fits_doubles, small_instances(problem_kind, 2) + larger))
        for problem in rng.sample(fitting, 4):
            answers.add(truth := decided(problem).answer)
            assert answer_of(reader, problem, kind) == truth, problem
    assert answers == {"yes", "no"}


@pytest.mark.parametrize("kind", ["l2", "shared", "polyhedral", "hostile"])
def test_smtlib_keeps_every_cost_and_tie_rule(kind):
    import z3

    compared = 0
    for seed in range(40):
        problem = random_sample(random.Random(seed), kind)
        export(problem, "sample.smt2")
        solver = z3.Solver()
        solver.set("rlimit", 300_000)
        solver.from_file("sample.smt2")
        if (status := solver.check()) != z3.unknown:
            compared += 1
            assert (status == z3.sat) == (decided(problem).answer == "yes"), seed
    assert compared > 30


@pytest.mark.parametrize("ending", ["lp", "mps"])
@pytest.mark.parametrize(("kind", "reader"), [("l2", ASK["scip"]), ("polyhedral", ASK["highs"])])
def test_closed_forms_keep_the_answer_or_are_refused(kind, reader, ending):
    compared = 0
    for seed in range(80):
        problem = random_sample(random.Random(seed), kind)
        try:
            answer = answer_of(reader, problem, ending)
        except InputError as error:
            assert "use .smt2" in str(error)
            continue
        compared += 1
        assert answer == decided(problem).answer, seed
    assert compared > 20


@pytest.mark.parametrize("numbers", [[1, 2, 3, 6], [1, 2, 3, 8]])
@pytest.mark.parametrize(
    ("options", "reader"),
    [({}, ASK["scip"]), ({"system9": True}, ASK["scip"]), ({"cost": "linf"}, ASK["highs"])],
)
def test_the_gadget_as_a_program(numbers, options, reader):
    gadget = generate("thm15", numbers=numbers, **options)
    assert answer_of(reader, gadget, "lp") == gadget.origin["answer"]


@pytest.mark.parametrize(("numbers", "answer"), [([1, 1], "yes"), ([1, 2], "no")])
def test_smtlib_holds_square_roots(numbers, answer):
    assert answer_of(ASK["z3"], generate("thm15", numbers=numbers), "smt2") == answer


def test_least_error_as_maxsat():
    export(Representation([(["a"], 1), (["b"], 1), (["a", "b"], -1)], 1), "items.wcnf")
    with RC2(WCNF(from_file="items.wcnf")) as solver:
        solver.compute()
        assert solver.cost == 1


@pytest.mark.parametrize(
    ("problem", "name", "cause"),
    [
        (Partition([2**60, 2**60 + 2, 2]), "a.lp", "doubles would round"),
        (generate("thm15", numbers=[1, 2]), "a.mps", "square root"),
        (Serm([([0], 1, 1), ([1], -1, 1)], ties="stay"), "a.lp", "tie rule"),
        (Serm([([0], 1, 1)]), "a.cnf", "real variables"),
        (generate("prop8", n=2), "a.smt2", "no form"),
        (Partition([1]), "a.txt", "not one of"),
    ],
)
def test_nothing_is_rounded(problem, name, cause):
    with pytest.raises(InputError, match=cause):
        export(problem, name)
    assert not Path(name).exists()
