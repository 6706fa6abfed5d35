import json
import os
import random
from collections import Counter
from contextlib import suppress
from fractions import Fraction
from itertools import combinations, product

import networkx as nx
import pytest
from brute_force import BRUTE_FORCE
from helpers import damaged_numbers

from exact.budget import Undecided
from reductions import InputError, chain, check, local_reduction, solve, verify
from reductions.builtin import all_reductions
from reductions.gadgets.local import LocalReduction
from reductions.problems import (
    Coloring,
    Exact3Sat,
    ExactCover,
    HamiltonianCycle,
    HittingSet,
    IndependentSet,
    Ising,
    Max2Sat,
    MaxCut,
    Nae3Sat,
    OneInThreeSat,
    Partition,
    Planar3Coloring,
    Qubo,
    Sat,
    SetCover,
    SetPacking,
    SetSplitting,
    ThreeColoring,
    ThreeSat,
    VertexCover,
)

# REDUCTIONS_LOCAL=10000 tries that many random local reductions.
RANDOM_REDUCTIONS = int(os.environ.get("REDUCTIONS_LOCAL", 100))
LOCAL = [name for name, each in all_reductions().items() if isinstance(each, LocalReduction)]


def cover(k=lambda n, m: n + 2 * m, joined=3):
    rule = local_reduction(ThreeSat, VertexCover, k=k)
    rule.variable(lambda g, x: g.edge(x, ~x))

    @rule.constraint
    def _(g, a, b, c):
        corners = g.fresh(3)
        for u, v in [*combinations(corners, 2), *list(zip(corners, (a, b, c)))[:joined]]:
            g.edge(u, v)

    return rule


def energy(penalty):
    rule = local_reduction(IndependentSet, Qubo, k=lambda k: -k)
    rule.variable(lambda g, v: g.term(-1, v))
    rule.constraint(lambda g, u, v: g.term(penalty, u, v))
    return rule


def test_a_proof_states_its_scope_and_is_checked(cli):
    (verdict,) = verify(rule := cover())
    assert verdict.details[0] == {
        "level": "proved",
        "text": "for every 3-sat instance with 3 literals in each clause",
    }
    assert check(rule, json.loads(json.dumps(verdict.certificate)))
    with pytest.raises(InputError, match="2 literals"):
        rule(ThreeSat(2, [[1, 2]]))
    assert cli("verify", LOCAL[0], "--certificate", "proof.json").status == 0
    assert [cli("check", name, "proof.json").status for name in LOCAL[:2]] == [0, 1]


@pytest.mark.parametrize(
    ("rule", "failure", "words"),
    [
        (
            cover(joined=2),
            "no-to-yes",
            "the constraint part on (a, b, c) has the best value 2, and must have more than 2",
        ),
        (cover(k=lambda n, m: n + 2 * m + 1), "no-to-yes", "add up to k = n + 2m"),
        (cover(k=lambda n, m: n + m), "yes-to-no", "add up to k = n + 2m"),
        (energy(Fraction(3, 4)), "no-to-yes", "at u = 1, v = 1, the constraint part"),
    ],
)
def test_without_a_proof_the_row_is_shown_and_a_counterexample_found(rule, failure, words):
    (verdict,) = verify(rule)
    assert verdict.failure == failure and words in verdict.notes[0]


