"""Each verdict is the expected one, and changes when its construction is broken."""

from dataclasses import replace

import pytest

from exact.model import game, items
from exact.model.sample import Classifier
from exact.numbers.field import Q
from exact.strategic.representation import learners, users
from reductions import verify
from reductions.builtin import partition_to_serm as thm15
from reductions.builtin import vertex_cover_to_representation as least_error_hardness
from reductions.papers.claim import all_claims
from reductions.papers.nair.claims import cases as set_cases
from reductions.papers.nair.claims import classes as rep_classes
from reductions.papers.nair.claims import learning as rep_learning
from reductions.papers.sundaram.claims import lem12, prop6, prop9, thm4, thm11, thm14
from reductions.papers.sundaram.claims import randomisation as mixing
from reductions.papers.sundaram.claims import thm15 as thm15_claims
from reductions.papers.sundaram.families import prop8, randomised, thm10

REFUTED = {
    "thm15.fixed-epsilon",
    "thm15.squared",
    "thm14.2.printed",
    "thm14.2.learnable",
    "prop9.tight",
    "thm11.zero-reward",
}
PROVED = {
    "thm15.1",
    "thm15.2",
    "thm15.system9",
    "thm15.linf",
    "prop8.metric",
}
LEMMAS = {"thm14.1", "prop9.sharp", "prop9.tight", "thm15.fixed-epsilon"}


@pytest.mark.parametrize("name", all_claims())
def test_the_verdict(name):
    verdict = all_claims()[name].run()
    assert verdict.verdict == ("refuted" if name in REFUTED else "holds")
    assert ("proved" in verdict.evidence) == (name in PROVED)
    assert ("lemmas" in verdict.evidence) == (name in LEMMAS)
    assert all(each["failure"] for each in verdict.conditions)


def then(change):
    """Wrap a function so that `change` sees its result and arguments."""
    return lambda original: lambda *a, **k: change(original(*a, **k), *a)


def put(value):
    return lambda original: value


def first_part_only(example):
    return replace(example, mixture=[(Q(1), example.mixture[0][1])])


def richer(kinds, *_):
    return [kinds[0], kinds[1]._replace(r=kinds[1].r / 2), *kinds[2:]]


def unless_alone(accepted, family, z):
    return accepted and z.bit_count() != 2


SHIFTED = (thm10, "realiser", then(lambda h, *_: Classifier(h.w, h.b - 1)))
NOT_SEPARABLE = (
    prop9,
    "separable_cost",
    then(lambda c, c1, c2: 9 * c * (c1 + 1 - c2) * (c1 + 1 - c2)),
)
ALL_OR_NOTHING = (
    items,
    "induced",
    put(lambda h, x, k1, k2: all(map(h, items.representations(x, k1, k2)))),
)
GAPPED = (items, "contains_member", then(unless_alone))
BREAKS = {
    "thm15.1": (thm15, "safe_epsilon", then(lambda e, *_: 20 * e)),
    "thm15.2": (thm15, "kinds", then(richer)),
    "thm15.system9": (thm15, "kinds", then(richer)),
    "thm15.fixed-epsilon": (
        thm15,
        "kinds",
        then(lambda kinds, *_: [*kinds, kinds[2]._replace(y=-1)]),
    ),
    "thm15.squared": (thm15_claims, "relaxed_squares", put(thm15.gadget)),
    "thm15.linf": (thm15, "safe_epsilon", then(lambda e, *_: 20 * e)),
    "prop8.metric": (prop8, "between_elements", then(lambda c, *_: 3 * c)),
    "prop8.dimensions": (prop8, "to_subset", put(lambda i, member: i + 0 * member)),
    "prop8.stay": (prop8, "to_subset", put(lambda i, member: i + 0 * member)),
    "thm14.1": (thm14, "rescaled", put(lambda b, alpha, m: b / alpha)),
    "thm14.2": (thm14, "program_row", put(lambda y, score, r, dual: y * (score + r * dual) >= 0)),
    "thm14.2.printed": (
        thm14,
        "satisfies_printed",
        then(lambda holds, sample, h: holds and bool(h.w)),
    ),
    "thm14.2.learnable": SHIFTED,
    "serm.l1": (thm14, "faces", then(lambda faces, d: faces[1:])),
    "thm4": (game.Game, "outcome", put(lambda self, x, r: self.positive[x])),
    "prop6": (prop6, "BOTH_WAYS", put([1])),
    "cor7": (game.Game, "outcome", put(lambda self, x, r: 0)),
    "prop9": (prop9, "_NONZERO", put([[-3, 3]])),
    "prop9.sharp": NOT_SEPARABLE,
    "prop9.tight": NOT_SEPARABLE,
    "thm10": SHIFTED,
    "lem12": (lem12, "by_formula", then(lambda cost, *_: cost and 2 * cost)),
    "thm11": (thm11, "FAR", put(0)),
    "thm11.zero-reward": (
        thm11,
        "shattered",
        lambda f: lambda x, r, *rest: f(x, [1] * len(r), *rest),
    ),
    "prop18.plane": (randomised, "prop18_plane", then(first_part_only)),
    "prop18.line": (randomised, "prop18_line", then(first_part_only)),
    "prop19": (mixing, "FREE", put([Q(3, 4)])),
    "cor20": (mixing, "FREE", put([Q(3, 4)])),
    "prop21": (randomised, "prop21", then(first_part_only)),
    "rep.induced": (rep_classes, "member_weight", put(lambda n, k: 2)),
    "rep.matching": ALL_OR_NOTHING,
    "rep.count": GAPPED,
    "rep.hierarchy": GAPPED,
    "rep.vc": GAPPED,
    "rep.subadditive": GAPPED,
    "rep.alg": (learners, "alg", put(lambda sample: set(sample.candidates))),
    "rep.approximation": GAPPED,
    "rep.k2": (rep_learning, "TRIANGLE", put([(0b011, 1), (0b101, 1), (0b110, -1)])),
    "rep.naive": (users, "induced", ALL_OR_NOTHING[2]),
    "rep.hardness": (least_error_hardness, "items", then(lambda sample, *_: sample[1:])),
}


@pytest.mark.parametrize("name", all_claims())
def test_breaking_the_construction_changes_the_verdict(name, monkeypatch, request):
    owner, attribute, breaker = BREAKS[name]
    monkeypatch.setattr(owner, attribute, breaker(getattr(owner, attribute)))
    set_cases.induced_class.cache_clear()
    request.addfinalizer(set_cases.induced_class.cache_clear)
    verdict = all_claims()[name].run()
    assert verdict.verdict != all_claims()[name].expected and "proved" not in verdict.evidence


def test_an_unexpected_verdict_is_a_finding(cli, monkeypatch):
    monkeypatch.setattr(thm11, "FAR", 0)
    assert cli("verify", "thm11", "--jobs", 1).status == 1


def test_processes_give_the_same_results():
    assert verify("prop8", "lem12", jobs=2) == verify("prop8", "lem12", jobs=1)


def test_thm4_fails_for_a_learner_that_ignores_its_sample(monkeypatch):
    monkeypatch.setattr(thm4, "learner", lambda errors: 0)
    assert all_claims()["thm4"].run().verdict == "refuted"