def test_a_bound_that_changes_for_large_instances_is_not_proved():
    for k in (lambda n, m: n + 2 * m + (n > 10**6), lambda n, m: n + 2 * m + n // 10**6):
        with pytest.raises(Undecided, match="linear"):
            cover(k).prove()


def test_clauses_of_any_width_are_only_tested():
    rule = local_reduction(Sat, Sat)
    rule.constraint(lambda g, *literals: g.clause(*literals[:50]))
    with pytest.raises(Undecided, match="any width"):
        rule.prove()


def test_a_repeated_variable_that_would_make_a_loop_is_refused():
    rule = local_reduction(ThreeSat, Coloring, k=2)
    rule.variable(lambda g, x: g.edge(x, ~x))
    rule.constraint(lambda g, a, b: g.edge(a, b))
    with pytest.raises(InputError, match="loop"):
        rule(ThreeSat(1, [[1, 1]]))


def test_a_repeated_variable_does_not_put_an_element_into_a_set_twice():
    rule = local_reduction(OneInThreeSat, ExactCover)
    rule.variable(lambda g, x: g.element(x, ~x))
    rule.constraint(lambda g, *literals: g.element(*literals))
    assert "into one set twice" in rule.prove()[0]
    with pytest.raises(InputError, match="twice"):
        rule(OneInThreeSat(1, [[1, 1]]))


def test_a_restricted_target_is_not_proved_by_tables():
    """Each part is planar, or has different variables, but the whole need not be."""
    planar = local_reduction(ThreeColoring, Planar3Coloring)
    planar.constraint(lambda g, u, v: g.edge(u, v))
    exact = local_reduction(ThreeSat, Exact3Sat)
    exact.constraint(lambda g, a, b, c: g.clause(a, b, c))
    for rule in (planar, exact):
        (verdict,) = verify(rule)
        assert verdict.failure == "malformed" and "every output" in verdict.notes[0]


def test_colours_are_fixed_by_source_k():
    rule = local_reduction(Coloring, Coloring, k=4, source_k=3)
    rule.variable(lambda g, v: g.edge(v, "apex"))
    rule.constraint(lambda g, u, v: g.edge(u, v))
    assert "proved" in verify(rule)[0].evidence


def test_a_bound_below_zero_keeps_the_answer():
    rule = local_reduction(IndependentSet, VertexCover, k=lambda n, k: n - k)
    rule.constraint(lambda g, u, v: g.edge(u, v))
    assert "proved" in verify(rule)[0].evidence
    assert solve(rule(IndependentSet(nx.empty_graph(1), 2))).answer == "no"


def test_a_chain_is_proved_only_if_its_steps_fit():
    steps = all_reductions()["3-sat-to-nae-3-sat"], all_reductions()["nae-3-sat-to-max-cut"]
    (verdict,) = verify(both := chain(*steps))
    assert "proved" in verdict.evidence and check(both, verdict.certificate)
    short = local_reduction(ThreeSat, ThreeSat)
    short.constraint(lambda g, *literals: g.clause(*literals))
    (verdict,) = verify(chain(short, cover()))
    assert verdict.failure == "malformed" and "may not take" in verdict.notes[0]


def test_mistakes_in_the_parts_are_bad_input():
    with pytest.raises(InputError, match="needs k="):
        local_reduction(ThreeSat, VertexCover)
    with pytest.raises(InputError, match="partition"):
        local_reduction(Partition, Sat)
    rule, kept = local_reduction(ThreeSat, HamiltonianCycle), []
    rule.once(lambda g: kept.extend(g.fresh(1)))
    rule.variable(lambda g, x: g.edge(x, kept[0]))
    with pytest.raises(
        InputError, match=r"test_local.py, line \d+: this node belongs to another part"
    ):
        verify(rule)


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        (cover(), cover(joined=2)),
        (cover(), cover(lambda n, m: n + 2 * m + 1)),
        (energy(1), energy("9/10")),
    ],
)
def test_no_damage_makes_a_proof_of_a_wrong_reduction(right, wrong):
    certificate, rng = right.prove().certificate, random.Random(0)
    assert not check(wrong, certificate)
    assert not check(right, certificate | {"proof": certificate["proof"] | {"per_constraint": 5}})
    for _ in range(60):
        assert not check(wrong, certificate | {"proof": damaged_numbers(certificate["proof"], rng)})


SOURCES = [ThreeSat, Nae3Sat, OneInThreeSat, Max2Sat, IndependentSet, VertexCover, MaxCut]
OF_SETS, OF_ELEMENTS = [HittingSet, SetSplitting], [SetCover, SetPacking, ExactCover]
TARGETS = [*SOURCES, Qubo, Ising, Coloring, *OF_SETS, *OF_ELEMENTS]
WITHOUT_BOUND = [*SOURCES[:3], SetSplitting, ExactCover]


def random_part(rng, target, items):
    seed = rng.random()

    def part(g, *ports):
        own = random.Random(seed)
        pool = [
            *ports * 3,
            *g.fresh(own.choice([0, 0, 1])),
            *[g.shared("s")] * own.choice([0, 0, 1]),
        ]
        for _ in range(items if len(pool) > 1 else 0):
            members = [~v if own.random() < 0.2 else v for v in own.choices(pool, k=3)]
            if target in (Qubo, Ising):
                g.term(own.choice([-2, -1, 1, 2]), *members[: own.randint(1, 2)])
            elif target in OF_SETS + OF_ELEMENTS:
                (g.set if target in OF_SETS else g.element)(*members[: own.randint(1, 3)])
            elif "Sat" in target.__name__:
                g.clause(*members[: own.randint(1, 2 if target is Max2Sat else 3)])
            elif members[0] != members[1]:
                g.edge(*members[:2], own.choice([1, 1, 2, -1]) if target is MaxCut else 1)

    return part


def random_reduction(rng):
    """Half are the identity with a little more, so that some are right."""
    source, target = rng.choice(SOURCES), rng.choice(TARGETS)
    target = source if rng.random() < 0.5 else target
    once, variable, constraint = (random_part(rng, target, rng.randint(0, n)) for n in (1, 2, 3))
    graph, width = "Sat" not in source.__name__, rng.choice([1, 2, 2, 3])
    width = 2 if graph else min(width, 2) if source is Max2Sat else width

    def both(g, *ports):
        constraint(g, *ports)
        if target in OF_SETS + OF_ELEMENTS:
            (g.set if target in OF_SETS else g.element)(*ports)
        if source is target:
            (g.edge if graph else g.clause)(*ports)

    def with_bound(form):
        def linear(n, m, k=0):
            return sum(a * x for a, x in zip(form, (1, n, m, k)))

        k = linear if source in (Max2Sat, *SOURCES[4:]) else lambda n, m: linear(n, m)
        rule = local_reduction(
            source, target, k=3 if target is Coloring else None if target in WITHOUT_BOUND else k
        )
        rule.once(once)
        rule.variable(variable)
        rule.constraint(
            [
                lambda g, a: both(g, a),
                lambda g, a, b: both(g, a, b),
                lambda g, a, b, c: both(g, a, b, c),
            ][width - 1]
        )
        return rule

    return with_bound, width


def fitted(with_bound, rng):
    """With the bound that the parts add up to, as the prover's message gives it, or nearly that."""
    try:
        with_bound((0, 0, 0, 0)).prove()
    except Undecided as error:
        if "add up to k = " in str(error):
            text = str(error).partition("k = ")[2].replace("− ", "-").replace("+ ", "")
            form = {"": 0, "n": 0, "m": 0, "k": 0}
            for term in text.split():
                size = term.rstrip("nmk").replace("(", "").replace(")", "")
                form[term[-1] * term[-1].isalpha()] = Fraction(size + "1" * (size in ("", "-")))
            form[""] += rng.choice([0, 0, 0, 1, -1, Fraction(1, 2)])
            return with_bound(tuple(form.values()))
    return with_bound((0, 0, 0, 0))


def sources_for(rule, width, rng):
    for _ in range(12):
        n = rng.randint(0, 3)
        if "Sat" in rule.source.__name__:
            clauses = [
                [rng.choice([1, -1]) * rng.randint(1, n) for _ in range(width)]
                for _ in range(rng.randint(0, 4) if n else 0)
            ]
            fields = n, clauses
        else:
            fields = (nx.gnp_random_graph(n, 0.7, rng),)
        yield from (
            rule.source(*fields, *k)
            for k in product(*[range(5)] * (rule.source not in SOURCES[:3]))
        )


def is_yes(instance):
    choices = instance.sizes()["m" if type(instance) in OF_ELEMENTS else "n"]
    if choices > (5 if instance.name == "coloring" else 7):
        return solve(instance).answer == "yes"
    values, sign = BRUTE_FORCE[instance.name](instance)
    return any(
        not sign or sign * (x - getattr(instance, "k", getattr(instance, "bound", 0))) >= 0
        for x in values
    )


def test_no_proved_random_reduction_has_a_counterexample():
    rng, forms, targets = random.Random(0), Counter(), Counter()
    for _ in range(RANDOM_REDUCTIONS):
        with_bound, width = random_reduction(rng)
        with suppress(Undecided):
            certificate = (rule := fitted(with_bound, rng)).prove().certificate
            assert check(rule, certificate)
            forms[certificate["proof"]["form"]] += 1
            targets[rule.target.name] += 1
            for source in filter(rule.precondition, sources_for(rule, width, rng)):
                assert is_yes(source) == is_yes(rule(source)), (source, rule(source))
    print(forms, targets)
    assert forms.total() > RANDOM_REDUCTIONS / 20 and {"tight", "exact"} <= forms.keys()


def test_the_forward_map_meets_a_bound_that_was_raised_to_0():
    cut = local_reduction(VertexCover, MaxCut, k=lambda m, k: 2 * m - k)
    cut.variable(lambda g, x: g.edge(x, "out", -1))
    cut.constraint(lambda g, u, v: [g.edge(*ends) for ends in combinations((u, v, "out"), 2)])
    for k in (2, 3):
        source = VertexCover(nx.disjoint_union(nx.path_graph(2), nx.empty_graph(2)), k)
        for cover in combinations(range(4), k):
            if source.is_solution(set(cover)):
                assert cut(source).is_solution(cut.forward_map(source, set(cover)))
